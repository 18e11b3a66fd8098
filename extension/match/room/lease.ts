import type { Heir, Letter } from "../../protocol/room-messages";
import { ANSWER_MS, ASK_MS, DOUBT_MS, FORGET_MS, LEASE_MS, type Mail } from "./succession";

/** A host that was cut off gives a successor this long to object, which leaves time for a vote that is under way. */
const OBJECT_MS = 6000;

/** Tells a host whether it is sure to be the only one. succession.ts has the rules. */
export class Lease {
  /** While this is false, the host must run no ticks. */
  isSure = true;
  /** The heirs who answer, the first in line first. Guests are told of them, and count their votes by them. */
  heirs: Heir[] = [];
  /** Each list of heirs that a guest may still go by, with the time at which it was last the current one. */
  private readonly lines = new Map<string, { heirs: Heir[]; lastMs: number }>();
  /** By address. Each has answered a ping that was sent at `provenMs`. */
  private readonly known = new Map<string, Heir & { provenMs: number }>();
  private saidHereMs = -Infinity;
  /** Whether a guest, or an earlier host, waits for its word. */
  private isAsked = false;
  /** Since when the relays have confirmed its letters without a break, while it is not sure. */
  private backSinceMs: number | undefined;

  /** `heirs` are those that the last host had, apart from this one. `silent` is that host, if it may only be cut off. */
  constructor(
    private readonly mail: Mail,
    private readonly nowMs: () => number,
    readonly term: number,
    heirs: Heir[] = [],
    silent?: Heir,
  ) {
    // That host will go on if it finds no successor, so this one counts it as a rival until it is forgotten.
    if (silent) {
      this.note(silent, nowMs() - LEASE_MS);
      this.publish([silent]);
    }
    this.publish(heirs);
    for (const heir of heirs) this.note(heir, nowMs());
  }

  /** Who is to take over if the host leaves now. A guest that is slow to answer is better than none. */
  get successor(): string | undefined {
    return (this.heirs[0] ?? this.known.values().next().value)?.address;
  }

  /** A guest who could take over has answered a ping that was sent at this time. */
  note(heir: Heir, provenMs: number): void {
    const before = this.known.get(heir.address)?.provenMs ?? -Infinity;
    // A player who has loaded the page again has a new address.
    for (const { id, address } of this.known.values()) if (id === heir.id) this.forget(address);
    this.known.set(heir.address, { ...heir, provenMs: Math.max(before, provenMs) });
  }

  /** This guest is known to have left, or can no longer take over. */
  forget(address: string): void {
    this.known.delete(address);
  }

  /** Returns true if the sender has taken over, so that this host must become its guest. */
  take(letter: Letter): boolean {
    const isRival = letter.type === "here";
    // Nobody can have been voted in while half of the heirs answer, so such a claim is false.
    if (isRival && !this.hasHalf(LEASE_MS) && this.yieldsTo(letter)) return true;
    this.isAsked ||= isRival ? !letter.isSure || letter.term < this.term : letter.type === "lost";
    if (this.isAsked) this.sayHere();
    return false;
  }

  /** Call it every BEAT_MS. */
  beat(): void {
    const nowMs = this.nowMs();
    const hasRelay = nowMs - this.mail.confirmedMs < ANSWER_MS;
    this.backSinceMs = hasRelay ? (this.backSinceMs ?? nowMs) : undefined;
    const isUnopposed = hasRelay && (this.isSure || nowMs - this.backSinceMs! >= OBJECT_MS);
    this.isSure = this.hasHalf(LEASE_MS) || isUnopposed;
    if (this.isAsked || !this.hasHalf(DOUBT_MS)) this.sayHere();
    if (!this.isSure) return;
    const heard = [...this.known.values()].filter(({ provenMs }) => nowMs - provenMs < LEASE_MS);
    this.publish(heard.map(({ id, address }) => ({ id, address })));
    for (const [address, { provenMs }] of this.known)
      if (nowMs - provenMs > FORGET_MS) this.forget(address);
    for (const [key, { lastMs }] of this.lines)
      if (nowMs - lastMs > FORGET_MS) this.lines.delete(key);
  }

  sayHere(): void {
    if (this.nowMs() - this.saidHereMs < ASK_MS) return;
    this.saidHereMs = this.nowMs();
    this.isAsked = false;
    this.mail.post({ type: "here", term: this.term, isSure: this.isSure });
  }

  /** A host that is running goes before one that has stopped, and otherwise the later host goes first. */
  private yieldsTo({ term, isSure }: Extract<Letter, { type: "here" }>): boolean {
    return isSure === this.isSure ? term > this.term : isSure;
  }

  private publish(heirs: Heir[]): void {
    this.heirs = [...heirs].sort((a, b) => a.id - b.id);
    this.lines.set(JSON.stringify(this.heirs), { heirs, lastMs: this.nowMs() });
  }

  /** Whether no line has a majority that has been silent for this long. A guest who has left casts no vote. */
  private hasHalf(ms: number): boolean {
    const isSilent = ({ address }: Heir): boolean =>
      this.nowMs() - (this.known.get(address)?.provenMs ?? Infinity) >= ms;
    return [...this.lines.values()].every(
      ({ heirs }) => 2 * heirs.filter(isSilent).length <= heirs.length,
    );
  }
}
