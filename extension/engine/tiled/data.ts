// The parts of Tiled's JSON map format that are read. Importing a map adds the `sprite` and `cells` fields.
import type { Point, Rect } from "../geometry";
import type { BlendMode } from "../graphics/blend-modes";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_THIRD } from "../graphics/blit";
import type { Layout } from "../graphics/layout";
import type { Sprite } from "../graphics/sprite";
import { MAX_TILE, type Cells } from "../graphics/tile-map";

export interface WithProperties {
  properties?: TiledPropertyData[];
}

export interface WithPicture {
  image?: string;
  transparentcolor?: string;
  sprite?: Sprite;
}

export interface TiledMapData extends WithProperties {
  orientation: Layout["orientation"];
  renderorder?: string;
  infinite?: boolean;
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  staggeraxis?: string;
  staggerindex?: string;
  hexsidelength?: number;
  skewx?: number;
  skewy?: number;
  parallaxoriginx?: number;
  parallaxoriginy?: number;
  backgroundcolor?: string;
  layers: TiledLayerData[];
  tilesets: TiledTilesetData[];
}

export interface TiledLayerData extends WithProperties, WithPicture {
  id?: number;
  name: string;
  type?: string;
  visible?: boolean;
  opacity?: number;
  tintcolor?: string;
  mode?: BlendMode;
  offsetx?: number;
  offsety?: number;
  parallaxx?: number;
  parallaxy?: number;
  repeatx?: boolean;
  repeaty?: boolean;
  /** Once an infinite map is imported, all its tile layers cover the same cells. */
  startx?: number;
  starty?: number;
  width?: number;
  height?: number;
  data?: number[] | string;
  chunks?: (Rect & { data: number[] | string })[];
  encoding?: string;
  compression?: string;
  cells?: Cells;
  /** The name of an image layer's picture, if that is missing or is no PNG. */
  lostPicture?: string;
  draworder?: string;
  objects?: TiledObjectData[];
  layers?: TiledLayerData[];
}

export interface TiledObjectData extends WithProperties {
  id?: number;
  name?: string;
  type?: string;
  class?: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  rotation?: number;
  opacity?: number;
  visible?: boolean;
  gid?: number;
  template?: string;
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  polygon?: Point[];
  polyline?: Point[];
  text?: { text?: string };
}

export interface TiledPropertyData {
  name: string;
  value?: unknown;
}

export interface TiledTilesetData extends WithPicture {
  firstgid: number;
  name?: string;
  columns?: number;
  tilecount?: number;
  /** The size that the picture had when its tiles were numbered. */
  imagewidth?: number;
  imageheight?: number;
  source?: string;
  tilewidth: number;
  tileheight: number;
  margin?: number;
  spacing?: number;
  tileoffset?: Partial<Point>;
  tilerendersize?: string;
  fillmode?: string;
  objectalignment?: string;
  grid?: { orientation?: string; width: number; height: number };
  tiles?: TiledTileData[];
}

/** A tile with a picture of its own may use only a rectangle of it. */
export interface TiledTileData extends Partial<Rect>, WithProperties, WithPicture {
  id: number;
  type?: string;
  class?: string;
  animation?: { tileid: number; duration: number }[];
  objectgroup?: WithProperties & { objects?: TiledObjectData[] };
}

/** The layers, and those within them, from the back to the front. */
export function allLayers(layers: TiledLayerData[]): TiledLayerData[] {
  const all: TiledLayerData[] = [];
  const add = (layer: TiledLayerData): void => {
    all.push(layer);
    layer.layers?.forEach(add);
  };
  layers.forEach(add);
  return all;
}

/** Tiled writes a cell as a "global ID": the tile's number, with its flips in the four highest bits. */
export const TILE_BITS = 0x0fffffff;
const FLIPS_FROM_HIGHEST = [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_THIRD];
const FLIPS_BY_BITS = Array.from({ length: 16 }, (_, bits) =>
  FLIPS_FROM_HIGHEST.reduce((flips, flip, at) => flips | (bits & (8 >> at) && flip), 0),
);

export function flipsOf(id: number): number {
  return FLIPS_BY_BITS[id >>> 28];
}

export function toGlobalIds({ tiles, flips }: Cells): number[] {
  return Array.from(tiles, (tile, at) => tile + FLIPS_BY_BITS.indexOf(flips[at]) * 2 ** 28);
}

export const BYTES_PER_CELL = 3;

/** A layer's cells in one buffer: all its tiles, and then all its flips. */
export function cellsIn(buffer: ArrayBuffer): Cells {
  const count = buffer.byteLength / BYTES_PER_CELL;
  return { tiles: new Uint16Array(buffer, 0, count), flips: new Uint8Array(buffer, 2 * count) };
}

/** Writes global IDs into cells, from the one at `start` on. */
export function setCells({ tiles, flips }: Cells, start: number, ids: ArrayLike<number>): void {
  for (let at = 0; at < ids.length; at++) {
    const tile = ids[at] & TILE_BITS;
    if (tile > MAX_TILE) {
      throw new RangeError(`it has the tile number ${tile}, and the limit is ${MAX_TILE}`);
    }
    tiles[start + at] = tile;
    flips[start + at] = flipsOf(ids[at]);
  }
}

/** A colour that Tiled writes as #RRGGBB or #AARRGGBB. Its alpha goes from 0 to 1. */
export function parseColor(text: string = "#ffffff"): { color: number; alpha: number } {
  const digits = text.replace("#", "").padStart(8, "f");
  return { color: parseInt(digits.slice(2), 16), alpha: parseInt(digits.slice(0, 2), 16) / 255 };
}

/** Custom properties by name. A later one replaces an earlier one. */
export function propertiesOf(...owners: (WithProperties | undefined)[]): Record<string, unknown> {
  // Most of a large map's objects have none.
  if (!owners.some((owner) => owner?.properties)) return {};
  const all = owners.flatMap((owner) => owner?.properties ?? []);
  return Object.fromEntries(all.map(({ name, value }) => [name, plainValue(value)]));
}

/** Each item of a list comes with its type, which is left out. A class is an object of its members. */
function plainValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => plainValue(item?.value ?? item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, plainValue(each)]));
}
