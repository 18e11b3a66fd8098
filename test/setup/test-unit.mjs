// `npm run test:unit [-- FILE… mocha options]`: the tests that need no editor.
import { ensureDependencies } from "./dependencies.mjs";
import { main, node } from "./shell.mjs";
import { TIERS, withFiles } from "./tiers.mjs";

await main(() => {
  ensureDependencies();
  const args = withFiles(TIERS.all.unit, process.argv.slice(2));
  node(["node_modules/mocha/bin/mocha.js", "--import=tsx", ...args]);
});
