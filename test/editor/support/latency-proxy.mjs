import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Starts a TCP proxy on loopback that adds a round trip to `targetPort`, half in each direction.
 * Each chunk is late by up to `jitterMs` more, but never overtakes another. Each direction of a connection carries at most
 * `bytesPerSecond`. All three are properties of the result, and can change while it runs.
 */
export async function startLatencyProxy(targetPort, { roundTripMs = 0, jitterMs = 0 } = {}) {
  const sockets = new Set();

  function forward(from, to) {
    let queue = Promise.resolve();
    let sentMs = 0;
    const later = (action, bytes = 0) => {
      sentMs = Math.max(sentMs, performance.now()) + (1000 * bytes) / proxy.bytesPerSecond;
      const due = sentMs + proxy.roundTripMs / 2 + Math.random() * proxy.jitterMs;
      queue = queue.then(async () => {
        while (performance.now() < due) await sleep(due - performance.now());
        action();
      });
    };
    sockets.add(from);
    from.on("data", (chunk) => later(() => to.write(chunk), chunk.length));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => later(() => to.destroy()));
    from.on("close", () => sockets.delete(from));
  }

  const options = { noDelay: true, allowHalfOpen: true };
  const server = net.createServer(options, (client) => {
    const target = net.connect({ ...options, host: "127.0.0.1", port: targetPort });
    forward(client, target);
    forward(target, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    port: server.address().port,
    roundTripMs,
    jitterMs,
    bytesPerSecond: Infinity,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
  return proxy;
}
