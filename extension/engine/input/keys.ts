// prettier-ignore
export const KEYBOARD_KEYS = [
  "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape", "Tab", "Backspace",
  "KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ", "KeyK", "KeyL",
  "KeyM", "KeyN", "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU", "KeyV", "KeyW", "KeyX",
  "KeyY", "KeyZ",
  "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
  "ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight",
  "Backquote", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote",
  "Comma", "Period", "Slash", "IntlBackslash", "IntlRo", "IntlYen",
  "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
  "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8",
  "Numpad9", "NumpadAdd", "NumpadSubtract", "NumpadMultiply", "NumpadDivide", "NumpadDecimal",
  "NumpadEnter",
] as const;

/** In the order of `MouseEvent.button`. */
export const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight"] as const;

/** In the order of the standard gamepad mapping. */
// prettier-ignore
export const PAD_BUTTONS = [
  "PadA", "PadB", "PadX", "PadY", "PadLeftBumper", "PadRightBumper", "PadLeftTrigger",
  "PadRightTrigger", "PadSelect", "PadStart", "PadLeftStick", "PadRightStick",
  "PadUp", "PadDown", "PadLeft", "PadRight",
] as const;

export const STICK_DIRECTIONS = ["StickLeft", "StickRight", "StickUp", "StickDown"] as const;

// prettier-ignore
export const ACTIONS = [
  "left", "right", "up", "down", "a", "b", "x", "y", "fire", "start", "select",
] as const;

export const PHYSICAL_KEYS = [
  ...KEYBOARD_KEYS,
  ...MOUSE_BUTTONS,
  ...PAD_BUTTONS,
  ...STICK_DIRECTIONS,
] as const;

export const KEYS = [...PHYSICAL_KEYS, ...ACTIONS] as const;

/** A `KeyboardEvent.code`, a mouse button, a gamepad button or a direction of the left stick. */
export type PhysicalKey = (typeof PHYSICAL_KEYS)[number];

/** A meaning that the player binds to keys in the settings. */
export type Action = (typeof ACTIONS)[number];

/** Anything that can be down: a physical key or an action. */
export type Key = PhysicalKey | Action;

const known: ReadonlySet<string> = new Set(KEYS);

export function isKey(name: string): name is Key {
  return known.has(name);
}

export function isAction(name: string): name is Action {
  return (ACTIONS as readonly string[]).includes(name);
}

export function isGamepadKey(key: Key): boolean {
  return /^(Pad|Stick)/.test(key);
}

/** Returns `name` as a key, or throws an error that suggests the key that was meant. */
export function checkKey(name: string): Key {
  if (isKey(name)) return name;
  const wanted = String(name).toLowerCase();
  const near = KEYS.find((key) =>
    ["", "key", "digit"].some((prefix) => key.toLowerCase() === prefix + wanted),
  );
  const hint = near
    ? `Did you mean "${near}"?`
    : `Use a key code such as "ArrowLeft", "KeyZ" or "Space", or an action such as "left".`;
  throw new Error(`There is no key called "${name}". ${hint}`);
}
