import type { Point } from "framepull";
import { DX, DY } from "./tank";
import { BRICK, kindOf, TILE, tileAt, WHOLE, type Terrain } from "./terrain";

/** A route is sought within this many tiles, which bounds its cost on any map. */
const RANGE = 7;
const SIDE = 2 * RANGE + 1;
const START = RANGE * SIDE + RANGE;
const BRICK_COST = 3;
const NEVER = 255;

/**
 * The corners of the tiles on the cheapest way to a goal, or to the tile nearest to it, last tile
 * first. It goes round steel, water and `obstacles`, and through brick if that is quicker.
 */
export function findRoute(
  terrain: Terrain,
  from: Point,
  goal: Point,
  obstacles: readonly Point[],
): Point[] {
  const left = Math.round(from.x / TILE) - RANGE;
  const top = Math.round(from.y / TILE) - RANGE;
  const goalX = Math.round(goal.x / TILE) - left;
  const goalY = Math.round(goal.y / TILE) - top;
  const costs = new Array<number>(SIDE * SIDE).fill(NEVER);
  const before = new Array<number>(SIDE * SIDE).fill(-1);
  const blocked = obstacles.map(
    ({ x, y }) => (Math.round(y / TILE) - top) * SIDE + Math.round(x / TILE) - left,
  );
  const queue = [START];
  costs[START] = 0;
  let best = START;
  let bestScore = Infinity;

  for (const place of queue) {
    const x = place % SIDE;
    const y = (place - x) / SIDE;
    const score = (Math.abs(x - goalX) + Math.abs(y - goalY)) * 8 + costs[place];
    if (score < bestScore) [best, bestScore] = [place, score];
    if (costs[place] >= bestScore) continue;
    for (let facing = 0; facing < 4; facing++) {
      const nextX = x + DX[facing];
      const nextY = y + DY[facing];
      const next = nextY * SIDE + nextX;
      if (nextX < 0 || nextY < 0 || nextX >= SIDE || nextY >= SIDE) continue;
      if (costs[next] <= costs[place] + 1) continue;
      const cost = costs[place] + costOf(tileAt(terrain, left + nextX, top + nextY));
      if (cost >= costs[next] || blocked.includes(next)) continue;
      costs[next] = cost;
      before[next] = place;
      queue.push(next);
    }
  }
  const route: Point[] = [];
  for (let place = best; place >= 0; place = before[place]) {
    route.push({ x: (left + (place % SIDE)) * TILE, y: (top + Math.floor(place / SIDE)) * TILE });
  }
  return route;
}

function costOf(tile: number): number {
  if (!(tile & WHOLE)) return 1;
  return kindOf(tile) === BRICK ? BRICK_COST : NEVER;
}
