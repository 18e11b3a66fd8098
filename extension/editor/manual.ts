import * as vscode from "vscode";

/** Registers the commands that open the manual and the walkthrough. */
export function registerManual({ extension }: vscode.ExtensionContext): vscode.Disposable {
  return vscode.commands.registerCommand("framepull.getStarted", () =>
    vscode.commands.executeCommand(
      "workbench.action.openWalkthrough",
      `${extension.id}#gettingStarted`,
    ),
  );
}
