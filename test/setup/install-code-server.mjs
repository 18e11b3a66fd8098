import fs from "node:fs";
import path from "node:path";
import { installOnce, npm, ROOT, SetupError } from "./shell.mjs";
import { ensureCompiler } from "./system-packages.mjs";

const VERSION = "4.100.3";
const NATIVE_MODULES = ["@vscode/spdlog", "native-watchdog", "node-pty"];

export const EDITOR_FOLDER = path.join(ROOT, ".editor");
const INSTALL_FOLDER = path.join(EDITOR_FOLDER, "code-server");
const PACKAGE_FOLDER = path.join(INSTALL_FOLDER, "node_modules/code-server");
export const CODE_SERVER_ENTRY = path.join(PACKAGE_FOLDER, "out/node/entry.js");

/** code-server's own install scripts download binaries, so their work is done here from source. */
function install() {
  ensureCompiler();
  console.log(`Installing code-server ${VERSION} into .editor (once, a minute or two)…`);
  fs.rmSync(INSTALL_FOLDER, { recursive: true, force: true });
  fs.mkdirSync(INSTALL_FOLDER, { recursive: true });
  const manifest = { private: true, dependencies: { "code-server": VERSION } };
  fs.writeFileSync(path.join(INSTALL_FOLDER, "package.json"), JSON.stringify(manifest));

  const workbench = path.join(PACKAGE_FOLDER, "lib/vscode");
  for (const cwd of [INSTALL_FOLDER, workbench, path.join(workbench, "extensions")]) {
    npm(["install", "--omit=dev", "--ignore-scripts", "--no-audit"], { cwd, quiet: true });
  }

  // `npm exec` brings npm's own node-gyp.
  const compile = (cwd, command) =>
    npm(["exec", "--call", command], { cwd, quiet: true, env: { ...process.env, JOBS: "max" } });
  compile(
    path.join(INSTALL_FOLDER, "node_modules/argon2"),
    "node-pre-gyp rebuild --build-from-source",
  );
  for (const name of NATIVE_MODULES) {
    compile(path.join(workbench, "node_modules", name), "node-gyp rebuild");
  }
}

export function ensureCodeServer() {
  if (process.platform === "win32") {
    throw new SetupError("code-server does not run on Windows. Use WSL, or put `code` on PATH.");
  }
  installOnce(INSTALL_FOLDER, [VERSION, NATIVE_MODULES], install);
}
