// Where music is and how loud, at any tick. The game and its presenter both work it out from this, so it is right after a rewind.
import { clamp, lerp } from "../geometry";

export interface Playback {
  volume: number;
  loop: boolean;
  /** The second that a loop goes back to. */
  loopStart: number;
  /** The tick at which the piece's beginning was played, or would have been. */
  startTick: number;
  /** The tick at which it stops, or with `isPaused` holds its place. */
  endTick?: number;
  isPaused?: boolean;
  /** It leads to `volume`, or to silence if there is an `endTick`. */
  fade?: { from: number; startTick: number; endTick: number };
}

/** The seconds since its beginning, with all its loops. */
export function elapsedAt(
  { startTick, endTick = Infinity }: Playback,
  tick: number,
  fps: number,
): number {
  return Math.max(Math.min(tick, endTick) - startTick, 0) / fps;
}

/** The second that is reached after `elapsed` ones, in a piece of some length. Undefined once that has ended. */
export function placeIn(
  { loop, loopStart }: Playback,
  elapsed: number,
  length: number,
): number | undefined {
  if (elapsed < length) return elapsed;
  const start = loopStart < length ? loopStart : 0;
  return loop ? start + ((elapsed - start) % (length - start)) : undefined;
}

export function volumeAt({ volume, endTick, fade }: Playback, tick: number): number {
  const target = endTick === undefined ? volume : 0;
  if (!fade || tick >= fade.endTick) return target;
  return lerp(
    fade.from,
    target,
    clamp((tick - fade.startTick) / (fade.endTick - fade.startTick || 1), 0, 1),
  );
}
