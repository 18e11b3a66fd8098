import { MOUSE_BUTTONS } from "../../extension/engine/input/keys";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import type { Display } from "../display";
import type { KeyTracker } from "./key-tracker";

/** A wheel's notch scrolls 100 or 120 pixels, depending on the system. */
const NOTCH_PIXELS = 110;
/** A touchpad scrolls in small amounts, of which this many make a notch. */
const TOUCHPAD_NOTCH_PIXELS = 50;
const LINES_IN_NOTCH = 3;

/** The bit of each of MOUSE_BUTTONS in `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2];

export function captureMouse(
  area: HTMLElement,
  display: Display,
  keys: KeyTracker,
  push: (event: InputEvent) => void,
  isRunning: () => boolean,
): void {
  const follow = (event: MouseEvent): void => {
    const point = display.toGame(event.clientX, event.clientY);
    if (point) push({ type: "move", ...point });
    // A button may have come up outside the page.
    MOUSE_BUTTONS.forEach((key, index) => {
      if (!(event.buttons & BUTTON_BITS[index])) keys.set(key, false);
    });
  };
  window.addEventListener("mousemove", follow);
  window.addEventListener("mouseup", follow);

  area.addEventListener("mousedown", (event) => {
    follow(event);
    // The click that wakes a paused game is not meant for it.
    const key = MOUSE_BUTTONS[event.button];
    if (key && isRunning()) keys.set(key, true);
  });

  let scrolled = 0;
  const onWheel = (event: WheelEvent): void => {
    // A page around the game still scrolls while the game stands still.
    if (event.ctrlKey || event.metaKey || !isRunning()) return;
    event.preventDefault();
    const { deltaY } = event;
    if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) scrolled += deltaY / LINES_IN_NOTCH;
    else if (Math.abs(deltaY) < TOUCHPAD_NOTCH_PIXELS) scrolled += deltaY / TOUCHPAD_NOTCH_PIXELS;
    else scrolled += Math.round(deltaY / NOTCH_PIXELS) || Math.sign(deltaY);
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches !== 0) push({ type: "wheel", notches });
  };
  area.addEventListener("wheel", onWheel, { passive: false });
}
