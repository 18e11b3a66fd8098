import closeIcon from "@vscode/codicons/src/icons/close.svg";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Fault, Notice, Place, Status } from "../../extension/protocol/status";
import { box, button, element, iconButton } from "../dom";

const BUILD_ERRORS_SHOWN = 3;
/** A player whose thumbs are busy cannot dismiss a notice. */
const OWN_NOTICE_MS = 12_000;

/** Shows why a game has stopped, why its newest source does not run, and notices. */
export class StatusCards {
  /** Covers the picture. */
  readonly cover = element("div", { id: "fault", className: "cover", role: "alert", hidden: true });
  /** Lies along the picture's lower edge. */
  readonly strip = element("div", { id: "notices", role: "status" });
  /** What the page itself offers on the card of a solo game's error. */
  faultAction: { hint: string; button: HTMLElement } | undefined;
  /** The notices that the page has added by itself. */
  private readonly own = new Set<HTMLElement>();

  constructor(private readonly send: (message: FromPresenter) => void) {}

  /** With `isHosting`, others are waiting, so the game can go on past an error. */
  show({ fault, buildErrors, notices, ended }: Status, isHosting: boolean): void {
    const cause =
      fault ?? (ended ? { heading: "The game has ended", message: "", places: [] } : null);
    this.cover.hidden = !cause;
    this.cover.replaceChildren();
    if (cause) {
      const own = fault && !isHosting ? this.faultAction : undefined;
      const hint = own?.hint ?? (cause.places.length > 0 ? "Save a fix to go on from here." : "");
      const goesOn = isHosting && fault?.maySkip;
      const actions = element(
        "div",
        { className: "actions" },
        element("span", {}, hint),
        goesOn ? button("Go On", () => this.send({ type: "time", action: "play" })) : "",
        this.restartButton(goesOn ? "secondary" : ""),
        own?.button ?? "",
      );
      const className = fault ? "card error" : "card";
      this.cover.append(element("div", { className }, ...this.describe(cause), actions));
    }

    const errors = buildErrors
      .slice(0, BUILD_ERRORS_SHOWN)
      .map((error) =>
        element("div", { className: "card error build-error" }, ...this.describe(error)),
      );
    const more = buildErrors.length - errors.length;
    if (more > 0) errors.push(element("div", { className: "card error" }, `and ${more} more`));
    this.strip.replaceChildren(
      ...errors,
      ...notices.map((notice) => this.notice(notice)),
      ...this.own,
    );
    // The more there is to read, the more room the strip may take.
    this.strip.style.setProperty("--blocks", `${this.strip.querySelectorAll(".card, p").length}`);
  }

  /** Shows a notice of the page's own for a while, or until its `action` is pressed. Returns a function that takes it away. */
  tell(text: string, action: HTMLElement): () => void {
    const dismiss = (): void => {
      this.own.delete(card);
      card.remove();
    };
    const card = noticeCard(text, box("actions", action), dismiss);
    action.addEventListener("click", dismiss);
    setTimeout(dismiss, OWN_NOTICE_MS);
    this.own.add(card);
    this.strip.append(card);
    return dismiss;
  }

  private describe({ heading, message, places }: Fault): HTMLElement[] {
    return [
      element("h2", {}, heading),
      element("pre", { hidden: message === "" }, message),
      element("ul", {}, ...places.map((place) => element("li", {}, ...this.link(place)))),
    ];
  }

  private link({ name, file, line, column }: Place): (HTMLElement | string)[] {
    const label = `${file.split(/[\\/]/).pop()}:${line}:${column}`;
    const link = button(label, () => this.send({ type: "open", file, line, column }), "link");
    link.title = file;
    return [link, name ? ` in ${name}` : ""];
  }

  private notice({ kind, text, offersRestart, offersReplay, offersGoBack }: Notice): HTMLElement {
    const actions = element(
      "div",
      { className: "actions" },
      offersGoBack ? button("Go Back", () => this.send({ type: "time", action: "undoNan" })) : "",
      offersReplay ? this.replayButton(offersGoBack ? "secondary" : "") : "",
      offersRestart
        ? this.restartButton(offersGoBack || offersReplay ? "secondary" : "", true)
        : "",
    );
    const card = noticeCard(text, actions, () => this.send({ type: "dismiss", notice: kind }));
    card.dataset.kind = kind;
    return card;
  }

  private replayButton(className: string): HTMLElement {
    const replay = button("Replay Input", () => this.send({ type: "replayInput" }), className);
    replay.title = "Start again under the new code, and play this run's input up to now";
    return replay;
  }

  /** A notice is about the state, which a bookmark would bring back, so its button goes to the start. */
  private restartButton(className: string, fromStart?: boolean): HTMLElement {
    return button("Restart", () => this.send({ type: "restart", fromStart }), className);
  }
}

function noticeCard(text: string, actions: HTMLElement, dismiss: () => void): HTMLElement {
  const paragraphs = text.split("\n\n").map((paragraph) => element("p", {}, paragraph));
  return box(
    "card notice",
    box("text", ...paragraphs),
    actions,
    iconButton("Dismiss", closeIcon, dismiss),
  );
}
