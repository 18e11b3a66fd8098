import { textEvents } from "../../extension/protocol/input-events";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import type { Stage } from "../../extension/protocol/frame";
import { element } from "../dom";
import type { KeyTracker } from "./key-tracker";

/**
 * Takes typed text in an unseen field, since layouts, dead keys and IMEs work only in one. The field has the focus
 * only while the game reads text. Otherwise an IME would open under a player who steers with WASD.
 */
export class Typing {
  readonly field = element("input", {
    id: "typing",
    hidden: true,
    tabIndex: -1,
    ariaLabel: "Text for the game",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  /** Shows what an IME is composing, which the game gets only once it is confirmed. */
  private readonly draft = element("div", { id: "draft" });
  /** What the field held when the game was last told. */
  private told: string[] = [];
  private mode: Stage["typing"] = "off";
  private isTouch = false;
  /** Whether the player has called up the on-screen keyboard by themself. */
  private wantsKeyboard = false;

  /** `area` has the focus while keys go to the game. */
  constructor(
    private readonly area: HTMLElement,
    private readonly keys: KeyTracker,
    private readonly push: (event: InputEvent) => void,
  ) {
    const { field, draft } = this;
    field.setAttribute("autocorrect", "off");
    area.append(field, draft);
    area.addEventListener("focus", () => this.enter());
    // A phone brings its keyboard up only in answer to a touch.
    area.addEventListener(
      "pointerup",
      () => this.mode === "keyboard" && this.isTouch && this.refocus(),
    );
    field.addEventListener("compositionupdate", ({ data }) => (draft.textContent = data));
    // Emptying the field here would break the next syllable of Korean, which has already begun.
    field.addEventListener("compositionend", () => this.tell());
    field.addEventListener("input", (event) => {
      if ((event as globalThis.InputEvent).isComposing) return;
      this.tell();
      [field.value, this.told] = ["", []];
    });
  }

  /** Whether keys may come from a keyboard on the screen. */
  get isOnScreen(): boolean {
    return this.isTouch && !this.field.hidden && this.field.inputMode === "text";
  }

  show(mode: Stage["typing"], isTouch: boolean): void {
    if (mode === this.mode && isTouch === this.isTouch) return;
    const { field, area } = this;
    const hasFocus = document.hasFocus() && area.contains(document.activeElement);
    [this.mode, this.isTouch] = [mode, isTouch];
    this.wantsKeyboard &&= mode !== "off";
    field.inputMode = !isTouch || mode === "keyboard" || this.wantsKeyboard ? "text" : "none";
    // The focus must never be on neither of the two, or the keys that are held would come up.
    field.hidden = false;
    if (hasFocus) this.refocus();
    field.hidden = mode === "off";
  }

  /** Call it in answer to a touch. */
  openKeyboard(): void {
    this.wantsKeyboard = true;
    this.field.inputMode = "text";
    this.refocus();
  }

  /** A phone composes even plain words, and one that is left unconfirmed would be lost to a press on the pad. */
  confirmDraft(): void {
    if (this.draft.textContent) this.refocus();
  }

  /** The area passes the focus on to the field. A field that gets it anew brings up its keyboard. */
  private refocus(): void {
    this.area.focus();
    // The area hears of no focus if it had it already, or if the page has none.
    this.enter();
  }

  private enter(): void {
    if (this.mode !== "off") this.field.focus();
  }

  /** A phone's keyboard also corrects what it has typed, which the game gets as presses of Backspace. */
  private tell(): void {
    const now = [...this.field.value];
    let same = 0;
    while (same < now.length && now[same] === this.told[same]) same++;
    for (let left = this.told.length; left > same; left--)
      for (const down of [true, false]) this.keys.set("Backspace", down);
    for (const event of textEvents(now.slice(same).join(""))) this.push(event);
    this.told = now;
    this.draft.textContent = "";
  }
}
