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

/** Lets the surroundings follow a game's calls, to time them and to keep its log. */
export interface CallObserver {
  /** `repeated` marks a call whose output has been seen before or is thrown away. */
  enter(part: GamePart, repeated: boolean): void;
}

let observer: CallObserver | undefined;
let repeating = false;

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
  observer?.enter(part, repeating);
  try {
    return withRandom(random, call);
  } catch (thrown) {
    throw Object.assign(new GameError(part, thrown), { tick });
  }
}

/** Marks the game's calls within `work` as repeated. */
export function repeated<Result>(work: () => Result): Result {
  const outer = repeating;
  repeating = true;
  try {
    return work();
  } finally {
    repeating = outer;
  }
}
