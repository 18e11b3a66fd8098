import { isStored } from "../../extension/assets/picture-codec/stored";
import {
  MAX_CALL_MS,
  MAX_GUEST_MESSAGE_BYTES,
  MAX_GUEST_MESSAGES_PER_SECOND,
} from "../../extension/protocol/limits";
import type { Recording } from "../../extension/protocol/record";
import {
  FromSandboxSchema,
  type FromSandbox,
  type Program,
  type ToSandbox,
} from "../../extension/protocol/sandbox-messages";
import { parse } from "../../extension/protocol/schemas";
import { TokenBucket } from "../../extension/runtime/token-bucket";
import { SandboxFrame } from "./sandbox-frame";

const POLL_MS = 500;
/** A guest's machine may be far slower than the author's. */
const [HANG_MS, LOADING_HANG_MS] = [2.5 * MAX_CALL_MS, 10 * MAX_CALL_MS];
/** What it sends unasked goes on to the host, which allows a little more. */
const MESSAGES_PER_SECOND = 0.9 * MAX_GUEST_MESSAGES_PER_SECOND;

export type SandboxFailure = "hung" | "failed";

/** What a sandbox has for its page. */
export type SandboxNews = Exclude<FromSandbox, { type: "failed" | "state" }>;

/** Runs a host's code or state in a `SandboxFrame`. All that it sends is validated, and the first thing that is not valid ends it. */
export class Sandbox {
  private readonly frame: SandboxFrame;
  private onState: ((state: Recording | undefined) => void) | undefined;
  private readonly rate = new TokenBucket(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
  private readonly timer = setInterval(() => this.poll(), POLL_MS);
  /** The pulls that it has not answered. */
  private pulls: number[] = [];
  /** It owes an answer while it loads its runtime, and from its first packet until it has loaded the game. */
  private phase: "loading" | "idle" | "starting" | "started" = "loading";
  private silentMs = 0;

  constructor(
    { runtime, ...game }: Program,
    private readonly onMessage: (message: SandboxNews) => void,
    private readonly onFailure: (failure: SandboxFailure) => void,
  ) {
    this.frame = new SandboxFrame(runtime, () => this.fail("failed"));
    this.frame.port.onmessage = ({ data }) => this.take(data);
    this.send({ type: "load", ...game });
  }

  get isLoading(): boolean {
    return this.phase === "loading";
  }

  send(message: ToSandbox): void {
    if (message.type === "pull") this.pulls.push(message.id);
    else if (message.type === "packet" && this.phase === "idle") this.phase = "starting";
    this.frame.port.postMessage(message);
  }

  /** Resolves with the game as the host last confirmed it, if this is a rollback guest that has started. */
  handOver(): Promise<Recording | undefined> {
    this.send({ type: "handOver" });
    return new Promise((resolve) => (this.onState = resolve));
  }

  dispose(): void {
    clearInterval(this.timer);
    this.frame.dispose();
    this.onState?.(undefined);
  }

  private take(data: unknown): void {
    const message = parse(FromSandboxSchema, data);
    if (!message || message.type === "failed" || !this.isAllowed(message))
      return this.fail("failed");
    if (message.type === "state") return this.onState!({ ...message, records: [] });
    const { phase } = this;
    if (message.type === "frame") this.pulls = this.pulls.filter((id) => id > message.pull);
    else if (message.type === "reset") this.phase = "started";
    else if (phase === "loading") this.phase = "idle";
    if (message.type === "frame" || phase !== this.phase) this.silentMs = 0;
    this.onMessage(message);
  }

  private isAllowed(message: FromSandbox): boolean {
    if (message.type === "frame")
      return this.pulls.includes(message.pull) && (!message.picture || isStored(message.picture));
    if (message.type === "state") return this.onState !== undefined;
    const bytes = new TextEncoder().encode(JSON.stringify(message)).length;
    return bytes <= MAX_GUEST_MESSAGE_BYTES && this.rate.take(performance.now());
  }

  /** Time in which the machine sleeps does not count. */
  private poll(): void {
    const isLoading = this.isLoading || this.phase === "starting";
    if (!isLoading && this.pulls.length === 0 && !this.onState) return;
    if ((this.silentMs += POLL_MS) > (isLoading ? LOADING_HANG_MS : HANG_MS)) this.fail("hung");
  }

  private fail(failure: SandboxFailure): void {
    this.dispose();
    this.onFailure(failure);
  }
}
