import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { unlessUpToDate } from "../../build/up-to-date.js";
import { chosenRelease, RELEASE_NAME } from "./code-server-releases.mjs";
import { npm, ROOT, run, SetupError } from "./shell.mjs";
import { ensureCompiler } from "./system-packages.mjs";

export const EDITOR_FOLDER = path.join(ROOT, ".editor");
const INSTALL_FOLDER = path.join(
  EDITOR_FOLDER,
  RELEASE_NAME === "oldest" ? "code-server" : `code-server-${RELEASE_NAME}`,
);
const PACKAGE = "node_modules/code-server";
export const CODE_SERVER_ENTRY = path.join(INSTALL_FOLDER, PACKAGE, "out/node/entry.js");

function writeFile(folder, name, text) {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}

/** Installs the dependencies of the package in `folder`, after making these changes to their list. */
function installDependencies(folder, changes = {}) {
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const wanted = Object.entries({ ...manifest.dependencies, ...changes });
  manifest.dependencies = Object.fromEntries(wanted.filter(([, version]) => version !== null));
  writeFile(folder, "package.json", JSON.stringify(manifest));
  // The workbench's terminal packages are betas, whose peer dependencies disagree.
  const flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--legacy-peer-deps"];
  npm(["install", ...flags], { cwd: folder, quiet: true });
}

/** code-server's own install scripts download binaries, so their work is done here from source. */
function build(folder, { version, dependencies, emptied, nativeModules, compileArgon2 }) {
  const workbench = path.join(folder, PACKAGE, "lib/vscode");
  writeFile(folder, "package.json", JSON.stringify({ private: true }));
  installDependencies(folder, { "code-server": version });
  installDependencies(workbench, dependencies);
  installDependencies(path.join(workbench, "extensions"));
  for (const [name, exported] of Object.entries(emptied)) {
    const source = exported.map((each) => `exports.${each} = undefined;\n`).join("");
    writeFile(path.join(workbench, "node_modules", name), "index.js", source);
  }

  console.log("Compiling its native modules…");
  // `npm exec` brings npm's own node-gyp.
  const compile = (cwd, command) =>
    npm(["exec", "--call", command], { cwd, quiet: true, env: { ...process.env, JOBS: "max" } });
  if (compileArgon2) {
    compile(path.join(folder, "node_modules/argon2"), "node-pre-gyp rebuild --build-from-source");
  }
  for (const name of nativeModules) {
    compile(path.join(workbench, "node_modules", name), "node-gyp rebuild");
  }
}

/** node-gyp fails in a path with spaces, as a checkout's may be, so it builds elsewhere. */
function install(release) {
  ensureCompiler();
  console.log(`Installing code-server ${release.version} into .editor (once, a minute or two)…`);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  try {
    build(scratch, release);
    fs.rmSync(INSTALL_FOLDER, { recursive: true, force: true });
    fs.mkdirSync(EDITOR_FOLDER, { recursive: true });
    // Unlike a rename, mv crosses file systems.
    run("mv", [scratch, INSTALL_FOLDER]);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Installs code-server, and installs it again if its release or Node's version has changed. */
export async function ensureCodeServer() {
  if (process.platform === "win32") {
    throw new SetupError("code-server does not run on Windows. Use WSL, or put `code` on PATH.");
  }
  const release = chosenRelease();
  const { platform, arch, versions } = process;
  const inputs = JSON.stringify([release, platform, arch, versions.modules]);
  const stamp = createHash("sha256").update(inputs).digest("hex");
  await unlessUpToDate(path.join(INSTALL_FOLDER, ".installed"), stamp, () => install(release));
}
