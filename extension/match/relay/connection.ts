import { version } from "../../../package.json";
import { PROTOCOL_VERSION } from "../../protocol/guest-messages";
import { MAX_GUEST_MESSAGES_PER_SECOND, MAX_HOST_MESSAGE_BYTES } from "../../protocol/limits";
import type { Refusal, RelayMessage } from "../../protocol/relay-messages";
import { parseJson } from "../../protocol/schemas";
import { TokenBucket } from "../../runtime/token-bucket";
import type { Clock } from "../clock";
import { CLOSE_MS, jsonToWire } from "../wire";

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

/** A guest has "left" for good, has "closed" their page and may open it again, or was "cut" off and is trying to get back. */
export type Parting = "left" | "closed" | "cut";

/** A link to a guest that keeps its messages in order: a WebSocket in Node, and a WebRTC data channel in a page. */
export interface Socket {
  /** How many bytes wait to be sent. */
  readonly bufferedAmount: number;
  send(bytes: Uint8Array): void;
  ping(): void;
  /** Closes once all that waits has been sent. */
  close(stopsReading: boolean): void;
  terminate(): void;
}

/**
 * One guest's socket, with the limits that keep it from harming the others. Whoever made the socket passes on what
 * happens to it, through `takeText`, `takePong`, `noteActivity` and `end`.
 */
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
  private readonly probes: ((isThere: boolean) => void)[] = [];
  closed = false;

  constructor(
    private readonly socket: Socket,
    private readonly clock: Clock,
    /** A round trip that is added, for trying a game on a slow link. */
    private readonly lagMs: number = 0,
  ) {
    this.heardMs = clock.nowMs();
  }

  get congested(): boolean {
    return this.congestedMs !== undefined;
  }

  send(bytes: Uint8Array): void {
    if (this.lagMs > 0) this.clock.after(this.lagMs / 2, () => this.write(bytes));
    else this.write(bytes);
  }

  /** Resolves with whether the guest is still there. A link that drops all bytes looks open for a long time. */
  probe(): Promise<boolean> {
    return new Promise((resolve) => {
      this.probes.push(resolve);
      this.clock.after(PROBE_MS, () => resolve(false));
      this.socket.ping();
    });
  }

  takeText(text: string): void {
    if (!this.noteActivity()) return;
    if (this.lagMs > 0) this.clock.after(this.lagMs / 2, () => this.take(text));
    else this.take(text);
  }

  takePong(): void {
    this.noteActivity();
    for (const resolve of this.probes.splice(0)) resolve(true);
  }

  private take(text: string): void {
    if (!this.closed && !this.onMessage(parseJson(text))) this.refuse("misbehaved");
  }

  private write(bytes: Uint8Array): void {
    if (this.closed) return;
    if (this.socket.bufferedAmount > MAX_HOST_MESSAGE_BYTES) return this.cut();
    this.socket.send(bytes);
    if (this.congested || this.socket.bufferedAmount < CONGESTED_BYTES) return;
    this.congestedMs = this.clock.nowMs();
    this.onCongestion(true);
  }

  sendJson(message: RelayMessage): void {
    this.send(jsonToWire(message));
  }

  /** Says why, and closes. */
  refuse(reason: Refusal): void {
    if (this.closed) return;
    this.write(jsonToWire({ type: "refused", reason, version, protocol: PROTOCOL_VERSION }));
    // A flooder's remaining bytes are not worth reading.
    this.socket.close(reason === "misbehaved");
    this.clock.after(CLOSE_MS, () => this.socket.terminate());
    this.end("left");
  }

  /** Called a few times a second. */
  check(): void {
    const nowMs = this.clock.nowMs();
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

  /** Counts one message against the limit, and returns whether the connection is still open. */
  noteActivity(): boolean {
    this.heardMs = this.clock.nowMs();
    this.pingedMs = undefined;
    this.setSilent(false);
    if (!this.rate.take(this.heardMs)) this.refuse("misbehaved");
    return !this.closed;
  }

  private cut(): void {
    this.socket.terminate();
    this.end("cut");
  }

  end(parting: Parting): void {
    if (this.closed) return;
    this.closed = true;
    for (const resolve of this.probes.splice(0)) resolve(false);
    this.onClose(parting);
  }
}
