import type { Point, Rect } from "./geometry";
import { TileMap, type Sprite, type Tileset } from "./graphics";
import type { TiledLayerData, TiledMapData, TiledObjectData, TiledTilesetData } from "./tiled-data";

/** An object that was placed on a map in Tiled. Its `x` and `y` are its top left corner. */
export interface TiledObject extends Rect {
  /** Its name in Tiled. */
  name: string;
  /** Its class in Tiled, or else its tile's. */
  type: string;
  /** The name of its layer. */
  layer: string;
  /** The number of its tile, or 0 if it is a shape or a point. */
  tile: number;
  /** The corners of a polygon or polyline, as places on the map. Other objects have none. */
  points: Point[];
  /** Its custom properties and those of its tile, by name. */
  properties: Record<string, unknown>;
}

/** A map from Tiled, ready to draw and to collide with. It can live in a game's state. */
export interface TiledMap {
  /** The tile layers by name, each with its tileset. */
  layers: Record<string, TileMap>;
  /** The objects of all object layers. */
  objects: TiledObject[];
}

/** @internal Where a layer came from, so that a reload can bring the author's edits to it. */
export interface LayerSource {
  map: object;
  name: string;
  /** Tells what each tile number meant. Adding a tileset, or rows to the last one, only makes it longer. */
  numbering: string;
  tileset: Tileset;
}

/** @internal The key of a layer's hidden `LayerSource`. */
export const LAYER_SOURCE = Symbol.for("framepull.layerSource");

const TILE_BITS = 0x0fffffff;
const [FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY] = [1 << 31, 1 << 30, 1 << 29];

/** Makes new tile maps and objects from an imported Tiled map (`.tmj` or `.json`). */
export function readTiled(imported: object): TiledMap {
  const data = imported as TiledMapData;
  if (!Array.isArray(data?.layers) || !Array.isArray(data.tilesets)) {
    throw new TypeError('readTiled needs an imported map: import level from "./level.tmj".');
  }
  const tileset: (Sprite | null)[] = [];
  let numbering = "";
  for (const source of data.tilesets) {
    cutTiles(source).forEach((sprite, index) => (tileset[source.firstgid - 1 + index] = sprite));
    numbering += `${source.name} from ${source.firstgid} in rows of ${source.columns};`;
  }
  const options = {
    tileWidth: data.tilewidth,
    tileHeight: data.tileheight,
    tileset: Array.from(tileset, (sprite) => sprite ?? null),
  };

  const map: TiledMap = { layers: {}, objects: [] };
  const read = (layer: TiledLayerData, outerX: number, outerY: number): void => {
    const [x, y] = [outerX + (layer.offsetx ?? 0), outerY + (layer.offsety ?? 0)];
    for (const inner of layer.layers ?? []) read(inner, x, y);
    for (const object of layer.objects ?? []) {
      const placed = { ...object, x: object.x + x, y: object.y + y };
      map.objects.push(toObject(placed, layer.name, data.tilesets));
    }
    if (!Array.isArray(layer.data)) return;
    const tiles = (map.layers[layer.name] = new TileMap(data.width, data.height, options));
    const source: LayerSource = {
      map: data,
      name: layer.name,
      numbering,
      tileset: options.tileset,
    };
    Object.defineProperty(tiles, LAYER_SOURCE, {
      value: source,
      writable: true,
      configurable: true,
    });
    layer.data.forEach((cell, at) => {
      tiles.set(at % data.width, Math.floor(at / data.width), cell & TILE_BITS, {
        flipX: (cell & FLIPPED_X) !== 0,
        flipY: (cell & FLIPPED_Y) !== 0,
        flipDiagonal: (cell & FLIPPED_DIAGONALLY) !== 0,
      });
    });
  };
  for (const layer of data.layers) read(layer, 0, 0);
  return map;
}

/** A tileset's sprites by their id, with holes where it has none. */
function cutTiles(tileset: TiledTilesetData): Sprite[] {
  const { sprite: sheet, tilewidth: width, tileheight: height, margin = 0, spacing = 0 } = tileset;
  const sprites: Sprite[] = [];
  for (const { id, sprite, x = 0, y = 0, ...size } of tileset.tiles ?? []) {
    if (!sprite) continue;
    sprites[id] = sprite.slice(x, y, size.width ?? sprite.width, size.height ?? sprite.height);
  }
  if (!sheet) return sprites;
  for (let y = margin; y + height <= sheet.height; y += height + spacing) {
    for (let x = margin; x + width <= sheet.width; x += width + spacing) {
      sprites.push(sheet.slice(x, y, width, height));
    }
  }
  return sprites;
}

function toObject(data: TiledObjectData, layer: string, tilesets: TiledTilesetData[]): TiledObject {
  const { x, y, width = 0, height = 0 } = data;
  const tile = (data.gid ?? 0) & TILE_BITS;
  const tileset = tilesets.findLast(({ firstgid }) => firstgid <= tile);
  const model = tileset?.tiles?.find(({ id }) => id === tile - tileset.firstgid);
  const anchor = tileset ? anchorOf(tileset) : { x: 0, y: 0 };
  const properties = [...(model?.properties ?? []), ...(data.properties ?? [])];
  return {
    name: data.name ?? "",
    // Tiled 1.9 writes "class", and all other versions "type".
    type: data.type || data.class || model?.type || model?.class || "",
    layer,
    x: x - anchor.x * width,
    y: y - anchor.y * height,
    width,
    height,
    tile,
    points: (data.polygon ?? data.polyline ?? []).map((at) => ({ x: x + at.x, y: y + at.y })),
    properties: Object.fromEntries(properties.map(({ name, value }) => [name, value])),
  };
}

/** The point by which Tiled places a tile object, in parts of the object's size. */
function anchorOf({ objectalignment = "unspecified" }: TiledTilesetData): Point {
  const name = objectalignment === "unspecified" ? "bottomleft" : objectalignment;
  const part = (start: string, end: string): number =>
    name.includes(start) ? 0 : name.includes(end) ? 1 : 0.5;
  return { x: part("left", "right"), y: part("top", "bottom") };
}
