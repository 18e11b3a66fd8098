// The releases of code-server that can be installed, and what each needs beyond its own manifests.
import { SetupError } from "./shell.mjs";

/**
 * - `minNode` is the oldest major version of Node that runs the release.
 * - `dependencies` replace those of VS Code's workbench, and `null` leaves a dependency out.
 * - `emptied` are packages that the workbench imports but can do without, each with the names that
 *   it imports. They become modules that export `undefined` under those names.
 * - `nativeModules` are the workbench's packages that have to be compiled.
 * - `compileArgon2` is set where the server's password library comes with no binary.
 */
const RELEASES = {
  /** The oldest VS Code that the extension's manifest accepts. */
  oldest: {
    version: "4.100.3",
    minNode: 20,
    dependencies: {
      // Earlier versions download ripgrep from GitHub. This version has it in its npm packages.
      "@vscode/ripgrep": "1.18.0",
      // On Node 26, the version that the workbench comes with never finishes unpacking a VSIX.
      yauzl: "3.4.0",
    },
    emptied: {},
    nativeModules: ["@vscode/spdlog", "native-watchdog", "node-pty"],
    compileArgon2: true,
  },
  newest: {
    version: "4.151.0",
    minNode: 24,
    dependencies: {
      // These serve chat, agents, dev containers and Windows, which the tests do not use.
      "@devcontainers/cli": null,
      "@microsoft/copilot-sdk": null,
      "@vscode/copilot-api": null,
      "@vscode/diff": null,
      "@vscode/sandbox-runtime": null,
      "@vscode/windows-process-tree": null,
      "@vscode/windows-registry": null,
      // The workbench asks for 0.47, and also runs with 0.46.
      "@vscode/proxy-agent": ">=0.46.0 <0.48.0",
    },
    emptied: { "@microsoft/copilot-sdk": ["CopilotClient", "RuntimeConnection"] },
    nativeModules: ["@vscode/spdlog", "@vscode/native-watchdog"],
  },
};

/** `FRAMEPULL_CODE_SERVER=newest` makes `npm start` and the editor tests use that release. */
export const RELEASE_NAME = process.env.FRAMEPULL_CODE_SERVER || "oldest";

export function chosenRelease() {
  if (!Object.hasOwn(RELEASES, RELEASE_NAME)) {
    const names = Object.keys(RELEASES).join(" or ");
    throw new SetupError(`FRAMEPULL_CODE_SERVER must be ${names}, not ${RELEASE_NAME}.`);
  }
  const release = RELEASES[RELEASE_NAME];
  if (Number.parseInt(process.versions.node) < release.minNode) {
    throw new SetupError(
      `code-server ${release.version} needs Node ${release.minNode} or later, not ${process.version}.`,
    );
  }
  return release;
}
