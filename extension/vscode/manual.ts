import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";

/** Registers the commands that open the manual and the walkthrough. */
export function registerManual(context: vscode.ExtensionContext): vscode.Disposable {
  const { executeCommand, registerCommand } = vscode.commands;
  const getStarted = (): Thenable<unknown> =>
    executeCommand("workbench.action.openWalkthrough", `${context.extension.id}#gettingStarted`);
  /** The walkthrough's links name a page. */
  const openManual = (page: unknown): Thenable<unknown> => {
    const name = typeof page === "string" ? page : "README.md";
    const uri = vscode.Uri.joinPath(context.extensionUri, "docs", name);
    return executeCommand("markdown.showPreview", uri);
  };
  void isFirstStart(context.globalStorageUri.fsPath).then((first) => first && getStarted());
  return vscode.Disposable.from(
    registerCommand("framepull.getStarted", getStarted),
    registerCommand("framepull.openManual", openManual),
  );
}

/**
 * Whether this is the first window that `npm start` has opened. The mark is a file, since a
 * browser would keep `globalState` apart for each port and profile.
 */
async function isFirstStart(storageFolder: string): Promise<boolean> {
  if (!process.env.FRAMEPULL_WELCOME) return false;
  try {
    await mkdir(storageFolder, { recursive: true });
    await writeFile(join(storageFolder, "welcomed"), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}
