// `npm run install-extension`: builds Framepull and installs it into the user's own VS Code.
import { ensureDependencies } from "./dependencies.mjs";
import { buildVsix } from "./editor-home.mjs";
import { main, SetupError } from "./shell.mjs";
import { findCode, installInto } from "./users-editor.mjs";

await main(() => {
  ensureDependencies();
  const vsix = buildVsix();
  const code = findCode();
  if (!code) {
    throw new SetupError(
      "VS Code's `code` command is not on PATH, so one step is left. In VS Code, press F1, " +
        `choose "Extensions: Install from VSIX...", and pick\n${vsix}`,
    );
  }
  installInto(code, vsix);
  console.log('Reload any open VS Code window, press F1 and choose "Framepull: Get Started".');
});
