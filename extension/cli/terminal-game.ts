import { once } from "node:events";
import { homedir } from "node:os";
import { join } from "node:path";
import type { MatchPlan } from "../protocol/game-messages";
import type { GameSource } from "../runner/game-source";
import { OpenGame } from "../runner/open-game";
import { DIST_FOLDER } from "./find-game";

/** Opens a game whose log and errors go to stderr. */
export function openInTerminal(source: GameSource, match?: MatchPlan): OpenGame {
  const savesFolder = join(homedir(), ".framepull", "saves");
  const game = new OpenGame(source, { distFolder: DIST_FOLDER, savesFolder, match });
  game.supervisor.on("log", console.error).on("report", console.error);
  return game;
}

/** Resolves at Ctrl+C, at a request to terminate, or when the terminal closes. */
export function untilInterrupted(): Promise<unknown> {
  return Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((signal) => once(process, signal)));
}
