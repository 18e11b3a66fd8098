/** Decides which part of the page has the keys: the card that is on top, or else the game. It never takes them from the editor. */
export class KeyFocus {
  /** `covers` may each hold a card, and the topmost comes first. While `isHeld` is true, the focus stays where it is. */
  constructor(
    private readonly area: HTMLElement,
    private readonly covers: HTMLElement[],
    private readonly isHeld: () => boolean,
  ) {
    window.addEventListener("focus", () => this.place());
    // After a click on a button, Space must go to the game and not press the button again.
    document.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && !(target as Element).closest(".card, input, select")) this.place(true);
    });
    document.addEventListener("keydown", ({ code, target }) => {
      if (code === "Escape" && !area.contains(target as Node)) this.place(true);
    });
  }

  /** A control that has the focus, such as the chat's field, keeps it unless `evenFromControl` is set. */
  place(evenFromControl: boolean = false): void {
    if (!document.hasFocus() || this.isHeld()) return;
    const target = this.covers.map(firstControlIn).find(Boolean) ?? this.area;
    const { activeElement } = document;
    const isInGame = this.area.contains(activeElement);
    // Giving the game's text field the focus anew would end what an IME is composing.
    if (isInGame && target === this.area) return;
    const isOnNoControl = isInGame || activeElement === document.body;
    if (isOnNoControl || evenFromControl) target.focus();
  }
}

function firstControlIn(cover: HTMLElement): HTMLElement | null {
  return cover.querySelector<HTMLElement>(".first") ?? cover.querySelector("button");
}
