// Writes the extension's packages. They differ only in their binary of esbuild, which builds users' games.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { extensionPage } from "../../build/extension-page.js";
import { node, npm, ROOT } from "./shell.mjs";

/** esbuild's platform for each of VS Code's. Its Linux binary is static, so it serves Alpine too. */
export const TARGETS = {
  "win32-x64": "win32-x64",
  "win32-arm64": "win32-arm64",
  "darwin-x64": "darwin-x64",
  "darwin-arm64": "darwin-arm64",
  "linux-x64": "linux-x64",
  "linux-arm64": "linux-arm64",
  "linux-armhf": "linux-arm",
  "alpine-x64": "linux-x64",
  "alpine-arm64": "linux-arm64",
};

/** What .vscodeignore chooses from, besides dist. */
export const PARTS = ["package.json", ".vscodeignore", "LICENSE", "CHANGELOG.md", "docs", "media"];
const PAGE = "extension-page.md";

const readJson = (file) => JSON.parse(fs.readFileSync(path.join(ROOT, file), "utf8"));
const writeJson = (file, value) => fs.writeFileSync(file, JSON.stringify(value, null, 2));
/** On Windows, `fs.cpSync` of Node 22 crashes or copies nothing in a path such as C:\Users\José. */
const copyAll = (from, to) => fs.promises.cp(from, to, { recursive: true });

/**
 * Installs another platform's package into `folder`. It does so from a lock file of one entry, so
 * that npm checks the download against the hash in the project's own lock file.
 */
function fetchLocked(name, folder) {
  const entry = `node_modules/${name}`;
  const { version, integrity } = readJson("package-lock.json").packages[entry];
  const manifest = { dependencies: { [name]: version } };
  const packages = { "": manifest, [entry]: { version, integrity } };
  writeJson(path.join(folder, "package.json"), manifest);
  writeJson(path.join(folder, "package-lock.json"), { lockfileVersion: 3, packages });
  npm(["ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--prefix", folder], {
    quiet: true,
  });
  return path.join(folder, entry);
}

/** Puts esbuild, with the binary for a platform, where the builder finds it once installed. */
async function shipEsbuild(platform, shipped, scratch) {
  const installed = path.join(ROOT, "node_modules");
  for (const file of ["esbuild/package.json", "esbuild/lib/main.js"]) {
    await copyAll(path.join(installed, file), path.join(shipped, file));
  }
  const name = `@esbuild/${platform}`;
  const own = path.join(installed, name);
  const binary = fs.existsSync(own) ? own : fetchLocked(name, scratch);
  await copyAll(binary, path.join(shipped, name));
}

/** A VSIX keeps each file's mode, which would otherwise depend on the umask of whoever packages it. */
function setModes(folder) {
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    const file = path.join(folder, name);
    const isProgram = /[\\/]esbuild(\.exe)?$/.test(name);
    if (fs.statSync(file).isFile()) fs.chmodSync(file, isProgram ? 0o755 : 0o644);
  }
}

/** With the address of a GitHub repository, the package links to it and takes its pictures from the version's tag. */
function writePageAndManifest(folder, repository) {
  const manifest = readJson("package.json");
  const filesUrl = repository && `${repository}/raw/v${manifest.version}`;
  fs.writeFileSync(path.join(folder, PAGE), extensionPage(ROOT, filesUrl));
  if (repository) manifest.repository = { type: "git", url: `${repository}.git` };
  writeJson(path.join(folder, "package.json"), manifest);
}

/** It packages a copy, so that whatever runs from dist meanwhile is left alone. */
export async function writeVsix(vsix, { target, repository }) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-package-")));
  const copy = path.join(scratch, "extension");
  try {
    for (const name of [...PARTS, "dist"]) {
      await copyAll(path.join(ROOT, name), path.join(copy, name));
    }
    await shipEsbuild(TARGETS[target], path.join(copy, "dist/node_modules"), scratch);
    writePageAndManifest(copy, repository);
    setModes(copy);
    fs.mkdirSync(path.dirname(vsix), { recursive: true });
    const args = [
      path.join(ROOT, "node_modules/@vscode/vsce/vsce"),
      "package",
      // All other libraries are bundled into dist.
      "--no-dependencies",
      "--allow-missing-repository",
      "--no-rewrite-relative-links",
      ...["--readme-path", PAGE],
      ...["--target", target],
      ...["--out", vsix],
    ];
    node(args, { cwd: copy, quiet: true });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
