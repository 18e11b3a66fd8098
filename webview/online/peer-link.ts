import { EventEmitter } from "eventemitter3";
import { strFromU8, strToU8 } from "fflate";
import type { Clock } from "../../extension/match/clock";
import type { Parting } from "../../extension/match/relay/connection";
import { ChunkReader, toChunks, type Kind } from "../../extension/match/room/chunks";
import { CLOSE_MS } from "../../extension/match/wire";
import * as limits from "../../extension/protocol/limits";
import { parseJson } from "../../extension/protocol/schemas";
import { TokenBucket } from "../../extension/runtime/token-bucket";

/** The page that has called is a guest, or will be one. The page that has answered is its host, or is next in line. */
const FROM_CALLER = { match: limits.MAX_GUEST_MESSAGE_BYTES, letter: limits.MAX_LETTER_BYTES };
const FROM_ANSWERER = {
  ...FROM_CALLER,
  match: limits.MAX_HOST_MESSAGE_BYTES,
  briefing: limits.MB / 4,
};
/** For all but the messages of the match, which have limits of their own. A link that has stalled delivers many pings at once. */
const [EXTRAS_IN_A_ROW, EXTRAS_PER_SECOND] = [300, 50];
const MAX_UNANSWERED_PINGS = 100;

interface LinkEvents {
  open: [];
  /** Anything at all has come. */
  heard: [];
  /** These two are not yet validated. */
  letter: [event: unknown];
  briefing: [briefing: unknown];
  pong: [];
  /** The other page has sent something that is not valid, or too much. The link closes next. */
  invalid: [];
  close: [parting: Parting];
}

/** A WebRTC data channel to another page, which keeps its messages in order. `Switchboard` sets it up. */
export class PeerLink extends EventEmitter<LinkEvents> {
  isOpen = false;
  isClosed = false;
  /** When the newest ping that has been answered was sent. */
  provenMs = -Infinity;
  readonly peer: RTCPeerConnection;
  private readonly channel: RTCDataChannel;
  private readonly reader: ChunkReader;
  private readonly extras = new TokenBucket(EXTRAS_IN_A_ROW, EXTRAS_PER_SECOND);
  private readonly pingsMs: number[] = [];
  /** A guest's hello may come before this page is ready to host. */
  private unread: Uint8Array | undefined;
  private onMatch = (bytes: Uint8Array): void => void (this.unread = bytes);

  /** `address` is the other page's. A call to the room's host learns it from the answer. */
  constructor(
    iceServers: RTCIceServer[],
    private readonly clock: Clock,
    public address: string,
    readonly isCaller: boolean,
  ) {
    super();
    this.reader = new ChunkReader(isCaller ? FROM_ANSWERER : FROM_CALLER);
    const peer = (this.peer = new RTCPeerConnection({ iceServers }));
    const channel = (this.channel = peer.createDataChannel("match", { negotiated: true, id: 0 }));
    channel.binaryType = "arraybuffer";
    channel.onopen = () => {
      this.isOpen = !this.isClosed;
      if (this.isOpen) this.emit("open");
    };
    channel.onmessage = ({ data }) => this.take(data);
    channel.onclose = () => this.terminate();
    peer.onconnectionstatechange = () => peer.connectionState === "failed" && this.terminate();
    // One channel is all that a link has.
    peer.ondatachannel = () => this.refuse();
  }

  get bufferedAmount(): number {
    return this.channel.bufferedAmount;
  }

  /** Takes the messages of the match from now on. */
  listen(take: (bytes: Uint8Array) => void): void {
    this.onMatch = take;
    if (this.unread && !this.isCaller) take(this.unread);
  }

  send(kind: Kind, bytes: Uint8Array = new Uint8Array()): void {
    if (!this.isOpen) return;
    try {
      for (const chunk of toChunks(kind, bytes)) this.channel.send(chunk);
    } catch {
      // The channel is closing, or the browser's own buffer is full.
      this.terminate();
    }
  }

  sendJson(kind: "letter" | "briefing", value: object): void {
    this.send(kind, strToU8(JSON.stringify(value)));
  }

  ping(): void {
    if (!this.isOpen || this.pingsMs.length >= MAX_UNANSWERED_PINGS) return;
    this.pingsMs.push(this.clock.nowMs());
    this.send("ping");
  }

  /** Tells the other page why, after all that waits to be sent. */
  close(parting: "left" | "closed"): void {
    this.send(parting);
    this.end(parting);
    this.clock.after(CLOSE_MS, () => this.peer.close());
  }

  terminate(): void {
    this.peer.close();
    this.end("cut");
  }

  private take(data: unknown): void {
    if (this.isClosed) return;
    const message =
      data instanceof ArrayBuffer ? this.reader.take(new Uint8Array(data)) : "invalid";
    if (message === "invalid") return this.refuse();
    this.emit("heard");
    if (message === "more") return;
    const { kind, bytes } = message;
    if (kind === "match") this.onMatch(bytes);
    else if (!this.extras.take(this.clock.nowMs())) this.refuse();
    else if (kind === "letter" || kind === "briefing") this.emit(kind, parseJson(strFromU8(bytes)));
    else if (kind === "ping") this.send("pong");
    else if (kind === "pong") {
      this.provenMs = this.pingsMs.shift() ?? this.provenMs;
      this.emit("pong");
    } else {
      this.end(kind);
      this.peer.close();
    }
  }

  private refuse(): void {
    this.emit("invalid");
    if (!this.isClosed) this.terminate();
  }

  private end(parting: Parting): void {
    if (this.isClosed) return;
    [this.isOpen, this.isClosed] = [false, true];
    this.emit("close", parting);
    this.removeAllListeners();
  }
}
