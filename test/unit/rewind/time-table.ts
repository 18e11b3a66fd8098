import { Table } from "../support/table";

export const down = (key) => ({ type: "down", key });
export const up = (key) => ({ type: "up", key });

/** A table with a time bar. */
export class TimeTable extends Table {
  get tick() {
    return this.session.tick;
  }

  /** Plays tick by tick, so that each one is drawn. */
  run(ticks, events = []) {
    for (let i = 0; i < ticks; i++) this.pull(1, i === 0 ? events : []);
    return this;
  }

  seek(tick) {
    this.solo.receive({ type: "seek", tick });
    this.solo.answerPulls();
    return this;
  }

  press(action, times = 1) {
    while (times-- > 0) this.solo.receive({ type: "time", action });
    return this;
  }

  /** Lets the work that waits for an idle moment finish. */
  idle() {
    while (this.later.length > 0) this.later.shift()();
    return this;
  }

  /** What is sent while `act` runs. */
  during(act) {
    const from = this.sent.length;
    act();
    return this.sent.slice(from);
  }
}
