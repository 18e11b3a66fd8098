import type { Game } from "../engine";
import { Driver, type DriveOptions } from "../simulation/driver";
import { checkGame } from "../simulation/loaded-game";

export type { DriveOptions, Driver };

/** Starts a game with no window, for a test to play. */
export function drive<State extends object>(
  game: Game<State>,
  options: DriveOptions = {},
): Driver<State> {
  return new Driver(checkGame(game), options);
}
