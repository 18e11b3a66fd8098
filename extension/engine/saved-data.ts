/** How `saved.keepBest` compares scores. */
export interface KeepBestOptions {
  /** Makes the lowest score the best, as for a lap time. */
  lowerIsBetter?: boolean;
}

/**
 * A game's values on disk: numbers, strings, booleans and null; arrays, plain objects, Maps and Sets of them; typed
 * arrays; imported files; and Framepull's own sprites, maps, fonts, cameras, timers, animators and particles.
 */
export interface SavedData {
  /**
   * Returns a copy of the value saved under `key`. It returns `fallback` if there is none, or if the
   * value has another type than a fallback that is neither null nor undefined. In place of an imported
   * file that is gone, the copy has the fallback's field of the same name, or else a stand-in.
   */
  get<Value>(key: string, fallback: Value): Value;
  /** Saves a copy of `value` once this tick has succeeded. It throws for NaN. A game can save 1 MB in all. */
  set(key: string, value: unknown): void;
  /**
   * Saves `score` if it beats the saved one, or if there is none, and returns whether it did. A record
   * that is kept this way survives a rewind, a reload and a second window.
   */
  keepBest(key: string, score: number, options?: KeepBestOptions): boolean;
  /** Forgets the value saved under `key`. */
  delete(key: string): void;
}
