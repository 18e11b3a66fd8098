import type { WebSocket } from "ws";
import { version } from "../../../package.json";
import { PROTOCOL_VERSION } from "../../protocol/guest-messages";
import { MAX_GUEST_MESSAGES_PER_SECOND, MAX_HOST_MESSAGE_BYTES } from "../../protocol/limits";
import type { Refusal, RelayMessage } from "../../protocol/relay-messages";
import { parseJson } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import { CLOSE_MS, jsonToWire, NORMAL_CLOSURE } from "../wire";

/** Above this much unsent, nothing more is made for a guest. */
const CONGESTED_BYTES = 128 * 1024;
const MAX_CONGESTED_MS = 10_000;
/** A guest that has sent nothing for this long is pinged. */
const QUIET_MS = 500;
/** A guest that leaves that ping unanswered for this long is silent: its link is dead, or has stalled. */
const ANSWER_MS = 900;
/** A guest that has sent nothing for this long is cut off. */
const MAX_QUIET_MS = 15_000;
/** A guest that is there answers a ping within this time. */
const PROBE_MS = 1500;

/** The code with which a browser closes the sockets of a page that is closed or loaded again. */
const GOING_AWAY = 1001;

/** A guest has "left" for good, has "closed" their page and may open it again, or was "cut" off and is trying to get back. */
export type Parting = "left" | "closed" | "cut";

/** One guest's socket, with the limits that keep it from harming the others. */
export class Connection {
  /** Gets each message as parsed JSON, and returns whether it was a valid one. */
  onMessage: (message: unknown) => boolean = () => false;
  onClose: (parting: Parting) => void = () => {};
  onSilence: (isSilent: boolean) => void = () => {};
  onCongestion: (congested: boolean) => void = () => {};
  private readonly rate = new TokenBucket(
    MAX_GUEST_MESSAGES_PER_SECOND,
    MAX_GUEST_MESSAGES_PER_SECOND,
  );
  private heardMs: number;
  private pingedMs: number | undefined;
  private isSilent = false;
  private congestedMs: number | undefined;
  closed = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly nowMs: () => number,
    /** A round trip that is added, for trying a game on a slow link. */
    private readonly lagMs: number = 0,
  ) {
    this.heardMs = nowMs();
    socket.on("message", (data, isBinary) => {
      if (!this.noteActivity()) return;
      if (isBinary) this.refuse("misbehaved");
      else if (lagMs > 0) setTimeout(() => this.take(data.toString()), lagMs / 2);
      else this.take(data.toString());
    });
    socket.on("ping", (data) => this.noteActivity() && socket.pong(data));
    socket.on("pong", () => this.noteActivity());
    // ws reports a broken or oversized frame as an error.
    socket.on("error", () => this.refuse("misbehaved"));
    socket.on("close", (code) =>
      this.end(code === NORMAL_CLOSURE ? "left" : code === GOING_AWAY ? "closed" : "cut"),
    );
  }

  get congested(): boolean {
    return this.congestedMs !== undefined;
  }

  send(bytes: Uint8Array): void {
    if (this.lagMs > 0) setTimeout(() => this.write(bytes), this.lagMs / 2);
    else this.write(bytes);
  }

  /** Resolves with whether the guest is still there. A link that drops all bytes looks open for a long time. */
  probe(): Promise<boolean> {
    return new Promise((resolve) => {
      this.socket.once("pong", () => resolve(true)).once("close", () => resolve(false));
      setTimeout(() => resolve(false), PROBE_MS).unref();
      this.socket.ping();
    });
  }

  private take(text: string): void {
    if (!this.closed && !this.onMessage(parseJson(text))) this.refuse("misbehaved");
  }

  private write(bytes: Uint8Array): void {
    if (this.closed) return;
    const { bufferedAmount } = this.socket;
    if (bufferedAmount > MAX_HOST_MESSAGE_BYTES) return this.cut();
    // Bytes that have to wait would keep alive the whole batch that they are a part of.
    this.socket.send(bufferedAmount > 0 ? new Uint8Array(bytes) : bytes);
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
    this.write(jsonToWire({ type: "refused", reason, version, protocol: PROTOCOL_VERSION }));
    this.socket.close(NORMAL_CLOSURE);
    // A flooder's remaining bytes are not worth reading.
    if (reason === "misbehaved") this.socket.pause();
    setTimeout(() => this.socket.terminate(), CLOSE_MS).unref();
    this.end("left");
  }

  /** Called a few times a second. */
  check(): void {
    const nowMs = this.nowMs();
    if (this.congested && this.socket.bufferedAmount === 0) {
      this.congestedMs = undefined;
      this.onCongestion(false);
    }
    const quietMs = nowMs - this.heardMs;
    if (quietMs > MAX_QUIET_MS || nowMs - (this.congestedMs ?? nowMs) > MAX_CONGESTED_MS)
      this.cut();
    else if (this.pingedMs !== undefined) this.setSilent(nowMs - this.pingedMs >= ANSWER_MS);
    else if (quietMs >= QUIET_MS) {
      // A browser answers this even in a background tab, where its timers hardly run.
      this.pingedMs = nowMs;
      this.socket.ping();
    }
  }

  private setSilent(isSilent: boolean): void {
    if (isSilent !== this.isSilent && !this.closed) this.onSilence((this.isSilent = isSilent));
  }

  private noteActivity(): boolean {
    this.heardMs = this.nowMs();
    this.pingedMs = undefined;
    this.setSilent(false);
    if (!this.rate.take(this.heardMs)) this.refuse("misbehaved");
    return !this.closed;
  }

  private cut(): void {
    this.socket.terminate();
    this.end("cut");
  }

  private end(parting: Parting): void {
    if (this.closed) return;
    this.closed = true;
    this.onClose(parting);
  }
}
