import { MAX_PULLS_IN_FLIGHT } from "../extension/protocol/limits";

/** How long a frame may wait behind others on its way. */
const MAX_QUEUE_MS = 100;

/**
 * The pulls that are in flight, and how many may be. A link that carries only ten frames a second would hold twelve
 * for over a second, and keys would answer that late. So while frames are in true colour, the limit follows their delay.
 */
export class PullWindow {
  private limit = MAX_PULLS_IN_FLIGHT;
  private lastId = 0;
  /** Oldest first. `place` is 1 for a pull that was sent with no other in flight. */
  private pulls: { id: number; sentMs: number; place: number }[] = [];
  /** The round trip with no queue: that of the last pull that went alone, or of a quicker one since. */
  private quickestMs = Infinity;

  get isFull(): boolean {
    return this.pulls.length >= this.limit;
  }

  /** Returns the id for a pull that is sent now. */
  add(nowMs: number): number {
    this.pulls.push({ id: ++this.lastId, sentMs: nowMs, place: this.pulls.length + 1 });
    return this.lastId;
  }

  /** A frame has answered all the pulls up to `id`. */
  answer(id: number, nowMs: number, isTrueColor: boolean): void {
    const pull = this.pulls.find((each) => each.id === id);
    this.pulls = this.pulls.filter((each) => each.id > id);
    if (!isTrueColor) this.widen();
    if (!pull) return;
    const tookMs = nowMs - pull.sentMs;
    if (pull.place === 1 || tookMs < this.quickestMs) this.quickestMs = tookMs;
    if (!isTrueColor) return;
    const fitting = (pull.place * (this.quickestMs + MAX_QUEUE_MS)) / tookMs;
    this.limit =
      fitting < pull.place
        ? Math.max(Math.floor(fitting), 1)
        : Math.min(Math.max(Math.ceil(fitting), this.limit), MAX_PULLS_IN_FLIGHT);
  }

  /** Allows as many pulls as ever. */
  widen(): void {
    this.limit = MAX_PULLS_IN_FLIGHT;
  }
}
