import { HISTORY_SECONDS } from "../protocol/limits";
import { extend } from "../simulation/history/rewind";
import type { Toolbox } from "./toolbox";

/** A frame is shown this often on the way. */
const SLICE_MS = 100;
/** Long before the end, checkpoints are as far apart as runs in about this time. Closer ones would cost more than the ticks do. */
const STRIDE_MS = 25;

/** Takes a replay to a tick, or to one before it that throws, and shows how far it has got. It stops if the author goes elsewhere. */
export async function fastForward(toolbox: Toolbox, to: number): Promise<void> {
  const { solo, session } = toolbox;
  const { nowMs, soon } = toolbox.platform;
  const { timeline } = session;
  const nearEnd = to - HISTORY_SECONDS * session.simulation.game.fps;
  let stride = 1;

  /** Returns whether there are more checkpoints to add. */
  const addCheckpoints = (): boolean => {
    const untilMs = nowMs() + SLICE_MS;
    for (let startMs = nowMs(); startMs < untilMs; startMs = nowMs()) {
      const from = timeline.latest.tick;
      const tick = Math.max(timeline.nextDue, Math.min(from + stride, nearEnd));
      if (tick >= to) return false;
      try {
        extend(timeline, tick);
      } catch {
        // The seek below stops at the error, and shows it.
        return false;
      }
      stride = Math.ceil((tick - from) * Math.min(2, STRIDE_MS / (nowMs() - startMs)));
    }
    return true;
  };

  for (let reached: number | undefined; ; reached = session.tick) {
    await new Promise<void>((resolve) => soon(resolve));
    const hasLeft = reached !== undefined && (session.tick !== reached || !solo.isStill);
    if (session !== toolbox.session || !session.isRunning || hasLeft) return;
    if (!toolbox.aside(addCheckpoints)) break;
    solo.pauseAt(timeline.latest.tick);
  }
  // If draw throws at the last tick, the picture that stays is that of the tick before.
  solo.pauseAt(to - 1);
  if (session.isRunning) solo.pauseAt(to);
}
