import { layerSourceOf } from "../tiled/source";
import { tilesOf } from "../tiled/tilesets";
import { blit, FLIP_DIAGONAL } from "./blit";
import { drawPlaced, frameAt, PLAIN_LOOK, placeInCell, type TileLook } from "./draw-tile";
import type { Ink } from "./ink";
import { visitCells } from "./layout";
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

/** How far past its cell a tile can reach, in any direction. */
function reachOf(
  { tileWidth, tileHeight, layout }: TileMap,
  tileset: Tileset,
  looks: TileLook[],
): number {
  let side = Math.max(tileWidth, tileHeight);
  let offset = 0;
  if (!("width" in tileset)) {
    for (const picture of tileset) side = Math.max(side, picture?.width ?? 0, picture?.height ?? 0);
  }
  for (const look of looks) {
    if (!look) continue;
    const scale = look.fillsCell ? Math.max(tileWidth, tileHeight) : 1;
    offset = Math.max(offset, scale * Math.abs(look.offsetX), scale * Math.abs(look.offsetY));
  }
  const isBox = layout.orientation === "orthogonal";
  return Math.ceil(
    side -
      (isBox ? Math.min(tileWidth, tileHeight) : 0) +
      offset +
      (layout.x % 1 || layout.y % 1 ? 1 : 0),
  );
}

export function drawTileMap(
  surface: Surface,
  map: TileMap,
  x: number,
  y: number,
  tileset: Tileset,
  timeMs: number,
  ink?: Ink,
): void {
  const { tileWidth, tileHeight, layout } = map;
  const isSheet = "width" in tileset;
  const pictures = isSheet ? slicesOf(tileset, tileWidth, tileHeight) : tileset;
  if (pictures.length === 0) {
    throw new Error("The tile map has no tileset. Give it one, or pass one to screen.tileMap.");
  }
  const source = layerSourceOf(map);
  const looks = source?.tileset === tileset ? tilesOf(source.map).looks : [];
  const reach = reachOf(map, tileset, looks);
  const area = {
    x: surface.left - x - reach,
    y: surface.top - y - reach,
    width: surface.right - surface.left - 1 + 2 * reach,
    height: surface.bottom - surface.top - 1 + 2 * reach,
  };
  const isBox = layout.orientation === "orthogonal";
  const [left, top] = [x + Math.round(layout.x), y + Math.round(layout.y)];

  visitCells(map, area, (column, row) => {
    const index = map.get(column, row) - 1;
    if (index < 0 || index >= pictures.length) return;
    const own = isSheet
      ? ((pictures as Sprite[])[index] ??= tileset.frame(index, tileWidth, tileHeight))
      : pictures[index];
    const look = looks[index] ?? PLAIN_LOOK;
    const picture = look.frames ? pictures[frameAt(look, index, timeMs)] : own;
    if (!own || !picture) return;
    const flips = map.flipsAt(column, row);
    if (isBox && picture === own && !look.fillsCell) {
      // Most tiles need no more than this.
      const height = flips & FLIP_DIAGONAL ? picture.width : picture.height;
      const bottom = top + (row + 1) * tileHeight + look.offsetY;
      blit(surface, picture, left + column * tileWidth + look.offsetX, bottom - height, flips, ink);
    } else {
      drawPlaced(
        surface,
        picture,
        placeInCell(map, column, row, picture, look, flips, own),
        x,
        y,
        ink,
      );
    }
  });
}
