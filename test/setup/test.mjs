// `npm test`: installs what is missing, runs every check, and ends with one line of totals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { main, npm, ROOT } from "./shell.mjs";

const CHECKS = ["lint", "typecheck", "build"];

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

await main(async () => {
  ensureDependencies();
  // On a fresh machine the editor installs while the other checks run. If that fails, the editor
  // tests try again, and say why.
  const installer = spawn(process.execPath, [path.join(ROOT, "test/setup/install-editor.mjs")], {
    stdio: "ignore",
  });
  const installed = once(installer, "exit");
  let passed = 0;
  let failed = CHECKS.filter((script) => !succeeds(script)).length;
  const unit = runSuite("test:unit");
  await installed;
  for (const { passes, failures } of [unit, runSuite("test:editor")]) {
    passed += passes;
    failed += failures;
  }
  console.log(`\n${passed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
});
