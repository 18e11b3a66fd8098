import type { ClientPlatform } from "../../extension/match/guest/match-client";
import { NORMAL_CLOSURE } from "../../extension/match/wire";

/** A match client's sockets and timers in a browser. */
export const browserPlatform: ClientPlatform = {
  nowMs: () => performance.now(),
  after(ms, call) {
    const timer = setTimeout(call, ms);
    return () => clearTimeout(timer);
  },
  // The page may only talk to where it came from, under whatever name it was reached by.
  connect(_address, events) {
    const socket = new WebSocket(location.href.replace(/^http/, "ws").replace(/[?#].*/, ""));
    socket.binaryType = "arraybuffer";
    socket.onopen = events.open;
    socket.onmessage = ({ data }) =>
      events.message(new Uint8Array(typeof data === "string" ? 0 : data));
    socket.onclose = () => events.close(false);
    return {
      send: (text) => socket.send(text),
      close: (goodbye) => socket.close(goodbye ? NORMAL_CLOSURE : undefined),
    };
  },
};
