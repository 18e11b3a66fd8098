// `npm run package [-- --target PLATFORM|all] [-- --out PATH] [-- --repository URL]`: builds the
// extension and writes its VSIX. `--out` names a file, or a folder if the target is `all`.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { stampOf, unlessUpToDate } from "../../build/up-to-date.js";
import { ensureDependencies } from "./dependencies.mjs";
import { CACHE, main, node, ROOT, SetupError } from "./shell.mjs";
import { PARTS, TARGETS, writeVsix } from "./vsix.mjs";

function readOptions() {
  const here = `${process.platform}-${process.arch}`;
  const names = Object.keys(TARGETS);
  const options = {
    target: { type: "string", default: names.find((name) => TARGETS[name] === here) },
    out: { type: "string" },
    repository: { type: "string" },
  };
  const { target, out, repository } = parseArgs({ options }).values;
  if (target !== "all" && !names.includes(target)) {
    throw new SetupError(`--target must be all, or one of ${names.join(", ")}.`);
  }
  if (process.platform === "win32" && !target.startsWith("win32")) {
    throw new SetupError(
      `Windows cannot mark esbuild as executable. Package ${target} in WSL, or on Linux or macOS.`,
    );
  }
  if (repository !== undefined && !/^https:\/\/[\w.-]+\/[\w.-]+\/[\w.-]+$/.test(repository)) {
    throw new SetupError("--repository must have the form https://github.com/OWNER/NAME.");
  }
  return {
    targets: target === "all" ? names : [target],
    out: out && path.resolve(out),
    repository: repository?.replace(/\.git$/, ""),
  };
}

await main(async () => {
  const { targets, out, repository } = readOptions();
  ensureDependencies();
  node(["esbuild.js"]);
  const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json")));
  const sources = stampOf([...PARTS, "README.md", "dist/stamp", "test/setup/vsix.mjs"]);
  for (const target of targets) {
    // A test of the published packages runs beside those that install the plain one.
    const vsix = path.join(CACHE, `${target}${repository ? "-published" : ""}.vsix`);
    const stamp = JSON.stringify([sources, repository]);
    await unlessUpToDate(`${vsix}.stamp`, stamp, () => writeVsix(vsix, { target, repository }));
    const name = `framepull-${target}-${version}.vsix`;
    const file = out && targets.length === 1 ? out : path.join(out ?? ROOT, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.copyFileSync(vsix, file);
    console.log(`Packaged: ${file}`);
  }
});
