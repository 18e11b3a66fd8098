import * as vscode from "vscode";
import type { EditorKind } from "../../editing/contents";
import type { Draft } from "../../editing/messages";

export const KINDS: Record<EditorKind, { noun: string; ending: string; draft: Draft["kind"] }> = {
  sprite: { noun: "Sprite", ending: ".png", draft: "sprite" },
  map: { noun: "Map", ending: ".tmj", draft: "map" },
  sound: { noun: "Sound", ending: ".sound.json", draft: "json" },
  song: { noun: "Song", ending: ".song.json", draft: "json" },
};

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

/** `viewType` is that of a custom editor, without Framepull's prefix, or "default" for text. */
export async function openWith(uri: vscode.Uri, viewType: string): Promise<void> {
  const id = viewType === "default" ? viewType : `framepull.${viewType}`;
  await vscode.commands.executeCommand("vscode.openWith", uri, id, {
    viewColumn: freeColumn(),
    preview: false,
  });
}

/** Calls back when a file is written, made or deleted. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // A file's name may have characters that mean something in a pattern.
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"),
  );
  const check = (changed: vscode.Uri): void =>
    void (changed.toString() === uri.toString() && onChange());
  watcher.onDidChange(check);
  watcher.onDidCreate(check);
  watcher.onDidDelete(check);
  return watcher;
}
