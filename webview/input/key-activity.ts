/** Someone who taps a key presses it again within this time. */
const REST_MS = 500;

/**
 * Reports whether keys are in play: one is held, or was let go only a moment ago. Shortcuts with
 * Ctrl, Cmd or Alt do not count, since they type nothing.
 */
export function watchKeyActivity(report: (inPlay: boolean) => void): void {
  const held = new Set<string>();
  let inPlay = false;
  let restTimer: number | undefined;

  const setInPlay = (value: boolean): void => {
    window.clearTimeout(restTimer);
    if (value !== inPlay) report((inPlay = value));
  };

  const onKey = ({ type, code, key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    // macOS sends no key-up while Cmd is held.
    if (metaKey || key === "Meta") held.clear();
    if (type === "keyup") held.delete(code);
    else if (!ctrlKey && !metaKey && !altKey && !/^(Shift|CapsLock)/.test(code)) held.add(code);

    if (held.size > 0) return setInPlay(true);
    window.clearTimeout(restTimer);
    restTimer = window.setTimeout(() => setInPlay(false), REST_MS);
  };

  // Game keys are stopped on their way up to the window, so this listens on their way down.
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("keyup", onKey, { capture: true });
  window.addEventListener("blur", () => {
    held.clear();
    setInPlay(false);
  });
}
