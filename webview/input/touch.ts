import type { InputEvent, Touches } from "../../extension/protocol/input-schemas";
import { MAX_TOUCHES } from "../../extension/protocol/limits";
import type { Display } from "../display";
import type { KeyTracker } from "./key-tracker";

/** Keeps the browser from scrolling, zooming or selecting under a finger, and from making a click of it afterwards. */
export function claimTouches(target: HTMLElement): void {
  // A busy page is not waited for, and the browser logs an error at an attempt to cancel such a touch.
  const cancel = (event: Event): unknown => event.cancelable && event.preventDefault();
  target.addEventListener("touchstart", cancel, { passive: false });
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** A browser makes no click of a tap while another finger is down, so this clicks the button. */
export function allowTapsBesideFingers(): void {
  document.addEventListener("touchend", ({ touches, target }) => {
    if (touches.length > 0) (target as Element).closest("button")?.click();
  });
}

/** Sends the fingers on the picture to the game. The first is the mouse too, as is one beside the picture until another is on it. */
export function captureTouches(
  area: HTMLElement,
  display: Display,
  keys: KeyTracker,
  push: (event: InputEvent) => void,
  isRunning: () => boolean,
): void {
  /** By pointer. Browsers use the same pointer for one finger after another, so each gets an id of its own. */
  const fingers = new Map<number, Touches[number]>();
  let lastId = 0;
  let mouse: number | undefined;

  const report = (): void => push({ type: "touches", touches: [...fingers.values()] });

  const move = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const point = display.toGame(clientX, clientY);
    if (!point) return;
    if (pointerId === mouse) push({ type: "move", ...point });
    if (!fingers.has(pointerId)) return;
    fingers.set(pointerId, [fingers.get(pointerId)![0], point.x, point.y]);
    report();
  };

  const lift = ({ pointerId }: PointerEvent): void => {
    if (fingers.delete(pointerId)) report();
    if (pointerId !== mouse) return;
    mouse = undefined;
    keys.set("MouseLeft", false);
  };

  claimTouches(area);
  area.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // This keeps a pen from also arriving as a mouse, and the area from getting the focus by itself.
    event.preventDefault();
    // The touch that wakes a paused game is not meant for it.
    const isForGame = isRunning();
    takeFocus(area);
    if (!isForGame) return;
    if (event.target !== area && fingers.size < MAX_TOUCHES)
      fingers.set(event.pointerId, [++lastId, 0, 0]);
    if (mouse !== undefined && !fingers.has(mouse) && fingers.has(event.pointerId)) {
      mouse = undefined;
      keys.set("MouseLeft", false);
    }
    mouse ??= event.pointerId;
    move(event);
    keys.set("MouseLeft", true);
  });
  window.addEventListener("pointermove", move);
  window.addEventListener("pointerup", lift);
  window.addEventListener("pointercancel", lift);
}

/** Gives the game the keys, also from outside its frame. */
export function takeFocus(area: HTMLElement): void {
  window.focus();
  if (!area.contains(document.activeElement)) area.focus();
}
