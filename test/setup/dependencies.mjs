import fs from "node:fs";
import path from "node:path";
import { npm, ROOT, SetupError } from "./shell.mjs";

const MIN_NODE_MAJOR = 20;

function readPackages(lockFile) {
  const file = path.join(ROOT, lockFile);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).packages : {};
}

/** npm writes node_modules/.package-lock.json last, so an install that was cut short has none. */
function isInstalled() {
  const installed = readPackages("node_modules/.package-lock.json");
  return Object.entries(readPackages("package-lock.json")).every(
    ([folder, { version, optional }]) =>
      folder === "" ||
      (folder in installed
        ? installed[folder].version === version && fs.existsSync(path.join(ROOT, folder))
        : optional),
  );
}

/** Makes node_modules match the lock file. */
export function ensureDependencies() {
  if (Number.parseInt(process.versions.node) < MIN_NODE_MAJOR) {
    throw new SetupError(
      `Framepull needs Node ${MIN_NODE_MAJOR} or later, not ${process.version}.`,
    );
  }
  if (isInstalled()) return;
  console.log("Installing dependencies…");
  // No dependency needs its install script, and npm 10 and 11 differ in whether they run them.
  npm(["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
}
