import type { Frame } from "../../protocol/frame";
import {
  MAX_WANTED_NAME_LENGTH,
  PROTOCOL_VERSION,
  type GuestMessage,
  type Hello,
} from "../../protocol/guest-messages";
import { HELLO_MS, REJOIN_MS } from "../../protocol/limits";
import type { Chat, RelayMessage, View, Welcome } from "../../protocol/relay-messages";
import type { MatchStatus, Reset } from "../../protocol/status";
import { socketAddresses, type Invite } from "../invite";
import { describeEnd, type EndReason } from "./end-reasons";
import { HostReader } from "./host-reader";

export interface SocketEvents {
  open(): void;
  /** Text, which no relay sends, arrives as no bytes. */
  message(bytes: Uint8Array): void;
  /** `foreign` is set if something answered, but not as a WebSocket server. */
  close(foreign: boolean): void;
}

export interface GuestSocket {
  send(text: string): void;
  /** A guest that says goodbye leaves at once. One that does not keeps its place for a while. */
  close(goodbye: boolean): void;
}

/** The sockets and the clock of Node or of a browser. */
export interface ClientPlatform {
  connect(address: string, events: SocketEvents): GuestSocket;
  /** Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
  nowMs(): number;
}

export type Identity = Pick<Hello, "name" | "watch" | "token" | "games">;

export type ClientEvent = Frame | Reset | Chat | Welcome | MatchStatus | View;

const PING_MS = 2000;
/** A link that is silent for this many pings is taken for dead. */
const MAX_SILENT_PINGS = 4;
const RETRY_MS = 500;
/** This is longer than a place is kept, since a player who comes back later still gets their score. */
const GIVE_UP_MS = 2 * REJOIN_MS;
/** A frame guest with a longer round trip than this is told why it lags. */
const SLOW_PING_MS = 70;

/** A guest's connection to a match. It validates all that comes in, and reconnects by itself. */
export class MatchClient {
  /** Why the client has stopped, once it has. */
  endReason: EndReason | undefined;
  joined = false;
  private socket: GuestSocket | undefined;
  private readonly reader = new HostReader();
  private cancelTimer = (): void => {};
  private welcome: Welcome | undefined;
  private hostStopped = false;
  private hostVersion: string | undefined;
  private droppedAtMs = 0;
  private pingSentMs: number | undefined;
  private silentPings = 0;
  private pingsMs: number[] = [];

  constructor(
    private readonly platform: ClientPlatform,
    private readonly invite: Invite,
    private readonly identity: Identity,
    private readonly emit: (event: ClientEvent) => void,
  ) {}

  get status(): MatchStatus {
    const { endReason: reason, invite, welcome } = this;
    const base = { type: "match", watching: this.identity.watch } as const;
    if (reason) {
      const text = describeEnd(reason, `${invite.host}:${invite.port}`, this.hostVersion);
      return { ...base, phase: "over", text, mayRetry: !["ended", "removed"].includes(reason) };
    }
    if (!this.joined)
      return { ...base, phase: "waiting", text: welcome ? "Reconnecting…" : "Connecting…" };
    const pingMs = this.pingsMs.length > 0 ? Math.round(Math.min(...this.pingsMs)) : undefined;
    if (this.hostStopped) {
      return {
        ...base,
        phase: "waiting",
        text: "The host's game has stopped. It goes on once that is mended.",
        pingMs,
      };
    }
    return {
      ...base,
      phase: "playing",
      text: (pingMs ?? 0) > SLOW_PING_MS ? this.whySlow() : "",
      pingMs,
    };
  }

  /** Connects, or tries again after it has stopped. */
  connect(): void {
    this.endReason = undefined;
    this.droppedAtMs = this.platform.nowMs();
    this.emit(this.status);
    this.dial(socketAddresses(this.invite), "nothing");
  }

  /** What is sent while the connection is down is dropped. A reset follows its return. */
  send(message: GuestMessage): void {
    if (!this.joined) return;
    if (message.type === "pull") this.reader.expectFrame();
    this.socket?.send(JSON.stringify(message));
  }

  leave(): void {
    this.disconnect(true);
  }

  /** Ends the connection, and says why. */
  stop(reason: EndReason): void {
    this.disconnect(true);
    this.endReason = reason;
    this.emit(this.status);
  }

  private whySlow(): string {
    const { welcome } = this;
    if (!welcome || welcome.views || this.identity.watch) return "";
    const cause = "Your keys answer late, because the host draws your picture.";
    if (!welcome.game) return `${cause} For this game, only a faster link helps.`;
    return this.identity.games
      ? `${cause} With the host's version of Framepull (${welcome.version}), your editor draws it.`
      : `${cause} Join from VS Code with Framepull ${welcome.version}, and they answer at once.`;
  }

  private disconnect(goodbye: boolean): void {
    this.cancelTimer();
    this.socket?.close(goodbye);
    this.socket = undefined;
    this.joined = false;
  }

  private setTimer(ms: number, call: () => void): void {
    this.cancelTimer();
    this.cancelTimer = this.platform.after(ms, call);
  }

  /** Tries each address in turn. `bestReason` is the most informative failure of those before. */
  private dial([address, ...others]: string[], bestReason: EndReason): void {
    this.disconnect(false);
    if (!address) return this.retry(bestReason);
    let opened = false;
    const next = (outcome: EndReason): void =>
      this.dial(others, bestReason === "nothing" ? outcome : bestReason);
    const socket = this.platform.connect(address, {
      open: () => {
        if (this.socket !== socket) return;
        opened = true;
        const { identity, invite, welcome } = this;
        const again = welcome && { token: welcome.token, reconnecting: true };
        const hello: Hello = {
          type: "hello",
          protocol: PROTOCOL_VERSION,
          code: invite.code,
          ...identity,
          name: identity.name.slice(0, MAX_WANTED_NAME_LENGTH),
          ...again,
        };
        socket.send(JSON.stringify(hello));
      },
      message: (bytes) => {
        if (this.socket !== socket) return;
        const message = this.reader.read(bytes, this.platform.nowMs());
        if (message?.type === "refused") {
          this.hostVersion = message.version;
          if (message.reason === "code" && !this.joined) next("code");
          else this.stop(message.reason);
        } else if (message && this.joined !== (message.type === "welcome")) this.receive(message);
        else if (this.joined) this.stop("badHost");
        else next("notRelay");
      },
      close: (foreign) => {
        if (this.socket !== socket) return;
        if (this.joined) this.drop();
        else next(foreign || opened ? "notRelay" : "nothing");
      },
    });
    this.socket = socket;
    this.setTimer(HELLO_MS, () => next(opened ? "notRelay" : "nothing"));
  }

  private retry(reason: EndReason): void {
    if (!this.welcome) return this.stop(reason);
    // Another match has taken the port.
    if (reason === "code") return this.stop("ended");
    if (this.platform.nowMs() - this.droppedAtMs > GIVE_UP_MS) return this.stop("lost");
    this.setTimer(RETRY_MS, () => this.dial(socketAddresses(this.invite), "nothing"));
  }

  private drop(): void {
    this.disconnect(false);
    this.droppedAtMs = this.platform.nowMs();
    this.emit(this.status);
    this.retry("nothing");
  }

  private receive(message: Exclude<RelayMessage, { type: "refused" }>): void {
    this.silentPings = 0;
    switch (message.type) {
      case "welcome":
        this.welcome = message;
        this.joined = true;
        this.hostStopped = false;
        this.pingSentMs = undefined;
        this.ping();
        this.emit(message);
        break;
      case "standing":
        this.hostStopped = message.standing;
        break;
      case "pong":
        if (this.pingSentMs === undefined) return;
        this.pingsMs = [...this.pingsMs.slice(-1), this.platform.nowMs() - this.pingSentMs];
        this.pingSentMs = undefined;
        break;
      default:
        return this.emit(message);
    }
    this.emit(this.status);
  }

  private ping(): void {
    if (this.silentPings++ >= MAX_SILENT_PINGS) return this.drop();
    if (this.pingSentMs === undefined) {
      this.pingSentMs = this.platform.nowMs();
      this.send({ type: "ping" });
    }
    this.setTimer(PING_MS, () => this.ping());
  }
}
