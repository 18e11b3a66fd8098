// A* with no shortcuts. `findPath` must give the very same paths, and the benchmark compares their speed.
import { contains, vec, type PathOptions } from "../../../extension/engine";
import { counts, type TileGrid } from "../../../extension/engine/graphics/collide";
import {
  boxOf,
  isStaggered,
  placeAt,
  staggeredNeighbours,
} from "../../../extension/engine/graphics/layout";
import type { Layout, Place } from "../../../extension/engine/graphics/layout";

export function plainPath(map, from, to, options: PathOptions = {}) {
  const [start, goal] = [from, to].map(vec.center).map(({ x, y }) => placeAt(map, x, y));
  return searchPath(map, start, goal, options)?.map((place) => map.cell(...place));
}

/** A search gives up after this many cells, so that it ends in time on any map. */
const MAX_SEARCHED_CELLS = 500_000;

const SIDES: Place[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const AROUND: Place[] = [...SIDES, [1, 1], [-1, 1], [-1, -1], [1, -1]];

/** A binary heap of cells, with the least priority on top. */
class Frontier {
  private readonly cells: number[] = [];
  private readonly priorities: number[] = [];

  push(cell: number, priority: number): void {
    let at = this.cells.length;
    for (; at > 0 && this.priorities[(at - 1) >> 1] > priority; at = (at - 1) >> 1)
      this.copy((at - 1) >> 1, at);
    this.cells[at] = cell;
    this.priorities[at] = priority;
  }

  pop(): number | undefined {
    const { cells, priorities } = this;
    const top = cells[0];
    const [cell, priority] = [cells.pop()!, priorities.pop()!];
    let at = 0;
    for (let child = 1; child < cells.length; child = 2 * at + 1) {
      if (child + 1 < cells.length && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      this.copy(child, at);
      at = child;
    }
    if (cells.length > 0) [cells[at], priorities[at]] = [cell, priority];
    return top;
  }

  private copy(from: number, to: number): void {
    this.cells[to] = this.cells[from];
    this.priorities[to] = this.priorities[from];
  }
}

/** The fewest steps between two cells on open ground, or fewer. */
function leastSteps(layout: Layout, diagonal: boolean, columns: number, rows: number): number {
  if (isStaggered(layout)) return Math.max(columns, rows);
  return columns + rows - (diagonal ? (2 - Math.SQRT2) * Math.min(columns, rows) : 0);
}

/** How far each of a cell's neighbours is from it. */
function stepsFrom(layout: Layout, diagonal: boolean, column: number, row: number): Place[] {
  if (!isStaggered(layout)) return diagonal ? AROUND : SIDES;
  return staggeredNeighbours(layout, column, row)
    .slice(0, layout.orientation === "hexagonal" ? 6 : 4)
    .map(([x, y]) => [x - column, y - row]);
}

/** The cells of the cheapest path, without the first. */
function searchPath(
  grid: TileGrid,
  start: Place,
  goal: Place,
  options: PathOptions,
): Place[] | undefined {
  const { cost, solid = cost && [], nearest = false, obstacles = [], maxCost = Infinity } = options;
  const { columns, rows, layout } = grid;
  const { firstColumn, firstRow } = layout;
  const diagonal = !!options.diagonal && !isStaggered(layout);
  const indexOf = (column: number, row: number): number => {
    const x = column - firstColumn;
    const y = row - firstRow;
    return x >= 0 && x < columns && y >= 0 && y < rows ? y * columns + x : -1;
  };
  const placeOf = (at: number): Place => [
    firstColumn + (at % columns),
    firstRow + Math.floor(at / columns),
  ];
  const priceOf = (column: number, row: number): number => {
    const tile = grid.get(column, row);
    if (indexOf(column, row) < 0 || counts(tile, solid)) return Infinity;
    const middle = obstacles.length > 0 && vec.center(boxOf(grid, column, row));
    if (middle && obstacles.some((obstacle) => contains(obstacle, middle))) return Infinity;
    const price = cost ? cost(tile, column, row) : 1;
    if (price >= 1) return price;
    throw new RangeError(`A path's cost must be 1 or more, not ${price}, for tile ${tile}.`);
  };
  const toGoal = (column: number, row: number): number =>
    leastSteps(layout, diagonal, Math.abs(column - goal[0]), Math.abs(row - goal[1]));

  const first = indexOf(...start);
  const isThere = toGoal(...start) === 0;
  if (first < 0 || !(nearest || isThere || priceOf(...goal) < Infinity)) return undefined;
  const reached = new Map([[first, { spent: 0, from: -1, isDone: false }]]);
  const frontier = new Frontier();
  let best = { at: first, left: Infinity };
  frontier.push(first, 0);
  for (
    let at;
    best.left > 0 && reached.size < MAX_SEARCHED_CELLS && (at = frontier.pop()) !== undefined;
  ) {
    const here = reached.get(at)!;
    if (here.isDone) continue;
    here.isDone = true;
    const column = firstColumn + (at % columns);
    const row = firstRow + Math.floor(at / columns);
    if (toGoal(column, row) < best.left) best = { at, left: toGoal(column, row) };
    for (const step of stepsFrom(layout, diagonal, column, row)) {
      const x = column + step[0];
      const y = row + step[1];
      const known = reached.get(indexOf(x, y))?.spent ?? Infinity;
      if (known <= here.spent + 1) continue;
      const isCorner = diagonal && x !== column && y !== row;
      if (isCorner && priceOf(x, row) + priceOf(column, y) === Infinity) continue;
      const spent = here.spent + priceOf(x, y) * (isCorner ? Math.SQRT2 : 1);
      if (!(spent < known && spent <= maxCost)) continue;
      reached.set(indexOf(x, y), { spent, from: at, isDone: false });
      // Of equally good cells the one nearer the goal goes first, or open ground would be searched all over.
      frontier.push(indexOf(x, y), spent + toGoal(x, y) * (1 + 1e-6));
    }
  }
  if (best.left > 0 && !nearest) return undefined;
  const path: Place[] = [];
  for (let { at } = best; at !== first; at = reached.get(at)!.from) path.push(placeOf(at));
  return path.reverse();
}
