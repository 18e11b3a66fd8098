import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";

export function getStarted({ extension }: vscode.ExtensionContext): Thenable<unknown> {
  const walkthrough = `${extension.id}#gettingStarted`;
  return vscode.commands.executeCommand("workbench.action.openWalkthrough", walkthrough);
}

/** The walkthrough's links name a page. */
export function openManual(extension: vscode.Uri, page: unknown): Thenable<unknown> {
  const uri = vscode.Uri.joinPath(extension, "docs", typeof page === "string" ? page : "README.md");
  return vscode.commands.executeCommand("markdown.showPreview", uri);
}

/**
 * Whether this is the first window that `npm start` has opened. The mark is a file, since a
 * browser would keep `globalState` apart for each port and profile.
 */
export async function isFirstStart(storageFolder: string): Promise<boolean> {
  if (!process.env.FRAMEPULL_WELCOME) return false;
  try {
    await mkdir(storageFolder, { recursive: true });
    await writeFile(join(storageFolder, "welcomed"), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}
