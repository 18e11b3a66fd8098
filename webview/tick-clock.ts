import { STALL_MS } from "../extension/protocol/limits";

/** How far, in steps, the count may drift from real time before it is corrected. */
const DRIFT_LIMIT = 0.75;

/**
 * Says how many ticks are due at each display frame.
 *
 * Dividing elapsed time by the tick length gives 0 and then 2 ticks whenever a jittery timestamp
 * lands near a boundary. So each frame counts as the nearest whole ratio (2, 1, 1/2, 1/3, …), and
 * the difference is repaid only once it is too large to be jitter.
 */
export class TickClock {
  private lastMs: number | undefined;
  private due = 0;
  private drift = 0;

  /** Forgets the time since the last frame. */
  stop(): void {
    this.lastMs = undefined;
  }

  advance(nowMs: number, ticksPerSecond: number): number {
    const elapsedMs = nowMs - (this.lastMs ?? -Infinity);
    this.lastMs = nowMs;
    if (elapsedMs <= 0) return 0;
    if (elapsedMs > STALL_MS) {
      this.due = this.drift = 0;
      return 1;
    }
    const exact = (elapsedMs * ticksPerSecond) / 1000;
    const ratio = exact > 2 / 3 ? Math.round(exact) : 1 / Math.round(1 / exact);
    const step = Math.min(ratio, 1);
    this.drift += exact - ratio;
    const repaid = Math.abs(this.drift) > DRIFT_LIMIT * step ? Math.sign(this.drift) * step : 0;
    this.drift -= repaid;
    this.due += ratio + repaid;
    const ticks = Math.floor(this.due + 1e-6);
    this.due -= ticks;
    return ticks;
  }
}
