// A tile map as the search for a path sees it. Here `x` and `y` count cells from the map's first column and row.
import { contains, overlap, type Rect } from "../geometry";
import { vec } from "../vec";
import { counts, type TileFilter, type TileGrid } from "./collide";
import {
  boxAround,
  boxOf,
  cornersOf,
  isStaggered,
  staggeredNeighbours,
  type Place,
} from "./layout";

/**
 * Where a path may lead.
 * @example
 * ```ts
 * const [WALL, MUD] = [1, 2];
 * const options: PathOptions = { solid: [WALL], cost: (tile) => (tile === MUD ? 3 : 1) };
 * const path = map.findPath(hero, input.mouse, options);
 * ```
 */
export interface PathOptions {
  /** The tiles that it goes round. The default is all tiles, or none if there is a `cost`. */
  solid?: TileFilter;
  /** What it costs to enter a cell: 1 or more, and Infinity for never. Empty cells are asked about too. */
  cost?: (tile: number, column: number, row: number) => number;
  /** Lets it go from corner to corner on a square or isometric grid, where that cuts no solid cell. */
  diagonal?: boolean;
  /** If the goal cannot be reached, leads as near to it as can be. */
  nearest?: boolean;
  /** Rectangles that it goes round: it enters no cell whose middle one of them covers. */
  obstacles?: readonly Rect[];
  /** The most that the whole path may cost, which with no `cost` is its number of steps. It bounds the search too. */
  maxCost?: number;
}

/** The steps to a cell's neighbours, as x and y in turn. */
const SIDES = [1, 0, 0, 1, -1, 0, 0, -1];
const AROUND = [...SIDES, 1, 1, -1, 1, -1, -1, 1, -1];

/** Obstacles are sorted into blocks of 16×16 cells, as the search comes to each. */
const BLOCK_BITS = 4;

/** @internal Which cells are neighbours, what it costs to enter each, and how far it is from the goal. */
export class Terrain {
  readonly columns: number;
  readonly rows: number;
  readonly goalX: number;
  readonly goalY: number;
  readonly diagonal: boolean;
  private readonly solid: TileFilter | undefined;
  private readonly cost: PathOptions["cost"];
  private readonly obstacles: PathOptions["obstacles"];
  private readonly blocks = new Map<number, Rect[]>();
  /** On a staggered map, the steps from a cell in an even line and from one in an odd line. */
  readonly staggered: number[][] | undefined;

  constructor(
    private readonly grid: TileGrid,
    goal: Place,
    { cost, solid = cost && [], diagonal, obstacles }: PathOptions,
  ) {
    const { layout } = grid;
    const { firstColumn, firstRow } = layout;
    this.columns = grid.columns;
    this.rows = grid.rows;
    this.goalX = goal[0] - firstColumn;
    this.goalY = goal[1] - firstRow;
    this.solid = solid;
    this.cost = cost;
    this.obstacles = obstacles?.length ? obstacles : undefined;
    this.staggered = isStaggered(layout)
      ? [0, 1].map((line) =>
          staggeredNeighbours(layout, firstColumn + line, firstRow + line)
            .slice(0, layout.orientation === "hexagonal" ? 6 : 4)
            .flatMap(([column, row]) => [column - firstColumn - line, row - firstRow - line]),
        )
      : undefined;
    this.diagonal = !!diagonal && !this.staggered;
  }

  /** The index of a cell, or -1 outside the map. */
  cellAt(x: number, y: number): number {
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows ? y * this.columns + x : -1;
  }

  stepsFrom(x: number, y: number): number[] {
    if (this.staggered) return this.staggered[(this.grid.layout.shiftsColumns ? x : y) & 1];
    return this.diagonal ? AROUND : SIDES;
  }

  /** The fewest steps to the goal on open ground, or fewer. */
  toGoal(x: number, y: number): number {
    const across = Math.abs(x - this.goalX);
    const down = Math.abs(y - this.goalY);
    if (this.staggered) return Math.max(across, down);
    return across + down - (this.diagonal ? (2 - Math.SQRT2) * Math.min(across, down) : 0);
  }

  /** Whether a cell of the map has no solid tile and no obstacle. */
  isOpen(cell: number): boolean {
    return !(
      counts(this.grid.tileAt(cell), this.solid) ||
      (this.obstacles && this.isCovered(cell))
    );
  }

  priceOf(x: number, y: number): number {
    const cell = this.cellAt(x, y);
    if (cell < 0 || !this.isOpen(cell)) return Infinity;
    const { grid, cost } = this;
    if (!cost) return 1;
    const tile = grid.tileAt(cell);
    const price = cost(tile, grid.layout.firstColumn + x, grid.layout.firstRow + y);
    if (price >= 1) return price;
    throw new RangeError(`A path's cost must be 1 or more, not ${price}, for tile ${tile}.`);
  }

  /** The column and the row of a cell, as the game counts them. */
  placeOf(cell: number): Place {
    const { firstColumn, firstRow } = this.grid.layout;
    return [firstColumn + (cell % this.columns), firstRow + Math.floor(cell / this.columns)];
  }

  private isCovered(cell: number): boolean {
    const { grid, columns } = this;
    const [column, row] = this.placeOf(cell);
    const block = ((cell / columns) >> BLOCK_BITS) * columns + ((cell % columns) >> BLOCK_BITS);
    let near = this.blocks.get(block);
    if (!near) this.blocks.set(block, (near = this.obstaclesAround(column, row)));
    if (near.length === 0) return false;
    const middle = vec.center(boxOf(grid, column, row));
    return near.some((obstacle) => contains(obstacle, middle));
  }

  /** The obstacles within a block's size of a cell, which are all that can cover any cell of its block. */
  private obstaclesAround(column: number, row: number): Rect[] {
    const { grid } = this;
    const far = 1 << BLOCK_BITS;
    const area = boxAround(
      cornersOf({ x: column - far, y: row - far, width: 2 * far, height: 2 * far }).flatMap(
        ({ x, y }) => cornersOf(boxOf(grid, x, y)),
      ),
    );
    return this.obstacles!.filter((obstacle) => overlap(obstacle, area));
  }
}
