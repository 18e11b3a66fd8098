// `npm start [-- FOLDER]`: opens an editor that has the extension.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CodeServer } from "./code-server.mjs";
import { ensureDependencies } from "./dependencies.mjs";
import { buildVsix, HOME } from "./editor-home.mjs";
import { addMissingSettings, START_SETTINGS } from "./editor-settings.mjs";
import { EDITOR_FOLDER, ensureCodeServer } from "./install-code-server.mjs";
import { main, node, ROOT, run } from "./shell.mjs";
import { findCode, installInto } from "./users-editor.mjs";

const USUAL_PORT = 7650;
/** It is outside the checkout, so that no tool takes Framepull's own project for a game's. */
const PLAYGROUND = path.join(os.homedir(), "framepull-games");
const HINT = 'Press F1 and choose "Framepull: Get Started" or "Framepull: Play Game".';

/** The extension opens its walkthrough the first time that it finds this variable. */
const env = { ...process.env, FRAMEPULL_WELCOME: "1" };

function openDesktop(code, folder) {
  node(["esbuild.js"]);
  run(code.program, ["--new-window", `--extensionDevelopmentPath=${ROOT}`, folder], { env });
  console.log(`VS Code is opening. ${HINT}`);
}

function openRemote(code, folder) {
  console.log("A remote VS Code cannot load an extension from its folder, so this installs it.");
  installInto(code, buildVsix());
  run(code.program, ["--new-window", folder]);
  console.log(`VS Code is opening. ${HINT}`);
}

async function openCodeServer(folder) {
  await ensureCodeServer();
  const server = new CodeServer(HOME, env);
  const vsix = buildVsix();
  console.log("Installing it into the embedded editor…");
  server.install(vsix);
  addMissingSettings(path.join(server.userDataFolder, "User/settings.json"), START_SETTINGS);

  console.log("Starting the editor…");
  // A browser keeps its login and layout for each port, so the same one is used when it is free.
  const port = await server.start(USUAL_PORT).catch((error) => {
    if (!server.log.includes("EADDRINUSE")) throw error;
    return server.start();
  });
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
  const [chosen = PLAYGROUND] = process.argv.slice(2);
  const folder = path.resolve(process.env.INIT_CWD ?? ".", chosen);
  fs.mkdirSync(folder, { recursive: true });
  console.log(`Your games are in ${folder}.`);
  const earlier = path.join(EDITOR_FOLDER, "playground");
  if (chosen === PLAYGROUND && fs.existsSync(earlier) && fs.readdirSync(earlier).length > 0) {
    console.log(`Some are still in ${earlier}. Move them over to see them in the editor.`);
  }
  const code = findCode();
  if (!code) await openCodeServer(folder);
  else if (code.remote) openRemote(code, folder);
  else openDesktop(code, folder);
});
