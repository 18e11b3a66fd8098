import { WebSocket } from "ws";
import { MAX_HOST_MESSAGE_BYTES } from "../../protocol/limits";
import { clockOf } from "../clock";
import { failureOf, type DialFailure } from "../guest/end-reasons";
import type { ClientPlatform } from "../guest/match-client";
import { CODE_HEADER } from "../invite";
import { CLOSE_MS, NORMAL_CLOSURE } from "../wire";

/** A match client's sockets and timers in Node. */
export const nodePlatform: ClientPlatform = {
  ...clockOf(setTimeout, clearTimeout, performance),
  connect(address, code, events) {
    // ws would throw at a mistyped address.
    if (!URL.canParse(address)) {
      setImmediate(() => events.close("unknownHost"));
      return { send() {}, close() {} };
    }
    const socket = new WebSocket(address, {
      // A proxy that drops the upgrade shows the page instead, whose answer says so.
      headers: { [CODE_HEADER]: code },
      maxPayload: MAX_HOST_MESSAGE_BYTES,
      perMessageDeflate: false,
    });
    let failure: DialFailure | undefined;
    socket.on("unexpected-response", (_request, { statusCode = 0, headers }) => {
      failure = failureOf(statusCode, headers[CODE_HEADER] as string | undefined);
      socket.terminate();
    });
    socket.on("open", events.open);
    socket.on("message", (data, isBinary) =>
      events.message(isBinary ? (data as Buffer) : new Uint8Array()),
    );
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      failure ??= failureOfError(code);
      if (code?.startsWith("WS_")) events.message(new Uint8Array());
    });
    socket.on("close", () => events.close(failure));
    return {
      send: (text) => socket.send(text),
      close(goodbye) {
        if (goodbye) socket.close(NORMAL_CLOSURE);
        setTimeout(() => socket.terminate(), goodbye ? CLOSE_MS : 0).unref();
      },
    };
  },
};

/** The system's codes mean that nobody answered. Those of the HTTP parser or of TLS, or none, that someone did. */
function failureOfError(code: string | undefined): DialFailure {
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return "unknownHost";
  if (/CERT|SIGNATURE/.test(code ?? "")) return "certificate";
  return !code || /^HPE_|SSL|^EPROTO$/.test(code) ? "notRelay" : "nothing";
}
