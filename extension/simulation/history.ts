import type { TickRecord } from "../protocol/record";
import { repeated } from "./game-call";
import type { LoadedGame } from "./loaded-game";
import { Simulation } from "./simulation";
import type { Snapshot } from "./state/pack";

/** A snapshot, and the records of the ticks that followed it. */
export interface Segment {
  snapshot: Snapshot;
  records: TickRecord[];
}

/** Going back: restores a segment's snapshot and runs its first `ticks` records, without effects. */
export function rerun(
  game: LoadedGame,
  { snapshot, records }: Segment,
  ticks: number = records.length,
): Simulation {
  return repeated(() => {
    const simulation = Simulation.restore(game, snapshot);
    for (let i = 0; i < ticks; i++) simulation.step(records[i]);
    return simulation;
  });
}
