// `npm test`: installs what is missing, runs every check, and ends with one line of totals.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { main, npm, ROOT } from "./shell.mjs";

const CHECKS = ["lint", "typecheck", "build"];
const SUITES = ["test:unit", "test:editor"];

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

function runSuite(script) {
  const output = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-")), "counts.json");
  const reporter = path.join(ROOT, "test/setup/counting-reporter.cjs");
  const options = ["--reporter", reporter, "--reporter-option", `output=${output}`];
  const ok = succeeds(script, ...options, "--forbid-only", "--fail-zero");
  const { passes = 0, failures = 0 } = fs.existsSync(output)
    ? JSON.parse(fs.readFileSync(output, "utf8"))
    : {};
  fs.rmSync(path.dirname(output), { recursive: true });
  // A suite that crashed, or stopped before its end, has no failing test to show for it.
  return { passes, failures: Math.max(failures, ok && passes > 0 ? 0 : 1) };
}

await main(() => {
  ensureDependencies();
  let passed = 0;
  let failed = CHECKS.filter((script) => !succeeds(script)).length;
  for (const { passes, failures } of SUITES.map(runSuite)) {
    passed += passes;
    failed += failures;
  }
  console.log(`\n${passed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
});
