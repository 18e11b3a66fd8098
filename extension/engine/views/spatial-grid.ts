import type { Point } from "../geometry";

const MAX_CELLS_ACROSS = 256;

/** Where a query notes the indices of what it finds. */
let hits = new Int32Array(0);

/**
 * Finds the items in a rectangle without looking at all of them. It is cheap to make, so make a new
 * one in each tick, and keep it out of the state.
 * @example
 * ```ts
 * const foes = [{ x: 10, y: 10 }, { x: 500, y: 40 }];
 * const grid = new SpatialGrid(foes, 64);
 * grid.query(0, 0, 64, 64); // [{ x: 10, y: 10 }]
 * ```
 */
export class SpatialGrid<Item extends Point> {
  /** @internal */
  private readonly items: readonly Item[];
  /** @internal The x and y of each item. A query reads these, since items have many shapes. */
  private readonly places: Float64Array;
  /** @internal The first item of each cell, and the one after each item, as its index plus 1. */
  private readonly first: Int32Array;
  /** @internal */
  private readonly next: Int32Array;
  /** @internal */
  private readonly left: number;
  /** @internal */
  private readonly top: number;
  /** @internal */
  private readonly cellSize: number;
  /** @internal */
  private readonly across: number;

  /** Sorts items by their `x` and `y` into square cells. About the size of a query is a good cell. */
  constructor(items: readonly Item[], cellSize: number) {
    if (!(cellSize > 0)) throw new RangeError(`A cell's size must be above 0, not ${cellSize}.`);
    const places = (this.places = new Float64Array(2 * items.length));
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < items.length; i++) {
      const x = (places[2 * i] = items[i].x);
      const y = (places[2 * i + 1] = items[i].y);
      if (!Number.isFinite(x + y)) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    const span = Math.max(right - left, bottom - top, 0);
    this.items = items.slice();
    this.left = left;
    this.top = top;
    this.cellSize = Math.max(cellSize, span / MAX_CELLS_ACROSS);
    this.across = (Math.floor(span / this.cellSize) || 0) + 1;
    this.first = new Int32Array(this.across * this.across);
    this.next = new Int32Array(items.length);
    for (let i = items.length - 1; i >= 0; i--) {
      const cell =
        this.cellOf(places[2 * i + 1] - top) * this.across + this.cellOf(places[2 * i] - left);
      this.next[i] = this.first[cell];
      this.first[cell] = i + 1;
    }
  }

  /** The items that lay in a rectangle when the grid was made, without its right and lower edges. */
  query(x: number, y: number, width: number, height: number): Item[] {
    const { items, places, first, next, across, left, top } = this;
    if (hits.length < items.length) hits = new Int32Array(2 * items.length);
    const found = hits;
    let count = 0;
    const right = x + width;
    const bottom = y + height;
    const firstColumn = this.cellOf(x - left);
    const lastColumn = this.cellOf(right - left);
    const lastRow = this.cellOf(bottom - top);
    for (let row = this.cellOf(y - top); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let i = first[row * across + column]; i > 0; i = next[i - 1]) {
          const itemX = places[2 * i - 2];
          const itemY = places[2 * i - 1];
          // A processor cannot predict these tests, so none of them is a branch.
          found[count] = i - 1;
          count += +(itemX >= x) & +(itemX < right) & +(itemY >= y) & +(itemY < bottom);
        }
      }
    }
    // An array that grows takes room for 17 items at its first, and most queries find one or two.
    const result = new Array<Item>(count);
    for (let i = 0; i < count; i++) result[i] = items[found[i]];
    return result;
  }

  /** @internal */
  private cellOf(offset: number): number {
    const cell = offset / this.cellSize;
    return cell >= this.across ? this.across - 1 : cell > 0 ? cell | 0 : 0;
  }
}
