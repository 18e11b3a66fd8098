import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** The other lane of tests may have most of the processor for a while. */
export const WAIT_MS = 45_000;
/** Each look costs the page some time, so a long wait looks less often. */
const POLL_MS = { first: 20, last: 120, growth: 1.3 };

/** Calls `check` until it stops throwing, and returns its result. At last its error comes through. */
export async function eventually(check, timeoutMs = WAIT_MS) {
  const deadline = performance.now() + timeoutMs;
  for (let pollMs = POLL_MS.first; ; pollMs = Math.min(pollMs * POLL_MS.growth, POLL_MS.last)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(pollMs);
  }
}

/** Waits until `read` gives something truthy, and returns that. */
export const until = (read, timeoutMs) =>
  eventually(async () => (await read()) || assert.fail(`Never true: ${read}`), timeoutMs);

/** Waits until `read` gives a value that is deeply equal to `expected`. */
export const becomes = (read, expected, timeoutMs) =>
  eventually(async () => assert.deepEqual(await read(), expected), timeoutMs);
