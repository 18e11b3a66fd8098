import fs from "node:fs";
import path from "node:path";
import { EDITOR_FOLDER } from "./install-code-server.mjs";
import { node } from "./shell.mjs";

/** Holds the VSIX that gets installed, and the embedded editor's settings and saved games. */
export const HOME = path.resolve(
  process.env.FRAMEPULL_EDITOR_HOME || path.join(EDITOR_FOLDER, "home"),
);

/** Builds the extension for this machine, and returns its VSIX. */
export function buildVsix() {
  console.log("Building the extension…");
  const vsix = path.join(HOME, "framepull.vsix");
  fs.mkdirSync(HOME, { recursive: true });
  node(["test/setup/package.mjs", "--out", vsix], { quiet: true });
  return vsix;
}
