import { dirname } from "node:path";
import * as vscode from "vscode";
import { assetTypeOf, SOURCE_FILE } from "../bundler/asset-types";
import { findGames, readGameEntry } from "../bundler/find-games";
import { includesPath, isWithin } from "../paths/paths";
import { fileOf } from "./editors/kinds";
import type { Panels } from "./panels";

/** Keeps the context key that shows Run Current Game in the title bar, only for a game's files. */
export function markGameFiles(panels: Panels): vscode.Disposable {
  let latest = 0;
  const update = async (): Promise<void> => {
    const request = ++latest;
    const uris = vscode.window.tabGroups.all
      .map(({ activeTab }) => (activeTab?.input as { uri?: vscode.Uri } | undefined)?.uri)
      .filter((uri): uri is vscode.Uri => uri?.scheme === "file");
    const marked: string[] = [];
    for (const uri of uris) {
      // The key is a path with forward slashes in a remote window, and a native path otherwise.
      if (await isGameFile(fileOf(uri), panels)) marked.push(uri.fsPath, uri.path);
    }
    if (request !== latest) return;
    await vscode.commands.executeCommand("setContext", "framepull.gameFiles", marked);
  };
  void update();
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) => {
      if ([...opened, ...changed].some((tab) => tab.isActive && !tab.isDirty)) void update();
    }),
    vscode.workspace.onDidSaveTextDocument(() => void update()),
  );
}

const FOLDERS_ABOVE = 3;
/** This runs whenever a tab is shown, in any project, so it looks at few files. */
const FILES_SEARCHED = 60;

export async function isGameFile(uri: vscode.Uri, panels: Panels): Promise<boolean> {
  const file = uri.fsPath;
  if (!SOURCE_FILE.test(file) && !assetTypeOf(file)) return false;
  if (includesPath(panels.files, file)) return true;
  const root = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath;
  const folders = [dirname(file)];
  while (folders.length <= FOLDERS_ABOVE && root && isWithin(root, dirname(folders.at(-1)!))) {
    folders.push(dirname(folders.at(-1)!));
  }
  return (
    (await readGameEntry(file)) !== undefined ||
    (await findGames(folders, 0, FILES_SEARCHED)).length > 0
  );
}
