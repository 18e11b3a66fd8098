import { EventEmitter } from "eventemitter3";
import type { Clock } from "../../extension/match/clock";
import { isSigned, RoomKey, Signer, unseal } from "../../extension/match/room/envelope";
import type { Mail } from "../../extension/match/room/succession";
import { ANY_HOST, NostrEventSchema, type Letter } from "../../extension/protocol/room-messages";
import { parse } from "../../extension/protocol/schemas";
import { TokenBucket } from "../../extension/runtime/token-bucket";
import { NostrRelay } from "./nostr-relay";
import type { PeerLink } from "./peer-link";

/** A letter comes by several ways, and is read once. */
const IDS_KEPT = 4096;
/** Checking a signature takes milliseconds, so whoever knows the code could else keep a page busy. */
const [LETTERS_IN_A_ROW, LETTERS_PER_SECOND] = [100, 25];

/** A letter that has come, with its sender's address and the code that it was sealed with. */
export type Delivery = [letter: Letter, from: string, code: string];

/** Carries letters between the pages that know a room's code: through the Nostr relays, and through the links that are open. */
export class Room extends EventEmitter<{ letter: Delivery }> implements Mail {
  private readonly signer = new Signer();
  readonly address = this.signer.address;
  readonly links = new Set<PeerLink>();
  confirmedMs = -Infinity;
  isHost = false;
  private keys: RoomKey[] = [];
  private readonly relays: NostrRelay[];
  /** By id, the events that have been read, and for this page's own the time at which they were posted. */
  private readonly seen = new Map<string, number | undefined>();
  /** Each code has its own limit, so a guest who has been removed cannot use up that of the others. */
  private readonly rates = new WeakMap<RoomKey, TokenBucket>();

  /** A relay or a link that has brought a wrong signature is not read again, so it cannot use up those limits. */
  private readonly forgers = new WeakSet<object>();

  constructor(
    urls: string[],
    private readonly clock: Clock,
    code: string,
  ) {
    super();
    const hooks = {
      onEvent: (event: unknown, relay: NostrRelay) => this.take(event, relay),
      onTaken: (id: string) => this.confirm(id),
    };
    // The sockets open while the key is worked out.
    this.relays = urls.map((url) => new NostrRelay(url, clock, hooks));
    this.listenTo([code]);
  }

  /** The newest one. */
  get code(): string {
    return this.keys.at(-1)!.code;
  }

  get hasNoRelay(): boolean {
    return this.relays.every(({ hasFailed }) => hasFailed);
  }

  /** `codes` are oldest first. */
  listenTo(codes: string[]): void {
    if (codes.join() === this.keys.map(({ code }) => code).join()) return;
    this.keys = codes.map((code) => this.keyOf(code) ?? new RoomKey(code));
    for (const relay of this.relays) relay.subscribe(this.keys.map(({ topic }) => topic));
  }

  /** Finds out at once whether the relays are still there, as after the page was frozen or the network has changed. */
  checkRelays(): void {
    for (const relay of this.relays) relay.check();
  }

  addLink(link: PeerLink): void {
    this.links.add(link);
    link.on("letter", (event) => this.take(event, link)).on("close", () => this.links.delete(link));
  }

  /** An answer is sealed with the code that its question came with. */
  post(letter: Letter, code: string = this.code): void {
    const event = this.signer.seal(letter, this.keyOf(code) ?? this.keys.at(-1)!);
    this.remember(event.id, this.clock.nowMs());
    for (const relay of this.relays) relay.publish(event);
    const direct = letter.to && this.openLinkTo(letter.to);
    // With no relay, a page that is linked to both passes the letter on.
    const links = direct ? [direct] : !letter.to || this.hasNoRelay ? this.links : [];
    for (const link of links) link.sendJson("letter", event);
  }

  close(parting: "left" | "closed"): void {
    this.removeAllListeners();
    for (const link of this.links) link.close(parting);
    for (const relay of this.relays) relay.close();
  }

  private openLinkTo(address: string): PeerLink | undefined {
    return [...this.links].find((link) => link.isOpen && link.address === address);
  }

  private keyOf(code: string): RoomKey | undefined {
    return this.keys.find((key) => key.code === code);
  }

  private take(data: unknown, source: PeerLink | NostrRelay): void {
    const via = source instanceof NostrRelay ? undefined : source;
    const event = parse(NostrEventSchema, data);
    if (!event || this.forgers.has(source)) return;
    if (this.seen.has(event.id)) return void (via || this.confirm(event.id));
    const key = this.keys.find(({ topic }) => topic === event.tags[0][1]);
    const letter = key && unseal(event, key);
    if (!letter) return;
    const { to = this.address } = letter;
    const isMine = to === this.address || (to === ANY_HOST && this.isHost);
    // A letter is passed on once at most.
    const next = via?.address === event.pubkey && this.openLinkTo(to);
    if (!(isMine || next) || !this.isWithinLimit(key)) return;
    if (!isSigned(event)) return void this.forgers.add(source);
    this.remember(event.id, undefined);
    if (isMine) this.emit("letter", letter, event.pubkey, key.code);
    else if (next) next.sendJson("letter", event);
  }

  private isWithinLimit(key: RoomKey): boolean {
    const rate = this.rates.get(key) ?? new TokenBucket(LETTERS_IN_A_ROW, LETTERS_PER_SECOND);
    this.rates.set(key, rate);
    return rate.take(this.clock.nowMs());
  }

  private confirm(id: string): void {
    this.confirmedMs = Math.max(this.confirmedMs, this.seen.get(id) ?? -Infinity);
  }

  private remember(id: string, postedMs: number | undefined): void {
    this.seen.set(id, postedMs);
    if (this.seen.size > IDS_KEPT) this.seen.delete(this.seen.keys().next().value!);
  }
}
