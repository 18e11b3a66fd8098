import { repeated } from "../game-call";
import { Simulation } from "../simulation";
import { firstDifference } from "../state/compare";
import { quiet, rerun, type Checkpoint, type Timeline } from "./timeline";

/**
 * Runs the ticks between two checkpoints again. Returns what is wrong if they do not end where they
 * did the first time.
 */
export function findFlaw(timeline: Timeline, from: Checkpoint, to: Checkpoint): string | undefined {
  const game = quiet(from.version.game);
  const ticks = `ticks ${from.tick} to ${to.tick - 1}`;
  try {
    const again = rerun(game, from.snapshot, timeline.slice(from.tick, to.tick));
    const truth = Simulation.restore(game, to.snapshot).world;
    const difference =
      firstDifference(truth.state, again.world.state, "state") ??
      firstDifference(truth, again.world, "world");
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
  "Does update read the clock or a module-level variable that changes, or compare the state with a " +
  "module-level object?";

function likelyCause({ snapshot, version }: Checkpoint): string {
  const game = quiet(version.game);
  const [drawn, undrawn] = [Simulation.restore(game, snapshot), Simulation.restore(game, snapshot)];
  repeated(() => drawn.draw([...drawn.world.players.keys()][0]));
  const changed = firstDifference(undrawn.world.state, drawn.world.state, "state");
  return changed ? `draw changes ${changed.path}, and must change nothing.` : OUTSIDE_CAUSES;
}
