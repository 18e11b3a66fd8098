import type { SavedEntries, TickRecord } from "../protocol/record";
import { repeated } from "./game-call";
import type { LoadedGame } from "./loaded-game";
import { Simulation } from "./simulation";
import type { Snapshot } from "./state/pack";

/** The code of one load. */
export interface Version {
  game: LoadedGame;
  /** For a game that can be reloaded: what its first `init` gave, with the fields added since. */
  initial?: Snapshot;
  /** The saved data that this `init` found. */
  saved?: SavedEntries;
}

/** The world before a tick, and the code that ran from there. */
export interface Checkpoint {
  tick: number;
  snapshot: Snapshot;
  version: Version;
}

/** A game's past: a checkpoint now and then, and the record of every tick since the first. */
export class Timeline {
  /** By tick. Where the code changed there are two, one for the old code and one for the new. */
  readonly checkpoints: Checkpoint[];
  private records: TickRecord[] = [];

  constructor(start: Checkpoint) {
    this.checkpoints = [start];
  }

  get first(): number {
    return this.checkpoints[0].tick;
  }

  /** The tick after the last one that has a record. */
  get end(): number {
    return this.first + this.records.length;
  }

  get latest(): Checkpoint {
    return this.checkpoints.at(-1)!;
  }

  append(record: TickRecord): void {
    this.records.push(record);
  }

  slice(from: number, to: number = this.end): TickRecord[] {
    return this.records.slice(from - this.first, to - this.first);
  }

  /** The last checkpoint at or before a tick. */
  before(tick: number): Checkpoint {
    return (
      this.checkpoints.findLast((checkpoint) => checkpoint.tick <= tick) ?? this.checkpoints[0]
    );
  }

  /** Adds a checkpoint, and drops the later ones, which no longer follow from it. */
  mark(checkpoint: Checkpoint): void {
    const later = this.checkpoints.findIndex(({ tick }) => tick > checkpoint.tick);
    if (later >= 0) this.checkpoints.length = later;
    this.checkpoints.push(checkpoint);
  }

  /** Forgets what came after a tick. */
  cut(tick: number): void {
    this.records.length = tick - this.first;
    while (this.latest.tick > tick) this.checkpoints.pop();
  }

  /** Forgets the oldest checkpoints, and their records. */
  forget(count: number): void {
    const { first } = this;
    this.checkpoints.splice(0, count);
    this.records.splice(0, this.first - first);
  }
}

/** Going back: restores a snapshot and runs the records that followed it, without their effects. */
export function rerun(game: LoadedGame, snapshot: Snapshot, records: TickRecord[]): Simulation {
  return repeated(() => {
    const simulation = Simulation.restore(game, snapshot);
    for (const record of records) simulation.step(record);
    return simulation;
  });
}
