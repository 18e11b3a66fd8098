/**
 * How `saved.keepBest` compares scores.
 * @example
 * ```ts
 * const lapSeconds = 41.5;
 * saved.keepBest("lap", lapSeconds, { lowerIsBetter: true });
 * ```
 */
export interface KeepBestOptions {
  /** Makes the lowest score the best, as for a lap time. */
  lowerIsBetter?: boolean;
}

/**
 * A game's values on disk: numbers, strings, booleans and null; arrays, plain objects, Maps and Sets of them; typed
 * arrays; imported files; and Framepull's own sprites, maps, fonts, cameras, timers, animators and particles.
 * @example
 * ```ts
 * // In init:
 * const progress = saved.get("progress", { level: 1, gold: 0 });
 * // In update, at the end of a level:
 * progress.level++;
 * saved.set("progress", progress);
 * ```
 */
export interface SavedData {
  /**
   * Returns a copy of the value saved under `key`. It returns `fallback` if nothing is saved there, or if
   * the saved value has another type than `fallback`. A fallback of null or undefined accepts any type. If
   * the value refers to an imported file that is gone, the copy has the fallback's field of the same name in
   * its place, or else a stand-in.
   * @example
   * ```ts
   * screen.text(`Best: ${saved.get("best", 0)}`, 4, 4);
   * ```
   */
  get<Value>(key: string, fallback: Value): Value;
  /**
   * Saves a copy of `value` once this tick has succeeded. It throws for NaN. A game can save 1 MB in all.
   * @example
   * ```ts
   * saved.set("checkpoint", { x: hero.x, y: hero.y, items: new Set(["key"]) });
   * ```
   */
  set(key: string, value: unknown): void;
  /**
   * Saves `score` if it beats the saved score, or if none is saved, and returns whether it did. A record
   * that is kept this way survives a rewind, a reload and a second window.
   * @example
   * ```ts
   * const score = 1200;
   * if (saved.keepBest("best", score)) sound.play("win");
   * ```
   */
  keepBest(key: string, score: number, options?: KeepBestOptions): boolean;
  /**
   * Forgets the value saved under `key`.
   * @example
   * ```ts
   * if (input.pressed("KeyN")) saved.delete("checkpoint");
   * ```
   */
  delete(key: string): void;
}
