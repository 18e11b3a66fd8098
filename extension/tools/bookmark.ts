import type { TuningQueries } from "../protocol/tools/tuning";
import { Simulation } from "../simulation/simulation";
import { portable, type Snapshot } from "../simulation/state/snapshot";
import { playedMs } from "../simulation/world";
import type { Toolbox } from "./toolbox";

/** Makes the bookmark, and knows its place in the history. The supervisor keeps the moment itself, and restarts from it. */
export class Bookmark {
  private tick: number | undefined;
  private isPassed = false;

  constructor(private readonly toolbox: Toolbox) {
    toolbox.on("session", () => this.restart());
    toolbox.on("rewrite", () => {
      if (toolbox.session.timeline.end < this.tick!) this.remove();
    });
  }

  set(): ReturnType<TuningQueries["bookmark"]> {
    const { tick, isReplay, simulation, version, recorder } = this.toolbox.session;
    const seconds = playedMs(simulation.world) / 1000;
    if (!isReplay && !recorder.inspector)
      throw new Error("A bookmark needs a game that runs from its source, or a replay.");
    const start = isReplay ? undefined : portable(this.snapshotForNewestCode());
    if (start?.obstacle) throw new Error(`A bookmark holds only data, and ${start.obstacle}.`);
    this.toolbox.show("bookmarkTick", (this.tick = tick));
    return { seconds, recording: start && { origin: version.game.origin, start, records: [] } };
  }

  remove(): void {
    if (this.tick !== undefined) this.toolbox.show("bookmarkTick", (this.tick = undefined));
  }

  pass(): void {
    this.isPassed = true;
  }

  /** A replay has the same ticks after a restart. Another run has its own. */
  private restart(): void {
    const { session } = this.toolbox;
    if (!session.isReplay) this.remove();
    else if (this.tick !== undefined && !this.isPassed) session.seek(this.tick);
    this.isPassed = false;
  }

  /** The supervisor has only the newest code, so a moment from before a save is carried over to that. */
  private snapshotForNewestCode(): Snapshot {
    const { session, platform } = this.toolbox;
    const { simulation, tick, timeline, recorder } = session;
    const [snapshot, { game }] = [recorder.snapshot(simulation), session.version];
    if (simulation.game === game) return snapshot;
    const { version } = timeline.before(tick);
    return this.toolbox.aside(() => {
      const copy = Simulation.restore(version.game, snapshot);
      const moment = { simulation: copy, version };
      return platform.reloader!.carryOver(moment, copy.snapshot(), game, [...copy.world.saved])
        .snapshot;
    });
  }
}
