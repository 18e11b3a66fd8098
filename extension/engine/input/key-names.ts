import { bindingsOf, ownName, resolveName, type Bindings, type OwnActions } from "./bindings";
import type { Device } from "./input";
import { isAction, isBuiltInAction, isGamepadKey, type AnyAction, type AnyKey } from "./keys";

/** For each action, the key that help texts name, or null if it has no key. */
export type MainKeys = Record<string, AnyKey | null>;

/** What a player plays with, and the keys that help texts name for them. An action that `mainKeys` lacks has the game's keys. */
export interface Controls {
  device: Device;
  mainKeys: MainKeys;
}

export const DEFAULT_CONTROLS: Controls = { device: "keyboard", mainKeys: {} };

const NO_KEY = "(no key)";

/** The names that cannot be read off a key's code. A lone sign is easy to miss, so "Period" stays a word. The games' font has all of their characters. */
// prettier-ignore
const NAMES: Partial<Record<string, string>> = {
  left: "←", right: "→", up: "↑", down: "↓",
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc",
  ShiftLeft: "Left Shift", ShiftRight: "Right Shift", ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl", AltLeft: "Left Alt", AltRight: "Right Alt",
  BracketLeft: "Left Bracket", BracketRight: "Right Bracket",
  NumpadAdd: "Num +", NumpadSubtract: "Num -", NumpadMultiply: "Num *", NumpadDivide: "Num /",
  NumpadDecimal: "Num .",
  MouseLeft: "Click", MouseMiddle: "Middle Click", MouseRight: "Right Click",
  PadLeftBumper: "Pad LB", PadRightBumper: "Pad RB", PadLeftTrigger: "Pad LT",
  PadRightTrigger: "Pad RT", PadLeftStick: "Pad LS", PadRightStick: "Pad RS",
};

/** The first of an action's keys that is on the player's device, or else its first of all. */
function mainKey(keys: Bindings[string], device: Device): AnyKey | null {
  return keys.find((key) => isGamepadKey(key) === (device === "gamepad")) ?? keys[0] ?? null;
}

export function mainKeysOf(bindings: Bindings, device: Device = "keyboard"): MainKeys {
  return Object.fromEntries(
    Object.entries(bindings).map(([action, keys]) => [action, mainKey(keys, device)]),
  );
}

const PLACEHOLDER = /\{([^{}]+)\}/g;

function isActionOf(own: OwnActions, word: string): word is AnyAction {
  return isBuiltInAction(word) || Object.hasOwn(own, word);
}

/** Replaces each placeholder such as `{fire}` with the name of its key, or of its button on the touch pad. All other text stays as it is. */
export function fillKeyNames(
  text: string,
  own: OwnActions,
  { device, mainKeys }: Controls,
): string {
  return text.replace(PLACEHOLDER, (placeholder, word: string) => {
    if (!isActionOf(own, word)) return placeholder;
    const action = resolveName(word, own);
    if (device === "touch") return keyName(ownName(action, own));
    return keyName(
      action in mainKeys ? mainKeys[action] : mainKey(bindingsOf(own)[action], device),
    );
  });
}

/** The actions that a text has placeholders for. */
export function actionsIn(text: string, own: OwnActions): AnyKey[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, word]) => word)
    .filter((word) => isActionOf(own, word))
    .map((word) => resolveName(word, own));
}

/** An action's name as words: "rotateLeft" and "rotate_left" both give "Rotate left". */
export function actionTitle(name: string): string {
  return name
    .replace(/\p{Lu}\p{Ll}/gu, (start) => ` ${start.toLowerCase()}`)
    .replace(/(\p{Ll})([\p{Lu}\d])/gu, "$1 $2")
    .replace(/[_ ]+/g, " ")
    .replace(/^./u, (letter) => letter.toUpperCase());
}

export function keyName(key: AnyKey | null): string {
  if (!key) return NO_KEY;
  if (isBuiltInAction(key)) return NAMES[key] ?? key.toUpperCase();
  if (isAction(key)) return actionTitle(key);
  return (
    NAMES[key] ??
    (key as string)
      .replace(/^(Key|Digit)/, "")
      .replace("Numpad", "Num")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2")
  );
}
