import { once } from "node:events";
import net from "node:net";

const LOOPBACKS = ["127.0.0.1", "::1"];

/**
 * A forwarded port, on both loopback addresses since a guest tries both. It hangs up on everyone
 * while it has no `target`, and on those who come by an address that is not in `addresses`.
 */
export class Forwarder {
  port = 0;
  target;
  addresses = [];
  #servers = [];
  #sockets = new Set();

  static async open(target) {
    const forwarder = Object.assign(new Forwarder(), { target });
    for (const address of LOOPBACKS) await forwarder.#listen(address);
    return forwarder;
  }

  async #listen(address) {
    const server = net.createServer({ noDelay: true }, (client) => this.#take(client, address));
    try {
      await once(server.listen(this.port, address), "listening");
    } catch (error) {
      if (["EADDRNOTAVAIL", "EAFNOSUPPORT"].includes(error.code)) return;
      throw error;
    }
    this.port = server.address().port;
    this.#servers.push(server);
    this.addresses.push(address);
  }

  #take(client, address) {
    if (!this.target || !this.addresses.includes(address)) return void client.resetAndDestroy();
    const host = net.connect({ host: "127.0.0.1", port: this.target, noDelay: true });
    for (const [from, to] of [
      [client, host],
      [host, client],
    ]) {
      this.#sockets.add(from);
      from.pipe(to);
      from.on("error", () => to.destroy()).on("close", () => this.#sockets.delete(from));
    }
  }

  /** From now on the open links drop all bytes, and neither end hears that the other has closed. */
  silence() {
    for (const socket of this.#sockets)
      socket
        .unpipe()
        .removeAllListeners("error")
        .on("error", () => {})
        .resume();
  }

  /** Cuts all links, and returns what lets new ones through again. */
  cut() {
    const { target } = this;
    this.target = undefined;
    for (const socket of this.#sockets) socket.destroy();
    return () => (this.target = target);
  }

  async close() {
    this.cut();
    await Promise.all(this.#servers.map((server) => once(server.close(), "close")));
  }
}
