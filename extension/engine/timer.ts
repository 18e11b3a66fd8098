/**
 * Counts ticks, for a cooldown or a delay. Keep it in the state.
 *
 * @example
 * ```ts
 * const cooldown = new Timer();
 * // In each update:
 * cooldown.update();
 * if (input.down("fire") && cooldown.done) cooldown.restart(15);
 * ```
 */
export class Timer {
  /** The ticks that have been counted. */
  elapsed = 0;

  /** Makes a timer that is running. One with a `duration` of 0 is done, until it is restarted. */
  constructor(
    /** The ticks that it runs for. */
    public duration: number = 0,
    /** Whether it starts again each time that it ends. */
    public repeats: boolean = false,
  ) {
    checkTicks("A timer's duration", duration);
  }

  /** Whether its time is up. */
  get done(): boolean {
    return this.elapsed >= this.duration;
  }

  /** How far it has got, from 0 to 1. */
  get progress(): number {
    return this.done ? 1 : this.elapsed / this.duration;
  }

  /**
   * Counts one tick, and returns whether that has ended its time.
   *
   * @example
   * ```ts
   * const everySecond = new Timer(60, true);
   * // In each update:
   * if (everySecond.update()) sound.play("blip");
   * ```
   */
  update(): boolean {
    if (this.done) return false;
    const ends = ++this.elapsed >= this.duration;
    if (ends && this.repeats) this.elapsed %= this.duration;
    return ends;
  }

  /** Starts it again, for as long as before or for a new `duration`. */
  restart(duration: number = this.duration): void {
    [this.elapsed, this.duration] = [0, checkTicks("A timer's duration", duration)];
  }
}

export function checkTicks(what: string, ticks: number): number {
  if (typeof ticks === "number" && ticks >= 0) return ticks;
  throw new RangeError(`${what} is a number of ticks, not ${ticks}.`);
}
