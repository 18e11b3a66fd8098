// Going back in time is restoring a snapshot and running the records that followed it.
import type { TickRecord } from "../../protocol/record";
import { asRerun } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { Simulation } from "../simulation";
import type { Snapshot } from "../state/snapshot";
import type { Checkpoint, Timeline, Version } from "./timeline";

/** A game at one tick, and the code that it has there. */
export interface Moment {
  simulation: Simulation;
  version: Version;
}

/** The copy of a game's code on which ticks run again, so that a debugger does not stop in them twice. */
export function withoutBreakpoints(game: LoadedGame): LoadedGame {
  return game.plainCopy ?? game;
}

/** Restores a snapshot and runs some records, whose sounds and saves are not carried out. */
export function rerun(game: LoadedGame, snapshot: Snapshot, records: TickRecord[]): Simulation {
  return asRerun(() => {
    const simulation = Simulation.restore(withoutBreakpoints(game), snapshot);
    for (const record of records) simulation.step(record);
    return game.plainCopy ? Simulation.restore(game, simulation.snapshot()) : simulation;
  });
}

/** Works out the game at a tick, from a checkpoint at or before it. */
export function momentAt(timeline: Timeline, from: Checkpoint, tick: number = from.tick): Moment {
  const { snapshot, version } = from;
  return { simulation: rerun(version.game, snapshot, timeline.slice(from.tick, tick)), version };
}

/** Adds the next checkpoint, by running ticks that have records but have not yet run under this code. */
export function extend(timeline: Timeline, tick: number = timeline.nextDue): void {
  const { simulation, version } = momentAt(timeline, timeline.latest, tick);
  timeline.mark({
    tick,
    snapshot: simulation.snapshot({ previous: timeline.latest.snapshot }),
    version,
  });
  timeline.thin();
}
