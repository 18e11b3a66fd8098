import { MAX_NAME_LENGTH } from "../../extension/protocol/limits";
import { recallName } from "../browser/identity";
import { box, button, element } from "../dom";
import { pageCard } from "../export/page-card";

const PRIVACY =
  "The other players, and the services that introduce you to them, will see your IP address. Nothing is sent until you press Host, Join or Watch.";

/** With no code, the player wants to host. */
export interface Wish {
  name: string;
  typedCode?: string;
  watch: boolean;
}

/** The card on which a player gives their name, and chooses to host or to join. */
export class EntryCard {
  private readonly name = element("input", {
    ariaLabel: "Your name",
    placeholder: "Player",
    maxLength: MAX_NAME_LENGTH,
    value: recallName(),
  });
  private readonly codeField = element("input", {
    className: "code",
    ariaLabel: "Room code",
    placeholder: "XXXX-XXXX-XXXX",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
    enterKeyHint: "go",
  });
  private readonly status = element("p", { role: "status" });
  private readonly host: HTMLButtonElement;
  private readonly join: HTMLButtonElement;
  private readonly root: HTMLElement;

  constructor(enter: (wish: Wish) => void, close: () => void) {
    const { name, codeField } = this;
    const join = (watch: boolean): void =>
      enter({ name: name.value, typedCode: codeField.value, watch });
    this.host = button("Host", () => enter({ name: name.value, watch: false }));
    this.join = button("Join", () => join(false));
    for (const each of [this.host, this.join]) each.ariaLabel = each.textContent;
    codeField.onkeydown = ({ key }) => void (key === "Enter" && join(false));
    name.onkeydown = ({ key }) => void (key === "Enter" && this.likeliest.focus());
    this.root = pageCard(
      "Online match",
      close,
      element("p", { className: "faint" }, PRIVACY),
      element("label", {}, "Your name", name),
      box(
        "actions choice",
        element("span", {}, "Start a match, and get a code for your friends."),
        this.host,
      ),
      box(
        "actions choice",
        element("label", {}, "A friend's room code", codeField),
        this.join,
        button("Watch", () => join(true), "secondary"),
      ),
      box("actions", this.status, button("Close", close, "secondary")),
    );
    this.root.id = "online";
  }

  get code(): string {
    return this.codeField.value;
  }

  set code(code: string) {
    this.codeField.value = code;
  }

  /** Returns the card, with the control marked that is to get the focus. */
  prepare(): HTMLElement {
    // A field that has the focus would bring up a phone's keyboard over the card.
    const asksName = this.name.value === "" && document.body.dataset.device === "keyboard";
    const first = asksName ? this.name : this.likeliest;
    for (const each of [this.name, this.host, this.join])
      each.classList.toggle("first", each === first);
    return this.root;
  }

  showProgress(text: string): void {
    Object.assign(this.status, { textContent: text, className: "" });
  }

  showProblem(text: string): void {
    Object.assign(this.status, { textContent: text, className: "problem" });
  }

  private get likeliest(): HTMLElement {
    return this.code ? this.join : this.host;
  }
}
