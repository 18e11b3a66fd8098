// `npm run package [-- --target PLATFORM] [-- --out FILE]`: builds the extension and writes its VSIX.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { writeExtensionPage } from "../../build/extension-page.js";
import { stampOf, unlessUpToDate } from "../../build/up-to-date.js";
import { ensureDependencies } from "./dependencies.mjs";
import { CACHE, main, node, npm, ROOT, SetupError } from "./shell.mjs";

/** esbuild's platform for each of VS Code's. Its Linux binary is static, so it serves Alpine too. */
const TARGETS = {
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

/** What .vscodeignore chooses from. */
const PARTS = ["package.json", ".vscodeignore", "LICENSE", "CHANGELOG.md", "docs", "media"];
const PAGE = "extension-page.md";

/** Puts esbuild, with the binary for a platform, where the builder finds it once installed. */
function shipEsbuild(platform, shipped, scratch) {
  const installed = path.join(ROOT, "node_modules");
  for (const file of ["esbuild/package.json", "esbuild/lib/main.js"]) {
    fs.cpSync(path.join(installed, file), path.join(shipped, file));
  }
  const name = `@esbuild/${platform}`;
  let binary = path.join(installed, name);
  if (!fs.existsSync(binary)) {
    const { version } = JSON.parse(fs.readFileSync(path.join(shipped, "esbuild/package.json")));
    const flags = ["--force", "--no-save", "--ignore-scripts", "--prefix", scratch];
    npm(["install", ...flags, `${name}@${version}`], { quiet: true });
    binary = path.join(scratch, "node_modules", name);
  }
  fs.cpSync(binary, path.join(shipped, name), { recursive: true });
}

/** It packages a copy, so that whatever runs from dist meanwhile is left alone. */
function writeVsix(target, vsix) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-package-"));
  const copy = path.join(scratch, "extension");
  try {
    for (const name of [...PARTS, "dist"]) {
      fs.cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
    }
    shipEsbuild(TARGETS[target], path.join(copy, "dist/node_modules"), scratch);
    writeExtensionPage(ROOT, path.join(copy, PAGE));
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

await main(async () => {
  const here = `${process.platform}-${process.arch}`;
  const ownTarget = Object.keys(TARGETS).find((target) => TARGETS[target] === here);
  const options = { target: { type: "string", default: ownTarget }, out: { type: "string" } };
  const { target, out } = parseArgs({ options }).values;
  if (!Object.hasOwn(TARGETS, target)) {
    throw new SetupError(`--target must be one of ${Object.keys(TARGETS).join(", ")}.`);
  }
  if (process.platform === "win32" && !target.startsWith("win32")) {
    throw new SetupError(`Windows cannot mark esbuild as executable. Package ${target} elsewhere.`);
  }

  ensureDependencies();
  node(["esbuild.js"]);
  const vsix = path.join(CACHE, `${target}.vsix`);
  const stamp = stampOf([...PARTS, "README.md", "dist/stamp", "test/setup/package.mjs"]);
  await unlessUpToDate(`${vsix}.stamp`, stamp, () => writeVsix(target, vsix));
  const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json")));
  const file = out ?? path.join(ROOT, `framepull-${target}-${version}.vsix`);
  fs.copyFileSync(vsix, file);
  console.log(`Packaged: ${file}`);
});
