import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/**
 * Each of these stops a built-in extension from calling an outside host. `--disable-telemetry`
 * quiets the server alone: extensions take their telemetry level from the user's settings.
 */
export const OFFLINE_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "chat.disableAIFeatures": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

export const START_SETTINGS = {
  ...OFFLINE_SETTINGS,
  // In a browser VS Code saves by itself, and every save runs, even that of a half-typed line.
  "files.autoSave": "off",
  // The window opens with no welcome page of VS Code's, and no question about the checkout's git.
  "workbench.startupEditor": "none",
  "git.openRepositoryInParentFolders": "never",
};

/** Adds the settings that a settings file lacks, and keeps its own choices and comments. */
export function addMissingSettings(file, settings) {
  // This module loads before the dependencies are installed.
  const { applyEdits, modify, parse } = createRequire(import.meta.url)("jsonc-parser");
  let text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  const chosen = parse(text) ?? {};
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [name, value] of Object.entries(settings)) {
    if (name in chosen) continue;
    text = applyEdits(text, modify(text, [name], value, { formattingOptions }));
  }
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
