import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const WAIT_MS = 20_000;
const POLL_MS = 20;

/** Calls `check` until it stops throwing, and returns its result. At last its error comes through. */
export async function eventually(check, timeoutMs = WAIT_MS) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(POLL_MS);
  }
}

/** Waits until `read` gives something truthy, and returns that. */
export const until = (read, timeoutMs) =>
  eventually(async () => (await read()) || assert.fail(`Never true: ${read}`), timeoutMs);

/** Waits until `read` gives a value that is deeply equal to `expected`. */
export const becomes = (read, expected, timeoutMs) =>
  eventually(async () => assert.deepEqual(await read(), expected), timeoutMs);
