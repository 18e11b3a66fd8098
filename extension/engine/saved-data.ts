/** A game's values on disk: numbers, strings, booleans, null, and arrays and objects of them. */
export interface SavedData {
  /** Returns a copy of the value saved under `key`, or `fallback` if there is none. */
  get<Value>(key: string, fallback: Value): Value;
  /** Saves a copy of `value` once this tick has succeeded. A game can save 1 MB in all. */
  set(key: string, value: unknown): void;
  /** Forgets the value saved under `key`. */
  delete(key: string): void;
}
