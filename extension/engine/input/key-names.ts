import type { Bindings } from "./bindings";
import type { Device } from "./input";
import { ACTIONS, isAction, isGamepadKey, type Action, type Key } from "./keys";

/** For each action, the key that help texts name. It is null for an action that has no key. On the touch pad, it is the action itself. */
export type MainKeys = Record<Action, Key | null>;

const NO_KEY = "(no key)";

/** The names that cannot be read off a key's code. The games' font has all of their characters. */
// prettier-ignore
const NAMES: Partial<Record<Key, string>> = {
  left: "←", right: "→", up: "↑", down: "↓",
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc",
  ShiftLeft: "Left Shift", ShiftRight: "Right Shift", ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl", AltLeft: "Left Alt", AltRight: "Right Alt",
  Backquote: "`", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Comma: ",", Period: ".", Slash: "/",
  NumpadAdd: "Num +", NumpadSubtract: "Num -", NumpadMultiply: "Num *", NumpadDivide: "Num /",
  NumpadDecimal: "Num .",
  MouseLeft: "Click", MouseMiddle: "Middle Click", MouseRight: "Right Click",
  PadLeftBumper: "Pad LB", PadRightBumper: "Pad RB", PadLeftTrigger: "Pad LT",
  PadRightTrigger: "Pad RT", PadLeftStick: "Pad LS", PadRightStick: "Pad RS",
};

/** Each action's first key on the player's device, or else its first of all. */
export function mainKeysOf(bindings: Bindings, device: Device = "keyboard"): MainKeys {
  const mainKey = (action: Action): Key | null => {
    if (device === "touch") return action;
    const keys = bindings[action];
    return keys.find((key) => isGamepadKey(key) === (device === "gamepad")) ?? keys[0] ?? null;
  };
  return Object.fromEntries(ACTIONS.map((action) => [action, mainKey(action)])) as MainKeys;
}

const PLACEHOLDER = /\{(\w+)\}/g;

/** Replaces each placeholder such as `{fire}` with the name of its key. All other text stays as it is. */
export function fillKeyNames(text: string, mainKeys: MainKeys): string {
  return text.replace(PLACEHOLDER, (placeholder, word: string) =>
    isAction(word) ? keyName(mainKeys[word]) : placeholder,
  );
}

/** The actions that a text has placeholders for. */
export function actionsIn(text: string): Action[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, word]) => word).filter(isAction);
}

/** A game's line of controls, as a player with these bindings reads it. */
export function fillControls(controls: string, bindings: Bindings): string {
  return fillKeyNames(controls, mainKeysOf(bindings));
}

export function keyName(key: Key | null): string {
  if (!key) return NO_KEY;
  if (isAction(key)) return NAMES[key] ?? key.toUpperCase();
  return (
    NAMES[key] ??
    key
      .replace(/^(Key|Digit)/, "")
      .replace("Numpad", "Num")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2")
  );
}
