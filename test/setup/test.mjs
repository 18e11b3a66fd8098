// `npm test [-- --all | --fast]`: installs what is missing, runs a tier, and ends with its totals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PassThrough } from "node:stream";
import { parseArgs } from "node:util";
import { ensureDependencies } from "./dependencies.mjs";
import { CACHE, main, node, NPM, ROOT, spawning } from "./shell.mjs";
import { TIERS } from "./tiers.mjs";

/** How many test files run at once. Each of the editor's has an editor and a browser to itself. */
const JOBS = Math.min(os.availableParallelism(), 4);
const NONE = { passed: 0, failed: 0, skipped: 0 };

const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {});

/** How long each file took when it last ran. The slowest start first, so that no core idles at the end. */
const DURATIONS_FILE = path.join(CACHE, "durations.json");
const durations = readJson(DURATIONS_FILE);
const slowestFirst = (files) => files.toSorted((a, b) => (durations[b] ?? 0) - (durations[a] ?? 0));

/** Runs a script of package.json, with all that it prints going to `output`. */
async function succeeds(output, script, ...args) {
  output.write(`\n── ${script} ──\n`);
  const command = ["run", "--silent", script, "--", ...args];
  const child = spawn(...spawning(NPM, command, { stdio: ["ignore", "pipe", "pipe"] }));
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => output.write(text));
  const [code] = await once(child, "close");
  if (code !== 0) output.write(`"npm run ${script}" failed.\n`);
  return code === 0;
}

const check = (script) => async (output) => ({
  ...NONE,
  failed: (await succeeds(output, script)) ? 0 : 1,
});

const suite = (script, files, jobs) => async (output) => {
  const file = path.join(os.tmpdir(), `${script.replace(":", "-")}.json`);
  const ok = await succeeds(
    output,
    script,
    ...slowestFirst(files),
    ...["--reporter", path.join(ROOT, "test/setup/counting-reporter.cjs")],
    ...["--reporter-option", `output=${file}`],
    ...["--parallel", "--jobs", String(jobs), "--forbid-only", "--fail-zero"],
  );
  const stats = readJson(file);
  fs.mkdirSync(CACHE, { recursive: true });
  fs.writeFileSync(DURATIONS_FILE, JSON.stringify(Object.assign(durations, stats.durations)));
  const { passes = 0, failures = 0, pending = 0 } = stats;
  // A suite that crashed, or stopped before its end, has no failing test to show for it.
  return { passed: passes, failed: Math.max(failures, ok && passes > 0 ? 0 : 1), skipped: pending };
};

/** Runs the lanes side by side, and the steps of each in turn. Their output is printed lane by lane. */
async function runLanes(lanes) {
  const totals = { ...NONE };
  const outputs = lanes.map((steps) => {
    const output = new PassThrough();
    void (async () => {
      for (const step of steps) {
        for (const [name, count] of Object.entries(await step(output))) totals[name] += count;
      }
      output.end();
    })();
    return output;
  });
  for (const output of outputs) for await (const text of output) process.stdout.write(text);
  return totals;
}

await main(async () => {
  const { values } = parseArgs({
    options: { all: { type: "boolean" }, fast: { type: "boolean" } },
  });
  const { checks, unit, editor, install } = TIERS[Object.keys(values)[0] ?? "usual"];
  ensureDependencies();
  // A package manager takes one caller at a time, and so the tests do not install for themselves.
  for (const ensure of install) ensure();
  // This one folder holds the temporary files of the run, also those of a test that is killed.
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  process.env.TMPDIR = scratch;
  process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

  // All is built here, once. Each later call finds the build and the VSIX up to date.
  const hasEditor = editor.length > 0;
  node(
    hasEditor ? ["test/setup/package.mjs", "--out", path.join(scratch, "vsix")] : ["esbuild.js"],
    {
      quiet: true,
    },
  );
  // Some unit tests wait on sockets, so when those run alone, one more job keeps the cores busy.
  const { passed, failed, skipped } = await runLanes([
    [...checks.map(check), suite("test:unit", unit, hasEditor ? 1 : JOBS + 1)],
    hasEditor ? [suite("test:editor", editor, values.all ? JOBS : 1)] : [],
  ]);
  console.log(`\n${passed} passed, ${failed} failed, ${skipped} skipped`);
  process.exitCode = failed === 0 ? 0 : 1;
});
