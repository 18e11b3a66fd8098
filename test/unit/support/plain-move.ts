// A move that looks at every obstacle at each step. `move` must end at the very same place, and the benchmark compares their speed.
import { overlap, type Hits, type MoveOptions, type Rect } from "../../../extension/engine";
import { counts, visitOverlapped, type TileGrid } from "../../../extension/engine/graphics/collide";

const SLACK = 1e-9;

export function plainMove(
  grid: TileGrid,
  body: Rect,
  dx: number,
  dy: number,
  options: MoveOptions,
): Hits {
  pushOut(grid, body, options);
  const hitX = sweep(grid, body, "x", dx, options);
  const hitY = sweep(grid, body, "y", dy, options);
  return { left: hitX && dx < 0, right: hitX && dx > 0, up: hitY && dy < 0, down: hitY && dy > 0 };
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

/** Lets the obstacles that have moved into a body push it, as far as walls and other obstacles allow. */
function pushOut(grid: TileGrid, body: Rect, options: MoveOptions): void {
  const pushers = options.obstacles?.filter((obstacle) => exitFrom(obstacle, body)) ?? [];
  // On a lift of two parts, the part that carries most of the body goes first, or the other would push it sideways.
  pushers.sort((a, b) => sharedArea(b, body) - sharedArea(a, body));
  for (const obstacle of pushers) {
    const exit = exitFrom(obstacle, body);
    if (!exit || sweep(grid, body, exit.axis, exit.delta, options)) continue;
    // The sum of the place and the push may be a rounding error short of flush.
    const { axis, delta } = exit;
    const side = axis === "x" ? "width" : "height";
    body[axis] = obstacle[axis] + (delta > 0 ? obstacle[side] : -body[side]);
  }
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
  options: MoveOptions,
): boolean {
  if (!delta) return false;
  const { solid, oneWay = [], edges = false, obstacles = [] } = options;
  const [side, size] =
    axis === "x" ? (["width", grid.tileWidth] as const) : (["height", grid.tileHeight] as const);
  const direction = axis === "x" ? (delta > 0 ? "right" : "left") : delta > 0 ? "down" : "up";
  const front = delta > 0 ? body[axis] + body[side] : body[axis];
  const { x, y, width, height } = body;
  const path = { x, y, width, height };
  path[axis] = Math.min(front, front + delta);
  path[side] = Math.abs(delta);

  let nearest: number | undefined;
  const stopAt = (face: number): void => {
    if (nearest === undefined || (face - nearest) * delta < 0) nearest = face;
  };
  visitOverlapped(grid, path, (column, row) => {
    const tile = grid.get(column, row);
    if (!(counts(tile, oneWay) ? direction === "down" : counts(tile, solid))) return;
    const face = grid.layout[axis] + ((axis === "x" ? column : row) + (delta > 0 ? 0 : 1)) * size;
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
  if (nearest === undefined) body[axis] += delta;
  else body[axis] = delta > 0 ? nearest - body[side] : nearest;
  return nearest !== undefined;
}
