import type { Heir, Letter } from "../../protocol/room-messages";
import { ANSWER_MS, ASK_MS, DOUBT_MS, FORGET_MS, LEASE_MS, type Mail } from "./succession";

/** A host that was cut off gives a successor this long to object, which leaves time for a vote that is under way. */
const OBJECT_MS = 6000;
const STOPPED_ASK_MS = 2500;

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
  /** The last host goes on if it comes back and finds no successor. So for a while, this one must stay within reach of a relay. */
  private rival: { untilMs: number; mayBeBack: boolean } | undefined;
  private saidHereMs = -Infinity;
  /** The codes of the letters that wait for its word. Undefined stands for the current code. */
  private readonly askedWith = new Set<string | undefined>();
  /** When the first and the last letter were posted, of those that the relays have confirmed without a break. */
  private reach = { firstMs: -Infinity, lastMs: -Infinity };

  /** `heirs` are those that the last host had, apart from this one. With `isVotedIn`, that host may only be cut off. */
  constructor(
    private readonly mail: Mail,
    private readonly nowMs: () => number,
    readonly term: number,
    heirs: Heir[] = [],
    isVotedIn: boolean = false,
  ) {
    if (isVotedIn) this.rival = { untilMs: nowMs() + FORGET_MS + OBJECT_MS, mayBeBack: false };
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

  /**
   * Returns true if the sender has taken over, so that this host must become its guest. A letter with an `earlierCode` may be
   * from a guest who has been removed. It is answered, or its sender would take the room for empty, but it is not believed.
   */
  take(letter: Letter, earlierCode?: string): boolean {
    const isRival = letter.type === "here";
    // Nobody can have been voted in while half of the heirs answer, so such a claim is false.
    if (isRival && !earlierCode && !this.isBacked && this.yieldsTo(letter)) return true;
    if (isRival ? !letter.isSure || letter.term < this.term : letter.type === "lost") {
      this.askedWith.add(earlierCode);
      this.answer();
    }
    return false;
  }

  /** Call it every BEAT_MS. */
  beat(): void {
    const nowMs = this.nowMs();
    const { rival } = this;
    if (rival) rival.mayBeBack ||= nowMs - this.mail.confirmedMs > 2 * STOPPED_ASK_MS;
    this.isSure = this.isUnopposed() || this.isBacked;
    // A host that has stopped is in no hurry, and a relay may take only so many letters.
    const isInDoubt = !this.hasHalf(DOUBT_MS);
    const gapMs = this.isSure && isInDoubt ? ASK_MS : STOPPED_ASK_MS;
    if ((isInDoubt || rival) && nowMs - this.saidHereMs >= gapMs) this.askedWith.add(undefined);
    this.answer();
    if (!this.isSure) return;
    if (rival && (rival.mayBeBack || nowMs > rival.untilMs)) this.rival = undefined;
    const heard = [...this.known.values()].filter(({ provenMs }) => nowMs - provenMs < LEASE_MS);
    this.publish(heard.map(({ id, address }) => ({ id, address })));
    for (const [address, { provenMs }] of this.known)
      if (nowMs - provenMs > FORGET_MS) this.forget(address);
    for (const [key, { lastMs }] of this.lines)
      if (nowMs - lastMs > FORGET_MS) this.lines.delete(key);
  }

  /** Tells the room that this page is its host. */
  announce(): void {
    this.askedWith.add(undefined);
    this.answer();
  }

  private get isBacked(): boolean {
    return this.hasHalf(LEASE_MS) && !this.rival?.mayBeBack;
  }

  private answer(): void {
    const { askedWith, term, isSure } = this;
    if (askedWith.size === 0 || this.nowMs() - this.saidHereMs < ASK_MS) return;
    this.saidHereMs = this.nowMs();
    for (const code of askedWith) this.mail.post({ type: "here", term, isSure }, code);
    askedWith.clear();
  }

  /** Whether the relays show that no other host has come. */
  private isUnopposed(): boolean {
    const { confirmedMs } = this.mail;
    const nowMs = this.nowMs();
    const isUnbroken = !this.isSure && confirmedMs - this.reach.lastMs <= 2 * STOPPED_ASK_MS;
    if (confirmedMs !== this.reach.lastMs || this.isSure)
      this.reach = { firstMs: isUnbroken ? this.reach.firstMs : confirmedMs, lastMs: confirmedMs };
    if (this.isSure) return nowMs - confirmedMs < ANSWER_MS;
    // A host that has stopped goes on only once the silent can no longer vote, however slow the relays are.
    const silentMs = [...this.known.values()].map(({ provenMs }) => nowMs - provenMs);
    const isOver = silentMs.every((ms) => ms < LEASE_MS || ms > FORGET_MS);
    return (
      isOver &&
      confirmedMs - this.reach.firstMs >= OBJECT_MS &&
      nowMs - confirmedMs < STOPPED_ASK_MS
    );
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
