import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers";
import type { MatchPlan } from "../../protocol/runtime-messages";
import { STALL_MS } from "../../protocol/limits";
import { Match } from "../host/match-host";
import type { Surroundings } from "../../simulation/session";

/** Gives a match its link to the relay and its clock. */
export class MatchRunner {
  readonly match: Match;
  private running = false;
  private dueMs = 0;

  constructor(outside: Surroundings, { linkPath, host, fingerprint }: MatchPlan) {
    const link = connect(linkPath);
    this.match = new Match(outside, { host, fingerprint, toRelay: (bytes) => link.write(bytes) });
    // The supervisor ends the match when the relay is gone.
    link.on("error", () => link.destroy());
    createInterface({ input: link })
      .on("error", () => link.destroy())
      .on("line", (line) => {
        this.match.takeEvents(JSON.parse(line));
        this.wake();
      });
  }

  /** Starts the clock if there is something to run. With nothing, no timer is set at all. */
  wake(): void {
    if (this.running || this.match.rate === 0) return;
    this.running = true;
    this.dueMs = performance.now() - ((this.match.batch - 1) * 1000) / this.match.rate;
    setTimeout(() => this.tick());
  }

  private tick(): void {
    const { rate } = this.match;
    this.running = rate > 0;
    if (!this.running) return;
    const periodMs = 1000 / rate;
    const nowMs = performance.now();
    if (nowMs - this.dueMs > STALL_MS) this.dueMs = nowMs;
    // A timer may fire a little early, which counts as on time.
    const ticks = Math.max(this.match.batch, Math.floor((nowMs - this.dueMs) / periodMs) + 1);
    this.dueMs += ticks * periodMs;
    try {
      this.match.advance(ticks);
    } finally {
      const wakeMs = this.dueMs + (this.match.batch - 1) * periodMs;
      setTimeout(() => this.tick(), Math.ceil(wakeMs - performance.now()));
    }
  }
}
