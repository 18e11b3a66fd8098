import type { PackedValue } from "../../protocol/record";
import { asRerun } from "../../simulation/game-call";
import { sortChanges, sortedSnapshot } from "../../simulation/history/sort-changes";
import { Simulation } from "../../simulation/simulation";
import { portable, type Snapshot } from "../../simulation/state/snapshot";
import { driftHash, hashesAgree, packRecord, type GuestRecord } from "../packets/rollback-packet";
import { Drift } from "./netcode";
import type { TimedSound } from "./sound-ledger";

/** Fewer would make going back longer, and more would cost every tick. */
const CHECKPOINTS_PER_SECOND = 8;

/** A tick as the host has run it, or as this guest has. */
interface Run {
  /** Tells whether two records mean the same. */
  key: string;
  record: GuestRecord;
  hash: number;
}

/** Runs a game ahead of the records that have come, on guesses, and goes back where a guess was wrong. */
export class Rollback {
  /** The tick after the last one whose record has come. */
  end: number;
  /** Before this tick, all that has run was on the host's records. */
  verified: number;
  private readonly checkpoints: { tick: number; snapshot: Snapshot }[];
  private readonly confirmed = new Map<number, Run>();
  private readonly ran = new Map<number, Run>();

  constructor(public simulation: Simulation) {
    this.end = this.verified = this.tick;
    this.checkpoints = [{ tick: this.tick, snapshot: simulation.snapshot() }];
  }

  get tick(): number {
    return this.simulation.world.tick;
  }

  /** Takes the host's record of the next tick, and its hash after that. */
  confirm(record: GuestRecord, hash: number): void {
    this.confirmed.set(this.end++, { record, hash, key: keyOf(record) });
  }

  /**
   * Goes to a tick, with `guess` for the records that have not come. Returns the first tick that it ran for the first time
   * or otherwise than before, and the sounds from there on.
   */
  runTo(
    target: number,
    guess: (tick: number) => GuestRecord,
  ): { from: number; sounds: TimedSound[] } {
    const recordAt = (tick: number): GuestRecord => this.confirmed.get(tick)?.record ?? guess(tick);
    const keyAt = (tick: number): string => this.confirmed.get(tick)?.key ?? keyOf(guess(tick));
    target = Math.max(target, this.verified);
    let from = this.verified;
    while (from < Math.min(this.tick, target) && this.ran.get(from)!.key === keyAt(from)) from++;
    if (from < this.tick) this.goBack(from, recordAt);

    const sounds: TimedSound[] = [];
    for (let tick = from; tick < target; tick++) {
      try {
        for (const sound of this.step(recordAt(tick)).sounds) sounds.push({ tick, sound });
      } catch {
        if (tick < this.end) throw new Drift(tick);
        // A wrong guess may lead where the game never goes. The picture waits there for the host.
        this.goBack(tick, recordAt);
        break;
      }
    }
    this.verify();
    return { from, sounds };
  }

  /** The game after the last record that has come, with no guess in it. */
  confirmedState(): PackedValue {
    try {
      this.runTo(this.end, () => ({}));
    } catch (error) {
      if (!(error instanceof Drift)) throw error;
      // A tick that throws leaves the world half changed.
      return portable(this.checkpoints[0].snapshot);
    }
    return portable(this.simulation.snapshot());
  }

  private goBack(tick: number, recordAt: (tick: number) => GuestRecord): void {
    const { checkpoints } = this;
    while (checkpoints.at(-1)!.tick > tick) checkpoints.pop();
    this.simulation = Simulation.restore(this.simulation.game, checkpoints.at(-1)!.snapshot);
    try {
      asRerun(() => {
        while (this.tick < tick) this.step(recordAt(this.tick));
      });
    } catch {
      throw new Drift(this.tick);
    }
  }

  private step(record: GuestRecord): Simulation["effects"] {
    const { simulation, tick } = this;
    const { game, world } = simulation;
    const { revealed } = record;
    const full = revealed ? { ...record, saved: [...world.saved, ...revealed] } : record;
    const effects = simulation.step(full);
    const run = { key: keyOf(record), record: full, hash: 0 };
    this.ran.set(tick, run);
    const last = this.checkpoints.at(-1)!;
    const records = (): GuestRecord[] =>
      Array.from({ length: tick + 1 - last.tick }, (_, at) => this.ran.get(last.tick + at)!.record);
    run.hash = driftHash(simulation, () => sortChanges(simulation, last.snapshot, records));
    if (this.tick - last.tick >= game.fps / CHECKPOINTS_PER_SECOND)
      this.checkpoints.push({
        tick: this.tick,
        snapshot: sortedSnapshot(simulation, last.snapshot, records),
      });
    return effects;
  }

  /** Compares the hashes of the ticks that are now certain, and forgets what there is no going back to. */
  private verify(): void {
    const { checkpoints, confirmed, ran } = this;
    for (; this.verified < Math.min(this.tick, this.end); this.verified++) {
      if (!hashesAgree(ran.get(this.verified)!.hash, confirmed.get(this.verified)!.hash))
        throw new Drift(this.verified);
    }
    while (checkpoints[1]?.tick <= this.verified) {
      for (let { tick } = checkpoints.shift()!; tick < checkpoints[0].tick; tick++)
        for (const runs of [confirmed, ran]) runs.delete(tick);
    }
  }
}

function keyOf(record: GuestRecord): string {
  return JSON.stringify(packRecord(record));
}
