import { checkReplayLength } from "../node/sharing/replay-file";
import type { CheckedRecording } from "../protocol/jobs";
import { MAX_REPLAY_TICKS } from "../protocol/limits";
import type { Origin, Recording, TickRecord } from "../protocol/record";
import type { ReportCheck } from "../protocol/report";
import type { Driver } from "../simulation/driver";
import { asRerun } from "../simulation/game-call";
import type { LoadedGame } from "../simulation/loaded-game";
import type { Simulation } from "../simulation/simulation";
import { reportCheck } from "../simulation/state/report-check";
import { restoreFromFile } from "../simulation/state/restore-from-file";
import { portable } from "../simulation/state/snapshot";

/** This many snapshots are taken at once, and as many later ones are kept. */
const EARLY_STARTS = 10;
/** A later snapshot is taken only for a step that is this long, or that is this far from the last snapshot. */
const LATER_TICKS = 60;

/**
 * What a replay of a test needs. A test may change the state to set a scene, and no record holds that. So once it has had the
 * state, a step may begin with a snapshot, and the replay starts at the first one from which the records lead to the same end.
 */
export class DriverLog {
  /** Set once the test has had the state. */
  isExposed = false;
  private readonly starts: { index: number; start: Recording["start"] }[];
  /** By their number, the records in which something came from outside. A tick that threw counts too. */
  private readonly records = new Map<number, TickRecord>();
  private count = 0;
  /** Set once a tick has run on a state that the test has had. */
  private mayBeChanged = false;

  constructor(
    private readonly driver: Driver<unknown>,
    private readonly load: (origin: Origin) => LoadedGame,
  ) {
    this.starts = [{ index: 0, start: driver.opening }];
    driver.onTick = (record) => {
      if (this.count < MAX_REPLAY_TICKS && Object.keys(record).length > 0)
        this.records.set(this.count, record);
      this.mayBeChanged = this.isExposed;
      this.count++;
    };
  }

  /** Undefined once a tick has thrown, which leaves the state half changed. */
  get check(): ReportCheck | undefined {
    const { simulation } = this.driver;
    return simulation.world.tick === this.count ? reportCheck(simulation) : undefined;
  }

  beforeStep(ticks: number): void {
    const { starts, count } = this;
    const isDue =
      starts.length <= EARLY_STARTS || count + ticks - starts.at(-1)!.index >= LATER_TICKS;
    if (!this.isExposed || !isDue) return;
    try {
      const start = portable(this.driver.simulation.snapshot());
      if (starts.push({ index: count, start }) > 2 * EARLY_STARTS + 1)
        starts.splice(EARLY_STARTS + 1, 1);
    } catch {
      // A state that is too large for a snapshot can still be tested.
    }
  }

  /** The ticks that have led to the driver's state. It throws if no replay would. */
  get recording(): CheckedRecording {
    checkReplayLength(this.count);
    const { origin } = this.driver.simulation.game;
    const all = Array.from({ length: this.count }, (_, index) => this.records.get(index) ?? {});
    for (const { index, start } of this.starts) {
      const recording = { origin, start, records: all.slice(index), hashes: [], outlines: [] };
      if (!this.mayBeChanged || this.arrives(recording)) return recording;
    }
    const { obstacle } = this.starts.at(-1)!.start as { obstacle?: string };
    throw new Error(
      "No replay leads to this state. " +
        (obstacle
          ? `One that starts after the test has changed the state holds only data, and ${obstacle}.`
          : "The test may have changed the state in its last ticks, or the game may not be deterministic. " +
            "A game that changes its top-level variables needs driveFile."),
    );
  }

  private arrives({ origin, start, records }: Recording): boolean {
    let [again, ran]: [Simulation | undefined, number] = [undefined, 0];
    try {
      asRerun(() => {
        again = restoreFromFile(this.load(origin), start);
        for (const record of records) {
          ran++;
          again.step(record);
        }
      });
    } catch {
      // The test's last tick may have thrown too, and has then left the same half-changed state.
    }
    const hashOf = (simulation: Simulation): number => reportCheck(simulation).hash;
    return !!again && ran === records.length && hashOf(again) === hashOf(this.driver.simulation);
  }
}
