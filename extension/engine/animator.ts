/** A run of frames from a sprite sheet. */
export interface Clip {
  /** The frames' numbers, as `sprite.frame` takes them. */
  frames: readonly number[];
  /** How many ticks each frame shows. The default is 8. */
  ticks?: number;
  /** False stays on the last frame. The default is true. */
  loop?: boolean;
}

/** Keeps the place in an animation. Keep it in the state. */
export class Animator {
  /** @internal */
  private frames: number[] = [0];
  /** @internal The frames that have passed are `age / ticks`. */
  private age = 0;
  /** @internal */
  private ticks = 1;
  /** @internal */
  private loop = true;

  /** The number of the frame to draw. It is 0 until a clip has been played. */
  get frame(): number {
    const { frames } = this;
    const passed = Math.floor(this.age / this.ticks);
    return frames[this.loop ? passed % frames.length : Math.min(passed, frames.length - 1)];
  }

  /** Whether a clip that does not loop has shown its last frame in full. */
  get done(): boolean {
    return !this.loop && this.age + 1 >= this.frames.length * this.ticks;
  }

  /** Moves a clip on by one tick. One with other frames than the last starts from its beginning. */
  play({ frames, ticks = 8, loop = true }: Clip): void {
    if (!(frames?.length > 0 && ticks > 0)) {
      throw new TypeError(
        "A clip needs frames, and ticks above 0: { frames: [0, 1, 2], ticks: 8 }.",
      );
    }
    const isSame =
      frames.length === this.frames.length &&
      frames.every((frame, at) => frame === this.frames[at]);
    if (!isSame) this.frames = [...frames];
    // At a new speed it goes on from the same frame.
    this.age = isSame ? (this.age * ticks) / this.ticks + 1 : 0;
    [this.ticks, this.loop] = [ticks, loop];
  }

  /** Goes back to the clip's first frame. */
  restart(): void {
    this.age = 0;
  }
}
