import type { Bindings } from "./bindings";
import { ACTIONS, isAction, type Action, type PhysicalKey } from "./keys";

/** For each action, the key that help texts name. It is null for an action that has no key. */
export type MainKeys = Record<Action, PhysicalKey | null>;

const NO_KEY = "(no key)";

/** The names that cannot be read off a key's code. The games' font has all of their characters. */
// prettier-ignore
const NAMES: Partial<Record<PhysicalKey, string>> = {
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

/** Each action's first key on the keyboard or mouse, which everyone has, or else its first on a gamepad. */
export function mainKeysOf(bindings: Bindings): MainKeys {
  const mainKey = (keys: PhysicalKey[]): PhysicalKey | null =>
    keys.find((key) => !/^(Pad|Stick)/.test(key)) ?? keys[0] ?? null;
  return Object.fromEntries(
    ACTIONS.map((action) => [action, mainKey(bindings[action])]),
  ) as MainKeys;
}

/** Replaces each placeholder such as `{fire}` with the name of its key. All other text stays as it is. */
export function fillKeyNames(text: string, mainKeys: MainKeys): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, word: string) =>
    isAction(word) ? nameOf(mainKeys[word]) : placeholder,
  );
}

/** A game's line of controls, as a player with these bindings reads it. */
export function fillControls(controls: string, bindings: Bindings): string {
  return fillKeyNames(controls, mainKeysOf(bindings));
}

function nameOf(key: PhysicalKey | null): string {
  if (!key) return NO_KEY;
  return (
    NAMES[key] ??
    key
      .replace(/^(Key|Digit)/, "")
      .replace("Numpad", "Num")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2")
  );
}
