import { blit, FLIP_DIAGONAL } from "./blit";
import type { Sprite } from "./sprite";
import type { Surface } from "./surface";
import type { TileMap, Tileset } from "./tile-map";

/** A sheet's tiles, each sliced when it first shows. Slices share pixels, so none goes stale. */
const slicedSheets = new WeakMap<Sprite, { width: number; height: number; tiles: Sprite[] }>();

function slicesOf(sheet: Sprite, width: number, height: number): Sprite[] {
  const known = slicedSheets.get(sheet);
  if (known?.width === width && known.height === height) return known.tiles;
  const tiles = new Array<Sprite>(sheet.countFrames(width, height));
  slicedSheets.set(sheet, { width, height, tiles });
  return tiles;
}

export function drawTileMap(
  surface: Surface,
  map: TileMap,
  x: number,
  y: number,
  tileset: Tileset,
): void {
  const { tileWidth, tileHeight, tiles, flips, columns } = map;
  const isSheet = "width" in tileset;
  const pictures = isSheet ? slicesOf(tileset, tileWidth, tileHeight) : tileset;
  if (pictures.length === 0) {
    throw new Error("The tile map has no tileset. Give it one, or pass one to screen.tileMap.");
  }

  // A picture stands on its cell's bottom left corner, so a large one reaches in from outside.
  let reach = Math.max(tileWidth, tileHeight);
  if (!isSheet) {
    for (const picture of tileset)
      reach = Math.max(reach, picture?.width ?? 0, picture?.height ?? 0);
  }
  const left = Math.max(Math.floor((surface.left - x - reach) / tileWidth) + 1, 0);
  const right = Math.min(Math.ceil((surface.right - x) / tileWidth), columns);
  const top = Math.max(Math.floor((surface.top - y) / tileHeight), 0);
  const bottom = Math.min(Math.ceil((surface.bottom - y + reach) / tileHeight) - 1, map.rows);

  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const at = row * columns + column;
      const index = tiles[at] - 1;
      if (index < 0 || index >= pictures.length) continue;
      const picture = isSheet
        ? ((pictures as Sprite[])[index] ??= tileset.frame(index, tileWidth, tileHeight))
        : pictures[index];
      if (!picture) continue;
      const height = flips[at] & FLIP_DIAGONAL ? picture.width : picture.height;
      blit(
        surface,
        picture,
        x + column * tileWidth,
        y + (row + 1) * tileHeight - height,
        flips[at],
      );
    }
  }
}
