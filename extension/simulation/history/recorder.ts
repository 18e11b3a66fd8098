import type { Opening, TickRecord } from "../../protocol/record";
import type { SessionMessage } from "../../protocol/runtime-messages";
import type * as Reloader from "../reload";
import type { Simulation } from "../simulation";
import type { Snapshot } from "../state/snapshot";
import { DeterminismCheck } from "./determinism";
import { thinDrafts } from "./drafts";
import type { Moment } from "./rewind";
import { RunLog } from "./run-log";
import { sortChanges, sortedSnapshot } from "./sort-changes";
import { Timeline, type Checkpoint } from "./timeline";

export interface RecorderOptions {
  send(message: SessionMessage): void;
  nowMs(): number;
  /** Given if the game has an author, who may save new code and wants advice. */
  reloader?: typeof Reloader;
  /** How far back the game can go. */
  historySeconds: number;
}

/** With no history and no reload, a snapshot serves only to undo a tick that threw. */
const RARE_SNAPSHOT_SECONDS = 5;

/** Writes a session's timeline, and tells the supervisor and the author what each checkpoint shows. */
export class Recorder {
  readonly timeline: Timeline;
  readonly log: RunLog;
  readonly inspector: Reloader.StateInspector | undefined;
  determinism: DeterminismCheck;

  /** `opening` is given for a run that is known from its start, and `replayed` for a replay. `future` is input that is to be played again. */
  constructor(
    private readonly options: RecorderOptions,
    { simulation, version }: Moment,
    opening?: Opening,
    private readonly replayed?: TickRecord[],
    future?: TickRecord[],
  ) {
    const { reloader, historySeconds, send } = options;
    const first = { tick: simulation.world.tick, snapshot: simulation.snapshot(), version };
    const leastSeconds = reloader || historySeconds > 0 ? undefined : RARE_SNAPSHOT_SECONDS;
    this.timeline = new Timeline(first, replayed ?? future, leastSeconds);
    this.log = new RunLog(this.timeline, version.game.origin, opening, send);
    this.determinism = this.newCheck();
    const hasPast = historySeconds > 0 && !replayed;
    if (reloader)
      this.inspector = new reloader.StateInspector(
        send,
        hasPast,
        () => hasPast && this.log.hasStart,
      );
  }

  /** Call it once a new tick's record is in the timeline. It takes a checkpoint if one is due. */
  afterTick(moment: Moment, tickMs: number): void {
    const { timeline, options } = this;
    timeline.noteCost("tickMs", tickMs);
    if (timeline.end >= timeline.nextDue) {
      const startMs = options.nowMs();
      this.mark(moment);
      timeline.noteCost("snapshotMs", options.nowMs() - startMs);
    } else if (options.reloader) this.log.reportTick();
  }

  /** A snapshot of a simulation that may have been drawn. It leaves out what only `draw` has changed. */
  snapshot(simulation: Simulation): Snapshot {
    const { timeline } = this;
    const { tick } = simulation.world;
    const from = timeline.before(tick);
    return sortedSnapshot(simulation, from.snapshot, () => timeline.slice(from.tick, tick));
  }

  /** Finds out which changes to the module scope only `draw` has made. */
  sortChanges(simulation: Simulation): void {
    const { timeline } = this;
    const { tick } = simulation.world;
    const from = timeline.before(tick);
    sortChanges(simulation, from.snapshot, () => timeline.slice(from.tick, tick));
  }

  mark({ simulation, version }: Moment): void {
    this.timeline.mark({
      tick: simulation.world.tick,
      snapshot: this.snapshot(simulation),
      version,
    });
    this.report(simulation);
  }

  /** `before` and `after` are at one tick, under the old code and the new. */
  markReload(before: Checkpoint, after: Checkpoint, simulation: Simulation): void {
    const { timeline } = this;
    this.determinism = this.newCheck();
    this.inspector?.reloaded();
    if (after.version.game.scope.script.text !== before.version.game.scope.script.text)
      this.log.hasOtherCode = true;
    timeline.mark(before);
    timeline.mark(after);
    timeline.forgetPictures(after.tick);
    timeline.onRewrite?.(after.tick);
    thinDrafts(timeline, before.version);
    this.report(simulation);
  }

  cut(tick: number): void {
    this.timeline.cut(tick);
  }

  /** Tells of the latest checkpoint, and drops what no longer fits. */
  report(shown: Simulation): void {
    const { timeline, options, log } = this;
    this.inspector?.inspect(timeline, shown);
    if (this.replayed) return timeline.thin();
    if (options.reloader) log.reportCheckpoint();
    log.keep(timeline.trim(options.historySeconds));
  }

  /** The same while input is played again. The timeline's end is still ahead then, so nothing is dropped. */
  reportOnTheWay(shown: Simulation): void {
    this.inspector?.inspect(this.timeline, shown);
    this.log.reportCheckpoint();
  }

  private newCheck(): DeterminismCheck {
    return new DeterminismCheck(this.timeline, (notice) =>
      this.options.send({ type: "notice", notice }),
    );
  }
}
