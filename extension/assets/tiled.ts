import { existsSync } from "node:fs";
import { dirname, extname, relative, resolve } from "node:path";
import { unzipSync } from "node:zlib";
import { MAX_GRID_SIDE } from "../engine/graphics/grid";
import type { TiledLayerData, TiledMapData } from "../engine/tiled-data";
import { readTileset } from "./tileset";

export const SAVE_AS_JSON =
  "only JSON maps can be imported. In Tiled, choose File > Save As, and JSON map files (.tmj).";

/** Undefined for other JSON, and for a slip in the JSON, whose place the JSON loader names. */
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
  if (map?.orientation && Array.isArray(map.layers) && Array.isArray(map.tilesets)) return map;
  if (mustBeMap) throw new Error("this is not a Tiled map.");
  return undefined;
}

/** The map's own JSON, with its layers decoded, its tilesets inside it and their pictures loaded. */
export async function tiledModule(
  map: TiledMapData,
  folder: string,
  onFile: (path: string) => void,
): Promise<string> {
  checkMap(map);
  decodeLayers(map.layers, map.width * map.height, new Set(), false);

  const locate = (what: string, path: string): string => {
    onFile(path);
    if (existsSync(path)) return path;
    throw new Error(`its ${what} ${relative(folder, path)} is missing.`);
  };
  const statements: string[] = [];
  for (const [index, tileset] of map.tilesets.entries()) {
    const file = tileset.source && locate("tileset", resolve(folder, tileset.source));
    if (file) Object.assign(tileset, await readTileset(file), { firstgid: tileset.firstgid });
    const attach = (owner: string, image: string | undefined): void => {
      if (!image) return;
      if (extname(image).toLowerCase() !== ".png") {
        throw new Error(`its picture ${image} must be a PNG.`);
      }
      const path = locate("picture", resolve(file ? dirname(file) : folder, image));
      const name = `image${statements.length}`;
      statements.push(
        `import ${name} from ${JSON.stringify(path)}; map.${owner}.sprite = ${name};`,
      );
    };
    attach(`tilesets[${index}]`, tileset.image);
    tileset.tiles?.forEach(({ image }, at) => attach(`tilesets[${index}].tiles[${at}]`, image));
  }
  dropPaths(map);
  const json = JSON.stringify(JSON.stringify(map));
  return [`const map = JSON.parse(${json});`, ...statements, "export default map;"].join("\n");
}

/** Tiled's references to files would tell of the author's folders in an exported page. */
function dropPaths(part: object): void {
  for (const key of ["source", "image", "editorsettings"]) Reflect.deleteProperty(part, key);
  for (const key of ["tilesets", "tiles", "layers"]) Reflect.get(part, key)?.forEach(dropPaths);
}

function checkMap({ orientation, infinite, width, height }: TiledMapData): void {
  if (orientation !== "orthogonal") throw new Error("only orthogonal maps can be imported.");
  if (infinite) throw new Error("the map is infinite. Untick Infinite in Map Properties.");
  if (!(width <= MAX_GRID_SIDE && height <= MAX_GRID_SIDE)) {
    const limit = `${MAX_GRID_SIDE}×${MAX_GRID_SIDE}`;
    throw new Error(`the map is ${width}×${height} tiles, and the limit is ${limit}.`);
  }
}

/** Also refuses what the game would show otherwise than Tiled does. */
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
