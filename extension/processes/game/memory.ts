// Tells the memory that a game process holds from its garbage.
import { MEASURE_MEMORY, type MemoryUse } from "../../node/watchdog-link";
import { MB } from "../../protocol/limits";

/** Reloads may leave this much garbage, or half as much as the process holds if that is less. */
const MAX_RELOAD_GARBAGE_BYTES = 32 * MB;

// A game may give these globals other values.
const [collect, { memoryUsage }] = [gc!, process];
let lastHeld = 0;

function usedBytes(): number {
  const { heapUsed, external } = memoryUsage();
  return heapUsed + external;
}

function measure(): MemoryUse {
  collect();
  // The buffers that one collection has found are subtracted only when the next begins.
  collect({ type: "minor" });
  lastHeld = usedBytes();
  return { held: lastHeld, resident: memoryUsage.rss() };
}

/** Lets the watchdog call `measure` through the inspector, which works in the middle of the game's code too. */
export function offerMeasure(): void {
  Object.defineProperty(globalThis, MEASURE_MEMORY, { value: measure });
}

/**
 * Call it between reloads. A reload of a state with closures looks at all older versions of the code through weak
 * references, which keeps them alive until it is over. V8 collects mostly during reloads, and so would never free them.
 */
export function collectOldVersions(): void {
  lastHeld ||= usedBytes();
  if (usedBytes() - lastHeld > Math.min(lastHeld / 2, MAX_RELOAD_GARBAGE_BYTES)) measure();
}
