// A program that carries packets between two TUN devices, late or not at all. Each device's socat sends them
// here as datagrams. It has a process of its own, so that a busy test does not add to the delay.
import dgram from "node:dgram";
import { once } from "node:events";

const [own, ...peers] = process.argv.slice(2);
const [address, ownPort] = own.split(":");
let line;

/** Park and Miller's generator. */
function seeded(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  // A small seed's first numbers are small.
  for (let i = 0; i < 3; i++) next();
  return next;
}

const socket = dgram.createSocket({ type: "udp4", recvBufferSize: 4 << 20 });
socket.on("message", (packet, sender) => {
  const from = peers.indexOf(`${sender.address}:${sender.port}`);
  if (from < 0 || !line) return;
  const random = line.randoms[from];
  if (random() < line.loss) return;
  const [host, port] = peers[1 - from].split(":");
  const delayMs = (line.roundTripMs + (2 * random() - 1) * line.jitterMs) / 2;
  setTimeout(() => socket.send(packet, Number(port), host), Math.max(0, Math.round(delayMs)));
});
await once(socket.bind(Number(ownPort), address), "listening");

process.on("message", ({ seed, ...settings }) => {
  line = { ...settings, randoms: [seeded(2 * seed), seeded(2 * seed + 1)] };
  process.send("set");
});
