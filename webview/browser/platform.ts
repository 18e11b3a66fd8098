import { clockOf } from "../../extension/match/clock";
import { failureOf, type DialFailure } from "../../extension/match/guest/end-reasons";
import type { ClientPlatform } from "../../extension/match/guest/match-client";
import { CODE_HEADER, CODE_SUBPROTOCOL, SUBPROTOCOL } from "../../extension/match/invite";
import { NORMAL_CLOSURE } from "../../extension/match/wire";

/** A match client's sockets and timers in a browser. */
export const browserPlatform: ClientPlatform = {
  ...clockOf<number>(setTimeout, clearTimeout, performance),
  // The page may only talk to where it came from, under whatever name it was reached by.
  connect(_address, code, events) {
    const page = location.href.replace(/#.*/, "");
    const socket = new WebSocket(page.replace(/^http/, "ws"), [
      SUBPROTOCOL,
      CODE_SUBPROTOCOL + code,
    ]);
    let hasOpened = false;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      hasOpened = true;
      events.open();
    };
    socket.onmessage = ({ data }) =>
      events.message(new Uint8Array(typeof data === "string" ? 0 : data));
    socket.onclose = async () =>
      events.close(hasOpened ? undefined : await findFailure(page, code));
    return {
      send: (text) => socket.send(text),
      close: (goodbye) => socket.close(goodbye ? NORMAL_CLOSURE : undefined),
    };
  },
};

/** A browser does not say why a socket has failed, but it shows the answer to a plain request. */
async function findFailure(page: string, code: string): Promise<DialFailure> {
  try {
    const { status, type, headers } = await fetch(page, {
      method: "HEAD",
      headers: { [CODE_HEADER]: code },
      redirect: "manual",
    });
    return type === "opaqueredirect" ? "signIn" : failureOf(status, headers.get(CODE_HEADER));
  } catch {
    return "nothing";
  }
}
