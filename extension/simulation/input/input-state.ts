import type { Input, Key } from "../../engine";
import type { AnyKey } from "../../engine/input/keys";
import type { InputChange } from "../../protocol/input-schemas";

/** A key's history has a bit for each of this many ticks. */
export const HISTORY_TICKS = 32;

/** A key's history as of the tick in which it last changed. Ticks with no change cost nothing. */
interface KeyState {
  history: number;
  changedAt: number;
}

/** A player's input as plain data, so snapshots hold it. */
export interface InputState {
  keys: Map<AnyKey, KeyState>;
  mouse: [number, number];
  wheel: number;
  wheelAt: number;
  sticks: number[] | null;
  /** These two are absent until the player has touched, and typed. `at` is the tick in which they did. */
  touches?: { id: number; x: number; y: number; at: number }[];
  typed?: { text: string; at: number };
}

/** Hears what a game reads. */
export interface InputListener {
  /** Returns the key or action that the game means by a name. Throws for a name that the game lacks. */
  noteKey(name: AnyKey): AnyKey;
  noteTyping?(how: "on" | "keyboard"): void;
}

export function createInputState(): InputState {
  return { keys: new Map(), mouse: [0, 0], wheel: 0, wheelAt: 0, sticks: null };
}

function historyAt({ history, changedAt }: KeyState, tick: number): number {
  const since = tick - changedAt;
  const held = history & 1 ? -1 : 0;
  return (since >= HISTORY_TICKS ? held : (history << since) | (held & ~(-1 << since))) >>> 0;
}

/** Applies what has changed in a tick. */
export function changeInput(state: InputState, change: InputChange, tick: number): void {
  const { keys, mouse, wheel, sticks, touches, text, ...unhandled } = change;
  unhandled satisfies Record<string, never>;
  if (mouse) state.mouse = mouse;
  if (sticks !== undefined) state.sticks = sticks;
  if (wheel) [state.wheel, state.wheelAt] = [wheel, tick];
  if (text) state.typed = { text: text, at: tick };
  if (touches && (state.touches || touches.length > 0)) {
    state.touches = touches.map(([id, x, y]) => ({
      id,
      x,
      y,
      at: state.touches?.find((known) => known.id === id)?.at ?? tick,
    }));
  }
  if (!keys) return;
  for (const [key, entry] of state.keys) {
    const history = historyAt(entry, tick);
    if (history === 0) state.keys.delete(key);
    else if (Boolean(history & 1) !== keys.includes(key)) {
      entry.history = (history ^ 1) >>> 0;
      entry.changedAt = tick;
    }
  }
  for (const key of keys) {
    if (!state.keys.has(key)) state.keys.set(key, { history: 1, changedAt: tick });
  }
}

const PHASES = ["up", "pressed", "released", "held"] as const;

const SOURCE = Symbol("source");
type Devices = Pick<Input, "mouse" | "pad" | "touches" | "text">;
interface Source {
  state(): InputState;
  clock: { readonly tick: number };
  listener: InputListener;
}

/** All inputs share these getters. With getters of its own, each would be a slow dictionary to V8. */
const DEVICES = Object.getOwnPropertyDescriptors({
  get mouse() {
    const { state, clock } = this[SOURCE];
    const [x, y] = state().mouse;
    return { x, y, wheel: state().wheelAt === clock.tick ? state().wheel : 0 };
  },
  get pad() {
    const { sticks } = this[SOURCE].state();
    const [leftX, leftY, rightX, rightY] = sticks ?? [0, 0, 0, 0];
    return { connected: sticks !== null, leftX, leftY, rightX, rightY };
  },
  get touches() {
    const { state, clock } = this[SOURCE];
    const { touches = [] } = state();
    return touches.map(({ id, x, y, at }) => ({ id, x, y, pressed: at === clock.tick }));
  },
  get text() {
    const { state, clock, listener } = this[SOURCE];
    listener.noteTyping?.("on");
    const { typed } = state();
    return typed?.at === clock.tick ? typed.text : "";
  },
} satisfies Devices & ThisType<{ [SOURCE]: Source }>);

/** The game's view of whichever input state `state` gives, in whichever tick `clock` is at. */
export function readInput(
  state: () => InputState,
  clock: { readonly tick: number },
  listener: InputListener,
): Input {
  const history = (key: AnyKey): number => {
    const entry = state().keys.get(key);
    const bits = entry ? historyAt(entry, clock.tick) : 0;
    // A key that has been down lately may only have come from `recentKeys`.
    if (bits !== 0) return bits;
    const meant = listener.noteKey(key);
    return meant === key ? 0 : history(meant);
  };
  const down = (key: AnyKey): boolean => (history(key) & 1) === 1;
  const input = {
    showKeyboard: () => listener.noteTyping?.("keyboard"),
    history,
    down,
    pressed: (key) => (history(key) & 3) === 1,
    released: (key) => (history(key) & 3) === 2,
    phase: (key) => PHASES[history(key) & 3],
    repeat(key, delay = 15, every = 4) {
      if (!down(key)) return false;
      const { keys } = state();
      const since = clock.tick - (keys.get(key) ?? keys.get(listener.noteKey(key))!).changedAt;
      const afterDelay = since - Math.round(delay);
      return since === 0 || (afterDelay >= 0 && afterDelay % Math.max(1, Math.round(every)) === 0);
    },
    axis: (negative, positive) => Number(down(positive)) - Number(down(negative)),
    recentKeys: () =>
      [...state().keys]
        .filter(([, entry]) => historyAt(entry, clock.tick) !== 0)
        .map(([key]) => key as Key),
  } satisfies Omit<Input, keyof Devices>;
  Object.defineProperty(input, SOURCE, { value: { state, clock, listener } });
  return Object.defineProperties(input, DEVICES) as Input;
}
