import { unzipSync } from "node:zlib";
import { MAX_GRID_SIDE } from "../engine/graphics/grid";
import type { TiledLayerData, TiledMapData } from "../engine/tiled-data";

export const SAVE_AS_JSON =
  "only JSON maps can be imported. In Tiled, choose File > Save As, and JSON map files (.tmj).";

/** Reads a map and decodes its layers. Undefined for other JSON, and for a syntax error, which the JSON loader reports. */
export function parseTiledMap(text: string, extension: string): TiledMapData | undefined {
  const mustBeMap = extension === ".tmj";
  if (!mustBeMap && !text.includes('"tilesets"')) return undefined;
  if (text.startsWith("<")) throw new Error(SAVE_AS_JSON);
  let map: TiledMapData | null;
  try {
    map = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (map?.orientation && Array.isArray(map.layers) && Array.isArray(map.tilesets)) {
    checkMap(map);
    decodeLayers(map.layers, map.width * map.height, new Set(), false);
    return map;
  }
  if (mustBeMap) throw new Error("this is not a Tiled map.");
  return undefined;
}

function checkMap({ orientation, infinite, width, height }: TiledMapData): void {
  if (orientation !== "orthogonal") throw new Error("only orthogonal maps can be imported.");
  if (infinite) throw new Error("the map is infinite. Untick Infinite in Map Properties.");
  if (!(width <= MAX_GRID_SIDE && height <= MAX_GRID_SIDE)) {
    const limit = `${MAX_GRID_SIDE}×${MAX_GRID_SIDE}`;
    throw new Error(`the map is ${width}×${height} tiles, and the limit is ${limit}.`);
  }
}

/** Also refuses layers that would look different in the game than in Tiled. */
function decodeLayers(
  layers: TiledLayerData[],
  cells: number,
  names: Set<string>,
  inShiftedGroup: boolean,
): void {
  for (const layer of layers) {
    const { name } = layer;
    const shifted = inShiftedGroup || Boolean(layer.offsetx || layer.offsety);
    decodeLayers(layer.layers ?? [], cells, names, shifted);
    if (layer.objects?.some(({ template }) => template)) {
      throw new Error(`the layer "${name}" uses templates. Select its objects and choose Detach.`);
    }
    if (layer.data === undefined) continue;
    if (shifted) throw new Error(`the tile layer "${name}" has an offset. Set it to 0.`);
    if (names.has(name)) throw new Error(`two tile layers are called "${name}". Rename one.`);
    names.add(name);
    if (layer.compression === "zstd") {
      throw new Error("Zstandard layers cannot be read. Choose CSV or zlib in Map Properties.");
    }
    try {
      layer.data = decodeCells(layer.data, layer.compression, cells);
    } catch (error) {
      throw new Error(`the layer "${name}" is damaged (${(error as Error).message}).`);
    }
    layer.encoding = layer.compression = undefined;
  }
}

function decodeCells(
  data: number[] | string,
  compression: string | undefined,
  count: number,
): number[] {
  if (typeof data === "string") {
    const packed = Buffer.from(data, "base64");
    const bytes = compression ? unzipSync(packed, { maxOutputLength: 4 * count }) : packed;
    data = Array.from(new Uint32Array(new Uint8Array(bytes).buffer));
  }
  if (data.length !== count) throw new Error(`it has ${data.length} cells, not ${count}`);
  return data;
}
