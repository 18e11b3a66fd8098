import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { unlessUpToDate } from "../../build/up-to-date.js";
import { npm, ROOT, run, SetupError } from "./shell.mjs";
import { ensureCompiler } from "./system-packages.mjs";

const VERSION = "4.100.3";
const NATIVE_MODULES = ["@vscode/spdlog", "native-watchdog", "node-pty"];

export const EDITOR_FOLDER = path.join(ROOT, ".editor");
const INSTALL_FOLDER = path.join(EDITOR_FOLDER, "code-server");
const PACKAGE = "node_modules/code-server";
export const CODE_SERVER_ENTRY = path.join(INSTALL_FOLDER, PACKAGE, "out/node/entry.js");

/** code-server's own install scripts download binaries, so their work is done here from source. */
function build(folder) {
  const manifest = { private: true, dependencies: { "code-server": VERSION } };
  fs.writeFileSync(path.join(folder, "package.json"), JSON.stringify(manifest));
  const workbench = path.join(folder, PACKAGE, "lib/vscode");
  for (const cwd of [folder, workbench, path.join(workbench, "extensions")]) {
    npm(["install", "--omit=dev", "--ignore-scripts", "--no-audit"], { cwd, quiet: true });
  }

  // `npm exec` brings npm's own node-gyp.
  const compile = (cwd, command) =>
    npm(["exec", "--call", command], { cwd, quiet: true, env: { ...process.env, JOBS: "max" } });
  compile(path.join(folder, "node_modules/argon2"), "node-pre-gyp rebuild --build-from-source");
  for (const name of NATIVE_MODULES) {
    compile(path.join(workbench, "node_modules", name), "node-gyp rebuild");
  }
}

/** node-gyp fails in a path with spaces, as a checkout's may be, so it builds elsewhere. */
function install() {
  ensureCompiler();
  console.log(`Installing code-server ${VERSION} into .editor (once, a minute or two)…`);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  try {
    build(scratch);
    fs.rmSync(INSTALL_FOLDER, { recursive: true, force: true });
    fs.mkdirSync(EDITOR_FOLDER, { recursive: true });
    // Unlike a rename, mv crosses file systems.
    run("mv", [scratch, INSTALL_FOLDER]);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

export async function ensureCodeServer() {
  if (process.platform === "win32") {
    throw new SetupError("code-server does not run on Windows. Use WSL, or put `code` on PATH.");
  }
  const { platform, arch, versions } = process;
  const inputs = JSON.stringify([[VERSION, NATIVE_MODULES], platform, arch, versions.modules]);
  const stamp = createHash("sha256").update(inputs).digest("hex");
  await unlessUpToDate(path.join(INSTALL_FOLDER, ".installed"), stamp, install);
}
