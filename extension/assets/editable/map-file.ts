// Opens and saves a map in Tiled's JSON. Each layer keeps its encoding.
import { deflateSync, gzipSync } from "node:zlib";
import { listLayers, mapLayers, MAX_EDITED_MAP_SIDE } from "../../editing/contents";
import type { MapContent, MapLayer, Opened } from "../../editing/contents";
import { isSame } from "../../editing/patch";
import { allLayers, cellsIn, toGlobalIds, type TiledMapData } from "../../engine/tiled/data";
import { takeCells } from "../tiled/cells";
import { parseMap } from "../tiled/map";
import { check } from "../tiled/schemas";
import { readJson, writeJson } from "./json-text";

const PACKERS: Record<string, (bytes: Buffer) => Buffer> = {
  "": (bytes) => bytes,
  zlib: deflateSync,
  gzip: gzipSync,
};

export function openMap(bytes: Buffer): Opened<MapContent> {
  const content = readJson(bytes) as MapContent;
  const decoded = parseMap(JSON.stringify(content), true);
  if (!decoded) throw new Error("this is not a Tiled map.");
  check("map", decoded);
  const cells = takeCells(decoded);
  const layers = allLayers(decoded.layers);
  const { width = decoded.width, height = decoded.height } = [...cells.keys()][0] ?? {};
  if (Math.max(width, height) > MAX_EDITED_MAP_SIDE) {
    throw new Error(
      `the map is ${width}×${height} tiles, and the editor takes ${MAX_EDITED_MAP_SIDE}×${MAX_EDITED_MAP_SIDE}. Edit it in Tiled.`,
    );
  }
  let readOnly = decoded.infinite
    ? "It is an infinite map. Edit it in Tiled, or turn off Infinite in its map properties there."
    : undefined;
  listLayers(content).forEach(({ layer }, at) => {
    const own = cells.get(layers[at]);
    if (!own) return;
    if (layer.encoding === "base64" && !PACKERS[layer.compression ?? ""]) {
      readOnly ??= `Its layers are packed with ${layer.compression}, which the editor cannot write. Choose another Tile Layer Format in Tiled.`;
    }
    if (decoded.infinite) Object.assign(layer, layers[at], { chunks: undefined });
    layer.data = Uint32Array.from(toGlobalIds(cellsIn(own.buffer as ArrayBuffer)));
  });
  return { content, readOnly };
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Uint32Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

export function saveMap(map: MapContent, original: Buffer): Buffer {
  const hasPacked =
    original.length > 0 && listLayers(map).some(({ layer }) => layer.encoding === "base64");
  const before = hasPacked ? listLayers(openMap(original).content) : [];
  const texts = hasPacked ? allLayers((readJson(original) as TiledMapData).layers) : [];
  const encode = ({ data, encoding, compression = "" }: MapLayer): unknown => {
    if (encoding !== "base64") return [...data!];
    // Another zlib may pack the same cells differently.
    const same = before.findIndex(
      ({ layer }) =>
        layer.encoding === encoding &&
        (layer.compression ?? "") === compression &&
        isSame(layer.data, data),
    );
    return texts[same]?.data ?? PACKERS[compression](bytesOf(data!)).toString("base64");
  };
  const layers = mapLayers(map, (layer) =>
    layer.data ? { ...layer, data: encode(layer) } : layer,
  );
  return writeJson({ ...map, layers }, original);
}

/** The map in the form that is quickest to write and to import. */
export function draftMap(map: MapContent): Buffer {
  const layers = mapLayers(map, (layer) =>
    layer.data
      ? {
          ...layer,
          data: bytesOf(layer.data).toString("base64"),
          encoding: "base64",
          compression: "",
        }
      : layer,
  );
  return Buffer.from(JSON.stringify({ ...map, layers }));
}
