import type { Frame } from "../../protocol/frame";
import {
  MAX_WANTED_NAME_LENGTH,
  PROTOCOL_VERSION,
  type GuestMessage,
  type Hello,
} from "../../protocol/guest-messages";
import { LAGGING_MS, MAX_CHAT_LENGTH, RECOVERED_MS, REJOIN_MS } from "../../protocol/limits";
import type { FromPresenter } from "../../protocol/presenter-messages";
import type { Chat, Offer, Packet, RelayMessage, Welcome } from "../../protocol/relay-messages";
import type { Run } from "../../protocol/sandbox-messages";
import type { MatchStatus, Reset } from "../../protocol/status";
import type { Clock } from "../clock";
import type { Route } from "../invite";
import { ChatOutbox } from "./chat-outbox";
import { describeEnd, type DialFailure, type EndReason } from "./end-reasons";
import { HostReader } from "./host-reader";
import { ProgramFetcher } from "./program-fetcher";

export interface SocketEvents {
  open(): void;
  /** Text, which no relay sends, arrives as no bytes. */
  message(bytes: Uint8Array): void;
  /** For a socket that never opened, it is given the cause. */
  close(failure?: DialFailure): void;
}

export interface GuestSocket {
  send(text: string): void;
  /** A guest that says goodbye leaves at once. One that does not keeps its place for a while. */
  close(goodbye: boolean): void;
}

/** The sockets and the clock of Node or of a browser. */
export interface ClientPlatform extends Clock {
  connect(address: string, code: string, events: SocketEvents): GuestSocket;
}

export type Identity = Pick<Hello, "name" | "watch" | "token">;

/** For a guest that has a sandbox. */
export interface CodePolicy {
  /** Files that the guest has by itself, deflated, by their hashes. */
  own: ReadonlyMap<string, Uint8Array>;
  /** Whether it may run other code. Undefined while that is being asked, after which `reconsider` is to be called. */
  mayRun(): boolean | undefined;
}

export type ClientEvent = Frame | Reset | Chat | Welcome | MatchStatus | Run | Packet;

const PING_MS = 2000;
/** A link that is silent for this many pings is taken for dead. */
const MAX_SILENT_PINGS = 4;
/** A guest never gives up, but tries less often once its place is no longer kept. It then still gets its score back. */
const [RETRY_MS, LATE_RETRY_MS] = [500, 3000];
const LAG_HINT = "Your keys answer late, because the host draws your picture.";

/** A guest's connection to a match. It validates all that comes in, and reconnects by itself. */
export class MatchClient {
  /** Why the client has stopped, once it has. */
  endReason: EndReason | undefined;
  joined = false;
  welcome: Welcome | undefined;
  /** What the page is to run. Undefined until that is known. */
  run: Run | undefined;
  private socket: GuestSocket | undefined;
  private readonly fetcher: ProgramFetcher | undefined;
  private offer: Offer | undefined;
  private readonly chat = new ChatOutbox();
  private readonly reader = new HostReader();
  private cancelTimer = (): void => {};
  private hostStopped = false;
  private refusal: Extract<RelayMessage, { type: "refused" }> | undefined;
  private lastFailure: EndReason | undefined;
  private takesFrames: boolean;
  private lags = false;
  private droppedAtMs = 0;
  private pingSentMs: number | undefined;
  private silentPings = 0;
  private pingsMs: number[] = [];

  constructor(
    private readonly platform: ClientPlatform,
    private readonly route: Route,
    private readonly identity: Identity,
    private readonly emit: (event: ClientEvent) => void,
    private readonly policy?: CodePolicy,
  ) {
    this.takesFrames = !policy;
    this.fetcher =
      policy &&
      new ProgramFetcher(
        policy.own,
        (want) => this.send(want),
        (program) => this.emit((this.run = { type: "run", program })),
      );
  }

  get status(): MatchStatus {
    const { endReason: reason, welcome, lastFailure, pingMs } = this;
    const describe = (cause: EndReason): string =>
      describeEnd(cause, this.route.place, this.refusal);
    const base = { type: "match", watching: this.identity.watch } as const;
    if (reason) {
      const mayRetry = !["ended", "removed"].includes(reason);
      return {
        ...base,
        phase: "over",
        text: describe(reason),
        mayRetry,
        mayWatch: reason === "full",
      };
    }
    if (!this.joined) {
      const cause = lastFailure && this.isLate ? ` ${describe(lastFailure)}` : "";
      return { ...base, phase: "waiting", text: welcome ? `Reconnecting…${cause}` : "Connecting…" };
    }
    if (this.hostStopped)
      return {
        ...base,
        phase: "waiting",
        text: "The host's game has stopped. Wait for it to go on.",
        pingMs,
      };
    return { ...base, phase: "playing", text: this.hint, pingMs };
  }

  /** Connects, or tries again after it has stopped. A connection that it has is given up. */
  connect(): void {
    this.disconnect(false);
    this.endReason = this.lastFailure = undefined;
    this.droppedAtMs = this.platform.nowMs();
    this.emit(this.status);
    this.dial(this.route.addresses, "nothing");
  }

  /** What is sent while the connection is down is dropped, but for chat. A reset follows its return. */
  send(message: GuestMessage): void {
    if (message.type === "chat" && message.id === undefined) return this.say(message.text);
    if (!this.joined) return;
    if (message.type === "pull") this.reader.expectFrame();
    else if (message.type === "want") this.reader.expectParts(message.parts.length);
    this.socket?.send(JSON.stringify(message));
    if (message.type !== "sync") return;
    this.takesFrames = message.program === undefined;
    this.emit(this.status);
  }

  takeFromPage(message: FromPresenter): void {
    const { type } = message;
    if (type === "pull" || type === "input" || type === "sync" || type === "chat")
      this.send(message);
    else if ((type === "restart" || type === "watch") && this.endReason) {
      this.identity.watch ||= type === "watch";
      this.connect();
    }
  }

  /** Acts on the host's offer again, since the answer to whether its code may run has come. */
  reconsider(): void {
    if (this.endReason === "framesFull" && this.policy?.mayRun()) this.connect();
    else if (this.joined && this.offer) this.takeOffer(this.offer);
  }

  /** A guest that says no goodbye keeps its place for a while. */
  leave(goodbye: boolean = true): void {
    this.disconnect(goodbye);
    // An answer that comes now must not connect again.
    this.endReason = "ended";
  }

  /** Ends the connection, and says why. */
  stop(reason: EndReason): void {
    this.disconnect(true);
    this.endReason = reason;
    this.emit(this.status);
  }

  private get pingMs(): number | undefined {
    return this.pingsMs.length > 0 ? Math.round(Math.min(...this.pingsMs)) : undefined;
  }

  /** A hot reload whose code comes in one part goes without a word. */
  private get hint(): string {
    const progress = this.fetcher?.progress;
    if (progress !== undefined && (progress > 0 || !this.run))
      return `Loading the game… ${Math.floor(100 * progress)}%`;
    return this.lags && this.takesFrames && !this.identity.watch ? LAG_HINT : "";
  }

  private get isLate(): boolean {
    return this.platform.nowMs() - this.droppedAtMs > REJOIN_MS;
  }

  private say(text: string): void {
    const line = this.chat.add(text);
    if (line && this.joined) return this.send(line);
    const note = `${line ? "Waiting to be sent" : "Too many lines are waiting, so this was not sent"}: ${text}`;
    this.emit({ type: "chat", lines: [{ text: note.slice(0, MAX_CHAT_LENGTH) }] });
  }

  private takeOffer(offer: Offer): void {
    const { program } = (this.offer = offer);
    const runs = program && (this.fetcher!.isOwn(program) || this.policy!.mayRun());
    this.fetcher!.fetch(runs ? program : undefined);
    if (!runs) this.emit((this.run = { type: "run" }));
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
    const socket = this.platform.connect(address, this.route.code, {
      open: () => {
        if (this.socket !== socket) return;
        opened = true;
        const { identity, route, welcome } = this;
        const again = welcome && { token: welcome.token, reconnecting: true };
        const hello: Hello = {
          type: "hello",
          protocol: PROTOCOL_VERSION,
          code: route.code,
          ...identity,
          name: identity.name.slice(0, MAX_WANTED_NAME_LENGTH),
          runsCode: this.policy !== undefined,
          ...again,
        };
        socket.send(JSON.stringify(hello));
      },
      message: (bytes) => {
        if (this.socket !== socket) return;
        const message = this.reader.read(bytes, this.platform.nowMs());
        if (message?.type === "refused") {
          this.refusal = message;
          if (message.reason === "code" && !this.joined) next("code");
          else this.stop(message.reason);
        } else if (message && this.joined !== (message.type === "welcome")) this.receive(message);
        else if (this.joined) this.stop("badHost");
        else next("notRelay");
      },
      close: (failure) => {
        if (this.socket !== socket) return;
        if (this.joined) this.drop();
        else next(opened ? "notRelay" : (failure ?? "nothing"));
      },
    });
    this.socket = socket;
    this.setTimer(this.route.dialMs, () => next(opened ? "notRelay" : "nothing"));
  }

  private retry(reason: EndReason): void {
    if (!this.welcome || reason === "code") return this.stop(reason);
    this.lastFailure = reason;
    if (this.isLate) this.emit(this.status);
    this.setTimer(this.isLate ? LATE_RETRY_MS : RETRY_MS, () =>
      this.dial(this.route.addresses, "nothing"),
    );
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
        for (const line of this.chat.unconfirmed) this.send(line);
        this.ping();
        this.emit(message);
        break;
      case "stopped":
        this.hostStopped = message.stopped;
        break;
      case "offer":
        if (!this.policy) return this.stop("badHost");
        this.takeOffer(message);
        break;
      case "packet":
        return void (this.run?.program && this.emit(message));
      case "part":
        this.fetcher?.take(message);
        break;
      case "pong":
        if (this.pingSentMs === undefined) return;
        // One that has waited behind the game's files says nothing of the link.
        if (this.fetcher?.progress === undefined)
          this.pingsMs = [...this.pingsMs.slice(-1), this.platform.nowMs() - this.pingSentMs];
        this.pingSentMs = undefined;
        this.lags = (this.pingMs ?? 0) > (this.lags ? RECOVERED_MS : LAGGING_MS);
        this.chat.notePong();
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
      this.chat.notePing();
      this.send({ type: "ping", ms: this.pingMs });
    }
    this.setTimer(PING_MS, () => this.ping());
  }
}
