import closeIcon from "@vscode/codicons/src/icons/close.svg";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Fault, Notice, Place, Status } from "../../extension/protocol/status";
import { button, element, iconButton } from "../dom";

const BUILD_ERRORS_SHOWN = 3;

/** Shows why a game has stopped, why its newest source does not run, and notices. */
export class StatusCards {
  /** Covers the picture. */
  readonly cover = element("div", { id: "fault", className: "cover", role: "alert", hidden: true });
  /** Lies along the picture's lower edge. */
  readonly strip = element("div", { id: "notices", role: "status" });

  constructor(private readonly send: (message: FromPresenter) => void) {}

  /** With `isHosting`, others are waiting, so the game can go on past an error. */
  show({ fault, buildErrors, notices, ended }: Status, isHosting: boolean): void {
    const cause =
      fault ?? (ended ? { heading: "The game has ended", message: "", places: [] } : null);
    this.cover.hidden = !cause;
    this.cover.replaceChildren();
    if (cause) {
      const hint = cause.places.length > 0 ? "Save a fix to go on from here." : "";
      const goesOn = isHosting && fault?.maySkip;
      const actions = element(
        "div",
        { className: "actions" },
        element("span", {}, hint),
        goesOn ? button("Go On", () => this.send({ type: "time", action: "play" })) : "",
        this.restartButton(goesOn ? "secondary" : ""),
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
    this.strip.replaceChildren(...errors, ...notices.map((notice) => this.notice(notice)));
    // The more there is to read, the more room the strip may take.
    this.strip.style.setProperty("--blocks", `${this.strip.querySelectorAll(".card, p").length}`);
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
    const paragraphs = text.split("\n\n").map((paragraph) => element("p", {}, paragraph));
    const actions = element(
      "div",
      { className: "actions" },
      offersGoBack ? button("Go Back", () => this.send({ type: "time", action: "undoNan" })) : "",
      offersReplay ? this.replayButton(offersGoBack ? "secondary" : "") : "",
      offersRestart ? this.restartButton(offersGoBack || offersReplay ? "secondary" : "") : "",
    );
    const card = element(
      "div",
      { className: "card notice" },
      element("div", { className: "text" }, ...paragraphs),
      actions,
      iconButton("Dismiss", closeIcon, () => this.send({ type: "dismiss", notice: kind })),
    );
    card.dataset.kind = kind;
    return card;
  }

  private replayButton(className: string): HTMLElement {
    const replay = button("Replay Input", () => this.send({ type: "replayInput" }), className);
    replay.title = "Start again under the new code, and play this run's input up to now";
    return replay;
  }

  private restartButton(className: string = ""): HTMLElement {
    return button("Restart", () => this.send({ type: "restart" }), className);
  }
}
