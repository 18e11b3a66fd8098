import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Starts a TCP proxy on loopback that adds a round trip to `targetPort`, half in each direction.
 * Each chunk is late by up to `jitterMs` more, but never overtakes another. Both delays are
 * properties of the result, and can change while it runs.
 */
export async function startLatencyProxy(targetPort, { roundTripMs = 0, jitterMs = 0 } = {}) {
  const sockets = new Set();

  function forward(from, to) {
    let queue = Promise.resolve();
    const later = (action) => {
      const due = performance.now() + proxy.roundTripMs / 2 + Math.random() * proxy.jitterMs;
      queue = queue.then(async () => {
        while (performance.now() < due) await sleep(due - performance.now());
        action();
      });
    };
    sockets.add(from);
    from.on("data", (chunk) => later(() => to.write(chunk)));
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
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
  return proxy;
}
