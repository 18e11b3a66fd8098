// A Match and its guests in one process, on a simulated clock and simulated links.
import fs from "node:fs";
import { deflateRawSync } from "node:zlib";
import { readBatch, RELAY_ADDRESS } from "../../../extension/match/batch";
import { MatchHost } from "../../../extension/match/host/match-host";
import { GuestRuntime } from "../../../extension/match/sandbox/guest-runtime";
import { fromWire } from "../../../extension/match/wire";
import { loadScript } from "../../../extension/node/load-script";
import { describeThrown } from "../../../extension/node/describe-thrown";
import { LOADING } from "../../../extension/protocol/link-messages";
import { fixedOrigin } from "../../../extension/protocol/record";
import * as reloader from "../../../extension/simulation/reload";
import { ModuleScope } from "../../../extension/simulation/scope/module-scope";
import { RelayMessageSchema } from "../../../extension/protocol/relay-messages";
import { FromSandboxSchema } from "../../../extension/protocol/sandbox-messages";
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
  /** What each frame showed, for a guest that runs the code. */
  shown = [];
  frames = [];
  inputs = [];
  /** Goes with the next pull. */
  mainKeys;
  /** The further gamepads that are plugged in, each with the events for its next pull. */
  pads = new Map();
  /** The number of the pad that is half of the keyboard. */
  keyboard;
  onWire = (_message) => {};
  /** What its sandbox holds, while it runs the code. */
  runtime;
  /** What its sandbox has said besides frames and input. */
  said = [];
  /** Changes the game that it runs. */
  alter = (game) => game;
  private program;
  private events = [];
  private pulls = 0;
  private nextFrameMs;

  constructor(
    private table,
    readonly member,
  ) {
    [this.up, this.down] = [new Wire(table), new Wire(table)];
    this.nextFrameMs = table.nowMs + table.random() * TICK_MS;
  }

  /** Does what a page does with an offer. */
  run(program) {
    if (program && program.id === this.program?.id)
      return this.send({ type: "sync", program: program.id });
    [this.program, this.runtime] = [program, undefined];
    if (!program) return this.send({ type: "sync" });
    const { table } = this;
    const send = (sent) => {
      const message = parse(FromSandboxSchema, sent);
      if (!message) throw new Error("The sandbox sent what is not valid.");
      if (message.type === "frame") return this.frames.push(message);
      (message.type === "input" ? this.inputs : this.said).push(message);
      if (message.type === "failed") this.run(undefined);
      else if (message.type !== "reset") this.send({ ...message, program: program.id });
    };
    const load = (script, origin) => {
      const own = table.buildsApart
        ? loadScript(script, origin)
        : { ...table.game, origin, savedReads: new Map(), scope: new ModuleScope() };
      const game = this.alter(own);
      const draw = (view, screen, context) => {
        this.shown.push(game.netcode === "views" ? view : table.show(view));
        if (table.painting) game.code.draw(view, screen, context);
      };
      return withCode(game, { draw });
    };
    this.runtime = new GuestRuntime({
      send,
      deflate,
      nowMs: () => table.nowMs,
      soon: (call) => call(),
      loadScript: load,
    });
    this.runtime.receive({ type: "load", ...program });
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
    else if (message.type === "packet") this.runtime?.receive(message);
  }

  step() {
    this.up.deliver();
    this.down.deliver();
    if (this.table.nowMs < this.nextFrameMs) return;
    this.nextFrameMs += TICK_MS;
    // A page pulls once it has had a reset.
    if (
      this.hidden ||
      (this.member.program !== undefined && !this.said.some(({ type }) => type !== "sync"))
    )
      return;
    const { mainKeys } = this;
    this.mainKeys = undefined;
    const events = this.events.splice(0);
    const pads = [...this.pads].map(([number, own]) => [
      number,
      own.splice(0),
      number === this.keyboard,
    ]);
    const pull = { type: "pull", id: ++this.pulls, ticks: 1, events, pads, mainKeys };
    if (this.runtime) this.runtime.receive(pull);
    else this.send(pull);
  }
}

export class SimulatedMatch {
  nowMs = 0;
  delayMs = 0;
  jitterMs = 0;
  painting = false;
  /** Whether each guest evaluates the script for itself, and so has its own module scope. */
  buildsApart = false;
  /** What a rollback guest notes of the state that it draws. */
  show = (_state) => undefined;
  program;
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
    public game,
    {
      seed = 1,
      roundTripMs = 0,
      jitterMs = 0,
      host = undefined,
      roster = true,
      reloadable = false,
      saved = {},
    } = {},
  ) {
    Object.assign(this, { random: seededRandom(seed), delayMs: roundTripMs / 2, jitterMs });
    this.environment = {
      send: (message) => this.toHost.push(message),
      fail: (error) => this.failures.push(error),
      nowMs: () => this.nowMs,
      deflate,
      describe: describeThrown,
      saved: new Map(Object.entries(saved).map(([key, value]) => [key, JSON.stringify(value)])),
      reloader: reloadable ? reloader : undefined,
      historySeconds: 0,
    };
    const deliver = (connection, bytes) => {
      const guest = this.guests.get(connection);
      if (connection !== RELAY_ADDRESS) return guest?.down.send(() => guest.receive(bytes));
      const message = fromWire(bytes) as any;
      if (message.type === "game") return void (this.info = message.game);
      this.program = message.program && { ...message.program, assets: this.game.assets.deflated };
      for (const each of this.guests.values()) this.offerTo(each);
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

  reload(game) {
    this.session.reload((this.game = game));
    this.match.run(this.session);
  }

  /** The text of the notice of this kind that stands now. */
  notice(kind) {
    const last = this.toHost.findLast((message) =>
      [message.noticeKind, (message.notice ?? message).kind].includes(kind),
    );
    return last?.notice?.text ?? (last?.heading && `${last.heading} ${last.message}`);
  }

  /** Connects a guest, in place of any connection that they had. */
  join(id, { runsCode = true, role = "player", name = `Guest ${id}` } = {}) {
    this.hangUp(id);
    const program = runsCode && this.program ? LOADING : undefined;
    const guest = new Guest(this, {
      id,
      name,
      role,
      program,
      runsCode,
      connection: ++this.connections,
    });
    this.guests.set(this.connections, guest);
    this.match.takeEvents([{ type: "member", member: guest.member }]);
    if (this.program) this.offerTo(guest);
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

  private offerTo(guest) {
    const { program } = this;
    if (guest.member.runsCode) guest.down.send(() => guest.run(program));
  }

  private hangUp(id) {
    for (const [key, guest] of this.guests) if (guest.member.id === id) this.guests.delete(key);
  }
}
