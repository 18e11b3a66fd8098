import { ensureCodeServer } from "./install-code-server.mjs";
import { main } from "./shell.mjs";
import { ensureChromium } from "./system-packages.mjs";

await main(() => {
  ensureCodeServer();
  ensureChromium();
});
