import type { TickRecord } from "../protocol/record";
import { isGap } from "../simulation/history/drafts";
import { extend, rerun, withoutBreakpoints } from "../simulation/history/rewind";
import type { Checkpoint } from "../simulation/history/timeline";
import type { Session } from "../simulation/session";
import type { Simulation } from "../simulation/simulation";
import { sameData } from "../simulation/state/snapshot";

/** A stretch is as long as takes about this time to run. */
const STRETCH_MS = 60;
/** A stretch has at most this many times the ticks of the one before, so that a near answer comes at once. */
const GROWTH = 4;
const FIRST_STRETCH_TICKS = 30;

/** Ticks that one simulation can run from start to end, since no save and no Set Value came between. */
export interface Stretch {
  from: number;
  to: number;
}

/** Runs a session's recorded ticks again, for the tools to watch. Call it within `Toolbox.aside` or `Toolbox.work`. */
export class Past {
  /** Set for a report whose last tick never ends. To run that tick would end the process, and the history with it. */
  endsInHang = false;
  private stretchTicks = FIRST_STRETCH_TICKS;

  constructor(
    readonly session: Session,
    private readonly nowMs: () => number,
  ) {}

  /** The last tick of the history that the tools can get to. */
  get end(): number {
    const { first, end } = this.session.timeline;
    return Math.max(first, end - Number(this.endsInHang));
  }

  /** The game as it was before a tick, under the code that it had there. It throws if new code throws on the way there. */
  open(tick: number): Simulation {
    const { timeline } = this.session;
    while (timeline.nextDue <= Math.min(tick, timeline.end)) extend(timeline);
    const from = timeline.before(tick);
    const records = Array.from({ length: tick - from.tick }, (_, at) =>
      this.record(from.tick + at),
    );
    return rerun(withoutBreakpoints(from.version.game), from.snapshot, records);
  }

  /** What came from outside in a tick. Beyond the end of the history, the keys stay as they are. */
  record(tick: number): TickRecord {
    const { timeline, upcoming } = this.session;
    return tick === timeline.end ? upcoming : (timeline.record(tick) ?? {});
  }

  /** Whether a save or Set Value changed the game just before a tick. */
  isEditedAt(tick: number): boolean {
    return this.session.timeline.isEditedAt(tick);
  }

  /** Undefined at the start of the history. */
  stretchBefore(to: number): Stretch | undefined {
    const { checkpoints } = this.session.timeline;
    let at = checkpoints.findLastIndex(({ tick }) => tick < to);
    if (at < 0) return undefined;
    const isShort = (): boolean => to - checkpoints[at].tick < this.stretchTicks;
    if (!this.isInGap(checkpoints[at].tick))
      while (at > 0 && isShort() && !isEdit(checkpoints[at - 1], checkpoints[at])) at--;
    return { from: checkpoints[at].tick, to };
  }

  /** It ends at `limit` at the latest, which may lie beyond the end of the history. */
  stretchAfter(from: number, limit: number = this.end): Stretch {
    const { checkpoints } = this.session.timeline;
    let to = from + this.stretchTicks;
    for (let at = checkpoints.findIndex(({ tick }) => tick > from); checkpoints[at]; at++) {
      const [{ tick }, next] = [checkpoints[at], checkpoints[at + 1]];
      const isLast =
        isEdit(checkpoints[at - 1], checkpoints[at]) || (next && isEdit(checkpoints[at], next));
      if (!isLast && tick - from < this.stretchTicks) continue;
      to = tick;
      break;
    }
    return { from, to: Math.min(to, limit) };
  }

  /** False for ticks whose drafts the history has dropped, if they do not repeat without them. */
  canRun({ from }: Stretch): boolean {
    return !this.isInGap(from) || this.session.recorder.determinism.repeatsAt(from);
  }

  /**
   * Runs an open simulation up to a tick, and calls `visit` after each tick. It throws if the game does not arrive where
   * it really did.
   */
  run(simulation: Simulation, to: number, visit?: () => void): void {
    const { timeline, recorder } = this.session;
    const [from, startMs] = [simulation.world.tick, this.nowMs()];
    for (let tick = from; tick < to; tick++) {
      simulation.step(this.record(tick));
      visit?.();
    }
    if (to === from) return;
    const fitting = ((to - from) * STRETCH_MS) / (this.nowMs() - startMs);
    this.stretchTicks = Math.ceil(
      Math.min(fitting, GROWTH * Math.max(to - from, FIRST_STRETCH_TICKS)),
    );

    const truth = timeline.checkpoints.find(({ tick }) => tick === to);
    if (!truth || sameData(simulation.snapshot(), truth.snapshot)) return;
    if (!simulation.aside(() => recorder.determinism.repeatsBetween(from, to)))
      throw new Error("The game is not deterministic, so its past cannot be searched.");
  }

  private isInGap(tick: number): boolean {
    const { timeline } = this.session;
    const next = timeline.after(tick);
    return !!next && isGap(timeline.before(tick), next);
  }
}

/** Whether something other than ticks leads from one checkpoint to the next. */
function isEdit(checkpoint: Checkpoint, next: Checkpoint): boolean {
  return checkpoint.tick === next.tick || checkpoint.version !== next.version;
}
