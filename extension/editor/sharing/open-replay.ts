import { basename } from "node:path";
import * as vscode from "vscode";
import { findGames } from "../../bundler/find-games";
import { listBuiltInGames, type GameSource } from "../../runner/game-source";
import {
  gameName,
  isSameGame,
  readReplay,
  REPLAY_EXTENSION,
  type Replay,
  type ReplayedGame,
} from "../../runner/sharing/replay-file";
import type { Panels } from "../panels";
import { localFolders } from "../trust";

interface LoadedReplay {
  source: GameSource;
  replay: Replay;
}

type ReplayDocument = vscode.CustomDocument & LoadedReplay;

export async function openReplay(panels: Panels, argument: unknown): Promise<void> {
  const [uri] =
    argument instanceof vscode.Uri
      ? [argument]
      : ((await vscode.window.showOpenDialog({
          defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
          filters: { Replay: [REPLAY_EXTENSION], "All files": ["*"] },
        })) ?? []);
  if (!uri) return;
  const { source, replay } = await loadReplay(panels, uri);
  panels.showReplay(source, replay);
}

/** Makes a click on a replay file play it. */
export function registerReplayEditor(panels: Panels): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider<ReplayDocument> = {
    openCustomDocument: async (uri) => ({ uri, dispose() {}, ...(await loadReplay(panels, uri)) }),
    resolveCustomEditor: ({ source, replay }, tab) => panels.showReplay(source, replay, tab),
  };
  return vscode.window.registerCustomEditorProvider("framepull.replay", provider);
}

async function loadReplay(panels: Panels, uri: vscode.Uri): Promise<LoadedReplay> {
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
  const games = [...running, ...(await findGames(localFolders()))].filter((game) =>
    isSameGame(replayed, game.title, game),
  );
  const best = games.find((game) => gameName(game) === replayed.name) ?? games[0];
  return best && { entry: best.entry };
}
