import type { Notice } from "../../protocol/status";
import { asRerun } from "../game-call";
import { readWorld, Simulation } from "../simulation";
import { firstDifference } from "../state/compare";
import { sameData } from "../state/snapshot";
import { isGap } from "./drafts";
import { rerun, withoutBreakpoints } from "./rewind";
import type { Checkpoint, Timeline } from "./timeline";

/** A longer check would make the slider drag. */
const MAX_CHECK_MS = 25;
/** A gap whose ticks would take longer than this is passed over. */
const MAX_GAP_MS = 150;

/** Finds out whether ticks give the same result when they run again, and tells the author if not. */
export class DeterminismCheck {
  hasFailed = false;
  /** By checkpoint, whether the ticks that lead up to it repeat exactly. */
  private readonly results = new WeakMap<Checkpoint, boolean>();

  constructor(
    private readonly timeline: Timeline,
    private readonly notify: (notice: Notice) => void,
  ) {}

  /** Whether the ticks between the checkpoints on either side of this one repeat exactly. It ends any simulation but `shown`. */
  repeatsAt(tick: number, shown?: Simulation): boolean {
    const { timeline, results } = this;
    const next = timeline.after(tick);
    if (!next) return true;
    const from = timeline.before(tick);
    if (isGap(from, next) && (next.tick - from.tick) * timeline.costs.tickMs > MAX_GAP_MS)
      return false;
    if (!results.has(next)) {
      const find = (): string | undefined => findDivergence(timeline, from, next);
      const divergence = shown ? shown.aside(find) : find();
      results.set(next, !divergence);
      if (divergence && !this.hasFailed && !isGap(from, next)) {
        const text = `The game is not deterministic, so rewind shows only its snapshots. ${divergence}`;
        this.notify({ kind: "rewind", text });
        this.hasFailed = true;
      }
    }
    return results.get(next)!;
  }

  /** The same, but a stretch that would be slow to check is trusted until something speaks against it. */
  seemsToRepeatAt(tick: number): boolean {
    const { timeline } = this;
    const { tickMs, snapshotMs } = timeline.costs;
    const [from, next] = [timeline.before(tick), timeline.after(tick)];
    const isSlow = ((next?.tick ?? tick) - from.tick) * tickMs + snapshotMs > MAX_CHECK_MS;
    return (!this.hasFailed && isSlow && !(next && isGap(from, next))) || this.repeatsAt(tick);
  }

  repeatsBetween(from: number, to: number): boolean {
    for (let tick = from; tick < to; tick = this.timeline.after(tick)?.tick ?? to) {
      if (!this.repeatsAt(tick)) return false;
    }
    return true;
  }
}

/** Says what is wrong if the ticks between two checkpoints do not end where they did the first time. */
function findDivergence(timeline: Timeline, from: Checkpoint, to: Checkpoint): string | undefined {
  const game = withoutBreakpoints(from.version.game);
  const ticks = `ticks ${from.tick} to ${to.tick - 1}`;
  try {
    const snapshot = rerun(game, from.snapshot, timeline.slice(from.tick, to.tick)).snapshot();
    if (sameData(snapshot, to.snapshot)) return undefined;
    const [truth, again] = [to.snapshot, snapshot].map((each) => ({
      ...readWorld(game, each),
      changes: 0,
    }));
    const difference =
      firstDifference(truth.state, again.state, "state") ?? firstDifference(truth, again, "world");
    if (!difference) return undefined;
    const what = difference.path.startsWith("state")
      ? difference.path
      : "randomness, caption or saved data";
    return `Running ${ticks} again gives another ${what}. ${likelyCause(to)}`;
  } catch {
    return `Running ${ticks} again throws an error that they did not throw before. ${OUTSIDE_CAUSES}`;
  }
}

const OUTSIDE_CAUSES =
  "Does update read something that draw changes, or keep something on globalThis or in a promise?";

function likelyCause({ snapshot, version }: Checkpoint): string {
  const game = withoutBreakpoints(version.game);
  const drawn = Simulation.restore(game, snapshot);
  asRerun(() => drawn.draw([...drawn.world.players.keys()][0]));
  const changed = firstDifference(
    readWorld(game, snapshot).state,
    readWorld(game, drawn.snapshot()).state,
    "state",
  );
  return changed ? `draw changes ${changed.path}, and must change nothing.` : OUTSIDE_CAUSES;
}
