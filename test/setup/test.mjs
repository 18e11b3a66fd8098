// `npm test [-- --all | --fast]`: installs what is missing, runs a tier, and ends with its totals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PassThrough } from "node:stream";
import { parseArgs } from "node:util";
import { ensureDependencies } from "./dependencies.mjs";
import { ensureCodeServer } from "./install-code-server.mjs";
import { CACHE, main, node, NPM, ROOT, spawning } from "./shell.mjs";
import { TIERS } from "./tiers.mjs";

/** How much lower the priority of a process is that gives way. */
const GIVING_WAY = 4;
const NONE = { passed: 0, failed: 0, skipped: 0 };

/** What has failed. It is printed again at the end, since that may be all that is kept of a long log. */
const faults = [];

const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {});

/** How long each file took when it last ran. In a parallel run the slowest start first, so that no core idles at the end. */
const DURATIONS_FILE = path.join(CACHE, "durations.json");
const durations = readJson(DURATIONS_FILE);

function inParallel(files) {
  const slowestFirst = files.toSorted((a, b) => (durations[b] ?? 0) - (durations[a] ?? 0));
  return [...slowestFirst, "--parallel", "--jobs", String(Math.min(os.availableParallelism(), 8))];
}

/** Runs a script of package.json, with all that it prints going to `output`. */
async function succeeds(output, script, args = []) {
  output.write(`\n── ${script} ──\n`);
  const command = ["run", "--silent", script, "--", ...args];
  const child = spawn(...spawning(NPM, command, { stdio: ["ignore", "pipe", "pipe"] }));
  // The editor's tests take longest and mind a delay most, so the others give way to them.
  if (script !== "test:editor")
    os.setPriority(child.pid, Math.min(os.getPriority() + GIVING_WAY, 19));
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => output.write(text));
  const [code] = await once(child, "close");
  if (code !== 0) faults.push(`"npm run ${script}" failed.`);
  return code === 0;
}

const check = (script) => async (output) => ({
  ...NONE,
  failed: (await succeeds(output, script)) ? 0 : 1,
});

const suite = (script, args) => async (output) => {
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "counts-")), "counts.json");
  const ok = await succeeds(output, script, [
    ...args,
    ...["--reporter", path.join(ROOT, "test/setup/counting-reporter.cjs")],
    ...["--reporter-option", `output=${file}`],
    ...["--forbid-only", "--fail-zero"],
  ]);
  const stats = readJson(file);
  fs.mkdirSync(CACHE, { recursive: true });
  fs.writeFileSync(DURATIONS_FILE, JSON.stringify(Object.assign(durations, stats.durations)));
  faults.push(...(stats.faults ?? []));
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
  const { checks, unit, pages, editor, install } = TIERS[Object.keys(values)[0] ?? "usual"];
  ensureDependencies();
  // A package manager takes one caller at a time, and so the tests do not install for themselves.
  for (const ensure of install) ensure();
  // Both lanes would otherwise install the editor into the same folder at once.
  if (pages.length > 0) await ensureCodeServer();
  // This one folder holds the temporary files of the run, also those of a test that is killed.
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  // One test gives up root's rights, and must still reach its files.
  fs.chmodSync(scratch, 0o755);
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
  // A game in an editor keeps a core busy for as long as its test takes, so a second editor would gain little.
  // Only in the full run is the editor's lane as long as the other. Otherwise the unit tests take all the cores.
  const { passed, failed, skipped } = await runLanes([
    [...(hasEditor ? [suite("test:editor", editor)] : []), ...checks.map(check)],
    [
      ...(pages.length > 0 ? [suite("test:editor", pages)] : []),
      suite("test:unit", values.all ? unit : inParallel(unit)),
    ],
  ]);
  for (const fault of faults) console.log(`\n✖ ${fault.slice(0, 2500)}`);
  console.log(`\n${passed} passed, ${failed} failed, ${skipped} skipped`);
  process.exitCode = failed === 0 ? 0 : 1;
});
