import { CHAT_BURST_LINES, CHAT_LINES_KEPT, CHAT_LINES_PER_SECOND } from "../../protocol/limits";
import type { Member } from "../../protocol/link-messages";
import type { Chat, ChatLine } from "../../protocol/relay-messages";
import { TokenBucket } from "../../runtime/token-bucket";
import { cleanText } from "./user-text";

/** Lines go out together, since each broadcast is a send to every player. */
const BATCH_MS = 100;
const BATCH_MS_PER_MEMBER = 2;

/** A match's chat. */
export class ChatRoom {
  private readonly rates = new Map<number, TokenBucket>();
  private waiting: ChatLine[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly members: ReadonlyMap<number, Member>,
    private readonly broadcast: (chat: Chat) => void,
  ) {}

  /** Returns an answer for the speaker alone, if the line was not taken. */
  say({ id, name }: Member, typed: string, nowMs: number): Chat | undefined {
    const text = cleanText(typed);
    if (text === "") return undefined;
    // A limit outlives its player's connection, so that leaving and coming back does not lift it.
    if (this.rates.size > 2 * this.members.size + CHAT_LINES_KEPT) {
      for (const old of this.rates.keys()) if (!this.members.has(old)) this.rates.delete(old);
    }
    const rate = this.rates.get(id) ?? new TokenBucket(CHAT_BURST_LINES, CHAT_LINES_PER_SECOND);
    this.rates.set(id, rate);
    if (rate.take(nowMs) && this.post({ name, text })) return undefined;
    return {
      type: "chat",
      lines: [{ text: "That was too fast, and was not sent. Wait a moment." }],
    };
  }

  /** False if the chat is too busy. */
  post(line: ChatLine): boolean {
    if (this.waiting.length >= CHAT_LINES_KEPT) return false;
    this.waiting.push(line);
    const flush = (): void => {
      this.timer = undefined;
      this.broadcast({ type: "chat", lines: this.waiting.splice(0) });
    };
    this.timer ??= setTimeout(flush, Math.max(BATCH_MS, BATCH_MS_PER_MEMBER * this.members.size));
    return true;
  }

  close(): void {
    clearTimeout(this.timer);
  }
}
