import * as vscode from "vscode";

/**
 * VS Code closes a prompt as soon as it loses the focus, which a late key-up on a walkthrough's button,
 * or a panel that has just loaded, is enough for. So every prompt has this option.
 */
export const STAY_OPEN = { ignoreFocusOut: true } as const;

export function pick<Item extends vscode.QuickPickItem>(
  items: Item[],
  options: vscode.QuickPickOptions,
): Thenable<Item | undefined> {
  return vscode.window.showQuickPick(items, { ...options, ...STAY_OPEN });
}

export function ask(options: vscode.InputBoxOptions): Thenable<string | undefined> {
  return vscode.window.showInputBox({ ...options, ...STAY_OPEN });
}
