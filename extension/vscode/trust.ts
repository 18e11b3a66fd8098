import * as vscode from "vscode";

/** A child process is no sandbox, so Workspace Trust is what stands between a folder and the user. */
export function confirmTrust(): boolean {
  if (vscode.workspace.isTrusted) return true;
  const manage = "Manage Workspace Trust";
  const message = "A game's code runs on this machine, so it needs a trusted workspace.";
  void vscode.window.showWarningMessage(message, manage).then((choice) => {
    if (choice === manage) void vscode.commands.executeCommand("workbench.trust.manage");
  });
  return false;
}

/** The workspace's folders that are on the extension's disk. */
export function localFolders(): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}
