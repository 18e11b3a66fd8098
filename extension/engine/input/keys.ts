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

/**
 * A `KeyboardEvent.code`, a mouse button, a gamepad button or a direction of the left stick.
 * @example
 * ```ts
 * const slots: PhysicalKey[] = ["Digit1", "Digit2", "Digit3"];
 * const chosen = slots.findIndex((key) => input.pressed(key));
 * ```
 */
export type PhysicalKey = (typeof PHYSICAL_KEYS)[number];

/**
 * One of the actions that every game has. Each has keys on the keyboard and on a gamepad, which players can change.
 * @example
 * ```ts
 * const confirming: Action[] = ["start", "fire"];
 * if (confirming.some((action) => input.pressed(action))) sound.play("blip");
 * ```
 */
export type Action = (typeof ACTIONS)[number];

/**
 * Anything that can be down: a physical key, a built-in action, or one of the game's `Own` actions.
 * @example
 * ```ts
 * const held: Key<"dash">[] = ["right", "dash"];
 * if (held.every((key) => input.down(key))) hero.x += 4;
 * ```
 */
export type Key<Own extends string = never> = PhysicalKey | Action | Own;

/** Any name that a game could give an action. The `{}` keeps the known names in an editor's completions. */
export type AnyAction = Uncapitalize<string> & {};
export type AnyKey = Key<AnyAction>;

const physical: ReadonlySet<unknown> = new Set(PHYSICAL_KEYS);

export const MAX_OWN_ACTIONS = 24;
/** The keys and actions that one game can have in all. */
export const MAX_KEYS = KEYS.length + MAX_OWN_ACTIONS;
export const MAX_ACTION_LENGTH = 20;
const ACTION_NAME = new RegExp(
  `^[\\p{Ll}\\p{Lo}][\\p{L}\\p{M}\\p{N}_]{0,${MAX_ACTION_LENGTH - 1}}$`,
  "u",
);

export function isPhysicalKey(name: unknown): name is PhysicalKey {
  return physical.has(name);
}

export function isBuiltInAction(name: unknown): name is Action {
  return ACTIONS.includes(name as Action);
}

/** Whether some game could have an action of this name. Such a name is safe as the key of an object. */
export function isAction(name: unknown): name is AnyAction {
  return typeof name === "string" && ACTION_NAME.test(name) && !(name in Object.prototype);
}

export function isGamepadKey(key: AnyKey): boolean {
  return /^(Pad|Stick)/.test(key);
}
