import { MAX_REBUILD_MS } from "../../protocol/limits";
import type { Recording } from "../../protocol/record";
import { asRerun } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { Simulation } from "../simulation";

/** Makes the game as a process that has died had it. The error says why that cannot be done. */
export function rebuild(
  game: LoadedGame,
  { start, records }: Recording,
  nowMs: () => number,
): Simulation {
  if ("obstacle" in start) {
    throw new Error(
      `Its state could not leave the process that was ended, since ${start.obstacle}. ` +
        "Nor could it be played again from the start, since the code has changed or the run was too long.",
    );
  }
  const deadlineMs = nowMs() + MAX_REBUILD_MS;
  return asRerun(() => {
    const simulation =
      "players" in start ? Simulation.start(game, start) : Simulation.restore(game, start);
    for (const record of records) {
      simulation.step(record);
      if (!("players" in start) || nowMs() < deadlineMs) continue;
      throw new Error(
        "Its state could not leave the process that was ended, and playing it again from the start " +
          `would take more than ${MAX_REBUILD_MS / 1000} s.`,
      );
    }
    return simulation;
  });
}
