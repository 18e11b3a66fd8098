import * as vscode from "vscode";
import { artNameOf } from "../../bundler/text-art";
import type { EditorKind } from "../../editing/contents";
import type { Draft } from "../../editing/messages";
import { isSameUri } from "../uris";

export const KINDS: Record<EditorKind, { noun: string; ending: string; draft: Draft["kind"] }> = {
  sprite: { noun: "Sprite", ending: ".png", draft: "sprite" },
  map: { noun: "Map", ending: ".tmj", draft: "map" },
  sound: { noun: "Sound", ending: ".sound.json", draft: "json" },
  song: { noun: "Song", ending: ".song.json", draft: "json" },
};

/** Names a custom editor, without Framepull's prefix. */
export type ViewType = EditorKind | "art";
export const VIEW_TYPES = [...Object.keys(KINDS), "art"] as ViewType[];

/** The file on disk that a tab edits. For text art, that is its source. */
export function fileOf(uri: vscode.Uri): vscode.Uri {
  return artNameOf(uri.path) === undefined ? uri : vscode.Uri.joinPath(uri, "..");
}

export function kindOf(path: string): EditorKind | undefined {
  return (Object.keys(KINDS) as EditorKind[]).find((kind) =>
    path.toLowerCase().endsWith(KINDS[kind].ending),
  );
}

/** The editor group in which an editor covers no game: the active one, if that will do. */
export function freeColumn(): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const showsGame = ({ activeTab }: vscode.TabGroup): boolean =>
    activeTab?.input instanceof vscode.TabInputWebview &&
    activeTab.input.viewType.endsWith("framepull.game");
  return (
    [activeTabGroup, ...all].find((group) => !showsGame(group))?.viewColumn ??
    vscode.ViewColumn.Beside
  );
}

/** `viewType` is "default" for text. */
export async function openWith(
  uri: vscode.Uri,
  viewType: ViewType | "default",
  viewColumn: vscode.ViewColumn = freeColumn(),
): Promise<void> {
  const id = viewType === "default" ? viewType : `framepull.${viewType}`;
  await vscode.commands.executeCommand("vscode.openWith", uri, id, { viewColumn, preview: false });
}

/** Calls back when a file is written, made or deleted. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // A file's name may have characters that mean something in a pattern.
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"),
  );
  const check = (changed: vscode.Uri): void => void (isSameUri(changed, uri) && onChange());
  watcher.onDidChange(check);
  watcher.onDidCreate(check);
  watcher.onDidDelete(check);
  return watcher;
}
