/**
 * Random values. They come from `Math.random`, which is seeded inside a game: the same seed and
 * the same input give the same game.
 * @example
 * ```ts
 * const foe = { x: random.int(0, 255), kind: random.pick(["bat", "rat"]) };
 * ```
 */
export const random = {
  /**
   * A number from `min` up to, but not including, `max`.
   * @example
   * ```ts
   * const angle = random.range(0, 2 * Math.PI);
   * ```
   */
  range(min: number, max: number): number {
    return min + Math.random() * (max - min);
  },
  /**
   * A whole number from `min` to `max`, both included.
   * @example
   * ```ts
   * const die = random.int(1, 6);
   * ```
   */
  int(min: number, max: number): number {
    return Math.floor(random.range(Math.ceil(min), Math.floor(max) + 1));
  },
  /**
   * True with the given probability, from 0 to 1.
   * @example
   * ```ts
   * // One hit in ten is critical.
   * const damage = random.chance(0.1) ? 6 : 2;
   * ```
   */
  chance(probability: number): boolean {
    return Math.random() < probability;
  },
  /**
   * One of the items.
   * @example
   * ```ts
   * const color = random.pick([palette.red, palette.lime, palette.sky]);
   * ```
   */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Error("random.pick needs at least one item.");
    return items[random.int(0, items.length - 1)];
  },
  /**
   * A new array with the items in random order.
   * @example
   * ```ts
   * const [first, second] = random.shuffle(["ace", "king", "queen", "jack"]);
   * ```
   */
  shuffle<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = random.int(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  },
};
