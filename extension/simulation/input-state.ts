import type { Input, Key } from "../engine";
import { checkKey } from "../engine/input/keys";
import type { InputChange } from "../protocol/record";

/** A player's input as plain data, so snapshots hold it. */
export interface InputState {
  /** Only keys that were down in the last 32 ticks. */
  keys: Map<Key, { history: number; heldTicks: number }>;
  down: Key[];
  mouse: [number, number];
  wheel: number;
  sticks: number[] | null;
}

export function createInputState(): InputState {
  return { keys: new Map(), down: [], mouse: [0, 0], wheel: 0, sticks: null };
}

/** Moves the input on by one tick. */
export function advanceInput(state: InputState, change: InputChange | undefined): void {
  state.wheel = change?.wheel ?? 0;
  if (change?.mouse) state.mouse = change.mouse;
  if (change?.sticks !== undefined) state.sticks = change.sticks;
  if (change?.keys) {
    state.down = change.keys;
    for (const key of state.down) {
      if (!state.keys.has(key)) state.keys.set(key, { history: 0, heldTicks: 0 });
    }
  }
  for (const [key, entry] of state.keys) {
    const down = state.down.includes(key);
    entry.history = ((entry.history << 1) | Number(down)) >>> 0;
    entry.heldTicks = down ? entry.heldTicks + 1 : 0;
    if (entry.history === 0) state.keys.delete(key);
  }
}

const PHASES = ["up", "pressed", "released", "held"] as const;

/** The game's view of an input state. */
export function readInput(state: InputState): Input {
  const history = (key: Key): number => state.keys.get(checkKey(key))?.history ?? 0;
  const down = (key: Key): boolean => (history(key) & 1) === 1;
  return {
    get mouse() {
      return { x: state.mouse[0], y: state.mouse[1], wheel: state.wheel };
    },
    get pad() {
      const [leftX, leftY, rightX, rightY] = state.sticks ?? [0, 0, 0, 0];
      return { connected: state.sticks !== null, leftX, leftY, rightX, rightY };
    },
    history,
    down,
    pressed: (key) => (history(key) & 3) === 1,
    released: (key) => (history(key) & 3) === 2,
    phase: (key) => PHASES[history(key) & 3],
    repeat(key, delay = 15, every = 4) {
      if (!down(key)) return false;
      const since = state.keys.get(key)!.heldTicks - 1;
      const afterDelay = since - Math.round(delay);
      return since === 0 || (afterDelay >= 0 && afterDelay % Math.max(1, Math.round(every)) === 0);
    },
    axis: (negative, positive) => Number(down(positive)) - Number(down(negative)),
    recentKeys: () => [...state.keys.keys()],
  };
}
