import { clamp, TileMap, vec, type Point } from "framepull";
import { BRICK, kindOf, TILE, tileAt, WHOLE, type Terrain } from "./terrain";

/** A route is sought within this many tiles, which bounds its cost on any map. */
const RANGE = 7;
const SURROUNDINGS = new TileMap(2 * RANGE + 1, 2 * RANGE + 1, { tileWidth: 1 });
const BRICK_COST = 3;

const inTiles = ({ x, y }: Point): Point => ({ x: Math.round(x / TILE), y: Math.round(y / TILE) });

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
  const start = { x: RANGE, y: RANGE };
  const corner = vec.sub(inTiles(from), start);
  const [end, ...blocked] = [goal, ...obstacles].map((at) => vec.sub(inTiles(at), corner));
  const cost = (_: number, x: number, y: number): number => {
    const tile = tileAt(terrain, corner.x + x, corner.y + y);
    if (blocked.some((at) => at.x === x && at.y === y)) return Infinity;
    return !(tile & WHOLE) ? 1 : kindOf(tile) === BRICK ? BRICK_COST : Infinity;
  };
  // A goal beyond the surroundings would have all of them searched.
  const near = { x: clamp(end.x, 0, 2 * RANGE), y: clamp(end.y, 0, 2 * RANGE) };
  const path = SURROUNDINGS.findPath(start, near, { cost, nearest: true })!;
  return [start, ...path].map((at) => vec.scale(vec.add(corner, at), TILE)).reverse();
}
