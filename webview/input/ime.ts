/** Safari ends a composition before it reports the key that did so, whose time is then no later than this. */
const SAME_PRESS_MS = 2;
/** The code of a key that an IME has taken. */
const IME_KEY_CODE = 229;

let endedMs = -Infinity;

function noteEnd({ timeStamp }: CompositionEvent): void {
  endedMs = timeStamp;
}

function hide(event: KeyboardEvent): void {
  const canEnd = [event.key, event.code].some((name) => /(Enter|Escape|Backspace)$/.test(name));
  const hasEnded = event.keyCode === IME_KEY_CODE || event.timeStamp - endedMs <= SAME_PRESS_MS;
  if (event.isComposing || (canEnd && hasEnded)) event.stopImmediatePropagation();
}

/** Keeps the keys that compose and confirm an IME's text from all of the page's listeners. Call it before any is added. */
export function hideImeKeys(): void {
  window.addEventListener("compositionend", noteEnd, { capture: true });
  window.addEventListener("keydown", hide, { capture: true });
}
