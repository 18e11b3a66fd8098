// `TileMap.move`. Among whole tiles and obstacles it sweeps the body along each axis, and elsewhere it lets the body walk.
import { overlap, type Rect } from "../geometry";
import { cast, hitOf, RESTING, sideOf } from "./cast";
import { counts, exitFrom, SLACK, visitOverlapped } from "./collide";
import type { Axis, Hit, Hits, MoveOptions, TileGrid } from "./collide";
import { followPlatforms, isCrushing } from "./platforms";
import type { Solids } from "./solids";
import { walk } from "./walk";

/** In square pixels of the rectangle that a move is the diagonal of. */
const SHORT_MOVE = 256;

export function moveBody(solids: Solids, body: Rect, dx: number, dy: number): Hits {
  const { options } = solids;
  const { platforms, onHit } = options;
  const met: Hit[] | undefined = onHit && [];
  const crusher = platforms && followPlatforms(solids, body, met);
  let near = inReach(options, body, dx, dy);
  // A platform that has been put somewhere without a speed pushes as an obstacle does.
  const strays = platforms?.filter((it) => it !== crusher && isCrushing(it, body));
  const pushers = strays ? near.concat(strays) : near;
  if (pushOut(solids, body, pushers, met)) near = inReach(options, body, dx, dy);
  const { y } = body;
  // Most moves are short and far from any slope, and one look around settles that for both axes.
  const isPlain = !met && Math.abs(dx * dy) < SHORT_MOVE && solids.isPlain(body, dx, dy);
  const hitX = isPlain
    ? sweep(solids.map, body, "x", dx, near, options)
    : travel(solids, body, "x", dx, near, met, dy > 0);
  if (body.y !== y) {
    // What a jump has risen along a slope is part of the jump.
    if (dy < 0 && body.y < y) dy = Math.min(dy + y - body.y, 0);
    near = inReach(options, body, 0, dy);
  }
  const hitY = isPlain
    ? sweep(solids.map, body, "y", dy, near, options)
    : travel(solids, body, "y", dy, near, met);
  const hits: Hits = {
    left: hitX && dx < 0,
    right: hitX && dx > 0,
    up: hitY && dy < 0,
    down: hitY && dy > 0,
  };
  const crushedBy = crusher ?? platforms?.find((platform) => isCrushing(platform, body));
  if (crushedBy) hits.crushedBy = crushedBy;
  met?.forEach((hit) => onHit!(hit));
  return hits;
}

/** Moves a body along one axis, adds what it runs into to `met`, and says whether it was stopped. */
function travel(
  solids: Solids,
  body: Rect,
  axis: Axis,
  delta: number,
  near: Rect[],
  met?: Hit[],
  hasWeight?: boolean,
): boolean {
  const dx = (axis === "x" && delta) || 0;
  const dy = (axis === "y" && delta) || 0;
  if (!solids.isPlain(body, dx, dy)) return walk(solids, body, axis, dx + dy, met, hasWeight);
  if (!sweep(solids.map, body, axis, delta, near, solids.options)) return false;
  const contact = met && cast(solids, body, Math.sign(dx) * RESTING, Math.sign(dy) * RESTING);
  if (contact) met.push(hitOf(solids, body, contact));
  return true;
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

/** Lets the obstacles that have moved into a body push it, as far as walls and other obstacles allow. Says whether there were any. */
function pushOut(solids: Solids, body: Rect, near: Rect[], met?: Hit[]): boolean {
  if (near.length === 0) return false;
  const pushers = near.filter((obstacle) => exitFrom(obstacle, body));
  // On a lift of two parts, the part that carries most of the body goes first, or the other would push it sideways.
  pushers.sort((a, b) => sharedArea(b, body) - sharedArea(a, body));
  for (const obstacle of pushers) {
    const exit = exitFrom(obstacle, body);
    if (!exit) continue;
    const { axis, delta } = exit;
    if (!travel(solids, body, axis, delta, inReach(solids.options, body, delta, delta))) {
      // The sum of the place and the push may be a rounding error short of flush.
      const side = axis === "x" ? "width" : "height";
      body[axis] = obstacle[axis] + (delta > 0 ? obstacle[side] : -body[side]);
    }
    if (!met) continue;
    const normal = { x: 0, y: 0, [axis]: Math.sign(delta) };
    met.push(solids.describe({ obstacle }, normal, sideOf(body, normal)));
  }
  return pushers.length > 0;
}

function sharedArea(a: Rect, b: Rect): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return width * (Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
}

/** Moves a body along one axis among whole tiles and obstacles, and says whether something stopped it. */
function sweep(
  grid: TileGrid,
  body: Rect,
  axis: Axis,
  delta: number,
  obstacles: Rect[],
  options: MoveOptions,
): boolean {
  if (!delta) return false;
  const { solid, oneWay, edges = false } = options;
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
  visitOverlapped(grid, path, (column, row, tile) => {
    if (!(oneWay && counts(tile, oneWay) ? direction === "down" : counts(tile, solid))) return;
    const face =
      (isX ? grid.layout.x : grid.layout.y) + ((isX ? column : row) + (delta > 0 ? 0 : 1)) * size;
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
  if (isX) body.x = nearest === undefined ? x + delta : delta > 0 ? nearest - width : nearest;
  else body.y = nearest === undefined ? y + delta : delta > 0 ? nearest - height : nearest;
  return nearest !== undefined;
}
