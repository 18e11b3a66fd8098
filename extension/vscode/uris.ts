import * as vscode from "vscode";
import { editorSpelling, isSamePath } from "../paths/paths";

/** The URI by which VS Code itself knows a file. With another spelling, it would open the file a second time. */
export function uriOf(path: string): vscode.Uri {
  return vscode.Uri.file(editorSpelling(path));
}

export function isSameUri(a: vscode.Uri, b: vscode.Uri): boolean {
  if (a.scheme === "file" && b.scheme === "file") return isSamePath(a.fsPath, b.fsPath);
  return a.toString() === b.toString();
}
