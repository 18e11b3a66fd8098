import { MAX_STACK_FRAMES } from "../../protocol/limits";
import type { GameConsole } from "./game-console";

/** Replaces the globals through which a game could run outside its ticks. */
export function guardGlobals(gameConsole: GameConsole): void {
  Error.stackTraceLimit = MAX_STACK_FRAMES;
  globalThis.console = gameConsole.console;
  for (const name of ["setTimeout", "setInterval", "setImmediate"]) {
    Reflect.set(globalThis, name, () => {
      throw new Error(
        `A game cannot use ${name}, which would not pause, reload or rewind with it. ` +
          "Keep a countdown in the state, and lower it in update.",
      );
    });
  }
}
