import type { MatchStatus } from "../../extension/protocol/status";
import { box, button, element } from "../dom";

/** How a guest's connection is doing: its ping, why it lags, and why it waits or has ended. */
export class ConnectionStatus {
  readonly cover = element("div", { id: "match", className: "cover", role: "alert", hidden: true });
  readonly hint = element("div", { id: "lag-hint", hidden: true });
  readonly ping = element("span", { id: "ping", title: "The round trip to the host" });
  private covered = "";

  constructor(private readonly retry: () => void) {}

  show({ phase, text, watching, pingMs, mayRetry }: MatchStatus): void {
    const parts = [watching && "Watching", pingMs !== undefined && `${pingMs} ms`];
    this.ping.textContent = parts.filter(Boolean).join(" · ");
    const inMatch = phase === "playing" || phase === "hosting";
    // Once shown it stays, since a line that comes and goes would keep resizing the picture.
    if (inMatch && text) Object.assign(this.hint, { textContent: text, hidden: false });

    const covered = inMatch ? "" : text;
    if (covered === this.covered) return;
    this.covered = covered;
    this.cover.hidden = inMatch;
    const actions = mayRetry ? box("actions", button("Try Again", this.retry)) : "";
    this.cover.replaceChildren(box("card", element("p", {}, covered), actions));
  }
}
