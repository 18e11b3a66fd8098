import { WebSocket } from "ws";
import { MAX_HOST_MESSAGE_BYTES } from "../../protocol/limits";
import type { ClientPlatform } from "../guest/match-client";
import { CLOSE_MS, NORMAL_CLOSURE } from "../wire";

/** A match client's sockets and timers in Node. */
export const nodePlatform: ClientPlatform = {
  nowMs: () => performance.now(),
  after(ms, call) {
    const timer = setTimeout(call, ms);
    return () => clearTimeout(timer);
  },
  connect(address, events) {
    // ws would throw at a mistyped address.
    if (!URL.canParse(address)) {
      setImmediate(() => events.close(false));
      return { send() {}, close() {} };
    }
    const socket = new WebSocket(address, {
      maxPayload: MAX_HOST_MESSAGE_BYTES,
      perMessageDeflate: false,
    });
    let foreign = false;
    socket.on("open", events.open);
    socket.on("message", (data, isBinary) =>
      events.message(isBinary ? (data as Buffer) : new Uint8Array()),
    );
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      // The system's codes mean that nobody answered. The HTTP parser's, or none, that someone did.
      foreign = code === undefined || code.startsWith("HPE_");
      if (code?.startsWith("WS_")) events.message(new Uint8Array());
    });
    socket.on("close", () => events.close(foreign));
    return {
      send: (text) => socket.send(text),
      close(goodbye) {
        if (goodbye) socket.close(NORMAL_CLOSURE);
        setTimeout(() => socket.terminate(), goodbye ? CLOSE_MS : 0).unref();
      },
    };
  },
};
