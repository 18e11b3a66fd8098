// What F5 runs first, so that it works in a fresh clone.
import { ensureDependencies } from "./dependencies.mjs";
import { main, node } from "./shell.mjs";

await main(() => {
  ensureDependencies();
  node(["esbuild.js"]);
});
