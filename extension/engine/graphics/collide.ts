// Rectangles against the cells of an orthogonal tile map.
import { overlap, type Rect } from "../geometry";
import type { Grid } from "./layout";

/** Which tiles count: a list of their numbers, or a test. Tile 0 never counts. */
export type TileFilter = readonly number[] | ((tile: number) => boolean);

/** The directions in which a move was stopped. */
export interface Hits {
  /** By a wall on the left. */
  left: boolean;
  /** By a wall on the right. */
  right: boolean;
  /** By a ceiling. */
  up: boolean;
  /** By the ground. */
  down: boolean;
}

/** What stops a moving body. */
export interface MoveOptions {
  /** The tiles that stop it from every side. The default is all but the one-way ones. */
  solid?: TileFilter;
  /** The tiles that stop it only as it comes down on them. Leave this out for a tick to drop through. */
  oneWay?: TileFilter;
  /** Whether the map's edges stop it, or in which directions they do, as in `["left", "right"]`. */
  edges?: boolean | readonly (keyof Hits)[];
  /** Rectangles that stop it as solid tiles do, such as doors, lifts and people. One that has moved into it pushes it out. */
  obstacles?: readonly Rect[];
}

/** @internal */
export type TileGrid = Grid &
  Rect & { get(column: number, row: number): number; tileAt(at: number): number };

/** An overlap of fewer cells than this is a rounding error, as when a body rests on the ground. */
const SLACK = 1e-9;

/** @internal */
export function counts(tile: number, filter: TileFilter | undefined): boolean {
  if (tile === 0) return false;
  return typeof filter === "function" ? filter(tile) : (filter?.includes(tile) ?? true);
}

/** The first cell that a length covers on one axis, and the one after its last. */
function covered(
  start: number,
  length: number,
  size: number,
  first: number,
  count: number,
): [number, number] {
  if (!(length > 0)) return [0, 0];
  const end = length === Infinity ? Infinity : Math.ceil((start + length) / size - SLACK);
  return [Math.max(Math.floor(start / size + SLACK), first), Math.min(end, first + count)];
}

/** @internal Visits the cells that a rectangle overlaps, row by row, until `visit` returns true. Says whether it has. */
export function visitOverlapped(
  grid: Grid,
  rect: Rect,
  visit: (column: number, row: number) => boolean | void,
): boolean {
  const { layout } = grid;
  if (layout.orientation !== "orthogonal") {
    throw new Error(
      `Rectangles collide only with an orthogonal map, and this one is ${layout.orientation}. Use cellAt.`,
    );
  }
  const [left, right] = covered(
    rect.x - layout.x,
    rect.width,
    grid.tileWidth,
    layout.firstColumn,
    grid.columns,
  );
  const [top, bottom] = covered(
    rect.y - layout.y,
    rect.height,
    grid.tileHeight,
    layout.firstRow,
    grid.rows,
  );
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) if (visit(column, row)) return true;
  }
  return false;
}

/** @internal */
export function moveBody(
  grid: TileGrid,
  body: Rect,
  dx: number,
  dy: number,
  options: MoveOptions,
): Hits {
  let near = inReach(options, body, dx, dy);
  if (pushOut(grid, body, near, options)) near = inReach(options, body, dx, dy);
  const hitX = sweep(grid, body, "x", dx, near, options);
  const hitY = sweep(grid, body, "y", dy, near, options);
  return { left: hitX && dx < 0, right: hitX && dx > 0, up: hitY && dy < 0, down: hitY && dy > 0 };
}

/**
 * The obstacles that a body may touch on a move, with a pixel to spare for rounding. Any of them may have moved since the
 * last call, so an index would have to look at each one too.
 */
function inReach({ obstacles }: MoveOptions, body: Rect, dx: number, dy: number): Rect[] {
  const near: Rect[] = [];
  if (!obstacles) return near;
  const left = body.x + Math.min(body.width, 0) + Math.min(dx, 0) - 1;
  const right = body.x + Math.max(body.width, 0) + Math.max(dx, 0) + 1;
  const top = body.y + Math.min(body.height, 0) + Math.min(dy, 0) - 1;
  const bottom = body.y + Math.max(body.height, 0) + Math.max(dy, 0) + 1;
  for (const obstacle of obstacles) {
    const { x, y, width, height } = obstacle;
    // With `|` there is one branch in place of four, and the processor predicts it.
    if (!(+(x > right) | +(x + width < left) | +(y > bottom) | +(y + height < top)))
      near.push(obstacle);
  }
  return near;
}

/** The shortest way out of an obstacle: `delta` along an axis. */
interface Exit {
  axis: "x" | "y";
  delta: number;
}

/**
 * Undefined for a body that is clear of the obstacle. So it is for one that is covered by more than half, which may leave in
 * any direction: pushing that out could put it on the obstacle's far side.
 */
function exitFrom(obstacle: Rect, body: Rect): Exit | undefined {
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

/** Lets the obstacles that have moved into a body push it, as far as walls and other obstacles allow. Says whether there were any. */
function pushOut(grid: TileGrid, body: Rect, near: Rect[], options: MoveOptions): boolean {
  const pushers = near.filter((obstacle) => exitFrom(obstacle, body));
  if (pushers.length === 0) return false;
  // On a lift of two parts, the part that carries most of the body goes first, or the other would push it sideways.
  pushers.sort((a, b) => sharedArea(b, body) - sharedArea(a, body));
  for (const obstacle of pushers) {
    const exit = exitFrom(obstacle, body);
    if (!exit) continue;
    const { axis, delta } = exit;
    if (sweep(grid, body, axis, delta, inReach(options, body, delta, delta), options)) continue;
    // The sum of the place and the push may be a rounding error short of flush.
    const side = axis === "x" ? "width" : "height";
    body[axis] = obstacle[axis] + (delta > 0 ? obstacle[side] : -body[side]);
  }
  return true;
}

function sharedArea(a: Rect, b: Rect): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return width * (Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
}

/** Moves a body along one axis, and says whether something stopped it. */
function sweep(
  grid: TileGrid,
  body: Rect,
  axis: "x" | "y",
  delta: number,
  obstacles: Rect[],
  options: MoveOptions,
): boolean {
  if (!delta) return false;
  const { solid, oneWay = [], edges = false } = options;
  // A field whose name is in a variable is slow to get at, so what every move does names its fields.
  const isX = axis === "x";
  const { x, y, width, height } = body;
  const side = isX ? "width" : "height";
  const size = isX ? grid.tileWidth : grid.tileHeight;
  const direction = isX ? (delta > 0 ? "right" : "left") : delta > 0 ? "down" : "up";
  const front = delta > 0 ? (isX ? x + width : y + height) : isX ? x : y;
  const from = Math.min(front, front + delta);
  const path = isX
    ? { x: from, y, width: Math.abs(delta), height }
    : { x, y: from, width, height: Math.abs(delta) };

  let nearest: number | undefined;
  const stopAt = (face: number): void => {
    if (nearest === undefined || (face - nearest) * delta < 0) nearest = face;
  };
  visitOverlapped(grid, path, (column, row) => {
    const tile = grid.get(column, row);
    if (!(counts(tile, oneWay) ? direction === "down" : counts(tile, solid))) return;
    const face = grid.layout[axis] + ((isX ? column : row) + (delta > 0 ? 0 : 1)) * size;
    if ((face - front) * Math.sign(delta) >= -SLACK * size) stopAt(face);
  });
  for (const obstacle of obstacles) {
    const face = obstacle[axis] + (delta > 0 ? 0 : obstacle[side]);
    // One that it only rests against on the other axis is not in its way.
    const inner = {
      x: obstacle.x + SLACK,
      y: obstacle.y + SLACK,
      width: obstacle.width - 2 * SLACK,
      height: obstacle.height - 2 * SLACK,
    };
    if (overlap(path, inner) && (face - front) * Math.sign(delta) >= -SLACK * size) stopAt(face);
    // A body that could not be pushed out, with a wall at its back, goes no further in.
    const exit = exitFrom(obstacle, body);
    if (exit?.axis === axis && exit.delta * delta < 0) return true;
  }
  if (edges === true || (edges && edges.includes(direction))) {
    const edge = delta > 0 ? grid[axis] + grid[side] : grid[axis];
    // A body that is outside already goes no further out.
    if ((front + delta - edge) * delta > 0) stopAt((edge - front) * delta < 0 ? front : edge);
  }
  if (nearest !== undefined) body[axis] = delta > 0 ? nearest - body[side] : nearest;
  else if (isX) body.x += delta;
  else body.y += delta;
  return nearest !== undefined;
}
