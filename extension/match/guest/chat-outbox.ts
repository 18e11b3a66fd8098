import type { GuestMessage } from "../../protocol/guest-messages";
import { MAX_WAITING_LINES } from "../../protocol/limits";

type Line = Extract<GuestMessage, { type: "chat" }>;

/** Keeps a guest's lines until the host is known to have them. The answer to a ping shows that for all that went before it. */
export class ChatOutbox {
  unconfirmed: Line[] = [];
  private beforePing = 0;

  /** Undefined if too many are waiting. */
  add(text: string): Line | undefined {
    if (this.unconfirmed.length >= 2 * MAX_WAITING_LINES) return undefined;
    // A page that loads again is the same speaker, so it cannot count from the start.
    this.unconfirmed.push({ type: "chat", text, id: Math.floor(Math.random() * 2 ** 48) });
    return this.unconfirmed.at(-1);
  }

  notePing(): void {
    this.beforePing = this.unconfirmed.length;
  }

  notePong(): void {
    this.unconfirmed.splice(0, this.beforePing);
    this.beforePing = 0;
  }
}
