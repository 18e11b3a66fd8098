// `npm run test:editor [-- FILE… mocha options]`: mocha against the VSIX in a real editor.
import { ensureDependencies } from "./dependencies.mjs";
import { ensureCodeServer } from "./install-code-server.mjs";
import { main, node } from "./shell.mjs";
import { FOR_THE_EDITOR } from "./system-packages.mjs";
import { TIERS, withFiles } from "./tiers.mjs";

const TIMEOUT_MS = 180_000;

await main(async () => {
  ensureDependencies();
  await ensureCodeServer();
  for (const ensure of FOR_THE_EDITOR) ensure();
  node(
    [
      "node_modules/mocha/bin/mocha.js",
      ...["--require", "./test/editor/support/hooks.mjs"],
      ...["--timeout", String(TIMEOUT_MS), "--slow", "2000"],
      ...withFiles([...TIERS.all.editor, ...TIERS.all.pages], process.argv.slice(2)),
    ],
    { remindMs: 0 },
  );
});
