// `npm run test:unit [-- FILE… mocha options]`: the tests that need no editor.
import fs from "node:fs";
import os from "node:os";
import { ensureDependencies } from "./dependencies.mjs";
import { main, node } from "./shell.mjs";
import { TIERS, withFiles } from "./tiers.mjs";

/** Every core has a test file, so helper threads only add work. A roomy young generation is collected less often. */
const V8_FLAGS = [
  "--v8-single-threaded-gc",
  "--v8-min-semi-space-size=32",
  "--v8-max-semi-space-size=32",
];

/** Tests compare paths. The temporary folder is behind a link on macOS, and may have a short name such as RUNNER~1 on Windows. */
const temp = fs.realpathSync.native(os.tmpdir());

/** `GOMAXPROCS` spares esbuild its helper threads too. */
const env = { ...process.env, GOMAXPROCS: "1", TMPDIR: temp, TEMP: temp };

await main(() => {
  ensureDependencies();
  const args = withFiles(TIERS.all.unit, process.argv.slice(2));
  node(["node_modules/mocha/bin/mocha.js", "--import=tsx", ...V8_FLAGS, ...args], {
    env,
    remindMs: 0,
  });
});
