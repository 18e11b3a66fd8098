import { KEYBOARD_KEYS } from "../../extension/engine/input/keys";
import type { KeyTracker } from "./key-tracker";

const MODIFIERS = [
  ["shiftKey", "ShiftLeft", "ShiftRight"],
  ["ctrlKey", "ControlLeft", "ControlRight"],
  ["altKey", "AltLeft", "AltRight"],
] as const;

/** Such a key is left to type into the game's text field. */
const TYPING_KEY = /^(.\p{M}*|Dead|Process|Unidentified|Compose)$/u;

/** Sends keys to the game by their place on the keyboard, and leaves the editor its own. `onUse` hears of each press. */
export function captureKeyboard(
  area: HTMLElement,
  keys: Pick<KeyTracker, "set" | "releaseKeyboardAndMouse">,
  onUse: () => void,
): void {
  /** Ctrl+K begins a chord, whose second key is the editor's too. */
  let inChord = false;
  /** A key that was already held when the game began to take text must not repeat into it. */
  const pressedToType = new Set<string>();

  const onKey = (event: KeyboardEvent): void => {
    const down = event.type === "keydown";
    // A phone's Enter and Backspace have names, but no places.
    const key = KEYBOARD_KEYS.find((code) => code === (event.code || event.key));
    const isInGame = area.contains(event.target as Node);
    if (!event.repeat) {
      const isTyped = down && isInGame && event.target !== area && TYPING_KEY.test(event.key);
      pressedToType[isTyped ? "add" : "delete"](event.code);
    }
    const types = pressedToType.has(event.code);
    const isModifier = /^(Shift|Control|Alt|Meta)/.test(event.code);
    const withCommand = event.ctrlKey || event.metaKey;
    const forEditor = withCommand || event.altKey || inChord || !key;
    if (down && !isModifier)
      inChord = withCommand && !event.altKey && event.key.toLowerCase() === "k";

    // macOS sends no key-up while Cmd is held, and Windows only one for both Shift keys.
    if (event.metaKey || event.key === "Meta")
      for (const code of KEYBOARD_KEYS) keys.set(code, false);
    for (const [flag, ...codes] of MODIFIERS) {
      if (!event[flag]) for (const code of codes) keys.set(code, false);
    }
    if (key && !down) keys.set(key, false);

    const onControl =
      !isInGame && (event.target !== document.body || !!document.querySelector("dialog[open]"));
    const leavesGame = event.code === "Tab" && event.shiftKey;
    const forGame = !onControl && !leavesGame && (!forEditor || (isModifier && !event.metaKey));
    if (key && down && forGame && !event.repeat) {
      keys.set(key, true);
      onUse();
    }
    if (forEditor) return;
    // VS Code runs its keybindings for whatever reaches the window, even if it was cancelled.
    event.stopPropagation();
    if (forGame && !types) event.preventDefault();
    else if (down && leavesGame && !onControl) {
      event.preventDefault();
      document
        .querySelector<HTMLElement>(
          "button:not([hidden], [hidden] *, #tools *, #shelf *, dialog *)",
        )
        ?.focus();
    }
  };

  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", onKey);
  window.addEventListener("blur", () => {
    inChord = false;
    keys.releaseKeyboardAndMouse();
  });
  area.addEventListener("focusout", ({ relatedTarget }) => {
    if (!area.contains(relatedTarget as Node)) keys.releaseKeyboardAndMouse();
  });
}
