import type { Cell } from "../graphics/collide";
import { placeInCell } from "../graphics/draw-tile";
import { boxAround, cornersOf } from "../graphics/layout";
import type { TileMap } from "../graphics/tile-map";
import type { TiledShape } from "./objects";
import { placePoint, tidy } from "./outlines";
import type { TiledMap } from "./read";
import { layerSourceOf } from "./source";
import { tilesOf } from "./tilesets";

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
    const points = (hasPoints ? shape.points : cornersOf(shape)).map((at) =>
      placePoint(placed, at),
    );
    return { ...shape, ...boxAround(points), points: hasPoints || !isUpright ? points : [] };
  });
}
