import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers";
import { STALL_MS } from "../../protocol/limits";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { Platform } from "../../runtime/platform";
import { MatchHost } from "../host/match-host";

/** Makes the mode that hosts a match, with its link to the relay and the timer that runs its ticks. */
export function hostMatch(platform: Platform, { linkPath, ...plan }: MatchPlan): MatchHost {
  const link = connect(linkPath);
  const match = new MatchHost(platform, { ...plan, toRelay: (bytes) => link.write(bytes), wake });
  /** When the next tick is due. It is undefined while there is nothing to run, and then no timer is set. */
  let dueMs: number | undefined;

  function wake(): void {
    if (dueMs !== undefined || match.rate === 0) return;
    dueMs = performance.now() - ((match.batch - 1) * 1000) / match.rate;
    setTimeout(tick);
  }

  function tick(): void {
    if (match.rate === 0) return void (dueMs = undefined);
    const periodMs = 1000 / match.rate;
    const nowMs = performance.now();
    const fromMs = nowMs - dueMs! > STALL_MS ? nowMs : dueMs!;
    // A timer may fire a little early, which counts as on time.
    const ticks = Math.max(match.batch, Math.floor((nowMs - fromMs) / periodMs) + 1);
    dueMs = fromMs + ticks * periodMs;
    try {
      match.advance(ticks);
    } finally {
      const waitMs = dueMs + (match.batch - 1) * periodMs - performance.now();
      // From version 23 on, Node prints a warning about a negative delay.
      setTimeout(tick, Math.max(0, Math.ceil(waitMs)));
    }
  }

  // The supervisor ends the match when the relay is gone.
  link.on("error", () => link.destroy());
  createInterface({ input: link })
    .on("error", () => link.destroy())
    .on("line", (line) => {
      match.takeEvents(JSON.parse(line));
      wake();
    });
  return match;
}
