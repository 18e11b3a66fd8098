import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { findGames, readGameEntry, type FoundGame } from "../../bundler/find-games";
import { buildApart } from "../../node/live-build";
import { includesPath, isWithin, pathFrom } from "../../paths/paths";
import { fileOf } from "../editors/kinds";
import type { GamePanel } from "../game-panel";
import type { Panels } from "../panels";
import { pick } from "../prompts";
import { confirmTrust, localFolders } from "../trust";
import { uriOf } from "../uris";
import { workspaceChoice } from "./pick-game";

/** Of the games nearest to a file, this many are built to see whether they use it. */
const GAMES_TRIED = 6;

export async function runCurrentGame(panels: Panels, uri: unknown): Promise<GamePanel | undefined> {
  const game = await findCurrentGame(panels, uri);
  return game && panels.show({ source: { entry: game.entry }, authoring: true }, game.title);
}

/** The game of the file that is being edited, with its files saved. */
export async function findCurrentGame(
  panels: Panels,
  uri: unknown,
): Promise<Pick<FoundGame, "entry" | "title"> | undefined> {
  if (!confirmTrust()) return undefined;
  const file = currentFile(panels, uri);
  const saveAll = async (inside: string): Promise<unknown> => {
    const unsaved = vscode.workspace.textDocuments.filter(
      ({ isDirty, uri }) => isDirty && uri.scheme === "file" && isWithin(inside, uri.fsPath),
    );
    return Promise.all(unsaved.map((document) => document.save()));
  };
  await saveAll(file);
  const game = await gameOf(file, panels);
  if (!game) return undefined;
  await saveAll(dirname(game.entry));
  return game;
}

export async function debugCurrentGame(panels: Panels, uri: unknown): Promise<void> {
  const running = panels.all;
  const game = await runCurrentGame(panels, uri);
  if (!game) return;
  // It brings a JavaScript parser, which activation need not set up.
  const { attachDebugger } = await import("../debugging/attach");
  await attachDebugger(game, panels.services.distFolder, !running.includes(game));
}

export function currentFile(panels: Panels, argument: unknown): string {
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  // A picture or a sound is open in a custom editor, and is a file of the game all the same.
  const input = tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined;
  const games = panels.all.flatMap(({ entry, panel }) =>
    entry ? [{ uri: uriOf(entry), panel }] : [],
  );
  const uri = [
    argument,
    input?.uri,
    games.find(({ panel }) => panel.active)?.uri,
    ...[activeTextEditor, ...visibleTextEditors].map((editor) => editor?.document.uri),
    games.at(-1)?.uri,
  ].find((found): found is vscode.Uri => found instanceof vscode.Uri && found.scheme !== "output");
  if (!uri)
    throw new Error("Open a file of your game first, or make one with Framepull: New Game.");
  if (uri.scheme === "untitled") throw new Error("Save this file first.");
  if (uri.scheme !== "file") {
    throw new Error("A game's files must be on disk, and this one is in a virtual workspace.");
  }
  return fileOf(uri).fsPath;
}

/** The game that a file belongs to. Undefined if the user was asked and did not choose. */
export async function gameOf(
  file: string,
  panels: Panels,
): Promise<Pick<FoundGame, "entry" | "title"> | undefined> {
  const itself = await readGameEntry(file);
  if (itself) return itself;
  const running = panels.all.findLast(({ files }) => includesPath(files, file));
  if (running?.entry) return { entry: running.entry, title: running.panel.title };

  const folder = dirname(file);
  const above = [folder, dirname(folder), dirname(dirname(folder))];
  const found = [...(await findGames(above, 0)), ...(await findGames(localFolders()))];
  const steps = ({ entry }: FoundGame): number => pathFrom(folder, entry).split("/").length;
  const games = [...new Map(found.map((game) => [game.entry, game])).values()];
  games.sort((a, b) => steps(a) - steps(b));

  for (const game of games.slice(0, GAMES_TRIED)) {
    const { files } = await buildApart(panels.services.distFolder, game.entry);
    if (includesPath(files, file)) return game;
  }
  const placeHolder = "No game imports this file. Which one do you want to run?";
  if (games.length === 0) {
    throw new Error(
      `${basename(file)} is not part of a game. A game's entry file imports "framepull" and has ` +
        "export default defineGame({ … }). Framepull: New Game makes one.",
    );
  }
  const items = games.map((game) => ({ ...workspaceChoice(game), game }));
  return (await pick(items, { placeHolder }))?.game;
}
