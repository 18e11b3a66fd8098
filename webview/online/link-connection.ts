import { strFromU8 } from "fflate";
import type { Clock } from "../../extension/match/clock";
import { Connection, type Socket } from "../../extension/match/relay/connection";
import type { Door } from "../../extension/match/relay/door";
import { HELLO_MS } from "../../extension/protocol/limits";
import type { PeerLink } from "./peer-link";

/** A guest's connection to the relay of a page. */
export class LinkConnection extends Connection {
  constructor(
    readonly link: PeerLink,
    clock: Clock,
    door: Door,
  ) {
    super(socketOf(link), clock);
    const cancelTimeout = clock.after(HELLO_MS, () => link.terminate());
    door.greet(this, cancelTimeout);
    link
      .on("pong", () => this.takePong())
      .on("invalid", () => this.refuse("misbehaved"))
      .on("close", (parting) => this.end(parting))
      .listen((bytes) => this.takeText(strFromU8(bytes)));
  }
}

function socketOf(link: PeerLink): Socket {
  return {
    get bufferedAmount() {
      return link.bufferedAmount;
    },
    send: (bytes) => link.send("match", bytes),
    ping: () => link.ping(),
    close: () => link.close("left"),
    terminate: () => link.terminate(),
  };
}
