// What F5 runs first, and what mocha loads first, so that neither ever uses an old dist/.
import { ensureDependencies } from "./dependencies.mjs";
import { main, node } from "./shell.mjs";

await main(() => {
  ensureDependencies();
  node(["esbuild.js"]);
});
