/** How `saved.keepBest` compares scores. */
export interface KeepBestOptions {
  /** Makes the lowest score the best, as for a lap time. */
  lowerIsBetter?: boolean;
}

/**
 * A game's values on disk: numbers, strings, booleans and null; arrays, plain objects, Maps and Sets of them; typed
 * arrays; imported files; and Framepull's own sprites, maps, cameras, timers, animators and particles.
 */
export interface SavedData {
  /**
   * Returns a copy of the value saved under `key`. It returns `fallback` if there is none, or if the
   * value has another type than a fallback that is neither null nor undefined.
   */
  get<Value>(key: string, fallback: Value): Value;
  /** Saves a copy of `value` once this tick has succeeded. A game can save 1 MB in all. */
  set(key: string, value: unknown): void;
  /**
   * Saves `score` if it beats the saved one, or if there is none, and returns whether it did. A record
   * that is kept this way survives a rewind, a reload and a second window.
   */
  keepBest(key: string, score: number, options?: KeepBestOptions): boolean;
  /** Forgets the value saved under `key`. */
  delete(key: string): void;
}
