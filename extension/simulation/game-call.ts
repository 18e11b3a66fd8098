import { withRandom, type RandomStream } from "./seeded-random";

/** The parts of a game's code that the engine calls. A snapshot can run getters. */
export const GAME_PARTS = ["module", "init", "update", "draw", "snapshot"] as const;
export type GamePart = (typeof GAME_PARTS)[number];

const WHERE: Record<GamePart, string> = {
  module: "while loading",
  init: "in init",
  update: "in update",
  draw: "in draw",
  snapshot: "while its state was copied",
};

export function headingFor(part: GamePart | undefined): string {
  return part ? `The game stopped ${WHERE[part]}` : "The game stopped";
}

/** What the game's code threw, and in which part. */
export class GameError extends Error {
  /** For an error in `update`, the tick that threw. */
  tick?: number;

  constructor(
    readonly part: GamePart,
    readonly thrown: unknown,
  ) {
    const message = thrown instanceof Error ? thrown.message : "it threw what is not an Error";
    super(`${headingFor(part)}: ${message}`, { cause: thrown });
  }
}

/** Hears of each call of a game's code. A rerun is one whose output has been seen before, or is thrown away. */
type CallObserver = (part: GamePart, isRerun: boolean) => void;

let observer: CallObserver | undefined;
let inRerun = false;

/** Lets the game process time calls and keep the log. */
export function observeCalls(newObserver: CallObserver): void {
  observer = newObserver;
}

/** The one way into a game's code. */
export function callGame<Result>(
  part: GamePart,
  random: RandomStream,
  call: () => Result,
  tick?: number,
): Result {
  observer?.(part, inRerun);
  try {
    return withRandom(random, call);
  } catch (thrown) {
    throw Object.assign(new GameError(part, thrown), { tick });
  }
}

/** Marks the game's calls within `work` as reruns, which do not log. */
export function asRerun<Result>(work: () => Result): Result {
  const outer = inRerun;
  inRerun = true;
  try {
    return work();
  } finally {
    inRerun = outer;
  }
}
