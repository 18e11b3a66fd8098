/** What a press of the pointer has begun. */
export interface Drag<Place> {
  move(to: Place, event: PointerEvent): void;
  end?(): void;
  /** For Escape. Without it, that ends the drag as letting go does. */
  cancel?(): void;
}

/** Follows a pointer until it is let go. `locate` says where an event is, and `onStep` is called after each. */
export function follow<Place>(
  press: PointerEvent,
  drag: Drag<Place>,
  locate: (event: PointerEvent) => Place,
  onStep: () => void,
): void {
  const target = press.currentTarget as HTMLElement;
  const listening = new AbortController();
  const { signal } = listening;
  const finish = (how?: () => void): void => {
    listening.abort();
    how?.();
    onStep();
  };
  target.setPointerCapture(press.pointerId);
  const onMove = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    drag.move(locate(event), event);
    onStep();
  };
  target.addEventListener("pointermove", onMove, { signal });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"])
    target.addEventListener(type, () => finish(drag.end), { signal });
  // No shortcut may change what is being dragged.
  const onKey = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === "Escape") finish(drag.cancel ?? drag.end);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
  onMove(press);
}
