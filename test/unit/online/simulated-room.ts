// The pages of a room with their real Lease and Lookout, on a simulated clock and a simulated network.
import { Lease } from "../../../extension/match/room/lease";
import { Lookout } from "../../../extension/match/room/lookout";
import { BEAT_MS } from "../../../extension/match/room/succession";
import { ANY_HOST } from "../../../extension/protocol/room-messages";
import { seededRandom } from "../match/simulated";

const STEP_MS = 10;

class Page {
  confirmedMs = -Infinity;
  lease: Lease | undefined;
  lookout: Lookout | undefined;
  /** Why it is out of the match. */
  end: string | undefined;
  /** Pages on the same island reach each other. Only island 0 has the internet. */
  island = 0;
  frozenUntilMs = 0;
  /** The host that it has an open link to. */
  linked: Page | undefined;
  private inbox = [];
  private nextBeatMs;
  private dialsAtMs = 0;

  constructor(
    private room: SimulatedRoom,
    readonly id: number,
    readonly address = `page ${id}`,
  ) {
    this.nextBeatMs = room.random() * BEAT_MS;
  }

  get isAwake() {
    return !this.end && this.room.nowMs >= this.frozenUntilMs;
  }

  get hasRelay() {
    return this.room.hasRelay && this.island === 0;
  }

  host(term, heirs = [], isVotedIn = false) {
    this.lookout = this.linked = undefined;
    this.lease = new Lease(this, () => this.room.nowMs, term, heirs, isVotedIn);
    if (term > 0) this.lease.announce();
  }

  join(host, term) {
    const { room } = this;
    const letGo = () => {
      this.linked = undefined;
      this.dialsAtMs = room.nowMs + 4 * room.delay();
    };
    this.lease = undefined;
    const lookout = (this.lookout = new Lookout(this, () => room.nowMs, host, {
      letGo,
      follow: letGo,
      takeOver: (parting) => this.host(lookout.term, lookout.heirs, parting === "cut"),
      end: (reason) => (this.end = reason),
    }));
    lookout.term = term;
  }

  leave() {
    const { term, heirs } = this.lease;
    this.post({ type: "leaving", term, heir: heirs[0]?.address, parting: "left" });
    this.end = "left";
  }

  post(letter) {
    const { room } = this;
    const postedMs = room.nowMs;
    if (this.hasRelay)
      this.receive(
        2,
        () => this.hasRelay && (this.confirmedMs = Math.max(this.confirmedMs, postedMs)),
      );
    for (const other of room.pages) {
      const isLinked =
        other.island === this.island && (other.linked === this || this.linked === other);
      if (other === this || !(isLinked || (this.hasRelay && other.hasRelay))) continue;
      other.receive(isLinked ? 1 : 2, () => other.take(letter, this.address));
    }
  }

  step() {
    const { nowMs } = this.room;
    if (!this.isAwake) return;
    if (nowMs >= this.nextBeatMs) {
      this.nextBeatMs = nowMs + BEAT_MS;
      if (this.lease) this.beatAsHost();
      else this.beatAsGuest();
    }
    const due = this.inbox.filter(({ atMs }) => atMs <= nowMs);
    this.inbox = this.inbox.filter(({ atMs }) => atMs > nowMs);
    for (const { deliver } of due) if (!this.end) deliver();
  }

  private receive(hops, deliver) {
    this.inbox.push({ atMs: this.room.nowMs + hops * this.room.delay(), deliver });
  }

  private take(letter, from) {
    if (this.lease?.take(letter)) this.join(from, letter.term);
    else if (letter.to !== ANY_HOST) this.lookout?.take(letter, from);
  }

  private beatAsGuest() {
    const host = this.room.pages.find(({ address }) => address === this.lookout.host);
    const canDial = host.isAwake && host.lease && host.island === this.island;
    if (canDial && !this.lookout.isBound && this.room.nowMs >= this.dialsAtMs) this.linked = host;
    this.lookout.beat();
  }

  private beatAsHost() {
    const { lease, room } = this;
    const sentMs = room.nowMs;
    lease.beat();
    const { term, heirs } = lease;
    for (const guest of room.pages) {
      if (guest.linked !== this || guest.island !== this.island) continue;
      guest.receive(1, () => {
        if (guest.linked !== this) return;
        guest.lookout.noteHeard();
        Object.assign(guest.lookout, { term, heirs });
        if (guest.island === this.island)
          this.receive(1, () => lease.note({ id: guest.id, address: guest.address }, sentMs));
      });
    }
  }
}

/** A room in which the first page hosts, and all have settled in. */
export class SimulatedRoom {
  nowMs = 0;
  hasRelay = true;
  readonly random;
  readonly pages: Page[];
  /** The most pages that have run ticks at the same moment. */
  mostHosts = 0;

  /** Each hop takes from a half of `delayMs` to all of it. */
  constructor(
    count,
    seed = 1,
    private delayMs = 40,
  ) {
    this.random = seededRandom(seed);
    this.pages = Array.from({ length: count }, (_, at) => new Page(this, at + 1));
    const [first, ...guests] = this.pages;
    first.host(0);
    for (const guest of guests) guest.join(first.address, 0);
    this.run(2000);
  }

  /** The pages that run ticks. */
  get hosts() {
    return this.pages.filter((page) => page.isAwake && page.lease?.isSure);
  }

  delay() {
    return this.delayMs * (0.5 + this.random() / 2);
  }

  run(ms) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs; this.nowMs += STEP_MS) {
      for (const page of this.pages) page.step();
      this.mostHosts = Math.max(this.mostHosts, this.hosts.length);
    }
  }
}
