// `npm run package [-- vsce options]`: builds the extension and writes its VSIX.
import path from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { main, node, ROOT } from "./shell.mjs";

await main(() => {
  ensureDependencies();
  node(["esbuild.js"]);
  node([
    path.join(ROOT, "node_modules/@vscode/vsce/vsce"),
    "package",
    // Libraries are bundled into dist.
    "--no-dependencies",
    "--allow-missing-repository",
    "--no-rewrite-relative-links",
    ...process.argv.slice(2),
  ]);
});
