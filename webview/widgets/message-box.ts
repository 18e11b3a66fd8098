import type { Dialog } from "../../extension/protocol/frame";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { box, button, element } from "../dom";

/** A game's message box. */
export class MessageBox {
  readonly root = element("div", { id: "dialog", className: "cover", hidden: true });
  private shown = "null";

  constructor(private readonly send: (message: FromPresenter) => void) {}

  show(dialog: Dialog | null): void {
    if (JSON.stringify(dialog) === this.shown) return;
    this.shown = JSON.stringify(dialog);
    this.root.hidden = !dialog;
    this.root.replaceChildren();
    if (!dialog) return;

    const answer = (index: number | null): void =>
      this.send({ type: "answer", id: dialog.id, button: index });
    const buttons = dialog.buttons.map((label, index) =>
      button(label, () => answer(index), index > 0 ? "secondary" : ""),
    );
    const card = element(
      "div",
      { className: "card", role: "alertdialog", ariaLabel: dialog.text },
      element("p", {}, dialog.text),
      box("actions", ...buttons),
    );
    card.oncancel = () => answer(null);
    card.onkeydown = (event) => {
      // The key that made the game ask may still be down, and must not answer.
      if (event.repeat) return event.preventDefault();
      if (event.code === "Escape") return answer(null);
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.code] ?? 0;
      if (move) buttons[buttons.indexOf(event.target as HTMLButtonElement) + move]?.focus();
    };
    this.root.append(card);
  }
}
