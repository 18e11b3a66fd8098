// The editors' tabs, as VS Code lists them.
import * as vscode from "vscode";
import { showError } from "../plain-text";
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
export async function wakeTabs(isWanted: (tab: vscode.Tab) => boolean): Promise<void> {
  const { executeCommand } = vscode.commands;
  const { tabGroups } = vscode.window;
  // No command takes a group, and the objects that stand for groups and tabs are replaced when the layout changes.
  const focusGroup = async (column: vscode.ViewColumn): Promise<void> => {
    for (const _ of tabGroups.all) {
      if (tabGroups.activeTabGroup.viewColumn === column) return;
      await executeCommand("workbench.action.focusNextGroup");
    }
  };
  const first = tabGroups.activeTabGroup.viewColumn;
  for (const { viewColumn, tabs } of tabGroups.all) {
    const hidden = tabs.flatMap((tab, index) => (!tab.isActive && isWanted(tab) ? index : []));
    if (hidden.length === 0) continue;
    const shown = tabs.findIndex(({ isActive }) => isActive);
    await focusGroup(viewColumn);
    for (const index of [...hidden, shown])
      await executeCommand("workbench.action.openEditorAtIndex", index);
  }
  await focusGroup(first);
}

/** VS Code opens a file that has a new name in its usual editor, which for a PNG is another. */
function isInOtherEditor(tab: vscode.Tab, uri: vscode.Uri): boolean {
  const { input } = tab;
  return (
    input instanceof vscode.TabInputCustom &&
    input.uri.toString() === uri.toString() &&
    !addressIn(tab)
  );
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
