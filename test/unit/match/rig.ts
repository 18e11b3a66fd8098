// Real relays and guests on loopback, with clocks that the test moves.
import { once } from "node:events";
import net from "node:net";
import { WebSocket } from "ws";
import { MatchClient } from "../../../extension/match/guest/match-client";
import { routeTo } from "../../../extension/match/invite";
import { nodePlatform } from "../../../extension/match/node/client-platform";
import { hostMatch } from "../../../extension/match/node/host-match";
import { serverClock } from "../../../extension/match/node/server";
import { SocketRelay } from "../../../extension/match/node/socket-relay";
import { fromWire } from "../../../extension/match/wire";
import { describeThrown } from "../../../extension/node/describe-thrown";
import { ChangeEncoder } from "../../../extension/assets/picture-codec/change-encoder";
import { PROTOCOL_VERSION } from "../../../extension/protocol/guest-messages";
import { Session } from "../../../extension/simulation/session";
import { until } from "../support/scratch";
import { gameOf } from "../support/table";
import { deflate } from "./simulated";

export const RUNTIME = Buffer.from("// The runtime");

export class Clock {
  ms = 0;
  private timers = new Set<any>();
  nowMs = () => this.ms;
  after = (ms, call) => {
    const timer = { atMs: this.ms + ms, call };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  };

  move(ms) {
    this.ms += ms;
    for (const timer of [...this.timers])
      if (timer.atMs <= this.ms && this.timers.delete(timer)) timer.call();
  }
}

/** A relay in this process, with a game behind it. */
export async function startRelay(scratch, parts = {}, options = {}) {
  const clock = new Clock();
  const reports = [];
  const relay = new SocketRelay(
    { port: 0, ...options },
    RUNTIME,
    (report) => reports.push(report),
    { ...serverClock, nowMs: clock.nowMs },
  );
  scratch.defer(() => relay.close());
  await relay.open("<p>The page</p>");
  const { port, code, linkPath } = reports.find(({ type }) => type === "open");
  const rig = {
    relay: relay.relay,
    close: () => relay.close(),
    clock,
    reports,
    invite: { host: "127.0.0.1", port, code },
    failures: [],
    /** What the game has sent to its supervisor. */
    sent: [],
    session: undefined,
    match: undefined,
    get world() {
      return rig.session.simulation.world;
    },
    player: (name) => [...rig.world.players.values()].find((player) => player.name === name),
  };
  if (!parts) return rig;

  const fail = (error) => rig.failures.push(error);
  const platform = {
    send: (message) => rig.sent.push(message),
    nowMs: () => 0,
    deflate,
    trueColorEncoder: () => new ChangeEncoder(deflate),
    describe: describeThrown,
  };
  const match = hostMatch(platform, { linkPath });
  rig.match = match;
  scratch.defer(() => match.suspend());
  const sessionOptions = {
    ...platform,
    fail,
    saved: new Map(),
    historySeconds: 0,
  };
  const game = gameOf({ title: "Test", players: 8, width: 4, height: 4, ...parts });
  match.run((rig.session = Session.start(sessionOptions, game, [])));
  await until(() => reports.some((report) => report.game));
  return rig;
}

/** A MatchClient that has got in, or has given up. */
export async function connect(
  scratch,
  invite,
  identity = {},
  { wait = true, policy = undefined } = {},
) {
  const clock = new Clock();
  const events = [];
  const platform = { ...nodePlatform, nowMs: clock.nowMs, after: clock.after };
  const who = { name: "Ann", watch: false, ...identity };
  const client = new MatchClient(
    platform,
    routeTo(invite),
    who,
    (event) => events.push(event),
    policy,
  );
  scratch.defer(() => client.leave());
  client.connect();
  if (wait) await until(() => client.joined || client.endReason);
  let pulls = 0;
  const all = (type) => events.filter((event) => event.type === type);
  return {
    client,
    clock,
    events,
    all,
    get welcome() {
      return all("welcome").at(-1);
    },
    get chat() {
      return all("chat").flatMap(({ lines }) => lines);
    },
    /** Resolves with the frame that answers. */
    pull(...events) {
      const id = ++pulls;
      client.send({ type: "pull", id, ticks: 1, events });
      return until(() => all("frame").find(({ pull }) => pull >= id));
    },
  };
}

/** A bare socket, which says hello unless `hello` is null. */
export async function rawGuest(scratch, { port, code }, hello = {}, options = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`, options.protocols, options);
  scratch.defer(() => socket.terminate());
  const guest = {
    socket,
    messages: [],
    bytes: [],
    closed: false,
    send: (message) => socket.send(JSON.stringify(message)),
    get refusal() {
      return guest.messages.find(({ type }) => type === "refused")?.reason;
    },
  };
  socket.on("message", (bytes) => {
    guest.bytes.push(bytes);
    guest.messages.push(fromWire(bytes));
  });
  socket.on("close", () => (guest.closed = true)).on("error", () => {});
  await once(socket, "open");
  if (!hello) return guest;
  const answered = once(socket, "message");
  const protocol = PROTOCOL_VERSION;
  guest.send({ type: "hello", protocol, code, name: "Raw", watch: false, ...hello });
  await answered;
  return guest;
}

/** Resolves with the server's port. */
export async function listenOn(scratch, server, host = "127.0.0.1") {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  scratch.defer(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, host), "listening");
  return server.address().port;
}

/** A forwarded port, whose connections can be cut. While it is `down`, its target is dead. */
export async function forward(scratch, invite, host = "127.0.0.1") {
  const sockets = [];
  const dead = new Set();
  const server = net.createServer((near) => {
    if (forwarder.down) return near.destroy();
    const far = net.connect(invite.port, "127.0.0.1").on("error", () => near.destroy());
    sockets.push(near, far);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (bytes) => dead.has(from) || to.write(bytes));
      from.on("data", ({ length }) => (forwarder.bytes += length));
      from.on("end", () => dead.has(from) || to.end());
    }
  });
  const forwarder = {
    invite: { ...invite, port: await listenOn(scratch, server, host) },
    down: false,
    bytes: 0,
    /** From now on, the connections that are open drop all bytes, and never say so. */
    silence: () => sockets.forEach((socket) => dead.add(socket)),
    cut: () => sockets.splice(0).forEach((socket) => socket.destroy()),
  };
  scratch.defer(forwarder.cut);
  return forwarder;
}
