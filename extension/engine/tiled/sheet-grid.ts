// A tile's number counts along the rows of its tileset's picture, so it depends on the picture's width. The numbers in a
// map go by the width that its tileset has recorded. Each tile then keeps its number when the picture is made wider or narrower.
import type { TiledTilesetData } from "./data";

type Cut = Pick<TiledTilesetData, "tilewidth" | "tileheight" | "margin" | "spacing">;

function fitting(pixels: number, side: number, { margin = 0, spacing = 0 }: Cut): number {
  return Math.max(Math.floor((pixels - margin + spacing) / (side + spacing)), 0);
}

/** How many whole tiles fit across a picture of this width. */
export function columnsIn(tileset: Cut, width: number): number {
  return fitting(width, tileset.tilewidth, tileset);
}

export function rowsIn(tileset: Cut, height: number): number {
  return fitting(height, tileset.tileheight, tileset);
}

/** The columns that the picture had. As in Tiled, its recorded width counts first. Without any record, it has those of today. */
export function recordedColumns(tileset: TiledTilesetData): number {
  const { imagewidth = 0, columns = 0, sprite } = tileset;
  return (
    columnsIn(tileset, imagewidth) || Math.max(columns, 0) || columnsIn(tileset, sprite?.width ?? 0)
  );
}

/** How many numbers each row takes. A picture that was and is a single row can grow with no harm to its numbers. */
export function numberedColumns(tileset: TiledTilesetData): number {
  const { tilecount = 0, sprite: { width = 0, height = 0 } = {} } = tileset;
  const recorded = recordedColumns(tileset);
  const isStrip = tilecount <= recorded && rowsIn(tileset, height) === 1;
  return isStrip ? Math.max(recorded, columnsIn(tileset, width)) : recorded;
}
