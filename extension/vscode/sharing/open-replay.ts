import { basename } from "node:path";
import * as vscode from "vscode";
import { findGames } from "../../bundler/find-games";
import { listBuiltInGames, type GameSource } from "../../node/game-source";
import {
  isNameOf,
  isSameGame,
  readReplay,
  type Replay,
  type ReplayedGame,
} from "../../node/sharing/replay-file";
import { REPLAY_EXTENSION } from "../../protocol/replay-header";
import type { Panels } from "../panels";
import { localFolders } from "../trust";
import { isSameUri } from "../uris";

const VIEW_TYPE = "framepull.replay";

export async function openReplay(panels: Panels, argument: unknown): Promise<void> {
  const [uri] =
    argument instanceof vscode.Uri
      ? [argument]
      : ((await vscode.window.showOpenDialog({
          defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
          filters: { Replay: [REPLAY_EXTENSION], "All files": ["*"] },
        })) ?? []);
  if (!uri) return;
  panels.showReplay(await loadReplay(panels, uri));
}

/** Makes a click on a replay file play it. */
export function registerReplayEditor(panels: Panels): vscode.Disposable {
  return vscode.window.registerCustomEditorProvider(VIEW_TYPE, {
    // VS Code shows the message of an error from here, and of none from the next step.
    openCustomDocument: (uri) => loadReplay(panels, uri).then(() => ({ uri, dispose() {} })),
    async resolveCustomEditor({ uri }, tab) {
      panels.showReplay(await loadReplay(panels, uri), tab);
      reopenOnChange(uri, tab);
    },
  });
}

/** A tab must not go on showing a replay that has been saved over. */
function reopenOnChange(uri: vscode.Uri, tab: vscode.WebviewPanel): void {
  const folder = new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*");
  const watcher = vscode.workspace.createFileSystemWatcher(folder);
  const reopen = async (changed: vscode.Uri): Promise<void> => {
    if (!isSameUri(changed, uri)) return;
    const { visible, viewColumn } = tab;
    watcher.dispose();
    // `tab.dispose` does not wait, and opening a tab that is still closing would only reveal it.
    await vscode.window.tabGroups.close(tabsOf(uri), true);
    const options = { viewColumn, preserveFocus: true };
    if (visible) void vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, options);
  };
  watcher.onDidCreate(reopen);
  watcher.onDidChange(reopen);
  tab.onDidDispose(() => watcher.dispose());
}

function tabsOf(replay: vscode.Uri): vscode.Tab[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter(
    ({ input }) => input instanceof vscode.TabInputCustom && isSameUri(input.uri, replay),
  );
}

async function loadReplay(
  panels: Panels,
  uri: vscode.Uri,
): Promise<{ source: GameSource; replay: Replay }> {
  const { fs } = vscode.workspace;
  const name = basename(uri.path);
  const replay = await readReplay({
    name,
    size: (await fs.stat(uri)).size,
    read: () => fs.readFile(uri),
  });
  const source = await findReplayed(panels, replay.game);
  if (source) return { source, replay };
  const where = vscode.workspace.isTrusted ? "this workspace" : "a trusted workspace";
  throw new Error(
    `${name} is a replay of "${replay.game.title}", which is neither built in nor in ${where}.`,
  );
}

/** A replay holds no code, so its game must be here. */
async function findReplayed(
  panels: Panels,
  replayed: ReplayedGame,
): Promise<GameSource | undefined> {
  const builtIn = (await listBuiltInGames(panels.services.distFolder)).find(
    ({ id }) => id === replayed.name,
  );
  if (builtIn) return { builtIn: builtIn.id };
  if (!vscode.workspace.isTrusted) return undefined;
  const running = panels.all.flatMap(({ entry, panel }) =>
    entry ? [{ entry, title: panel.title }] : [],
  );
  const found = await findGames(localFolders());
  const games = [...running, ...found].filter((game) => isSameGame(replayed, game, game));
  const best =
    found.find(({ id }) => id !== undefined && id === replayed.id) ??
    games.find((game) => isNameOf(replayed.name, game)) ??
    games[0];
  return best && { entry: best.entry };
}
