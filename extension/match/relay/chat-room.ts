import {
  CHAT_BURST_LINES,
  CHAT_LINES_KEPT,
  CHAT_LINES_PER_SECOND,
  MAX_CHAT_LENGTH,
  MAX_WAITING_LINES,
} from "../../protocol/limits";
import type { Member } from "../../protocol/link-messages";
import type { Chat, ChatLine } from "../../protocol/relay-messages";
import { TokenBucket } from "../../runtime/token-bucket";
import type { Clock } from "../clock";
import { cleanText } from "./user-text";

/** Lines go out together, since each broadcast is a send to every player. */
const BATCH_MS = 100;
const BATCH_MS_PER_MEMBER = 2;

interface Speaker {
  rate: TokenBucket;
  /** What they have said too fast. */
  waiting: ChatLine[];
  /** The ids of their latest lines. A guest sends a line again if it is not sure that the line has arrived. */
  ids: number[];
}

/** A match's chat. */
export class ChatRoom {
  private readonly speakers = new Map<number, Speaker>();
  private batch: ChatLine[] = [];
  private cancelFlush: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly members: ReadonlyMap<number, Member>,
    private readonly broadcast: (chat: Chat) => void,
  ) {}

  /** Returns an answer for the speaker alone, if the line does not go out at once. */
  say(
    member: Member,
    { text: typed, id }: { text: string; id?: number },
    nowMs: number,
  ): Chat | undefined {
    const text = cleanText(typed);
    const speaker = this.speakerOf(member.id);
    if (text === "" || speaker.ids.includes(id!)) return undefined;
    if (id !== undefined) speaker.ids = [...speaker.ids.slice(-2 * MAX_WAITING_LINES), id];
    if (speaker.waiting.length >= MAX_WAITING_LINES)
      return aside(`Too many lines are waiting, so this was not sent: ${text}`);
    speaker.waiting.push({ name: member.name, text });
    this.release(nowMs);
    return speaker.waiting.length === 1
      ? aside("That was fast. Your next lines follow in a moment.")
      : undefined;
  }

  /** Lets out the lines whose turn has come. Call it a few times a second. */
  release(nowMs: number): void {
    for (const { rate, waiting } of this.speakers.values()) {
      while (waiting.length > 0 && this.batch.length < CHAT_LINES_KEPT && rate.take(nowMs))
        this.post(waiting.shift()!);
    }
  }

  /** A line that a busy chat has no room for is dropped. */
  post(line: ChatLine): void {
    if (this.batch.length >= CHAT_LINES_KEPT) return;
    this.batch.push(line);
    const waitMs = Math.max(BATCH_MS, BATCH_MS_PER_MEMBER * this.members.size);
    this.cancelFlush ??= this.clock.after(waitMs, () => this.flush());
  }

  /** Posts a line from the match itself that must not be dropped, however busy the chat is. */
  announce(text: string): void {
    if (this.batch.length >= CHAT_LINES_KEPT) this.flush();
    this.post({ text });
  }

  /** Someone who has been removed says no more. */
  silence(id: number): void {
    this.speakers.delete(id);
  }

  close(): void {
    this.cancelFlush?.();
  }

  private flush(): void {
    this.cancelFlush?.();
    this.cancelFlush = undefined;
    this.broadcast({ type: "chat", lines: this.batch.splice(0) });
  }

  private speakerOf(id: number): Speaker {
    const { speakers, members } = this;
    // A limit outlives its player's connection, so that leaving and coming back does not lift it.
    if (speakers.size > 2 * members.size + CHAT_LINES_KEPT) {
      for (const old of speakers.keys()) if (!members.has(old)) speakers.delete(old);
    }
    if (!speakers.has(id))
      speakers.set(id, {
        rate: new TokenBucket(CHAT_BURST_LINES, CHAT_LINES_PER_SECOND),
        waiting: [],
        ids: [],
      });
    return speakers.get(id)!;
  }
}

function aside(text: string): Chat {
  return { type: "chat", lines: [{ text: text.slice(0, MAX_CHAT_LENGTH) }] };
}
