import type { Point } from "../geometry";
import type { TileLook } from "../graphics/draw-tile";
import type { Sprite } from "../graphics/sprite";
import type { TiledMapData, TiledTileData, TiledTilesetData } from "./data";
import { columnsIn, numberedColumns, rowsIn } from "./sheet-grid";

/** The highest id of a tile, and the highest first number of a tileset. It is low enough to make a list of. */
export const MAX_TILE_ID = 2 ** 20;

/** How many numbers a tileset has before those of the next one begin. */
export function roomOf(tilesets: TiledTilesetData[], index: number): number {
  const room = (tilesets[index + 1]?.firstgid ?? Infinity) - tilesets[index].firstgid;
  // Only an imported map is sure to have its tilesets in order.
  return room < 0 ? MAX_TILE_ID : Math.min(room, MAX_TILE_ID + 1);
}

/** The picture of each tile of a map, from tile 1 on. */
export function cutTiles({ tilesets }: TiledMapData): (Sprite | null)[] {
  const pictures: Sprite[] = [];
  tilesets.forEach((tileset, index) => {
    const sprites = cutTileset(tileset, roomOf(tilesets, index));
    sprites.forEach((sprite, id) => (pictures[tileset.firstgid - 1 + id] = sprite));
  });
  return Array.from(pictures, (sprite) => sprite ?? null);
}

/** How many numbers a tileset takes, by what its file says. */
export function tilesIn({ tilecount = 0, tiles = [] }: TiledTilesetData): number {
  return tiles.reduce((count, { id }) => Math.max(count, id + 1), tilecount);
}

/** A tileset's sprites by their id, with holes where it has none. It cuts only those whose id is below `room`. */
export function cutTileset(tileset: TiledTilesetData, room: number = MAX_TILE_ID): Sprite[] {
  const { sprite: sheet, tilewidth: width, tileheight: height, margin = 0, spacing = 0 } = tileset;
  const sprites: Sprite[] = [];
  for (const { id, sprite, x = 0, y = 0, ...size } of tileset.tiles ?? []) {
    if (!sprite || id >= room || x >= sprite.width || y >= sprite.height) continue;
    // The picture may have been made smaller since Tiled last saw it.
    const across = Math.min(size.width || Infinity, sprite.width - x);
    sprites[id] = sprite.slice(x, y, across, Math.min(size.height || Infinity, sprite.height - y));
  }
  if (!sheet) return sprites;
  const perRow = numberedColumns(tileset);
  const columns = Math.min(columnsIn(tileset, sheet.width), perRow);
  for (let row = 0; row < rowsIn(tileset, sheet.height); row++) {
    for (let column = 0; column < columns && row * perRow + column < room; column++) {
      const [x, y] = [column * (width + spacing), row * (height + spacing)];
      sprites[row * perRow + column] = sheet.slice(margin + x, margin + y, width, height);
    }
  }
  return sprites;
}

export interface TiledLook extends TileLook {
  /** The point by which Tiled places an object of this tile, in parts of the object's size. */
  anchor: Point;
}

/** A map's tiles as they are drawn, each at its number less 1. */
export interface MapTiles {
  pictures: (Sprite | null)[];
  looks: TiledLook[];
  /** What the tilesets say about some of them. */
  described: Map<number, TiledTileData>;
}

const known = new WeakMap<TiledMapData, MapTiles>();

export function tilesOf(map: TiledMapData): MapTiles {
  if (known.has(map)) return known.get(map)!;
  const pictures = cutTiles(map);
  const looks = new Array<TiledLook>(pictures.length);
  const described = new Map<number, TiledTileData>();
  map.tilesets.forEach((tileset, index) => {
    const [first, room] = [tileset.firstgid - 1, roomOf(map.tilesets, index)];
    const look = lookOf(map, tileset);
    looks.fill(look, first, first + room);
    for (const tile of tileset.tiles ?? []) {
      const { id, animation } = tile;
      if (id >= room) continue;
      described.set(first + id, tile);
      const frames = animation?.map(({ tileid, duration }) => ({
        index: first + tileid,
        duration,
      }));
      if (frames?.length) looks[first + id] = { ...look, frames };
    }
  });
  return known.set(map, { pictures, looks, described }).get(map)!;
}

/** The tileset that has a tile's number. It halves the list, since a map may have many tilesets and many objects. */
export function tilesetOf({ tilesets }: TiledMapData, tile: number): TiledTilesetData | undefined {
  let [low, high] = [0, tilesets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tilesets[middle].firstgid <= tile) low = middle + 1;
    else high = middle;
  }
  return tilesets[low - 1];
}

export function lookOf({ orientation }: TiledMapData, tileset: TiledTilesetData): TiledLook {
  const { objectalignment = "unspecified", tileoffset } = tileset;
  const usual = orientation === "isometric" ? "bottom" : "bottomleft";
  const name = objectalignment === "unspecified" ? usual : objectalignment;
  const part = (start: string, end: string): number =>
    name.includes(start) ? 0 : name.includes(end) ? 1 : 0.5;
  return {
    anchor: { x: part("left", "right"), y: part("top", "bottom") },
    offsetX: tileoffset?.x ?? 0,
    offsetY: tileoffset?.y ?? 0,
    fillsCell: tileset.tilerendersize === "grid",
    keepsShape: tileset.fillmode === "preserve-aspect-fit",
  };
}
