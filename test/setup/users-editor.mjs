// The user's own VS Code, as its `code` command reaches it.
import fs from "node:fs";
import { run, which } from "./shell.mjs";

/**
 * Finds `code`, and tells whether it is the remote one of SSH, WSL, a container or Codespaces.
 * That one passes requests on to a window on another machine, and cannot do all that the
 * desktop's can. Outside that window's terminals it does nothing, so there it counts as missing.
 */
export function findCode() {
  const program = which("code");
  if (!program) return undefined;
  const remote = Boolean(process.env.VSCODE_IPC_HOOK_CLI || process.env.WSL_DISTRO_NAME);
  if (!remote && /[\\/]remote-cli[\\/]/.test(fs.realpathSync(program))) return undefined;
  return { program, remote };
}

export function installInto({ program }, vsix) {
  // Without --force, a build with the version that is installed already would be left out.
  run(program, ["--install-extension", vsix, "--force"]);
  console.log(
    "Framepull is installed. To remove it: code --uninstall-extension framepull.framepull",
  );
}
