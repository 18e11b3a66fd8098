import { GameError, type GamePart } from "./game-error";
import { withGameGlobals, type Surroundings } from "./globals/game-globals";

/** Hears of each call of a game's code. A rerun is one whose output has been seen before, or is thrown away. */
interface CallObserver {
  onCall(part: GamePart, isRerun: boolean): void;
  onReturn(): void;
}

let observer: CallObserver | undefined;
let inRerun = false;
let lastPart: GamePart = "module";

/** Lets the game process time calls and keep the log. */
export function observeCalls(newObserver: CallObserver): void {
  observer = newObserver;
}

/** The one way into a game's code. */
export function callGame<Result>(
  part: GamePart,
  surroundings: Surroundings,
  call: () => Result,
  tick?: number,
): Result {
  observer?.onCall((lastPart = part), inRerun);
  try {
    return withGameGlobals(surroundings, call);
  } catch (thrown) {
    throw thrown instanceof GameError
      ? thrown
      : Object.assign(new GameError(part, thrown), { tick });
  } finally {
    observer?.onReturn();
  }
}

/** Does the engine's own work in the middle of a call, without counting it against the game's time. */
export function untimed<Result>(work: () => Result): Result {
  observer?.onCall("snapshot", inRerun);
  try {
    return work();
  } finally {
    observer?.onCall(lastPart, inRerun);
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
