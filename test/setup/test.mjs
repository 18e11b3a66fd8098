// `npm test [-- --all | --fast]`: installs what is missing, runs a tier, and ends with its totals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { ensureDependencies } from "./dependencies.mjs";
import { main, npm, ROOT } from "./shell.mjs";
import { TIERS } from "./tiers.mjs";

function succeeds(script, ...args) {
  console.log(`\n── ${script} ──`);
  try {
    npm(["run", "--silent", script, "--", ...args]);
    return true;
  } catch {
    console.error(`"npm run ${script}" failed.`);
    return false;
  }
}

function runSuite(script, files) {
  const output = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-")), "counts.json");
  const reporter = path.join(ROOT, "test/setup/counting-reporter.cjs");
  const options = ["--reporter", reporter, "--reporter-option", `output=${output}`];
  const ok = succeeds(script, ...files, ...options, "--forbid-only", "--fail-zero");
  const { passes = 0, failures = 0 } = fs.existsSync(output)
    ? JSON.parse(fs.readFileSync(output, "utf8"))
    : {};
  fs.rmSync(path.dirname(output), { recursive: true });
  // A suite that crashed, or stopped before its end, has no failing test to show for it.
  return { passes, failures: Math.max(failures, ok && passes > 0 ? 0 : 1) };
}

/** If this fails, the editor tests try again, and say why. */
function installEditor() {
  const script = path.join(ROOT, "test/setup/install-editor.mjs");
  return once(spawn(process.execPath, [script], { stdio: "ignore" }), "exit");
}

await main(async () => {
  const { values } = parseArgs({
    options: { all: { type: "boolean" }, fast: { type: "boolean" } },
  });
  const { checks, unit, editor } = values.all ? TIERS.all : values.fast ? TIERS.fast : TIERS.usual;
  // On a fresh machine the editor installs while all that does without it runs.
  const installing = editor.length > 0 && installEditor();
  ensureDependencies();
  let passed = 0;
  let failed = checks.filter((script) => !succeeds(script)).length;
  const suites = [runSuite("test:unit", unit)];
  if (installing) {
    await installing;
    suites.push(runSuite("test:editor", editor));
  }
  for (const { passes, failures } of suites) {
    passed += passes;
    failed += failures;
  }
  console.log(`\n${passed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
});
