import type { Point } from "../geometry";
import { placeInCell, type Placement } from "../graphics/draw-tile";
import { boxAround, cornersOf } from "../graphics/layout";
import type { Cell, TileMap } from "../graphics/tile-map";
import { vec } from "../vec";
import type { TiledShape } from "./objects";
import type { TiledMap } from "./read";
import { layerSourceOf } from "./source";
import { tilesOf } from "./tilesets";

/** A quarter turn leaves a rounding error, which would keep a shape from meeting its neighbour. */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

/** @internal Where a point of a tile's picture is, once the picture has been placed. */
export function placePoint(placed: Placement, point: Point): Point {
  const { flipX, flipY, scaleX, scaleY, angle, pivot } = placed;
  const x = (point.x - pivot.x) * (flipX ? -scaleX : scaleX);
  const y = (point.y - pivot.y) * (flipY ? -scaleY : scaleY);
  const moved = vec.add(placed, vec.rotate({ x, y }, angle));
  return { x: tidy(moved.x), y: tidy(moved.y) };
}

/**
 * The collision shapes of the tile in a cell, mirrored and placed on the map as the tile is.
 *
 * @example
 * ```ts
 * const { spikes } = level.layers;
 * const shapes = spikes.cellsIn(hero).flatMap((cell) => shapesAt(level, spikes, cell));
 * if (shapes.some((shape) => overlap(shape, hero))) sound.play("hit");
 * ```
 */
export function shapesAt(
  level: TiledMap,
  layer: TileMap,
  cell: Pick<Cell, "column" | "row">,
): TiledShape[] {
  const source = layerSourceOf(layer);
  if (!source)
    throw new TypeError("shapesAt takes what readTiled gives, one of its layers, and a cell.");
  const { column, row } = cell;
  const tile = layer.get(column, row);
  const { pictures, looks } = tilesOf(source.map);
  const picture = pictures[tile - 1];
  if (!picture) return [];
  const placed = placeInCell(
    layer,
    column,
    row,
    picture,
    looks[tile - 1],
    layer.flipsAt(column, row),
  );
  const isUpright = tidy(Math.sin(2 * placed.angle)) === 0;
  return level.tiles[tile].shapes.map((shape) => {
    const hasPoints = shape.points.length > 0;
    const points = (hasPoints ? shape.points : cornersOf(shape)).map((at) => placePoint(placed, at));
    return { ...shape, ...boxAround(points), points: hasPoints || !isUpright ? points : [] };
  });
}
