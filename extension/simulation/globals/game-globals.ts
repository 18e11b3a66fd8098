// While a game's code runs, the globals are replaced through which two runs could come to differ, or that would hide something from a snapshot.
import { fixedOrigin, type Origin } from "../../protocol/record";
import { bind, GameProxy } from "../scope/closures";
import { dataField } from "../state/contents";
import { WEAK_KINDS } from "../state/weak-collections";
import { NATIVE_MATH, PORTABLE_MATH } from "./portable-math";
import { createStream, nextRandom, type RandomStream } from "./seeded-random";

/** What the globals give in one call of a game's code. */
export interface Surroundings {
  origin: Origin;
  random: RandomStream;
  playedMs: number;
}

/** For a game's function that a test calls by itself, and that has kept `Math.random` or `Date` in a variable. */
const BETWEEN_CALLS: Surroundings = {
  origin: fixedOrigin(0),
  random: createStream(0),
  playedMs: 0,
};

let current = BETWEEN_CALLS;

function now(): number {
  return Math.floor(current.origin.startMs + current.playedMs);
}

const NativeDate = Date;

/** Its instances are ordinary dates. */
function GameDate(...parts: unknown[]): Date | string {
  if (!new.target) return String(new NativeDate(now()));
  return Reflect.construct(NativeDate, parts.length > 0 ? parts : [now()], new.target);
}

Object.setPrototypeOf(
  Object.assign(GameDate, { now, prototype: NativeDate.prototype }),
  NativeDate,
);

Object.defineProperty(GameDate, "name", { value: "Date" });

const random = (): number => nextRandom(current.random);
const playedMs = (): number => current.playedMs;
const GAME_CLASSES = { Date: GameDate, Proxy: GameProxy, ...WEAK_KINDS };
const GAME_MATH = { ...PORTABLE_MATH, random };

/** For a run that must have other mathematical functions than the portable ones. */
export const OTHER_MATH = new WeakMap<Origin, object>();

export function withGameGlobals<Result>(surroundings: Surroundings, call: () => Result): Result {
  const { performance, Date, Proxy, WeakMap, WeakSet } = globalThis;
  // A test may have put its own clock or randomness in place, and gets it back.
  const outer = {
    current,
    random: Math.random,
    now: performance.now,
    bind: Function.prototype.bind,
  };
  current = surroundings;
  Object.assign(globalThis, GAME_CLASSES);
  Object.assign(Math, GAME_MATH, OTHER_MATH.get(surroundings.origin));
  Function.prototype.bind = bind;
  performance.now = playedMs;
  NativeDate.prototype.constructor = GameDate;
  try {
    return call();
  } finally {
    current = outer.current;
    if (current === BETWEEN_CALLS) Object.assign(Math, NATIVE_MATH).random = outer.random;
    Object.assign(globalThis, { Date, Proxy, WeakMap, WeakSet });
    Function.prototype.bind = outer.bind;
    performance.now = outer.now;
    if (current === BETWEEN_CALLS) NativeDate.prototype.constructor = NativeDate;
  }
}

/** The values that have been put on `globalThis`. */
export function readGlobals(): unknown[] {
  return Object.keys(globalThis).map((key) => dataField(globalThis, key));
}

/** Takes away for good the globals through which a game could run outside its ticks. It is for a process or a Worker that is the game's alone. */
export function forbidTimers(): void {
  for (const name of ["setTimeout", "setInterval"]) {
    Reflect.set(globalThis, name, () => {
      throw new Error(
        `A game cannot use ${name}, which would not pause, reload or rewind with it. ` +
          "Keep a countdown in the state, and lower it in update.",
      );
    });
  }
}
