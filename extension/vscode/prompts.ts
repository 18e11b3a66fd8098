import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";

/** VS Code closes a prompt as soon as it loses the focus, which a panel that has just loaded is enough for. */
const STAY_OPEN = { ignoreFocusOut: true } as const;

/** A walkthrough takes the focus 250 ms after Enter is let go on one of its buttons. */
const WALKTHROUGH_MS = 300;

/**
 * That key-up can come just before a prompt opens, or between two prompts, and the keyboard would then be
 * left behind the prompt. So over a walkthrough, an empty list catches any later key-up and waits that
 * time out. The real prompt replaces the list, and takes the focus as it opens.
 */
async function outwaitWalkthrough(): Promise<void> {
  // The API describes no tab of VS Code's own pages.
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  if (!activeTab || activeTab.input !== undefined) return;
  const waiting = Object.assign(vscode.window.createQuickPick(), { busy: true, ...STAY_OPEN });
  waiting.onDidHide(() => waiting.dispose());
  waiting.show();
  await sleep(WALKTHROUGH_MS);
}

/** Opens a prompt that the caller has made. */
export async function show(prompt: vscode.QuickInput): Promise<void> {
  await outwaitWalkthrough();
  Object.assign(prompt, STAY_OPEN).show();
}

export async function pick<Item extends vscode.QuickPickItem>(
  items: Item[],
  options: vscode.QuickPickOptions,
): Promise<Item | undefined> {
  await outwaitWalkthrough();
  return vscode.window.showQuickPick(items, { ...options, ...STAY_OPEN });
}

export async function ask(options: vscode.InputBoxOptions): Promise<string | undefined> {
  await outwaitWalkthrough();
  return vscode.window.showInputBox({ ...options, ...STAY_OPEN });
}
