// Turns the collision shapes of a map's tiles into the outlines that `move` and `raycast` collide with.
import type { Point } from "../geometry";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "../graphics/blit";
import { placeInCell, type Placement } from "../graphics/draw-tile";
import { boxAround, cornersOf, PLAIN_LAYOUT } from "../graphics/layout";
import { outlineOf, type Outline, type Outlines } from "../graphics/outline";
import { vec } from "../vec";
import type { TiledMapData } from "./data";
import { shapesOfTile, type TiledShape } from "./objects";
import { layerSourceOf } from "./source";
import { tilesetOf, tilesOf } from "./tilesets";

/** An ellipse, or the two ends of a capsule, become a polygon with this many sides to each quarter turn. */
const SIDES_PER_QUARTER = 4;

const known = new WeakMap<TiledMapData, Outlines | null>();

/** A quarter turn leaves a rounding error, which would keep a shape from meeting its neighbour. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** Where a point of a tile's picture is, once the picture has been placed. */
export function placePoint(placed: Placement, point: Point): Point {
  const { flipX, flipY, scaleX, scaleY, angle, pivot } = placed;
  const x = (point.x - pivot.x) * (flipX ? -scaleX : scaleX);
  const y = (point.y - pivot.y) * (flipY ? -scaleY : scaleY);
  const moved = vec.add(placed, vec.rotate({ x, y }, angle));
  return { x: tidy(moved.x), y: tidy(moved.y) };
}

/** Undefined unless the layer is from Tiled, and some tile of its map has a collision shape. */
export function outlinesOf(layer: object): Outlines | undefined {
  const map = layerSourceOf(layer)?.map;
  if (!map) return undefined;
  let outlines = known.get(map);
  if (outlines === undefined) known.set(map, (outlines = readOutlines(map)));
  return outlines ?? undefined;
}

function readOutlines(map: TiledMapData): Outlines | null {
  const { tilewidth: tileWidth, tileheight: tileHeight } = map;
  const cell = { columns: 1, rows: 1, tileWidth, tileHeight, layout: PLAIN_LAYOUT };
  const { pictures, looks, described } = tilesOf(map);
  const place = (tile: number, flips: number, points: Point[]): Point[] => {
    const placed = placeInCell(cell, 0, 0, pictures[tile - 1]!, looks[tile - 1], flips);
    return points.map((point) => placePoint(placed, point));
  };
  const tiles = new Map<number, { shapes: TiledShape[]; byFlips: (Outline | null)[] }>();
  let overhang = 0;
  for (const [index, data] of described) {
    const tile = index + 1;
    const shapes = shapesOfTile(data, tilesetOf(map, tile)?.grid, pictures[index]).filter(isSolid);
    if (shapes.length === 0 || !pictures[index]) continue;
    tiles.set(tile, { shapes, byFlips: [] });
    const box = cornersOf(boxAround(shapes.flatMap(pointsOf)));
    for (const flips of [0, FLIP_X | FLIP_Y, FLIP_DIAGONAL, FLIP_X | FLIP_Y | FLIP_DIAGONAL]) {
      for (const { x, y } of place(tile, flips, box))
        overhang = Math.max(overhang, -x, -y, x - tileWidth, y - tileHeight);
    }
  }
  const make = (tile: number, flips: number, shapes: TiledShape[]): Outline | null => {
    const [polygons, lines] = [false, true].map((isLine) =>
      shapes
        .filter(({ shape }) => (shape === "polyline") === isLine)
        .map((shape) => place(tile, flips, pointsOf(shape))),
    );
    const outline = outlineOf(polygons, lines);
    const isCorner = ({ x, y }: Point): boolean =>
      (x === 0 || x === tileWidth) && (y === 0 || y === tileHeight);
    const fillsCell =
      outline.edges.length === 4 &&
      polygons.length === 1 &&
      outline.edges.every(({ a, normal }) => isCorner(a) && normal.x * normal.y === 0);
    return fillsCell ? null : outline;
  };
  const of = (tile: number, flips: number): Outline | undefined => {
    const found = tiles.get(tile);
    if (found && found.byFlips[flips] === undefined)
      found.byFlips[flips] = make(tile, flips, found.shapes);
    return found?.byFlips[flips] ?? undefined;
  };
  return tiles.size > 0 ? { of, overhang } : null;
}

/** A point marks a place, and is no wall. */
function isSolid({ shape, points, width, height }: TiledShape): boolean {
  if (shape === "polygon" || shape === "polyline") return points.length > 1;
  return shape !== "text" && width > 0 && height > 0;
}

function pointsOf(shape: TiledShape): Point[] {
  const corners = shape.points.length > 0 ? shape.points : cornersOf(shape);
  if (shape.shape !== "ellipse" && shape.shape !== "capsule") return corners;
  // The curve is laid out in parts of the box's two sides, since the box may be turned.
  const [origin, right, , below] = corners;
  const radius = Math.min(shape.width, shape.height) / 2;
  const [roundX, roundY] =
    shape.shape === "ellipse" ? [0.5, 0.5] : [radius / shape.width, radius / shape.height];
  return Array.from({ length: 4 * (SIDES_PER_QUARTER + 1) }, (_, at) => {
    const quarter = Math.floor(at / (SIDES_PER_QUARTER + 1));
    const angle = (((at - quarter) / SIDES_PER_QUARTER) * Math.PI) / 2;
    const u = (quarter % 3 === 0 ? 1 - roundX : roundX) + roundX * Math.cos(angle);
    const v = (quarter < 2 ? 1 - roundY : roundY) + roundY * Math.sin(angle);
    return {
      x: origin.x + u * (right.x - origin.x) + v * (below.x - origin.x),
      y: origin.y + u * (right.y - origin.y) + v * (below.y - origin.y),
    };
  });
}
