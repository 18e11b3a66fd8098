import type { Clock } from "../../extension/match/clock";
import type { RoomFailure } from "../../extension/match/guest/end-reasons";
import {
  ANY_HOST,
  MAX_CANDIDATES,
  type Letter,
  type OnlineData,
} from "../../extension/protocol/room-messages";
import { TokenBucket } from "../../extension/runtime/token-bucket";
import { PeerLink } from "./peer-link";
import type { Delivery, Room } from "./room";

/** A call fails if nobody has answered it by the first time, or if its link is not open by the second. */
export const [RING_MS, CALL_MS] = [6000, 8500];
/** Candidates that are found together go in one letter. Until the link opens, the letter is sent again, since a relay may lose it. */
const [GATHER_MS, REPEAT_MS] = [20, 1500];
/** A browser allows a page only a few hundred connections. */
const [ANSWERS_IN_A_ROW, ANSWERS_PER_SECOND] = [32, 4];

type Session = Pick<Extract<Letter, { type: "answer" }>, "sdp" | "candidates">;

/** One end of a link that is being set up. */
class Handshake {
  hasHeard = false;
  private readonly own: Session = { sdp: "", candidates: [] };
  private readonly added = new Set<string>();
  /** A connection takes its steps one after the other. */
  private steps: Promise<unknown> = Promise.resolve();
  private cancelTimer = (): void => {};

  constructor(
    readonly link: PeerLink,
    private readonly clock: Clock,
    private readonly post: (session: Session) => void,
  ) {
    link.peer.onicecandidate = ({ candidate }) => {
      if (!candidate?.candidate || this.own.candidates.length >= MAX_CANDIDATES) return;
      this.own.candidates.push(candidate.candidate);
      this.postAfter(GATHER_MS);
    };
    if (link.isCaller) this.step(async () => this.describe(await link.peer.createOffer()));
  }

  take({ sdp, candidates }: Session): void {
    const { peer, isCaller } = this.link;
    if (!this.hasHeard)
      this.step(async () => {
        await peer.setRemoteDescription({ type: isCaller ? "answer" : "offer", sdp });
        if (!isCaller) await this.describe(await peer.createAnswer());
      });
    this.hasHeard = true;
    for (const candidate of candidates) {
      if (this.added.has(candidate) || this.added.size >= MAX_CANDIDATES) continue;
      this.added.add(candidate);
      // A browser may not understand one of another's candidates, and the rest may do.
      this.step(() => peer.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {}));
    }
  }

  private step(work: () => Promise<unknown>): void {
    this.steps = this.steps.then(work).catch(() => this.link.terminate());
  }

  private async describe(description: RTCSessionDescriptionInit): Promise<void> {
    this.own.sdp = description.sdp!;
    await this.link.peer.setLocalDescription(description);
    this.postAfter(GATHER_MS);
  }

  private postAfter(ms: number): void {
    this.cancelTimer();
    this.cancelTimer = this.clock.after(ms, () => {
      if (this.link.isOpen || this.link.isClosed) return;
      this.post(this.own);
      this.postAfter(REPEAT_MS);
    });
  }
}

/** Sets up the links between this page and the others in its room. */
export class Switchboard {
  /** Whether to answer a call from this address. */
  accepts = (_address: string): boolean => false;
  /** Gets each link that another page has opened to this one. */
  onCalled = (_link: PeerLink): void => {};
  /** Why each call of this page's has failed. */
  readonly failures = new WeakMap<PeerLink, RoomFailure>();
  /** This page's calls by their number, and other pages' calls by their address and number. */
  private readonly handshakes = new Map<number | string, Handshake>();
  /** Calls with an earlier code have a limit of their own, so a guest who has been removed cannot keep others out. */
  private readonly answers = [0, 1].map(
    () => new TokenBucket(ANSWERS_IN_A_ROW, ANSWERS_PER_SECOND),
  );
  private lastCall = 0;

  constructor(
    private readonly room: Room,
    private readonly clock: Clock,
    private readonly data: OnlineData,
  ) {
    room.on("letter", (...delivery) => this.take(...delivery));
  }

  /** The link that this page has opened to an address, or is opening. If it has none, it calls. */
  linkTo(address: string): PeerLink {
    const { room, clock, data } = this;
    const known = [...room.links].find((link) => link.isCaller && link.address === address);
    if (known) return known;
    const [call, startMs] = [++this.lastCall, clock.nowMs()];
    const { game, build } = data;
    const handshake = this.begin(call, address, true, (session) =>
      room.post({ type: "call", to: link.address, call, game, build, ...session }),
    );
    const { link } = handshake;
    clock.after(RING_MS, () => handshake.hasHeard || link.terminate());
    link.on("close", () => {
      const unanswered = room.confirmedMs >= startMs ? "noRoom" : "noRelay";
      if (!this.failures.has(link))
        this.failures.set(link, handshake.hasHeard ? "noPath" : unanswered);
    });
    return link;
  }

  private begin(
    key: number | string,
    address: string,
    isCaller: boolean,
    post: (session: Session) => void,
  ): Handshake {
    const link = new PeerLink(this.data.iceServers, this.clock, address, isCaller);
    const handshake = new Handshake(link, this.clock, post);
    this.room.addLink(link);
    this.handshakes.set(key, handshake);
    this.clock.after(CALL_MS, () => {
      this.handshakes.delete(key);
      if (!link.isOpen) link.terminate();
    });
    return handshake;
  }

  private take(...[letter, from, code]: Delivery): void {
    if (letter.type === "call") return this.answer(letter, from, code);
    if (letter.type !== "answer" && letter.type !== "refusal") return;
    const handshake = this.handshakes.get(letter.call);
    if (!handshake || ![from, ANY_HOST].includes(handshake.link.address)) return;
    const { link } = handshake;
    link.address = from;
    if (letter.type === "answer") return handshake.take(letter);
    this.failures.set(link, letter.reason);
    link.terminate();
  }

  private answer(letter: Extract<Letter, { type: "call" }>, to: string, code: string): void {
    const { room, data } = this;
    const { call } = letter;
    const key = `${to} ${call}`;
    if (!this.handshakes.has(key)) {
      if (!this.accepts(to) || !this.answers[Number(code === room.code)].take(this.clock.nowMs()))
        return;
      const reason = letter.game === data.game ? "otherVersion" : "otherGame";
      if (letter.build !== data.build)
        return room.post({ type: "refusal", to, call, reason }, code);
      // A page needs one link, so the one that it had before is dead.
      for (const old of room.links) if (!old.isCaller && old.address === to) old.terminate();
      const { link } = this.begin(key, to, false, (session) =>
        room.post({ type: "answer", to, call, ...session }, code),
      );
      link.on("open", () => this.onCalled(link));
    }
    this.handshakes.get(key)!.take(letter);
  }
}
