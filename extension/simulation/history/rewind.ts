// Going back in time is restoring a snapshot and running the records that followed it.
import type { TickRecord } from "../../protocol/record";
import { asRerun } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { Simulation, workOn } from "../simulation";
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
export function extend(timeline: Timeline): void {
  const tick = timeline.nextDue;
  const { simulation, version } = momentAt(timeline, timeline.latest, tick);
  timeline.mark({
    tick,
    snapshot: simulation.snapshot({ previous: timeline.latest.snapshot }),
    version,
  });
  timeline.thin();
}

/**
 * Finds out which of the changes to the module scope only `draw` has made, so that snapshots leave them out.
 * It runs the ticks since the last checkpoint again, which is needed only when something has changed for the first time.
 */
export function sortChanges(timeline: Timeline, simulation: Simulation): void {
  const { game, world } = simulation;
  const { scope } = game;
  const unsorted = simulation.hasDrawn ? workOn(game, () => scope.unsorted()) : [];
  simulation.hasDrawn = false;
  if (unsorted.length === 0) return;
  const from = timeline.before(world.tick);
  const ticked = simulation.aside(() => {
    try {
      const again = rerun(game, from.snapshot, timeline.slice(from.tick, world.tick));
      return {
        changes: workOn(game, () => scope.changes()),
        position: again.world.random.position,
      };
    } catch {
      return undefined;
    }
  });
  for (const [named, keys] of unsorted) {
    // If the ticks went otherwise without draw, they depend on it, and nothing is safe to drop.
    const change =
      ticked?.position === world.random.position
        ? (ticked.changes.get(named.value as object) ?? {})
        : undefined;
    const isCache = (key: PropertyKey): boolean => !!change && !Object.hasOwn(change, key);
    scope.caches.noteCache(named, keys.filter(isCache));
    scope.caches.noteState(
      named,
      keys.filter((key) => !isCache(key)),
    );
  }
}
