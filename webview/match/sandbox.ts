import { isStored } from "../../extension/assets/picture-codec/stored";
import {
  MAX_CALL_MS,
  MAX_GUEST_MESSAGE_BYTES,
  MAX_GUEST_MESSAGES_PER_SECOND,
} from "../../extension/protocol/limits";
import {
  FromSandboxSchema,
  type FromSandbox,
  type Program,
  type ToSandbox,
} from "../../extension/protocol/sandbox-messages";
import { SANDBOX_SCRIPT } from "../../extension/protocol/sandbox-page";
import { parse } from "../../extension/protocol/schemas";
import { TokenBucket } from "../../extension/runtime/token-bucket";
import { element } from "../dom";

/** It adds to the policy that the frame inherits, and leaves it no way to the network. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";
const POLL_MS = 500;
/** A guest's machine may be far slower than the author's. */
const [HANG_MS, LOADING_HANG_MS] = [2.5 * MAX_CALL_MS, 10 * MAX_CALL_MS];
/** What it sends unasked goes on to the host, which allows a little more. */
const MESSAGES_PER_SECOND = 0.9 * MAX_GUEST_MESSAGES_PER_SECOND;

export type SandboxFailure = "hung" | "failed";

/**
 * Runs a host's code in a Worker inside a frame with no origin, where it has no storage, no network and no way to the
 * page. All that it sends is validated, and the first thing that is not valid ends it.
 */
export class Sandbox {
  private readonly frame = element("iframe", { hidden: true });
  private readonly port: MessagePort;
  private readonly ending = new AbortController();
  private readonly rate = new TokenBucket(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
  private readonly timer = setInterval(() => this.poll(), POLL_MS);
  /** The pulls that it has not answered. */
  private pulls: number[] = [];
  /** It owes an answer while it loads its runtime, and from its first packet until it has loaded the game. */
  private phase: "loading" | "idle" | "starting" | "started" = "loading";
  private silentMs = 0;

  constructor(
    { runtime, ...game }: Program,
    private readonly onMessage: (message: Exclude<FromSandbox, { type: "failed" }>) => void,
    private readonly onFailure: (failure: SandboxFailure) => void,
  ) {
    const { frame } = this;
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => this.take(data);
    frame.sandbox.add("allow-scripts");
    // An end tag in this script's own text would end the script of the page.
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SANDBOX_SCRIPT}<${"/"}script>`;
    frame.onload = () => frame.contentWindow!.postMessage(runtime, "*", [port2]);
    window.addEventListener(
      "message",
      ({ source }) => source === frame.contentWindow && this.fail("failed"),
      this.ending,
    );
    document.body.append(frame);
    this.send({ type: "load", ...game });
  }

  send(message: ToSandbox): void {
    if (message.type === "pull") this.pulls.push(message.id);
    else if (message.type === "packet" && this.phase === "idle") this.phase = "starting";
    this.port.postMessage(message);
  }

  /** Removing the frame ends its Worker, even in an endless loop. */
  dispose(): void {
    clearInterval(this.timer);
    this.ending.abort();
    this.port.onmessage = null;
    this.port.close();
    this.frame.remove();
  }

  private take(data: unknown): void {
    const message = parse(FromSandboxSchema, data);
    if (!message || message.type === "failed" || !this.isAllowed(message))
      return this.fail("failed");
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
    const bytes = new TextEncoder().encode(JSON.stringify(message)).length;
    return bytes <= MAX_GUEST_MESSAGE_BYTES && this.rate.take(performance.now());
  }

  /** Time in which the machine sleeps does not count. */
  private poll(): void {
    const isLoading = this.phase === "loading" || this.phase === "starting";
    if (!isLoading && this.pulls.length === 0) return;
    if ((this.silentMs += POLL_MS) > (isLoading ? LOADING_HANG_MS : HANG_MS)) this.fail("hung");
  }

  private fail(failure: SandboxFailure): void {
    this.dispose();
    this.onFailure(failure);
  }
}
