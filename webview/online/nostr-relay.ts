import type { Clock } from "../../extension/match/clock";
import { EVENT_KIND, TOPIC_TAG } from "../../extension/match/room/envelope";
import { MAX_LETTER_BYTES } from "../../extension/protocol/limits";
import type { NostrEvent } from "../../extension/protocol/room-messages";
import { parseJson } from "../../extension/protocol/schemas";
import { TokenBucket } from "../../extension/runtime/token-bucket";

/** A relay that has failed is tried again after the first time, and then half as often each time, up to the second. */
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [500, 8000];
/** A socket that takes this long to open, or to answer, is taken for dead. */
const ANSWER_MS = 5000;
/** A socket that is quiet for this long is asked for a sign of life, which also keeps routers from forgetting it. */
const QUIET_MS = 25_000;
/** A relay that has refused a letter, as for coming too fast, is sent none for this long. */
const REST_MS = 3000;
const [MESSAGES_IN_A_ROW, MESSAGES_PER_SECOND] = [400, 100];
/** How many letters wait for a socket that is opening. */
const MAX_WAITING = 8;
const SUBSCRIPTION = "room";

interface RelayHooks {
  /** An event of the room, not yet validated. */
  onEvent(event: unknown, relay: NostrRelay): void;
  /** The relay has taken the event with this id. */
  onTaken(id: string): void;
}

/** The connection to one Nostr relay, which is made again whenever it breaks. */
export class NostrRelay {
  /** Set from a failure until it next works. */
  hasFailed = false;
  private socket: WebSocket | undefined;
  private topics: string[] = [];
  private waiting: NostrEvent[] = [];
  private isAwaited = false;
  private restsUntilMs = -Infinity;
  private retryMs = FIRST_RETRY_MS;
  private cancelTimer = (): void => {};
  private readonly rate = new TokenBucket(MESSAGES_IN_A_ROW, MESSAGES_PER_SECOND);

  constructor(
    private readonly url: string,
    private readonly clock: Clock,
    private readonly hooks: RelayHooks,
  ) {
    this.connect();
  }

  subscribe(topics: string[] = this.topics): void {
    this.topics = topics;
    // With `since`, a page whose clock is ahead would miss letters. A limit of 0 asks for new events only.
    this.send(["REQ", SUBSCRIPTION, { kinds: [EVENT_KIND], [`#${TOPIC_TAG}`]: topics, limit: 0 }]);
  }

  check(): void {
    if (this.socket) this.subscribe();
    else this.connect();
  }

  publish(event: NostrEvent): void {
    if (this.clock.nowMs() < this.restsUntilMs) return;
    if (this.socket?.readyState === WebSocket.CONNECTING)
      this.waiting = [...this.waiting, event].slice(-MAX_WAITING);
    else this.send(["EVENT", event]);
  }

  /** What has been published is still sent. */
  close(): void {
    this.cancelTimer();
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    this.socket = undefined;
    this.waiting = [];
  }

  private connect(): void {
    try {
      this.socket = new WebSocket(this.url);
    } catch {
      // A page that came by HTTPS may not open a ws: address.
      return void (this.hasFailed = true);
    }
    this.socket.onopen = () => {
      this.isAwaited = false;
      this.subscribe();
      for (const event of this.waiting.splice(0)) this.publish(event);
    };
    this.socket.onmessage = ({ data }) => this.take(data);
    this.socket.onclose = () => this.fail();
    this.setTimer(ANSWER_MS, () => this.fail());
  }

  private send(message: unknown[]): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    if (!this.isAwaited) this.setTimer(ANSWER_MS, () => this.fail());
    this.isAwaited = true;
  }

  private take(data: unknown): void {
    if (!this.rate.take(this.clock.nowMs())) return this.fail();
    const isShort = typeof data === "string" && data.length <= MAX_LETTER_BYTES;
    const message = isShort && parseJson(data);
    if (!Array.isArray(message)) return;
    const [type, id, content] = message;
    if (type === "CLOSED") return this.fail();
    this.isAwaited = this.hasFailed = false;
    this.setTimer(QUIET_MS, () => this.subscribe());
    if (type === "EVENT") this.hooks.onEvent(content, this);
    if (type !== "OK") return;
    if (content !== true) return void (this.restsUntilMs = this.clock.nowMs() + REST_MS);
    this.retryMs = FIRST_RETRY_MS;
    this.hooks.onTaken(id);
  }

  private fail(): void {
    this.close();
    this.hasFailed = true;
    this.setTimer(this.retryMs, () => this.connect());
    this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
  }

  private setTimer(ms: number, call: () => void): void {
    this.cancelTimer();
    this.cancelTimer = this.clock.after(ms, call);
  }
}
