import type { Opening, TickRecord } from "../../protocol/record";
import type { SessionMessage } from "../../protocol/runtime-messages";
import { StateInspector } from "../reload/state-inspector";
import type { Changes } from "../scope/module-scope";
import { workOn, type Simulation } from "../simulation";
import type { Snapshot } from "../state/snapshot";
import { DeterminismCheck } from "./determinism";
import { thinDrafts } from "./drafts";
import { rerun, type Moment } from "./rewind";
import { RunLog } from "./run-log";
import { Timeline, type Checkpoint } from "./timeline";

export interface RecorderOptions {
  send(message: SessionMessage): void;
  nowMs(): number;
  /** Whether the game has an author, who may save new code and wants advice. */
  reloadable: boolean;
  /** How far back the game can go. */
  historySeconds: number;
}

/** With no history and no reload, a snapshot serves only to undo a tick that threw. */
const RARE_SNAPSHOT_SECONDS = 5;

/** Writes a session's timeline, and tells the supervisor and the author what each checkpoint shows. */
export class Recorder {
  readonly timeline: Timeline;
  readonly log: RunLog;
  readonly inspector: StateInspector | undefined;
  determinism: DeterminismCheck;

  /** `opening` is given for a run that is known from its start, and `replayed` for a replay. */
  constructor(
    private readonly options: RecorderOptions,
    { simulation, version }: Moment,
    opening?: Opening,
    private readonly replayed?: TickRecord[],
  ) {
    const { reloadable, historySeconds, send } = options;
    const first = { tick: simulation.world.tick, snapshot: simulation.snapshot(), version };
    const leastSeconds = reloadable || historySeconds > 0 ? undefined : RARE_SNAPSHOT_SECONDS;
    this.timeline = new Timeline(first, replayed, leastSeconds);
    this.log = new RunLog(this.timeline, version.game.origin, opening, send);
    this.determinism = this.newCheck();
    if (reloadable) this.inspector = new StateInspector(send, historySeconds > 0 && !replayed);
  }

  /** Call it once a new tick's record is in the timeline. It takes a checkpoint if one is due. */
  afterTick(moment: Moment, tickMs: number): void {
    const { timeline, options } = this;
    timeline.noteCost("tickMs", tickMs);
    if (timeline.end >= timeline.nextDue) {
      const startMs = options.nowMs();
      this.mark(moment);
      timeline.noteCost("snapshotMs", options.nowMs() - startMs);
    } else if (options.reloadable) this.log.reportTick();
  }

  /** A snapshot of a simulation that may have been drawn. It leaves out what only `draw` has changed. */
  snapshot(simulation: Simulation): Snapshot {
    const { game, world } = simulation;
    const from = this.timeline.before(world.tick);
    const changes = workOn(game, () => game.scope.changes());
    const hasSorted = this.sortChanges(simulation, changes, from);
    return simulation.snapshot({ previous: from.snapshot }, hasSorted ? undefined : changes);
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
    this.inspector?.reloaded(simulation, after.snapshot, before.version.game);
    if (after.version.game.script !== before.version.game.script) this.log.forgetStart();
    timeline.mark(before);
    timeline.mark(after);
    timeline.forgetPictures(after.tick);
    thinDrafts(timeline, before.version);
    this.report(simulation);
  }

  cut(tick: number): void {
    this.timeline.cut(tick);
    this.log.noteCut();
  }

  /** Tells of the latest checkpoint, and drops what no longer fits. */
  report(shown: Simulation): void {
    const { timeline, options, log } = this;
    this.inspector?.inspect(timeline, shown);
    if (this.replayed) return timeline.thin();
    if (options.reloadable) log.reportCheckpoint();
    log.keep(timeline.trim(options.historySeconds));
  }

  private newCheck(): DeterminismCheck {
    return new DeterminismCheck(this.timeline, (notice) =>
      this.options.send({ type: "notice", notice }),
    );
  }

  /**
   * Finds out which changes to the module scope only `draw` has made, by running the ticks since a checkpoint again
   * without it. That is needed only when something has changed for the first time, and it returns whether it was.
   */
  private sortChanges(simulation: Simulation, changes: Changes, from: Checkpoint): boolean {
    const { game, world, hasDrawn } = simulation;
    const { scope } = game;
    const unsorted = hasDrawn ? scope.unsorted(changes) : [];
    simulation.hasDrawn = false;
    if (unsorted.length === 0) return false;
    const { position } = world.random;
    const ticked = simulation.aside(() => {
      try {
        const again = rerun(game, from.snapshot, this.timeline.slice(from.tick, world.tick));
        return again.world.random.position === position
          ? workOn(game, () => scope.changes())
          : undefined;
      } catch {
        return undefined;
      }
    });
    for (const [named, keys] of unsorted) {
      // If the ticks go otherwise without draw, they depend on it, and nothing is safe to drop.
      const isState = (key: PropertyKey): boolean =>
        !ticked || Object.hasOwn(ticked.get(named.value as object) ?? {}, key);
      scope.caches.noteState(named, keys.filter(isState));
      scope.caches.noteCache(
        named,
        keys.filter((key) => !isState(key)),
      );
    }
    return true;
  }
}
