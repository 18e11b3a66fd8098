// `npm start [-- FOLDER]`: opens an editor that has the extension.
import fs from "node:fs";
import path from "node:path";
import { CodeServer } from "./code-server.mjs";
import { ensureDependencies } from "./dependencies.mjs";
import { EDITOR_FOLDER, ensureCodeServer } from "./install-code-server.mjs";
import { main, node, ROOT, run, which } from "./shell.mjs";

const USUAL_PORT = 7650;
const HINT = 'Press F1 and choose "Framepull: Play Game".';

/** With these the first window opens on no walkthrough, and no question about the checkout's git. */
const FIRST_SETTINGS = {
  "workbench.startupEditor": "none",
  "git.openRepositoryInParentFolders": "never",
};

function openDesktop(code, folder) {
  node(["esbuild.js"]);
  run(code, ["--new-window", `--extensionDevelopmentPath=${ROOT}`, folder]);
  console.log(`VS Code is opening. ${HINT}`);
}

async function openCodeServer(folder) {
  ensureCodeServer();
  console.log("Building the extension…");
  const server = new CodeServer(path.join(EDITOR_FOLDER, "home"));
  const vsix = path.join(server.home, "framepull.vsix");
  node(["test/setup/package.mjs", "--out", vsix], { quiet: true });
  server.install(vsix);
  const settings = path.join(server.userDataFolder, "User/settings.json");
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  if (!fs.existsSync(settings)) fs.writeFileSync(settings, JSON.stringify(FIRST_SETTINGS, null, 2));

  // A browser keeps its login and layout for each port, so the same one is used when it is free.
  const port = await server.start(USUAL_PORT).catch(() => server.start());
  console.log(`
  Link:      http://127.0.0.1:${port}/?${new URLSearchParams({ folder })}
  Password:  ${server.password}

Open the link in a browser. ${HINT} Ctrl+C here stops the editor.`);
  await server.exited;
  console.error(`${server.log}\ncode-server has stopped.`);
  process.exit(1);
}

await main(async () => {
  ensureDependencies();
  const [chosen = path.join(EDITOR_FOLDER, "playground")] = process.argv.slice(2);
  const folder = path.resolve(process.env.INIT_CWD ?? ".", chosen);
  fs.mkdirSync(folder, { recursive: true });
  const code = which("code");
  await (code ? openDesktop(code, folder) : openCodeServer(folder));
});
