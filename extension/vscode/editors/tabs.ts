// The editors' tabs, as VS Code lists them.
import * as vscode from "vscode";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { isSameUri } from "../uris";
import { openWith, type ViewType } from "./kinds";

const COPY_OPENS_MS = 5000;
/** The groups for which VS Code has a command that focuses them. */
const GROUP_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth".split(" ");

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
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const inFront = activeTabGroup.activeTab;
  const groups = all
    .map(({ tabs, activeTab }) => ({
      shown: activeTab,
      hidden: tabs.filter((tab) => tab !== activeTab && isWanted(tab)),
    }))
    .filter(({ hidden }) => hidden.length > 0);
  if (groups.length === 0) return;
  const message = vscode.window.setStatusBarMessage("$(sync~spin) Restoring unsaved edits");
  try {
    for (const { shown, hidden } of groups) {
      for (const tab of hidden) await showTab(tab, false, panels);
      if (shown && shown !== inFront) await showTab(shown, false, panels);
    }
    // Opening a file makes its group the active one, even when the file does not take the focus. A text must not take
    // it, since the author may be typing into the command palette by now.
    if (inFront) await showTab(inFront, !(inFront.input instanceof vscode.TabInputText), panels);
  } finally {
    message.dispose();
  }
}

/**
 * VS Code has no call that shows any tab. A file's tab and a game's tab can be shown without the focus, which matters
 * because a webview takes the focus only once it has loaded, when another tab may be in front again.
 */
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
  const game = panels.all.find(
    ({ panel }) => panel.viewColumn === viewColumn && panel.title === label,
  );
  if (game) return game.panel.reveal(viewColumn, !takesFocus);
  const ordinal = GROUP_ORDINALS[viewColumn - 1];
  if (!ordinal) return;
  await executeCommand(`workbench.action.focus${ordinal}EditorGroup`);
  await executeCommand("workbench.action.openEditorAtIndex", index);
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
