import { deflateSync } from "fflate";
import { StillDecoder } from "../../../extension/assets/picture-codec/still-decoder";
import { fixedOrigin } from "../../../extension/protocol/record";
import { Solo } from "../../../extension/runtime/solo";
import { checkGame } from "../../../extension/simulation/loaded-game";
import * as reloader from "../../../extension/simulation/reload";
import { Session } from "../../../extension/simulation/session";

export const gameOf = (parts, origin = fixedOrigin(1)) =>
  checkGame({ init: () => ({}), update() {}, draw() {}, ...parts }, origin);

export function pixelsOf(picture) {
  const pixels = new Uint32Array(picture.width * picture.height);
  new StillDecoder().read({ picture }, pixels);
  return pixels;
}

/** A session on a clock that the test moves, with all that it sends. */
export class Table {
  nowMs = 0;
  sent = [];
  failures = [];
  later = [];
  saved = new Map();
  pulls = 0;
  /** The further gamepads that are plugged in, each with the events for its next pull. */
  pads = new Map();
  /** The number of the pad that is half of the keyboard. */
  keyboard;
  options;
  session;
  solo;

  /** Takes the parts of a definition, or a game that has been loaded with its module scope. */
  constructor(parts, saved = {}) {
    for (const [key, value] of Object.entries(saved)) this.saved.set(key, JSON.stringify(value));
    const send = (message) => this.sent.push(message);
    const nowMs = () => this.nowMs;
    this.solo = new Solo({
      send,
      nowMs,
      deflate: (bytes) => deflateSync(bytes, { level: 1 }),
      soon: (call) => this.later.push(call),
    });
    const { historySeconds } = this.solo;
    const fail = (error) => this.failures.push(error);
    this.options = { send, fail, nowMs, saved: this.saved, reloader, historySeconds };
    const game = parts.scope ? parts : gameOf({ width: 4, height: 4, ...parts });
    this.session = Session.start(this.options, game, this.solo.firstPlayers(game));
    this.solo.run(this.session);
  }

  get state() {
    return this.session.simulation.world.state;
  }

  all(type) {
    return this.sent.filter((message) => message.type === type);
  }

  get frame() {
    return this.all("frame").at(-1);
  }

  /** The text of the notice of this kind that stands now. */
  notice(kind) {
    const about = this.sent.filter((message) => (message.notice ?? message).kind === kind);
    return about.at(-1)?.notice?.text;
  }

  queuePull(ticks = 1, events = []) {
    const pads = [...this.pads].map(([number, own]) => [
      number,
      own.splice(0),
      number === this.keyboard,
    ]);
    this.solo.receive({ type: "pull", id: ++this.pulls, ticks, events, pads });
  }

  pull(ticks = 1, events = []) {
    this.queuePull(ticks, events);
    this.solo.answerPulls();
    return this;
  }

  reload(parts) {
    this.session.reload(gameOf({ width: 4, height: 4, ...parts }));
    this.solo.run(this.session);
    return this;
  }
}
