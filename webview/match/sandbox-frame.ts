import { SANDBOX_SCRIPT } from "../../extension/protocol/sandbox-page";
import { element } from "../dom";

/** It adds to the policy that the frame inherits, and leaves it no way to the network. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

/** A Worker inside a frame with no origin, where it has no storage, no network and no way to the page but its port. */
export class SandboxFrame {
  readonly port: MessagePort;
  private readonly frame = element("iframe", { hidden: true });
  private readonly ending = new AbortController();

  /** `runtime` is the Worker's script, deflated. `onError` is called if that cannot start, or throws. */
  constructor(runtime: Uint8Array, onError: () => void) {
    const { frame } = this;
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    frame.sandbox.add("allow-scripts");
    // An end tag in this script's own text would end the script of the page.
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SANDBOX_SCRIPT}<${"/"}script>`;
    frame.onload = () => frame.contentWindow!.postMessage(runtime, "*", [port2]);
    window.addEventListener(
      "message",
      ({ source }) => source === frame.contentWindow && onError(),
      this.ending,
    );
    document.body.append(frame);
  }

  /** Removing the frame ends its Worker, even in an endless loop. */
  dispose(): void {
    this.ending.abort();
    this.port.onmessage = null;
    this.port.close();
    this.frame.remove();
  }
}
