import * as vscode from "vscode";
import type { Place } from "../protocol/status";
import { isSameUri, uriOf } from "./uris";

export function toPosition({ line, column }: Place): vscode.Position {
  return new vscode.Position(Math.max(0, line - 1), Math.max(0, column - 1));
}

/** Puts the cursor at a place, in an editor group other than the game's. */
export async function showSource(
  place: Place,
  gameColumn: vscode.ViewColumn | undefined,
  preserveFocus: boolean = false,
): Promise<void> {
  const uri = uriOf(place.file);
  const others = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== gameColumn);
  const holdsFile = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && isSameUri(input.uri, uri);
  const group = others.find(({ tabs }) => tabs.some(holdsFile)) ?? others[0];
  await vscode.window.showTextDocument(uri, {
    viewColumn: group?.viewColumn ?? vscode.ViewColumn.Beside,
    preserveFocus,
    selection: new vscode.Range(toPosition(place), toPosition(place)),
  });
}
