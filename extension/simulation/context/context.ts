// The objects that a game is handed. They act on whichever simulation is running, so one that a
// game keeps, in its state or in a closure, still works after a reload or a rewind.
import type { InitContext, Input } from "../../engine";
import type { AnyKey } from "../../engine/input/keys";
import { createInputState, readInput, type InputState } from "../input/input-state";
import type { InputUse } from "../input/input-use";
import type { TickScope } from "../world";
import { createSavedData } from "./saved-data";
import { createSound } from "./sound";
import { createWindow } from "./window";

/** `inputTick` is the tick that is running, or for `draw` the one that ran last. */
type Running = TickScope & { readonly inputTick: number; readonly game: { inputUse: InputUse } };

let running: Running;
let playerChanges = 0;

export function setRunning(scope: Running): void {
  if (scope !== running) notePlayersChanged();
  running = scope;
}

/** Each input remembers where its player's keys are. Call this at a join, a leave or a restore, so that it looks again. */
export function notePlayersChanged(): void {
  playerChanges++;
}

const scope: TickScope = {
  get game() {
    return running.game;
  },
  get world() {
    return running.world;
  },
  get record() {
    return running.record;
  },
  get effects() {
    return running.effects;
  },
};

export const CONTEXT: InitContext = {
  sound: createSound(scope),
  window: createWindow(scope),
  saved: createSavedData(scope),
};

const NO_INPUT = createInputState();
const inputs = new Map<number, Input>();
const playerIds = new Map<unknown, number>();
const clock = {
  get tick(): number {
    return running.inputTick;
  },
};

const noteKey = (key: AnyKey): AnyKey => running.game.inputUse.noteKey(key);

/** The input of the player with this id. No key is down for one who is not there. */
export function inputOf(id: number): Input {
  if (!inputs.has(id)) {
    let [state, foundAt] = [NO_INPUT, -1];
    const current = (): InputState => {
      if (foundAt !== playerChanges) {
        state = running.world.players.get(id)?.input ?? NO_INPUT;
        foundAt = playerChanges;
      }
      return state;
    };
    inputs.set(
      id,
      readInput(current, clock, {
        noteKey,
        noteTyping: (how) => running.game.inputUse.noteTyping(id, how, clock.tick),
      }),
    );
    playerIds.set(inputs.get(id), id);
  }
  return inputs.get(id)!;
}

/** The id of the player whose input this is, if it is one. */
export function playerOf(value: unknown): number | undefined {
  return playerIds.get(value);
}
