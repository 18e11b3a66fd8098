// `npm run package [-- --target PLATFORM] [-- --out FILE]`: builds the extension and writes its VSIX.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { writeExtensionPage } from "../../build/extension-page.js";
import { ensureDependencies } from "./dependencies.mjs";
import { main, node, npm, ROOT, SetupError } from "./shell.mjs";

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

const SHIPPED = path.join(ROOT, "dist/node_modules");
const PAGE = "dist/extension-page.md";

/** Puts esbuild, with the binary for a platform, where the builder finds it once installed. */
function shipEsbuild(platform, scratch) {
  const installed = path.join(ROOT, "node_modules");
  for (const file of ["esbuild/package.json", "esbuild/lib/main.js"]) {
    fs.cpSync(path.join(installed, file), path.join(SHIPPED, file));
  }
  const name = `@esbuild/${platform}`;
  let binary = path.join(installed, name);
  if (!fs.existsSync(binary)) {
    const { version } = JSON.parse(fs.readFileSync(path.join(SHIPPED, "esbuild/package.json")));
    const flags = ["--force", "--no-save", "--ignore-scripts", "--prefix", scratch];
    npm(["install", ...flags, `${name}@${version}`], { quiet: true });
    binary = path.join(scratch, "node_modules", name);
  }
  fs.cpSync(binary, path.join(SHIPPED, name), { recursive: true });
}

await main(() => {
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
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-package-"));
  try {
    shipEsbuild(TARGETS[target], scratch);
    writeExtensionPage(ROOT, PAGE);
    node([
      path.join(ROOT, "node_modules/@vscode/vsce/vsce"),
      "package",
      // All other libraries are bundled into dist.
      "--no-dependencies",
      "--allow-missing-repository",
      "--no-rewrite-relative-links",
      ...["--readme-path", PAGE],
      ...["--target", target],
      ...(out ? ["--out", out] : []),
    ]);
  } finally {
    for (const made of [scratch, SHIPPED, path.join(ROOT, PAGE)]) {
      fs.rmSync(made, { recursive: true, force: true });
    }
  }
});
