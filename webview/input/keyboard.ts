import { KEYBOARD_KEYS } from "../../extension/engine/input/keys";
import type { KeyTracker } from "./key-tracker";

const MODIFIERS = [
  ["shiftKey", "ShiftLeft", "ShiftRight"],
  ["ctrlKey", "ControlLeft", "ControlRight"],
  ["altKey", "AltLeft", "AltRight"],
] as const;

/** Sends keys to the game by their place on the keyboard, and leaves the editor its own. */
export function captureKeyboard(area: HTMLElement, keys: KeyTracker): void {
  /** Ctrl+K begins a chord, whose second key is the editor's too. */
  let inChord = false;

  const onKey = (event: KeyboardEvent): void => {
    const down = event.type === "keydown";
    const key = KEYBOARD_KEYS.find((code) => code === event.code);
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

    const onControl = event.target !== area && event.target !== document.body;
    const leavesGame = event.code === "Tab" && event.shiftKey;
    const forGame = !onControl && !leavesGame && (!forEditor || (isModifier && !event.metaKey));
    if (key && down && forGame && !event.repeat) keys.set(key, true);
    if (forEditor) return;
    // VS Code runs its keybindings for whatever reaches the window, even if it was cancelled.
    event.stopPropagation();
    if (forGame) event.preventDefault();
    else if (down && leavesGame && !onControl) {
      event.preventDefault();
      document.querySelector<HTMLElement>("button:not([hidden], [hidden] *)")?.focus();
    }
  };

  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", onKey);
  window.addEventListener("blur", () => {
    inChord = false;
    keys.releaseKeyboardAndMouse();
  });
  area.addEventListener("blur", () => keys.releaseKeyboardAndMouse());
}
