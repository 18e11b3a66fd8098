const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");

const NO_SESSION = { role: 0, id: null };
const changed = new vscode.EventEmitter();
let sessions = 0;
let denied = false;

/** The tests read the calls from a file beside the workspace. */
function record(...call) {
  const file = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, "../live-share.jsonl");
  fs.appendFileSync(file, `${JSON.stringify(call)}\n`);
}

function setSession(session) {
  api.session = session;
  changed.fire({ session });
  record("session", session.id);
}

const start = () => setSession({ role: 1, id: `SESSION${++sessions}` });

const api = {
  session: NO_SESSION,
  onDidChangeSession: changed.event,
  async share() {
    if (api.session === NO_SESSION) start();
    return vscode.Uri.parse(`https://live-share.invalid/join?${api.session.id}`);
  },
  async shareServer(server) {
    if (api.session === NO_SESSION) throw new Error("No session is hosted.");
    record("share", server);
    return new vscode.Disposable(() => record("unshare", server.port));
  },
};

function refuse(uri) {
  throw vscode.FileSystemError.FileNotFound(uri);
}

const emptyFolder = {
  onDidChangeFile: new vscode.EventEmitter().event,
  watch: () => vscode.Disposable.from(),
  stat: (uri) =>
    uri.path === "/"
      ? { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 }
      : refuse(uri),
  readDirectory: () => [],
  readFile: refuse,
  createDirectory: refuse,
  writeFile: refuse,
  delete: refuse,
  rename: refuse,
};

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    vscode.commands.registerCommand("standIn.start", start),
    vscode.commands.registerCommand("standIn.end", () => setSession(NO_SESSION)),
    vscode.commands.registerCommand("standIn.deny", () => record("denied", (denied = !denied))),
    // VS Code trusts a virtual folder of any other scheme without asking.
    vscode.workspace.registerFileSystemProvider("vscode-vfs", emptyFolder, { isReadonly: true }),
  );
  return {
    getApi: async (version, id) =>
      !denied && version && id === "framepull.framepull" ? api : null,
  };
};
