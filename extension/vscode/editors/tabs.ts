// The editors' tabs, as VS Code lists them.
import * as vscode from "vscode";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { isSameUri } from "../uris";
import { openWith, type ViewType } from "./kinds";

const COPY_OPENS_MS = 5000;

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

/** The address of the file in a tab of one of Framepull's editors. */
export function addressIn({ input }: vscode.Tab): string | undefined {
  const isOurs = input instanceof vscode.TabInputCustom && input.viewType.startsWith("framepull.");
  return isOurs ? input.uri.toString() : undefined;
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter((tab) => addressIn(tab) === uri.toString());
}

/**
 * Shows each hidden tab that is wanted for a moment, and then the tabs that were showing. VS Code connects a restored
 * tab with its document only when it is first shown, and until then Save All passes it over without a word.
 */
export async function wakeTabs(
  isWanted: (tab: vscode.Tab) => boolean,
  panels: Panels,
): Promise<void> {
  for (const { tabs, activeTab, isActive } of vscode.window.tabGroups.all) {
    const hidden = tabs.filter((tab) => tab !== activeTab && isWanted(tab));
    if (!activeTab || hidden.length === 0) continue;
    for (const tab of hidden) await showTab(tab, false, panels);
    await showTab(activeTab, isActive, panels);
  }
}

/** VS Code has no call that shows any tab. One that is neither a file's nor a game's can be shown only in the active group. */
async function showTab(tab: vscode.Tab, takesFocus: boolean, panels: Panels): Promise<void> {
  const { executeCommand } = vscode.commands;
  const { input, label, isPreview: preview, group } = tab;
  const { viewColumn } = group;
  const index = group.tabs.indexOf(tab);
  // VS Code makes all its tab objects anew when a group closes, and the old ones do not learn that they have closed too.
  const address = addressIn(tab);
  if (index < 0 || (address && !allTabs().some((each) => addressIn(each) === address))) return;
  if (input instanceof vscode.TabInputCustom || input instanceof vscode.TabInputText) {
    const viewType = input instanceof vscode.TabInputCustom ? input.viewType : "default";
    const options = { viewColumn, preview, preserveFocus: !takesFocus };
    return executeCommand("vscode.openWith", input.uri, viewType, options);
  }
  if (vscode.window.tabGroups.activeTabGroup.viewColumn === viewColumn)
    return executeCommand("workbench.action.openEditorAtIndex", index);
  const game = panels.all.find(
    ({ panel }) => panel.viewColumn === viewColumn && panel.title === label,
  );
  game?.panel.reveal(viewColumn, true);
}

/** VS Code opens a file that has a new name in its usual editor, which for a PNG is another. */
function isInOtherEditor(tab: vscode.Tab, uri: vscode.Uri): boolean {
  const { input } = tab;
  return input instanceof vscode.TabInputCustom && isSameUri(input.uri, uri) && !addressIn(tab);
}

export async function replaceEditor(
  uri: vscode.Uri,
  viewType: ViewType,
  column?: vscode.ViewColumn,
): Promise<void> {
  await openWith(uri, viewType, column);
  await vscode.window.tabGroups.close(allTabs().filter((tab) => isInOtherEditor(tab, uri)));
}

/** The tab of a picture's copy comes a moment after Save As. */
export function followCopy(uri: vscode.Uri): void {
  const listener = vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    if (!opened.some((tab) => isInOtherEditor(tab, uri))) return;
    listener.dispose();
    replaceEditor(uri, "sprite").catch(showError);
  });
  setTimeout(() => listener.dispose(), COPY_OPENS_MS);
}
