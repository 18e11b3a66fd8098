import { deflateSync, inflateSync } from "fflate";
import { checkGame } from "../../../extension/simulation/loaded-game";
import { Session } from "../../../extension/simulation/session";

export const gameOf = (parts) => checkGame({ init: () => ({}), update() {}, draw() {}, ...parts });

export const pixelsOf = (picture) => new Uint32Array(inflateSync(picture.data).slice().buffer);

/** A session on a clock that the test moves, with all that it sends. */
export class Table {
  nowMs = 0;
  sent = [];
  failures = [];
  saved = new Map();
  pulls = 0;
  session;

  constructor(parts, saved = {}) {
    for (const [key, value] of Object.entries(saved)) this.saved.set(key, JSON.stringify(value));
    const outside = {
      send: (message) => this.sent.push(message),
      fail: (error) => this.failures.push(error),
      nowMs: () => this.nowMs,
      deflate: (bytes) => deflateSync(bytes, { level: 1 }),
      saved: this.saved,
    };
    this.session = Session.start(outside, gameOf({ width: 4, height: 4, ...parts }), 1, true);
    this.session.run();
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
    this.session.receive({ type: "pull", id: ++this.pulls, ticks, events });
  }

  pull(ticks = 1, events = []) {
    this.queuePull(ticks, events);
    this.session.answerPulls();
    return this;
  }

  reload(parts) {
    this.session.reload(gameOf({ width: 4, height: 4, ...parts }));
    this.session.run();
    return this;
  }
}
