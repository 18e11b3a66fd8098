// The engine's generators. No snapshot can read a native generator, and only a game's code is rewritten to make up for
// that. So each of these is an iterator whose place is in ordinary fields, which a snapshot keeps like any others.
import { ease, type Easing } from "./ease";
import { checkTicks } from "./timer";

/**
 * A generator that takes one step in each tick. Keep it in the state, and call its `next()` in `update`.
 *
 * @example
 * ```ts
 * function* blink(lamp: { isOn: boolean }): Script {
 *   for (;;) {
 *     lamp.isOn = !lamp.isOn;
 *     yield* wait(30);
 *   }
 * }
 * ```
 */
export type Script = Generator<void, void, unknown>;

type AnyScript = Iterator<unknown, unknown, undefined>;
type Step = IteratorResult<undefined, unknown>;
type Curve = Easing | ((amount: number) => number);

abstract class EngineScript {
  private isDone = false;

  get [Symbol.toStringTag](): string {
    return "Generator";
  }

  /** Does one tick's work, and returns whether the script yields. */
  protected abstract step(): boolean;

  next(): Step {
    this.isDone ||= !this.step();
    return { value: undefined, done: this.isDone };
  }

  return(value?: unknown): Step {
    this.isDone = true;
    return { value, done: true };
  }

  throw(error: unknown): Step {
    this.return();
    throw error;
  }
}

// It inherits `Symbol.iterator`, and whatever helpers the language has for iterators.
Object.setPrototypeOf(
  EngineScript.prototype,
  Object.getPrototypeOf(Object.getPrototypeOf([].values())),
);

class Wait extends EngineScript {
  private elapsed = 0;

  constructor(private readonly ticks: number) {
    super();
  }

  protected step(): boolean {
    return this.elapsed++ < this.ticks;
  }
}

class Tween extends EngineScript {
  private elapsed = 0;
  /** The first values, in the order of the keys of `to`. A list still fits after the author has renamed a field. */
  private readonly from: number[] = [];

  constructor(
    private readonly object: Record<string, number>,
    private readonly to: Record<string, number>,
    private readonly ticks: number,
    private readonly easing: Curve,
  ) {
    super();
  }

  protected step(): boolean {
    const { object, to, from, ticks, easing } = this;
    if (this.elapsed > 0 && this.elapsed >= ticks) return false;
    const time = ++this.elapsed / ticks;
    const amount = time >= 1 ? 1 : typeof easing === "function" ? easing(time) : ease(easing, time);
    checkNumber("The result of a tween's easing", amount);
    const keys = Object.keys(to);
    const values = keys.map((key, at) => {
      const start = (from[at] ??= checkNumber(`The ${key} of the object to tween`, object[key]));
      const end = checkNumber(`The ${key} to tween to`, to[key]);
      // Unlike `lerp`, this leaves a field exactly as it is if it starts on its target.
      return time >= 1 ? end : start + (end - start) * amount;
    });
    keys.forEach((key, at) => (object[key] = values[at]));
    // Setting one field may move another, as a camera's zoom moves its x and y.
    keys.forEach((key, at) => object[key] === values[at] || (object[key] = values[at]));
    return ticks > 0;
  }
}

class Together extends EngineScript {
  constructor(private scripts: AnyScript[]) {
    super();
  }

  protected step(): boolean {
    try {
      this.scripts = this.scripts.filter((script) => !script.next().done);
    } catch (error) {
      this.throw(error);
    }
    return this.scripts.length > 0;
  }

  /** A script that yields in its `finally` is not over yet, and later calls of `next` finish it. */
  override return(value?: unknown): Step {
    this.scripts = this.scripts.filter((script) => script.return?.().done === false);
    return this.scripts.length > 0 ? { value: undefined, done: false } : super.return(value);
  }
}

function checkNumber(what: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new TypeError(`${what} must be a number, not ${String(value)}.`);
}

/**
 * Lets that many ticks pass. Use it with `yield*`.
 *
 * @example
 * ```ts
 * function* fuse(): Script {
 *   yield* wait(120);
 *   sound.play("explosion");
 * }
 * ```
 */
export function wait(ticks: number): Script {
  return new Wait(checkTicks("The time to wait", ticks)) as unknown as Script;
}

/**
 * Moves some numbers of an object to those in `to`, over that many ticks, and ends exactly on them. The easing is
 * a name, by default "linear", or a function of an amount from 0 to 1. Use it with `yield*`.
 *
 * @example
 * ```ts
 * class Boss {
 *   x = 300;
 *   y = 0;
 *   *enter(): Script {
 *     yield* tween(this, { x: 120, y: 80 }, 45, "outBack");
 *   }
 * }
 * ```
 */
export function tween<Target extends Record<Name, number>, Name extends keyof Target>(
  object: Target,
  to: Record<Name, number>,
  ticks: number,
  easing: Easing | ((amount: number) => number) = "linear",
): Script {
  if (Object(object) !== object || Object(to) !== to) {
    throw new TypeError(
      "tween takes an object and its new values, as in tween(hero, { x: 9 }, 30).",
    );
  }
  // A wrong name is refused here, where the stack shows the author's line.
  if (typeof easing !== "function") ease(easing, 0);
  checkTicks("A tween's duration", ticks);
  return new Tween(object as never, to as never, ticks, easing) as unknown as Script;
}

/**
 * Runs scripts side by side, in the order given, until the last has ended. Use it with `yield*`.
 *
 * @example
 * ```ts
 * function* leave(): Script {
 *   yield* together(tween(hero, { x: 300 }, 60), tween(camera, { y: -40 }, 90));
 * }
 * ```
 */
export function together(...scripts: Iterator<unknown, unknown, undefined>[]): Script {
  if (scripts.some((script) => typeof script?.next !== "function")) {
    throw new TypeError(
      "together takes scripts that have been called, as in together(walk(), wait(30)).",
    );
  }
  return new Together(scripts) as unknown as Script;
}

// As with a native generator function, each one's `prototype` is that of its results. Snapshots name it by that path.
Object.assign(wait, { prototype: Wait.prototype });
Object.assign(tween, { prototype: Tween.prototype });
Object.assign(together, { prototype: Together.prototype });
