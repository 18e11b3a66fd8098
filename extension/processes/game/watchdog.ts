// A thread of the game process. It ends the process when the game hangs or outgrows its memory,
// after saying where, and when the supervisor is gone.
import { Session } from "node:inspector";
import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { ACTIVITY, HOLDS_TOO_MUCH } from "../../node/watchdog-link";
import { MAX_CALL_MS, MAX_PROCESS_BYTES, MAX_STACK_FRAMES } from "../../protocol/limits";
import type { Failure } from "../../protocol/script";
import type { Place } from "../../protocol/status";
import { OUT_OF_MEMORY, TOO_SLOW } from "../../runtime/faults";
import { GAME_PARTS, headingFor } from "../../simulation/game-error";
import { die, holdLifeline } from "../lifeline";

const POLL_MS = 50;
/** Pausing takes about 300 ms with a full heap. Native code, such as a regular expression, may never pause. */
const LOCATE_MS = 800;
/** A process that grows this large is ended without waiting for a collection, which native code can hold up. */
const MAX_RESIDENT_BYTES = 2 * MAX_PROCESS_BYTES;
/** The longest that a collection is waited for. */
const ANSWER_MS = 10_000;
/** A call that gets no processor time, because it waits for something, is still charged this share of the time that passes. */
const LEAST_SHARE = 1 / 4;

const activity: Int32Array = workerData;
const supervisor = holdLifeline();
let debuggerAttached = false;

/** Pauses the game, and resolves with its stack. */
function pause(): Promise<Place[]> {
  return new Promise((resolve) => {
    const urls = new Map<string, string>();
    const session = new Session();
    session.connectToMainThread();
    session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
    session.on("Debugger.paused", ({ params }) => {
      const places = params.callFrames
        .slice(0, MAX_STACK_FRAMES)
        .map(({ functionName, location }) => ({
          name: functionName || undefined,
          file: urls.get(location.scriptId) ?? "",
          line: location.lineNumber + 1,
          column: (location.columnNumber ?? 0) + 1,
        }));
      resolve(places);
    });
    session.post("Debugger.enable");
    session.post("Debugger.pause");
  });
}

async function locate(): Promise<Place[]> {
  const paused = pause();
  for (let usedMs = 0; usedMs < LOCATE_MS;) {
    const outcome = await Promise.race([paused, poll()]);
    if (Array.isArray(outcome)) return outcome;
    usedMs += outcome;
  }
  return [];
}

/** The resident size is cheap to read but includes garbage, so it only says when to ask the game's thread. */
async function holdsTooMuch(): Promise<boolean> {
  if (process.memoryUsage.rss() <= MAX_PROCESS_BYTES) return false;
  const session = new Session();
  session.connectToMainThread();
  const answer = new Promise<boolean>((resolve) =>
    session.post("Runtime.evaluate", { expression: `${HOLDS_TOO_MUCH}()` }, (_error, reply) =>
      resolve(reply?.result.value !== false),
    ),
  );
  let verdict: boolean | undefined;
  for (let waitedMs = 0; verdict === undefined; waitedMs += POLL_MS) {
    const givesUp = waitedMs >= ANSWER_MS || process.memoryUsage.rss() > MAX_RESIDENT_BYTES;
    verdict = givesUp || (await Promise.race([answer, sleep(POLL_MS, undefined)]));
  }
  session.disconnect();
  return verdict;
}

/** Sleeps for one poll, and returns the processor time that the process has had meanwhile. So a busy machine's delays are not the game's. */
async function poll(): Promise<number> {
  const [beforeMs, before] = [performance.now(), process.cpuUsage()];
  await sleep(POLL_MS);
  const { user, system } = process.cpuUsage(before);
  // The whole machine may have been asleep, and several threads may have run at once.
  const passedMs = Math.min(performance.now() - beforeMs, 4 * POLL_MS);
  return Math.min(Math.max((user + system) / 1000, LEAST_SHARE * passedMs), passedMs);
}

/** Resolves with what is wrong, once something is. */
async function watch(): Promise<string> {
  let lastCall = -1;
  let stuckMs = 0;
  for (;;) {
    // Waiting without a timer is what lets a paused game cost nothing.
    await Atomics.waitAsync(activity, ACTIVITY.busy, 0).value;
    const usedMs = await poll();
    // This may collect garbage, the time of which is not counted.
    if (await holdsTooMuch()) return OUT_OF_MEMORY;
    const call = Atomics.load(activity, ACTIVITY.calls);
    const isInGame = [ACTIVITY.busy, ACTIVITY.timed].every(
      (slot) => Atomics.load(activity, slot) === 1,
    );
    const stuck = call === lastCall && isInGame && !debuggerAttached;
    stuckMs = stuck ? stuckMs + usedMs : 0;
    lastCall = call;
    if (stuckMs >= MAX_CALL_MS) return TOO_SLOW;
  }
}

supervisor.on("data", (bytes) => (debuggerAttached = bytes.at(-1) === 1));

void watch().then(async (message) => {
  const heading = headingFor(GAME_PARTS[Atomics.load(activity, ACTIVITY.part)]);
  const failure: Failure = { type: "failure", heading, message, places: await locate() };
  supervisor.end(JSON.stringify(failure), die);
});
