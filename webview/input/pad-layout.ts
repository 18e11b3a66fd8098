// Decides which controls the on-screen pad has for the keys that a game reads.
import type { Bindings, OwnActions } from "../../extension/engine/input/bindings";
import { isBuiltInAction, isGamepadKey, type AnyKey } from "../../extension/engine/input/keys";

/** The keys that one control presses. It is named after the first. */
export type Control = AnyKey[];

export const DIRECTIONS = ["left", "right", "up", "down"] as const;

/** In the order of `DIRECTIONS`. A direction that the game does not read has no keys. */
export type DPad = Control[];

export interface PadLayout {
  /** The second is for a game that tells the arrows from WASD. */
  dPads: DPad[];
  buttons: Control[];
}

const ARROWS: AnyKey[] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const WASD: AnyKey[] = ["KeyA", "KeyD", "KeyW", "KeyS"];
const GAMEPAD: AnyKey[][] = [
  ["PadLeft", "PadRight", "PadUp", "PadDown"],
  ["StickLeft", "StickRight", "StickUp", "StickDown"],
];

/** A game that reads this many letters spells with them, and does not steer with WASD. */
const ALPHABET_LETTERS = 20;

export function layOutPad(read: AnyKey[], bindings: Bindings): PadLayout {
  // A finger on the picture is the left mouse button already. A gamepad's buttons mostly double some keys.
  const pressable = read.filter((key) => key !== "MouseLeft");
  const others = pressable.filter((key) => !isGamepadKey(key));
  const left = new Set<AnyKey>(others.length > 0 ? others : pressable);
  const letters = read.filter((key) => key.startsWith("Key")).length;
  const hasWasd =
    letters < ALPHABET_LETTERS && [0, 2].some((at) => left.has(WASD[at]) && left.has(WASD[at + 1]));
  // A game may also take the arrows from its directions, and read them for something else.
  const hasOwnArrows = DIRECTIONS.some(
    (action, at) => left.has(action) && bindings[action]?.includes(ARROWS[at] as never) === false,
  );
  const take = (...sets: (readonly AnyKey[])[]): DPad =>
    DIRECTIONS.map((_, at) => sets.map((set) => set[at]).filter((key) => left.delete(key)));
  const dPads = [
    take(DIRECTIONS, hasWasd || hasOwnArrows ? WASD : ARROWS, ...GAMEPAD),
    take(ARROWS),
  ];

  const keysOf = (action: AnyKey): readonly AnyKey[] => bindings[action] ?? [];
  const isMeant = (key: AnyKey): boolean =>
    [...left].some((action) => keysOf(action).includes(key));
  const buttons = [...left]
    .filter((key) => !isMeant(key))
    .map((key) => [key, ...keysOf(key).filter((own) => left.has(own))]);
  return { dPads: dPads.filter((dPad) => dPad.flat().length > 0), buttons };
}

/** Keys for menus are small, and lie above the thumbs: these on the left, and those on the right. */
const MENU_KEYS: AnyKey[][] = [
  ["select", "Backspace", "Escape", "Tab", "PadSelect"],
  ["start", "Enter", "PadStart"],
];

/** The side, 0 or 1, on which a key has a small button, or else -1. An own action goes by its keys, unless Space or A makes it a main button. */
export function menuSideOf(key: AnyKey, actions: OwnActions): number {
  const bound = isBuiltInAction(key) ? undefined : actions[key];
  const keys: readonly AnyKey[] = typeof bound === "object" ? bound : [key];
  if (keys.includes("Space") || keys.includes("PadA")) return -1;
  return MENU_KEYS.findLastIndex((side) => side.some((each) => keys.includes(each)));
}

/** A thumb counts as on a diagonal only within 15° of it, since a slip there would turn a falling block. */
const DIAGONAL = Math.tan(Math.PI / 6);
const DEAD_ZONE = 0.14;

/** The directions that a thumb presses. `x` and `y` run from -1 to 1 across the d-pad, and further outside it. */
export function directionsAt(dPad: DPad, x: number, y: number): Control[] {
  const [across, down] = [dPad[x < 0 ? 0 : 1], dPad[y < 0 ? 2 : 3]];
  const [width, height] = [across.length > 0 ? Math.abs(x) : 0, down.length > 0 ? Math.abs(y) : 0];
  if (Math.hypot(width, height) < DEAD_ZONE) return [];
  return [
    ...(width > DIAGONAL * height ? [across] : []),
    ...(height > DIAGONAL * width ? [down] : []),
  ];
}
