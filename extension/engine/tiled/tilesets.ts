import type { Point } from "../geometry";
import type { TileLook } from "../graphics/draw-tile";
import type { Sprite } from "../graphics/sprite";
import type { TiledMapData, TiledTilesetData } from "./data";

/** The picture of each tile of a map, from tile 1 on. */
export function cutTiles({ tilesets }: TiledMapData): (Sprite | null)[] {
  const pictures: Sprite[] = [];
  for (const tileset of tilesets) {
    cutTileset(tileset).forEach((sprite, id) => (pictures[tileset.firstgid - 1 + id] = sprite));
  }
  return Array.from(pictures, (sprite) => sprite ?? null);
}

/** How many numbers a tileset takes, by what its file says. */
export function tilesIn({ tilecount = 0, tiles = [] }: TiledTilesetData): number {
  return tiles.reduce((count, { id }) => Math.max(count, id + 1), tilecount);
}

/** A tileset's sprites by their id, with holes where it has none. */
export function cutTileset(tileset: TiledTilesetData): Sprite[] {
  const { sprite: sheet, tilewidth: width, tileheight: height, margin = 0, spacing = 0 } = tileset;
  const sprites: Sprite[] = [];
  for (const { id, sprite, x = 0, y = 0, ...size } of tileset.tiles ?? []) {
    if (!sprite || x >= sprite.width || y >= sprite.height) continue;
    // The picture may have been made smaller since Tiled last saw it.
    const across = Math.min(size.width || Infinity, sprite.width - x);
    sprites[id] = sprite.slice(x, y, across, Math.min(size.height || Infinity, sprite.height - y));
  }
  if (!sheet) return sprites;
  for (let y = margin; y + height <= sheet.height; y += height + spacing) {
    for (let x = margin; x + width <= sheet.width; x += width + spacing) {
      sprites.push(sheet.slice(x, y, width, height));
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
}

const known = new WeakMap<TiledMapData, MapTiles>();

export function tilesOf(map: TiledMapData): MapTiles {
  if (known.has(map)) return known.get(map)!;
  const pictures = cutTiles(map);
  const looks = new Array<TiledLook>(pictures.length);
  for (const tileset of map.tilesets) {
    const first = tileset.firstgid - 1;
    const look = lookOf(map, tileset);
    looks.fill(look, first);
    for (const { id, animation } of tileset.tiles ?? []) {
      const frames = animation?.map(({ tileid, duration }) => ({
        index: first + tileid,
        duration,
      }));
      if (frames?.length) looks[first + id] = { ...look, frames };
    }
  }
  known.set(map, { pictures, looks });
  return { pictures, looks };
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
