// What `move` and `raycast` take and give, and the cells of an orthogonal map that a rectangle overlaps.
import { overlap, type Point, type Rect } from "../geometry";
import type { Grid } from "./layout";
import type { TileShape } from "./outline";

/**
 * Which tiles count: a list of their numbers, or a test. Tile 0 never counts.
 *
 * @example
 * ```ts
 * const walls: TileFilter = (tile) => tile < 16;
 * map.move(hero, 1, 0, walls);
 * ```
 */
export type TileFilter = readonly number[] | ((tile: number) => boolean);

/**
 * One cell of a map, and its rectangle in pixels.
 * @example
 * ```ts
 * const cell: Cell = map.cellAt(input.mouse.x, input.mouse.y);
 * screen.rect(cell.x, cell.y, cell.width, cell.height, palette.white);
 * ```
 */
export interface Cell extends Rect {
  /** Cells from the left. */
  column: number;
  /** Cells from the top. */
  row: number;
  /** The number of its tile. */
  tile: number;
}

/**
 * The directions in which a move was stopped.
 *
 * @example
 * ```ts
 * const hits: Hits = map.move(hero, 0, 2);
 * if (hits.down && input.pressed("a")) sound.play("jump");
 * ```
 */
export interface Hits {
  /** By a wall on the left. */
  left: boolean;
  /** By a wall on the right. */
  right: boolean;
  /** By a ceiling. */
  up: boolean;
  /** By the ground. */
  down: boolean;
  /** A platform that has moved into the body, because a wall left the body no room to give way. */
  crushedBy?: Platform;
}

/**
 * Where a ray or a moving body has met something solid. At one of the map's edges it has neither a cell nor an obstacle.
 *
 * @example
 * ```ts
 * const hit: Hit | undefined = map.raycast(hero, { x: 200, y: 40 });
 * if (hit?.cell) map.set(hit.cell.column, hit.cell.row, 0);
 * ```
 */
export interface Hit extends Point {
  /** The direction straight out of the surface, with a length of 1. Flat ground has `{ x: 0, y: -1 }`. */
  normal: Point;
  /** The cell, if a tile was hit. */
  cell: Cell | undefined;
  /** The obstacle or the platform, if one was hit. */
  obstacle?: Rect;
}

/**
 * A moving rectangle that carries whoever stands on it.
 *
 * @example
 * ```ts
 * const lift: Platform = { x: 40, y: 80, width: 24, height: 4, vx: 0.5, vy: 0, oneWay: true };
 * lift.x += 0.5;
 * map.move(hero, 0, 1, { platforms: [lift] });
 * ```
 */
export interface Platform extends Rect {
  /** How many pixels it has moved to the right in this tick. */
  vx: number;
  /** How many pixels it has moved down in this tick. */
  vy: number;
  /** Whether it stops a body only from above. */
  oneWay?: boolean;
}

/**
 * What stops a ray. `MoveOptions` has all of these too, so one object can serve both.
 *
 * @example
 * ```ts
 * const walls: RaycastOptions = { solid: [1, 2], shapes: { 2: { left: 0, right: 8 } } };
 * const isSeen = !map.raycast({ x: 90, y: 20 }, hero, walls);
 * ```
 */
export interface RaycastOptions {
  /** The tiles that stop it from every side. The default is all but the one-way ones. */
  solid?: TileFilter;
  /** The tiles that stop it only as it comes down on them. */
  oneWay?: TileFilter;
  /** The slopes and half tiles, by tile number. Other tiles have their collision shapes from Tiled, or else fill their cells. False makes every tile fill its cell. */
  shapes?: Readonly<Record<number, TileShape>> | false;
  /** Whether the map's edges stop it, or in which directions they do, as in `["left", "right"]`. */
  edges?: boolean | readonly ("left" | "right" | "up" | "down")[];
  /** Rectangles that stop it as solid tiles do, such as doors and people. One that has moved into a body pushes the body out. */
  obstacles?: readonly Rect[];
  /** Moving rectangles that stop it, and that carry a body that stands on them. Move them before the body. */
  platforms?: readonly Platform[];
}

/**
 * What stops a moving body, and how the body walks.
 *
 * @example
 * ```ts
 * const options: MoveOptions = { solid: [1], oneWay: [2], edges: ["left", "right"] };
 * map.move(hero, input.axis("left", "right"), 2, options);
 * ```
 */
export interface MoveOptions extends RaycastOptions {
  /** The steepest slope that it walks on, in pixels up for each pixel across. A steeper slope is a wall. The default is 2. */
  maxSlope?: number;
  /** The highest ledge that it walks up or down, in pixels. The default is half a tile onto or off a tile with a shape, and otherwise 0. */
  step?: number;
  /** Is called after the move, for each thing that the body ran into or was pushed by. */
  onHit?: (hit: Hit) => void;
}

/** @internal */
export type Axis = "x" | "y";

/** @internal */
export type TileGrid = Grid &
  Rect & {
    get(column: number, row: number): number;
    tileAt(at: number): number;
    flipsAt(column: number, row: number): number;
    cell(column: number, row: number): Cell;
  };

/** @internal An overlap of fewer cells than this is a rounding error, as when a body rests on the ground. */
export const SLACK = 1e-9;

/** @internal */
export function counts(tile: number, filter: TileFilter | undefined): boolean {
  if (tile === 0) return false;
  return typeof filter === "function" ? filter(tile) : (filter?.includes(tile) ?? true);
}

/** @internal */
export function checkOrthogonal({ layout }: Grid, what: string): void {
  if (layout.orientation === "orthogonal") return;
  throw new Error(
    `${what} collide only with an orthogonal map, and this one is ${layout.orientation}. Use cellAt.`,
  );
}

/** The cell after the last one that a length covers on one axis. */
function endOf(start: number, length: number, size: number): number {
  return length === Infinity ? Infinity : Math.ceil((start + length) / size - SLACK);
}

/** @internal Visits the tiles that a rectangle overlaps, row by row, until `visit` returns true. Says whether it has. */
export function visitOverlapped(
  grid: TileGrid,
  { x, y, width, height }: Rect,
  visit: (column: number, row: number, tile: number) => boolean | void,
): boolean {
  checkOrthogonal(grid, "Rectangles");
  if (!(width > 0 && height > 0)) return false;
  const { layout, tileWidth, tileHeight, columns } = grid;
  const { firstColumn, firstRow } = layout;
  const left = Math.max(Math.floor((x - layout.x) / tileWidth + SLACK), firstColumn);
  const right = Math.min(endOf(x - layout.x, width, tileWidth), firstColumn + columns);
  const top = Math.max(Math.floor((y - layout.y) / tileHeight + SLACK), firstRow);
  const bottom = Math.min(endOf(y - layout.y, height, tileHeight), firstRow + grid.rows);
  for (let row = top; row < bottom; row++) {
    const start = (row - firstRow) * columns - firstColumn;
    for (let column = left; column < right; column++) {
      const tile = grid.tileAt(start + column);
      if (tile !== 0 && visit(column, row, tile)) return true;
    }
  }
  return false;
}

/** @internal The shortest way out of an obstacle: `delta` along an axis. */
export interface Exit {
  axis: Axis;
  delta: number;
}

/**
 * @internal Undefined if the body is clear of the obstacle, or is more than half covered by it. Such a body may leave in any
 * direction, since a push could put it on the obstacle's far side.
 */
export function exitFrom(obstacle: Rect, body: Rect): Exit | undefined {
  if (!overlap(body, obstacle)) return undefined;
  const left = body.x + body.width - obstacle.x;
  const right = obstacle.x + obstacle.width - body.x;
  const up = body.y + body.height - obstacle.y;
  const down = obstacle.y + obstacle.height - body.y;
  const [across, upright] = [Math.min(left, right), Math.min(up, down)];
  const isDeep = across < upright ? across > body.width / 2 : upright > body.height / 2;
  if (isDeep || Math.min(across, upright) <= SLACK) return undefined;
  return across < upright
    ? { axis: "x", delta: left < right ? -left : right }
    : { axis: "y", delta: up <= down ? -up : down };
}
