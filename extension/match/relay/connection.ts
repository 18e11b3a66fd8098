import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import { version } from "../../../package.json";
import { MAX_GUEST_MESSAGES_PER_SECOND, MAX_HOST_MESSAGE_BYTES } from "../../protocol/limits";
import type { Refusal, RelayMessage } from "../../protocol/relay-messages";
import { parseJson } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import { CLOSE_MS, jsonToWire, NORMAL_CLOSURE } from "../wire";

/** Above this much unsent, nothing more is made for a guest. */
const CONGESTED_BYTES = 128 * 1024;
const MAX_CONGESTED_MS = 10_000;
/** A guest that is silent for this long is pinged, and after three times as long cut off. */
const QUIET_MS = 5000;
/** The first byte of a whole binary WebSocket frame, and the most whose length fits the second. */
const [BINARY_FRAME, MAX_SHORT_FRAME_BYTES] = [0x82, 125];

/** One guest's socket, with the limits that keep it from harming the others. */
export class Connection {
  /** Gets each message as parsed JSON, and returns whether it was a valid one. */
  onMessage: (message: unknown) => boolean = () => false;
  /** `isFinal` is false if the connection dropped, so that the guest may come back. */
  onClose: (isFinal: boolean) => void = () => {};
  onCongestion: (congested: boolean) => void = () => {};
  private readonly rate = new TokenBucket(
    MAX_GUEST_MESSAGES_PER_SECOND,
    MAX_GUEST_MESSAGES_PER_SECOND,
  );
  private heardMs: number;
  private pinged = false;
  private congestedMs: number | undefined;
  private closed = false;

  constructor(
    private readonly socket: WebSocket,
    /** The stream under `socket`. */
    private readonly stream: Duplex,
    private readonly nowMs: () => number,
  ) {
    this.heardMs = nowMs();
    socket.on("message", (data, isBinary) => {
      if (!this.noteActivity()) return;
      if (isBinary || !this.onMessage(parseJson(data.toString()))) this.refuse("misbehaved");
    });
    socket.on("ping", () => this.noteActivity());
    socket.on("pong", () => this.noteActivity());
    // ws reports a broken or oversized frame as an error.
    socket.on("error", () => this.refuse("misbehaved"));
    socket.on("close", (code) => this.end(code === NORMAL_CLOSURE));
  }

  get congested(): boolean {
    return this.congestedMs !== undefined;
  }

  send(bytes: Uint8Array): void {
    if (this.closed) return;
    const { bufferedAmount } = this.socket;
    if (bufferedAmount > MAX_HOST_MESSAGE_BYTES) return this.cut();
    if (bytes.length <= MAX_SHORT_FRAME_BYTES && this.socket.readyState === this.socket.OPEN) {
      // Most views are this short. ws would write header and body apart, at a tenth more CPU.
      const frame = Buffer.allocUnsafe(2 + bytes.length);
      frame[0] = BINARY_FRAME;
      frame[1] = bytes.length;
      frame.set(bytes, 2);
      this.stream.write(frame);
    } else {
      // Bytes that have to wait would keep alive the whole batch that they are a part of.
      this.socket.send(bufferedAmount > 0 ? new Uint8Array(bytes) : bytes);
    }
    if (this.congested || this.socket.bufferedAmount < CONGESTED_BYTES) return;
    this.congestedMs = this.nowMs();
    this.onCongestion(true);
  }

  sendJson(message: RelayMessage): void {
    this.send(jsonToWire(message));
  }

  /** Says why, and closes. */
  refuse(reason: Refusal): void {
    if (this.closed) return;
    this.sendJson({ type: "refused", reason, version });
    this.socket.close(NORMAL_CLOSURE);
    // A flooder's remaining bytes are not worth reading.
    if (reason === "misbehaved") this.socket.pause();
    setTimeout(() => this.socket.terminate(), CLOSE_MS).unref();
    this.end(true);
  }

  /** Called a few times a second. */
  check(): void {
    const nowMs = this.nowMs();
    if (this.congested && this.socket.bufferedAmount === 0) {
      this.congestedMs = undefined;
      this.onCongestion(false);
    }
    const silentMs = nowMs - this.heardMs;
    if (silentMs > 3 * QUIET_MS || nowMs - (this.congestedMs ?? nowMs) > MAX_CONGESTED_MS)
      this.cut();
    else if (silentMs > QUIET_MS && !this.pinged) {
      // A browser answers this even in a background tab, where its timers hardly run.
      this.pinged = true;
      this.socket.ping();
    }
  }

  private noteActivity(): boolean {
    this.heardMs = this.nowMs();
    this.pinged = false;
    if (!this.rate.take(this.heardMs)) this.refuse("misbehaved");
    return !this.closed;
  }

  private cut(): void {
    this.socket.terminate();
    this.end(false);
  }

  private end(isFinal: boolean): void {
    if (this.closed) return;
    this.closed = true;
    this.onClose(isFinal);
  }
}
