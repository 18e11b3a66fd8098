// A Match and its guests in one process, on a simulated clock and simulated links.
import fs from "node:fs";
import { deflateRawSync } from "node:zlib";
import { readBatch, RELAY_ADDRESS } from "../../../extension/match/batch";
import { ViewGuest } from "../../../extension/match/guest/view-guest";
import { MatchHost } from "../../../extension/match/host/match-host";
import { fromWire } from "../../../extension/match/wire";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { RelayMessageSchema } from "../../../extension/protocol/relay-messages";
import { parse } from "../../../extension/protocol/schemas";
import { Session } from "../../../extension/simulation/session";
import { DIST } from "../support/scratch";

export const TICK_MS = 1000 / 60;
export const deflate = (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 1 }));

export const loadTanks = () =>
  loadScript({ id: 1, code: fs.readFileSync(`${DIST}/games/tanks.js`, "utf8") }, fixedOrigin(1));
export const withCode = (game, parts) => ({ ...game, code: { ...game.code, ...parts } });

export function seededRandom(seed) {
  let state = (seed * 2654435761) >>> 0;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** One direction of a TCP connection: late, uneven, and in order. */
class Wire {
  stalledUntilMs = 0;
  private queue = [];

  constructor(private table) {}

  send(deliver) {
    const { nowMs, delayMs, jitterMs, random } = this.table;
    this.queue.push({ atMs: nowMs + delayMs + (random() - 0.5) * jitterMs, deliver });
  }

  deliver() {
    const { nowMs } = this.table;
    while (nowMs >= this.stalledUntilMs && this.queue[0]?.atMs <= nowMs)
      this.queue.shift().deliver();
  }
}

class Guest {
  up;
  down;
  hidden = false;
  /** What each frame showed, for a view guest. */
  shown = [];
  frames = [];
  inputs = [];
  /** Goes with the next pull. */
  mainKeys;
  /** The further gamepads that are plugged in, each with the events for its next pull. */
  pads = new Map();
  onWire = (_message) => {};
  renderer;
  private events = [];
  private pulls = 0;
  private nextFrameMs;

  constructor(
    private table,
    readonly member,
  ) {
    [this.up, this.down] = [new Wire(table), new Wire(table)];
    this.nextFrameMs = table.nowMs + table.random() * TICK_MS;
    if (!member.views) return;
    const send = (message) => {
      if (message.type === "frame") this.frames.push(message);
      if (message.type !== "steer") return;
      this.inputs.push(message);
      this.send(message);
    };
    const draw = (view, screen, context) => {
      this.shown.push(view);
      if (table.painting) table.game.code.draw(view, screen, context);
    };
    const platform = { send, deflate, nowMs: () => table.nowMs, soon: (call) => call() };
    const game = withCode(table.game, { draw });
    this.renderer = new ViewGuest(platform, game);
  }

  get sounds() {
    return this.frames.flatMap((frame) => frame.sounds);
  }

  hold(...keys) {
    this.events.push({ type: "held", keys });
  }

  input(event) {
    this.events.push(event);
  }

  stall(ms) {
    this.up.stalledUntilMs = this.down.stalledUntilMs = this.table.nowMs + ms;
  }

  send(message) {
    const { connection } = this.member;
    this.up.send(() => this.table.match.takeEvents([{ type: "guest", connection, message }]));
  }

  receive(bytes) {
    const message = parse(RelayMessageSchema, fromWire(bytes));
    if (!message) throw new Error("The host sent what is not valid.");
    this.onWire(message);
    if (message.type === "frame") this.frames.push(message);
    this.renderer?.receive(message);
  }

  step() {
    this.up.deliver();
    this.down.deliver();
    if (this.table.nowMs < this.nextFrameMs) return;
    this.nextFrameMs += TICK_MS;
    if (this.hidden) return;
    const { mainKeys } = this;
    this.mainKeys = undefined;
    const events = this.events.splice(0);
    const pads = [...this.pads].map(([number, own]) => [number, own.splice(0)]);
    const pull = { type: "pull", id: ++this.pulls, ticks: 1, events, pads, mainKeys };
    if (!this.renderer) return this.send(pull);
    this.renderer.receive(pull);
  }
}

export class SimulatedMatch {
  nowMs = 0;
  delayMs = 0;
  jitterMs = 0;
  painting = false;
  /** While set, the host runs no tick. */
  frozen = false;
  random;
  match;
  session;
  info;
  failures = [];
  toHost = [];
  guests = new Map();
  private environment;
  private connections = 0;
  private nextTickMs = 0;

  constructor(
    readonly game,
    {
      seed = 1,
      roundTripMs = 0,
      jitterMs = 0,
      host = undefined,
      roster = true,
      reloadable = false,
    } = {},
  ) {
    Object.assign(this, { random: seededRandom(seed), delayMs: roundTripMs / 2, jitterMs });
    this.environment = {
      send: (message) => this.toHost.push(message),
      fail: (error) => this.failures.push(error),
      nowMs: () => this.nowMs,
      deflate,
      saved: new Map(),
      reloadable,
      historySeconds: 0,
    };
    const deliver = (connection, bytes) => {
      const guest = this.guests.get(connection);
      if (connection === RELAY_ADDRESS) this.info = fromWire(bytes);
      guest?.down.send(() => guest.receive(bytes));
    };
    this.match = new MatchHost(this.environment, {
      host,
      toRelay: (bytes) => readBatch(bytes, deliver),
    });
    if (roster) this.match.takeEvents([{ type: "roster", members: host ? [host] : [] }]);
    this.restart(seed);
  }

  get world() {
    return this.session.simulation.world;
  }

  restart(seed = 1) {
    this.session = Session.start(this.environment, { ...this.game, origin: fixedOrigin(seed) }, []);
    this.match.run(this.session);
  }

  /** Connects a guest, in place of any connection that they had. */
  join(id, { views = true, role = "player", name = `Guest ${id}` } = {}) {
    this.hangUp(id);
    const guest = new Guest(this, { id, name, role, views, connection: ++this.connections });
    this.guests.set(this.connections, guest);
    this.match.takeEvents([{ type: "member", member: guest.member }]);
    return guest;
  }

  drop({ member }) {
    this.hangUp(member.id);
    this.match.takeEvents([{ type: "member", member: { ...member, connection: undefined } }]);
  }

  leave({ member: { id } }) {
    this.hangUp(id);
    this.match.takeEvents([{ type: "gone", id }]);
  }

  run(ms) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs; this.nowMs++) {
      if (this.nowMs >= this.nextTickMs) {
        this.nextTickMs += TICK_MS;
        if (this.match.rate > 0 && !this.frozen) this.match.advance(1);
      }
      for (const guest of this.guests.values()) guest.step();
    }
  }

  private hangUp(id) {
    for (const [key, guest] of this.guests) if (guest.member.id === id) this.guests.delete(key);
  }
}
