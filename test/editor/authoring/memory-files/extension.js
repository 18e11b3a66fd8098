const vscode = require("vscode");

const GAME = Buffer.from(
  'import { defineGame } from "framepull";\nexport default defineGame({});\n',
);
const TYPES = { "/": vscode.FileType.Directory, "/game.ts": vscode.FileType.File };

function stat(uri) {
  if (!TYPES[uri.path]) throw vscode.FileSystemError.FileNotFound(uri);
  return { type: TYPES[uri.path], ctime: 0, mtime: 0, size: GAME.length };
}

function refuse(uri) {
  throw vscode.FileSystemError.NoPermissions(uri);
}

exports.activate = ({ subscriptions }) => {
  const files = {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => vscode.Disposable.from(),
    stat,
    readDirectory: (uri) => stat(uri) && [["game.ts", vscode.FileType.File]],
    readFile: (uri) => stat(uri) && GAME,
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  subscriptions.push(
    vscode.workspace.registerFileSystemProvider("memory", files, { isReadonly: true }),
  );
};
