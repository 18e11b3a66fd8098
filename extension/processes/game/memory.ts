// Tells the memory that a game process holds from its garbage.
import { HOLDS_TOO_MUCH } from "../../node/watchdog-link";
import { MAX_PROCESS_BYTES, MB } from "../../protocol/limits";

/** A large heap is slow to collect, so it may grow by this much between two collections. */
const SPARE_BYTES = 32 * MB;

// A game may give these globals other values.
const [collect, { memoryUsage }] = [globalThis.gc!, process];
let lastHeld = 0;

function usedBytes(): number {
  const { heapUsed, external } = memoryUsage();
  return heapUsed + external;
}

function collectGarbage(): void {
  collect();
  // The buffers that one collection has found may be subtracted only when the next begins.
  collect({ type: "minor" });
  lastHeld = usedBytes();
}

function holdsTooMuch(): boolean {
  if (usedBytes() <= Math.max(MAX_PROCESS_BYTES, lastHeld + SPARE_BYTES)) return false;
  collectGarbage();
  return lastHeld > MAX_PROCESS_BYTES;
}

/** The watchdog asks through the inspector, which works in the middle of the game's code too. */
export function answerWatchdog(): void {
  Object.defineProperty(globalThis, HOLDS_TOO_MUCH, { value: holdsTooMuch });
}

/**
 * Call it between reloads. A reload of a state with closures looks at all older versions of the code through weak
 * references, which keeps them alive until it is over. V8 collects mostly during reloads, and so would never free them.
 * A collection takes as long as several reloads, so drafts, which come many times a second, get more room.
 */
export function collectOldVersions(isDraft: boolean = false): void {
  lastHeld ||= usedBytes();
  const room = isDraft ? 2 * SPARE_BYTES : Math.min(lastHeld / 2, SPARE_BYTES);
  if (usedBytes() - lastHeld > room) collectGarbage();
}
