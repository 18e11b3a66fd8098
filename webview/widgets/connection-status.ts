import type { MatchStatus } from "../../extension/protocol/status";
import { box, button, element } from "../dom";

/** How a guest's connection is doing: its ping, why it lags, and why it waits or has ended. */
export class ConnectionStatus {
  readonly cover = element("div", { id: "match", className: "cover", role: "alert", hidden: true });
  readonly hint = element("div", { id: "lag-hint", hidden: true });
  readonly ping = element("span", { id: "ping", title: "The round trip to the host" });
  private covered = "";

  constructor(private readonly send: (message: { type: "restart" | "watch" }) => void) {}

  show({ phase, text, watching, pingMs, mayRetry, mayWatch }: MatchStatus): void {
    const parts = [watching && "Watching", pingMs !== undefined && `${pingMs} ms`];
    this.ping.textContent = parts.filter(Boolean).join(" · ");
    const inMatch = phase === "playing" || phase === "hosting";
    Object.assign(this.hint, { textContent: text, hidden: !inMatch || !text });

    const covered = inMatch ? "" : text;
    if (covered === this.covered) return;
    this.covered = covered;
    this.cover.hidden = inMatch;
    const watch = mayWatch ? button("Watch", () => this.send({ type: "watch" })) : "";
    const retry = button(
      "Try Again",
      () => this.send({ type: "restart" }),
      mayWatch ? "secondary" : "",
    );
    const actions = mayRetry ? box("actions", watch, retry) : "";
    this.cover.replaceChildren(box("card", element("p", {}, covered), actions));
  }
}
