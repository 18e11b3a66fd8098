import { ANY_HOST, type Heir, type Letter } from "../../protocol/room-messages";
import type { Parting } from "../relay/connection";
import {
  ANSWER_MS,
  ASK_MS,
  BEAT_MS,
  DOUBT_MS,
  LEASE_MS,
  MAY_VOTE_MS,
  VOTE_MS,
  type Mail,
} from "./succession";

/** A host that the relays cannot find for this long, and that nobody has replaced, is gone. */
const GONE_MS = 6000;

export interface LookoutHooks {
  /** This guest has voted, so it must no longer answer the host's pings. */
  letGo(): void;
  /** Another page has become the host. */
  follow(): void;
  /** This page has become the host. `parting` says how the last one has gone. */
  takeOver(parting: Parting): void;
  /** The match is over: the host has "ended" it, or has vanished and left no heir. */
  end(reason: "ended" | "hostGone"): void;
}

/** Watches a guest's host, and agrees with the other guests on the next one. succession.ts has the rules. */
export class Lookout {
  term = 0;
  heirs: Heir[] = [];
  private heardMs: number;
  /** This counts beats, so time in which the page itself was frozen is not held against the host. */
  private silentMs = 0;
  /** For how much of the silence the relays have been confirming this guest's questions. */
  private unansweredMs = 0;
  private asked: { firstMs: number; lastMs: number } | undefined;
  private vote: string | undefined;
  private votedMs = -Infinity;
  /** The other heirs who have lost the host, by address. */
  private readonly lost = new Map<string, { vote?: string; atMs: number }>();

  /** `host` is the host's address. */
  constructor(
    private readonly mail: Mail,
    private readonly nowMs: () => number,
    public host: string,
    private readonly hooks: LookoutHooks,
  ) {
    this.heardMs = nowMs();
  }

  /** Whether the host has been silent for longer than a link stalls. */
  get isSilent(): boolean {
    return this.silentMs > VOTE_MS;
  }

  /** While another guest may still count this one's vote, it must not connect to the host again. */
  get isBound(): boolean {
    return this.nowMs() - this.votedMs < LEASE_MS;
  }

  /** Something has come from the host. */
  noteHeard(): void {
    this.heardMs = this.nowMs();
    this.silentMs = this.unansweredMs = 0;
    this.asked = this.vote = undefined;
  }

  take(letter: Letter, from: string): void {
    if (!("term" in letter)) return;
    const isHost = from === this.host;
    if (letter.type === "here" && isHost) this.noteHeard();
    else if (letter.type === "here" && letter.isSure && this.believes(from))
      this.succeed(from, letter.term, "cut");
    else if (letter.type === "leaving" && isHost) {
      if (letter.heir) this.succeed(letter.heir, letter.term + 1, letter.parting);
      else this.hooks.end("ended");
    } else if (letter.type === "lost" && letter.term === this.term && this.isHeir(from)) {
      this.lost.set(from, { vote: letter.vote, atMs: this.nowMs() });
      this.count();
    }
  }

  /** Call it every BEAT_MS. */
  beat(): void {
    if ((this.silentMs += BEAT_MS) <= DOUBT_MS) return;
    const nowMs = this.nowMs();
    const { confirmedMs } = this.mail;
    const hasRelay =
      confirmedMs >= (this.asked?.firstMs ?? Infinity) && nowMs - confirmedMs < ANSWER_MS;
    this.unansweredMs = hasRelay ? this.unansweredMs + BEAT_MS : 0;
    if (this.unansweredMs >= GONE_MS) return this.hooks.end("hostGone");
    if (this.isSilent && this.unansweredMs > ANSWER_MS + BEAT_MS && this.mayVote) this.castVote();
    if (nowMs - (this.asked?.lastMs ?? -Infinity) >= ASK_MS) this.ask();
    this.count();
  }

  /** Another page's claim to be the host counts only in a match that has heirs, and only once the host itself has failed to answer. */
  private believes(claimant: string): boolean {
    if (this.isHeir(claimant) && this.isSilent) return true;
    return this.heirs.length > 0 && this.unansweredMs > ANSWER_MS;
  }

  private get mayVote(): boolean {
    return this.isHeir(this.mail.address) && this.nowMs() - this.heardMs < MAY_VOTE_MS;
  }

  /** The heirs who have lost the host, this one included, in the order of the line. */
  private get voters(): { address: string; vote?: string }[] {
    return this.heirs.flatMap(({ address }) => {
      if (address === this.mail.address) return [{ address, vote: this.vote }];
      const { vote, atMs = -Infinity } = this.lost.get(address) ?? {};
      return this.nowMs() - atMs < ANSWER_MS ? [{ address, vote }] : [];
    });
  }

  private isHeir(address: string): boolean {
    return this.heirs.some((heir) => heir.address === address);
  }

  private ask(): void {
    const nowMs = this.nowMs();
    this.asked = { firstMs: this.asked?.firstMs ?? nowMs, lastMs: nowMs };
    if (this.vote) this.votedMs = nowMs;
    // Only the heirs need to hear of each other.
    const to = this.mayVote ? undefined : ANY_HOST;
    this.mail.post({ type: "lost", to, term: this.term, vote: this.vote });
  }

  /** It waits for a majority, and joins a vote that has been cast, so that the votes do not split. */
  private castVote(): void {
    const { voters } = this;
    if (this.vote || 2 * voters.length <= this.heirs.length) return;
    this.vote = voters.find(({ vote }) => vote)?.vote ?? voters[0].address;
    this.ask();
    this.hooks.letGo();
  }

  private count(): void {
    const { address } = this.mail;
    const votes = this.voters.filter(({ vote }) => vote === address).length;
    if (this.vote === address && this.mayVote && 2 * votes > this.heirs.length)
      this.succeed(address, this.term + 1, "cut");
  }

  private succeed(host: string, term: number, parting: Parting): void {
    Object.assign(this, { host, term });
    this.heirs = this.heirs.filter(({ address }) => address !== host);
    this.lost.clear();
    this.votedMs = -Infinity;
    this.noteHeard();
    if (host === this.mail.address) this.hooks.takeOver(parting);
    else this.hooks.follow();
  }
}
