import { NODES_KEY, type Better, type SavedChange } from "../protocol/record";

/** The number that a saved value is, if it is one. Infinity is `{"$framepull":[["Number",["Infinity"]]]}`. */
export function scoreIn(json: string | undefined): number | undefined {
  const value = JSON.parse(json ?? "null");
  if (typeof value === "number") return value;
  const node = value?.[NODES_KEY]?.[0];
  return node?.[0] === "Number" ? Number(node[1]?.[0]) : undefined;
}

/** Whether a score beats a saved one, which is JSON text. Every score beats what is not a number. */
export function isBetter(score: number, savedJson: string | undefined, better: Better): boolean {
  const best = scoreIn(savedJson);
  return best === undefined || (better === "lower" ? score < best : score > best);
}

export function applyChanges(saved: Map<string, string>, changes: Iterable<SavedChange>): void {
  for (const [key, json, better] of changes) {
    if (json === null) saved.delete(key);
    else if (!better || isBetter(scoreIn(json)!, saved.get(key), better)) saved.set(key, json);
  }
}
