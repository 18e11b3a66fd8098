import { once } from "node:events";
import type { GameSource } from "../node/game-source";
import { OpenGame } from "../node/open-game";
import { terminalSavesFolder } from "../node/saves/save-paths";
import type { MatchPlan } from "../protocol/runtime-messages";
import { DIST_FOLDER } from "./find-game";

/** Opens a game whose log and errors go to stderr. */
export function openInTerminal(source: GameSource, match?: MatchPlan): OpenGame {
  const game = new OpenGame(source, {
    distFolder: DIST_FOLDER,
    savesFolder: terminalSavesFolder(),
    match,
    onLostSave: console.error,
  });
  game.supervisor.on("log", console.error).on("report", console.error);
  return game;
}

/** Resolves at Ctrl+C, at a request to terminate, or when the terminal closes. */
export function untilInterrupted(): Promise<unknown> {
  return Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
}
