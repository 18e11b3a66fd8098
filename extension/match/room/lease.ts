import type { Heir, Letter } from "../../protocol/room-messages";
import { ANSWER_MS, ASK_MS, DOUBT_MS, FORGET_MS, LEASE_MS, type Mail } from "./succession";

/** Tells a host whether it is sure to be the only one. succession.ts has the rules. */
export class Lease {
  /** While this is false, the host must run no ticks. */
  isSure = true;
  /** By address. Each has answered a ping that was sent at `provenMs`. */
  private readonly known = new Map<string, Heir & { provenMs: number }>();
  private saidHereMs = -Infinity;
  /** Since when the relays have confirmed its letters without a break, while it is not sure. */
  private backSinceMs: number | undefined;

  /** `heirs` are those that the last host had, apart from this one. */
  constructor(
    private readonly mail: Mail,
    private readonly nowMs: () => number,
    readonly term: number,
    heirs: Heir[] = [],
  ) {
    for (const heir of heirs) this.note(heir, nowMs());
  }

  /** The heirs who answer, the first in line first. */
  get heirs(): Heir[] {
    return this.heardWithin(LEASE_MS).sort((a, b) => a.id - b.id);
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
  take(letter: Letter, from: string): boolean {
    if (letter.type === "lost") this.sayHere();
    if (letter.type !== "here" || letter.term <= this.term) return false;
    // Nobody can have been voted in while half of the heirs answer, so such a claim is false.
    return from !== this.mail.address && !this.hasHalf(LEASE_MS);
  }

  /** Call it every BEAT_MS. */
  beat(): void {
    const nowMs = this.nowMs();
    const hasRelay = nowMs - this.mail.confirmedMs < LEASE_MS;
    this.backSinceMs = hasRelay ? (this.backSinceMs ?? nowMs) : undefined;
    // A host that was cut off gives a successor the time to object.
    const isUnopposed = hasRelay && (this.isSure || nowMs - this.backSinceMs! >= ANSWER_MS);
    this.isSure = this.hasHalf(LEASE_MS) || isUnopposed;
    if (!this.hasHalf(DOUBT_MS)) this.sayHere();
    for (const { address, provenMs } of this.known.values())
      if (this.isSure && nowMs - provenMs > FORGET_MS) this.forget(address);
  }

  sayHere(): void {
    if (this.nowMs() - this.saidHereMs < ASK_MS) return;
    this.saidHereMs = this.nowMs();
    this.mail.post({ type: "here", term: this.term });
  }

  private hasHalf(withinMs: number): boolean {
    return 2 * this.heardWithin(withinMs).length >= this.known.size;
  }

  private heardWithin(ms: number): Heir[] {
    return [...this.known.values()]
      .filter(({ provenMs }) => this.nowMs() - provenMs < ms)
      .map(({ id, address }) => ({ id, address }));
  }
}
