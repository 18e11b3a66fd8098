import type { Compression } from "../assets/picture-codec";
import type { Origin } from "../protocol/record";
import type { FromRuntime } from "../protocol/runtime-messages";
import type { Script } from "../protocol/script";
import type { Place } from "../protocol/status";
import type { LoadedGame } from "../simulation/loaded-game";
import type * as Reloader from "../simulation/reload";
import type { InputListener } from "../simulation/session";

/** All that differs between the places where a runtime lives: a child process and a Worker. */
export interface Platform extends Compression {
  send(message: FromRuntime): void;
  nowMs(): number;
  /** Calls back after the messages that are waiting. */
  soon(call: () => void): void;
  /** `previous` is the code that it replaces. */
  loadScript(script: Script, origin: Origin, previous?: LoadedGame): LoadedGame;
  /** Absent where a game never gets new code. */
  reloader?: typeof Reloader;
  /** An exported page has one, for its bug reports. */
  inputListener?: InputListener;
  /** Describes what a game threw. */
  describe(thrown: unknown): { message: string; places: Place[] };
}

/** Returns a trigger for `work`, which then runs once for all the messages that have arrived together. */
export function afterBacklog({ soon }: Pick<Platform, "soon">, work: () => void): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    soon(() => {
      waiting = false;
      work();
    });
  };
}
