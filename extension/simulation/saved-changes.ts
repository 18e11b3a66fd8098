import type { Better, SavedChange } from "../protocol/record";

/** Whether a score beats a saved one, which is JSON text. Every score beats what is not a number. */
export function isBetter(score: number, savedJson: string | undefined, better: Better): boolean {
  const best: unknown = JSON.parse(savedJson ?? "null");
  return typeof best !== "number" || (better === "lower" ? score < best : score > best);
}

export function applyChanges(saved: Map<string, string>, changes: Iterable<SavedChange>): void {
  for (const [key, json, better] of changes) {
    if (json === null) saved.delete(key);
    else if (!better || isBetter(Number(json), saved.get(key), better)) saved.set(key, json);
  }
}
