import { STALL_MS } from "../../protocol/limits";
import type { Clock } from "../clock";
import type { MatchHost } from "./match-host";

/** Runs a match's ticks by a timer, which is set only while there is something to run. Returns the function that wakes it. */
export function keepTicking(match: MatchHost, { nowMs, after }: Clock): () => void {
  /** When the next tick is due. It is undefined while no timer is set. */
  let dueMs: number | undefined;

  function tick(): void {
    if (match.rate === 0) return void (dueMs = undefined);
    const periodMs = 1000 / match.rate;
    const startMs = nowMs();
    const fromMs = startMs - dueMs! > STALL_MS ? startMs : dueMs!;
    // A timer may fire a little early, which counts as on time.
    const ticks = Math.max(match.batch, Math.floor((startMs - fromMs) / periodMs) + 1);
    dueMs = fromMs + ticks * periodMs;
    try {
      match.advance(ticks);
    } finally {
      const waitMs = dueMs + (match.batch - 1) * periodMs - nowMs();
      // From version 23 on, Node prints a warning about a negative delay.
      after(Math.max(0, Math.ceil(waitMs)), tick);
    }
  }

  return () => {
    if (dueMs !== undefined || match.rate === 0) return;
    dueMs = nowMs() - ((match.batch - 1) * 1000) / match.rate;
    after(0, tick);
  };
}
