import { dirname, extname, relative, resolve } from "node:path";
import { unzipSync } from "node:zlib";
import { XMLParser } from "fast-xml-parser";
import type { TiledLayerData, TiledMapData, TiledTilesetData } from "../../engine/tiled-data";
import { decodeText, readInput } from "../read-input";

const xml = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  isArray: (name) => name === "tile",
});

export function isTiledMap(text: string): boolean {
  if (!text.includes('"tilesets"')) return false;
  try {
    const { layers, tilesets, orientation } = JSON.parse(text);
    return Array.isArray(layers) && Array.isArray(tilesets) && typeof orientation === "string";
  } catch {
    // The JSON loader names the line and column.
    return false;
  }
}

/** The map's own JSON, with its layers decoded, its tilesets inside it and their pictures loaded. */
export async function tiledModule(
  text: string,
  folder: string,
  onFile: (path: string) => void,
): Promise<string> {
  const map: TiledMapData = JSON.parse(text);
  if (map.orientation !== "orthogonal") throw new Error("only orthogonal maps can be imported.");
  if (map.infinite) throw new Error("the map is infinite. Untick Infinite in Map Properties.");
  map.layers.forEach(decodeLayer);

  const statements: string[] = [];
  for (const [index, tileset] of map.tilesets.entries()) {
    const path = tileset.source && resolve(folder, tileset.source);
    if (path) {
      onFile(path);
      Object.assign(tileset, await readTileset(path));
    }
    const attach = (owner: string, image: string | undefined): void => {
      if (!image) return;
      const from = relative(folder, resolve(path ? dirname(path) : folder, image));
      const name = `image${statements.length}`;
      const specifier = JSON.stringify(`./${from.replaceAll("\\", "/")}`);
      statements.push(`import ${name} from ${specifier}; map.${owner}.sprite = ${name};`);
    };
    attach(`tilesets[${index}]`, tileset.image);
    tileset.tiles?.forEach(({ image }, at) => attach(`tilesets[${index}].tiles[${at}]`, image));
  }
  const json = JSON.stringify(JSON.stringify(map));
  return [`const map = JSON.parse(${json});`, ...statements, "export default map;"].join("\n");
}

function decodeLayer(layer: TiledLayerData): void {
  layer.layers?.forEach(decodeLayer);
  if (typeof layer.data !== "string") return;
  if (layer.compression === "zstd") {
    throw new Error("Zstandard layers cannot be read. Choose CSV or zlib in Map Properties.");
  }
  const packed = Buffer.from(layer.data, "base64");
  const maxOutputLength = 4 * (layer.width ?? 1) * (layer.height ?? 1);
  const bytes = layer.compression ? unzipSync(packed, { maxOutputLength }) : packed;
  layer.data = Array.from(new Uint32Array(new Uint8Array(bytes).buffer));
  layer.encoding = layer.compression = undefined;
}

async function readTileset(path: string): Promise<Partial<TiledTilesetData>> {
  const text = decodeText(await readInput(path));
  if (![".tsx", ".xml"].includes(extname(path).toLowerCase())) return JSON.parse(text);
  const { tileset } = xml.parse(text);
  if (!tileset) throw new Error(`${path} is not a tileset.`);
  return {
    tilewidth: Number(tileset.tilewidth),
    tileheight: Number(tileset.tileheight),
    margin: Number(tileset.margin ?? 0),
    spacing: Number(tileset.spacing ?? 0),
    image: tileset.image?.source,
    transparentcolor: tileset.image?.trans,
    tiles: tileset.tile?.map((tile: { id: string; image?: { source: string } }) => ({
      id: Number(tile.id),
      image: tile.image?.source,
    })),
  };
}
