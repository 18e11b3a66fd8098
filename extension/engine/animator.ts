/**
 * An animation: which frames show, and for how long.
 *
 * @example
 * ```ts
 * const WALK: Clip = { frames: [1, 2, 3, 2], ticks: 6 };
 * const SWING: Clip = { frames: [4, 5, 6], ticks: [12, 2, 8], loop: false };
 * ```
 */
export interface Clip {
  /** The frames' numbers, as `sprite.frame` takes them. */
  frames: readonly number[];
  /** How many ticks each frame shows: one number for all, or a list with one for each. Fractions add up. The default is 8. */
  ticks?: number | readonly number[];
  /** False stays on the last frame. The default is true. */
  loop?: boolean;
}

type Ticks = NonNullable<Clip["ticks"]>;

/** Five frames of 6.6 ticks must end at tick 33, whichever way their sum is rounded. */
const ROUNDING = 1e-6;

/**
 * Keeps the place in an animation. Keep it in the state.
 *
 * @example
 * ```ts
 * const animator = new Animator();
 * animator.play({ frames: [1, 2, 3, 2], ticks: 6 }); // In each update
 * screen.sprite(sheet.frame(animator.frame, 16), hero.x, hero.y); // In draw
 * ```
 */
export class Animator {
  /** @internal */
  private frames: readonly number[] = [0];
  /** @internal How many ticks of the clip have passed. */
  private age = 0;
  /** @internal */
  private ticks: Ticks = 1;
  /** @internal */
  private loop = true;

  /** The number of the frame to draw. It is 0 until a clip has been played. */
  get frame(): number {
    const { frames } = this;
    const passed = Math.floor(framesIn(this.age, this.ticks));
    return frames[this.loop ? passed % frames.length : Math.min(passed, frames.length - 1)];
  }

  /** Whether a clip that does not loop has shown its last frame in full. */
  get done(): boolean {
    const { frames, ticks } = this;
    const end = typeof ticks === "number" ? frames.length * ticks : sum(ticks) - ROUNDING;
    return !this.loop && this.age + 1 >= end;
  }

  /**
   * Moves a clip on by one tick, so call it in each update. A clip with other frames than the last starts from its beginning.
   *
   * @example
   * ```ts
   * const [WALK, STAND] = [{ frames: [1, 2] }, { frames: [0] }];
   * const animator = new Animator();
   * animator.play(input.down("right") ? WALK : STAND);
   * ```
   */
  play(clip: Clip): void {
    if (!clip) throw new TypeError(`play needs a clip, not ${clip}. Is a tag's name misspelled?`);
    const { frames, ticks = 8, loop = true } = clip;
    const isList = Array.isArray(ticks);
    const areValid = isList
      ? ticks.length === frames?.length && ticks.every((each) => each > 0 && each < Infinity)
      : (ticks as number) > 0;
    if (!(frames?.length > 0 && areValid)) {
      throw new TypeError(
        "A clip needs frames, and ticks above 0, for all frames or for each: " +
          "{ frames: [0, 1, 2], ticks: 8 } or { frames: [0, 1, 2], ticks: [8, 4, 4] }.",
      );
    }
    const isSame = areEqual(frames, this.frames);
    // At a new speed it goes on from the same frame.
    this.age = isSame ? retime(this.age, this.ticks, ticks) + 1 : 0;
    // A tag's own lists are kept, so when the artist deletes a frame, `frame` stops naming it even in a paused game.
    if (isList) this.frames = frames;
    else if (!isSame || Array.isArray(this.ticks)) this.frames = [...frames];
    [this.ticks, this.loop] = [isList ? ticks : Number(ticks), loop];
  }

  /** Goes back to the clip's first frame. */
  restart(): void {
    this.age = 0;
  }
}

function areEqual(a: readonly number[], b: readonly number[]): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => item === b[at]));
}

function sum(list: readonly number[]): number {
  return list.reduce((total, item) => total + item, 0);
}

/** How many frames pass in `age` ticks of a looping clip, with the fraction of the frame that shows. */
function framesIn(age: number, ticks: Ticks): number {
  if (typeof ticks === "number") return age / ticks;
  const total = sum(ticks);
  let [left, at] = [(age + ROUNDING) % total, 0];
  const rounds = Math.round((age - left) / total);
  while (at < ticks.length - 1 && left >= ticks[at]) left -= ticks[at++];
  return rounds * ticks.length + at + left / ticks[at];
}

/** The age at which a clip that is timed by `to` has got as far as one that is timed by `from` has at `age`. */
function retime(age: number, from: Ticks, to: Ticks): number {
  if (typeof to === "number")
    return typeof from === "number" ? (age * to) / from : framesIn(age, from) * to;
  if (typeof from !== "number" && areEqual(from, to)) return age;
  const passed = framesIn(age, from);
  const [rounds, at] = [Math.floor(passed / to.length), Math.floor(passed) % to.length];
  return rounds * sum(to) + sum(to.slice(0, at)) + (passed % 1) * to[at];
}
