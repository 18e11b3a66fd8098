import * as vscode from "vscode";

const ZERO_WIDTH_SPACE = "\u200b";

/** Notifications make links of `[label](command:…)`, and lists make icons of `$(name)`. */
export function plainText(text: string): string {
  return text.replace(/[\]$](?=\()/g, `$&${ZERO_WIDTH_SPACE}`);
}

export function showError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  void vscode.window.showErrorMessage(plainText(message));
}
