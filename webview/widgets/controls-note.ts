import { element } from "../dom";

/** On a touch screen that has no line for the game's `controls`, this shows them until the first touch. */
export class ControlsNote {
  readonly root = element("div", { id: "first-controls" });

  constructor() {
    // A press on a card or on one of the page's buttons is not yet play.
    window.addEventListener("pointerdown", ({ target }) => {
      if ((target as Element).closest("#area, .pad")) this.root.hidden = true;
    });
  }

  show(controls: string): void {
    this.root.replaceChildren(...controlItems(controls));
  }
}

/** A line of controls in parts, so that it wraps between two of them rather than within one. */
export function controlItems(controls: string): (HTMLElement | string)[] {
  const items = controls.split(/(?<= ·) /).filter(Boolean);
  return items
    .flatMap((item) => [element("span", { className: "control" }, item), " "])
    .slice(0, -1);
}
