// Decodes the cells of a map's tile layers.
import { unzipSync } from "node:zlib";
import { ZSTDDecoder } from "zstddec";
import type { Rect } from "../../engine";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import { allLayers, BYTES_PER_CELL, cellsIn, setCells } from "../../engine/tiled/data";
import type { TiledLayerData, TiledMapData } from "../../engine/tiled/data";
import { MAX_MAP_CELLS } from "../../protocol/limits";

type Part = NonNullable<TiledLayerData["chunks"]>[number];

/** Zstandard's own decoder, which notices damage and writes no more than it is allowed to. */
const zstd = new ZSTDDecoder();

/** Await this before reading a map, whose layers may be packed with Zstandard. */
export const loadZstd = (): Promise<void> => zstd.init();

/** Takes the cells out of each tile layer, and returns them in the form that `cellsIn` reads. */
export function takeCells(map: TiledMapData): Map<TiledLayerData, Uint8Array> {
  const layers = allLayers(map.layers).filter(
    (layer) => layer.type === "tilelayer" || "data" in layer || "chunks" in layer,
  );
  const whole = { x: 0, y: 0, width: map.width, height: map.height };
  const partsOf = ({ chunks = [], data = [] }: TiledLayerData): Part[] =>
    // An empty layer of an infinite map has no chunks.
    chunks.length > 0 || (map.infinite && data.length === 0) ? chunks : [{ ...whole, data }];
  const area = areaOf(layers.flatMap(partsOf)) ?? whole;
  const { width, height } = area;
  if (!(width >= 1 && height >= 1 && width <= MAX_GRID_SIDE && height <= MAX_GRID_SIDE)) {
    throw new Error(
      `the map is ${width}×${height} tiles, and the limit is ${MAX_GRID_SIDE}×${MAX_GRID_SIDE}.`,
    );
  }
  if (layers.length * width * height > MAX_MAP_CELLS) {
    const limit = Math.floor(MAX_MAP_CELLS / (width * height));
    throw new Error(
      `the map has ${layers.length} tile layers, and at its size the limit is ${limit}.`,
    );
  }
  const parts = layers.map(partsOf);
  map.infinite ||= layers.some(({ chunks }) => chunks?.length);

  return new Map(
    layers.map((layer, index) => {
      let bytes: Uint8Array;
      try {
        if (!map.infinite) checkPlace(layer, whole);
        bytes = joinParts(parts[index], layer, area);
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        const cause = code === "ERR_BUFFER_TOO_LARGE" ? "it has too many cells" : message;
        throw new Error(`the layer "${layer.name}" cannot be read (${cause}).`);
      }
      for (const key of ["data", "chunks", "encoding", "compression"] as const) delete layer[key];
      Object.assign(layer, { width, height }, map.infinite && { startx: area.x, starty: area.y });
      return [layer, bytes];
    }),
  );
}

function checkPlace(layer: Partial<Rect>, map: Rect): void {
  const { x = 0, y = 0, width = map.width, height = map.height } = layer;
  if (width !== map.width || height !== map.height)
    throw new Error(`it is ${width}×${height} tiles, and the map is ${map.width}×${map.height}`);
  if (x !== 0 || y !== 0) throw new Error(`it begins at the tile ${x}, ${y}, and not at 0, 0`);
}

function joinParts(parts: Part[], layer: TiledLayerData, area: Rect): Uint8Array {
  const bytes = new Uint8Array(area.width * area.height * BYTES_PER_CELL);
  const cells = cellsIn(bytes.buffer);
  const covered = parts.length > 1 ? new Uint8Array(area.width * area.height) : undefined;
  for (const { x, y, width, height, data } of parts) {
    const ids = decode(data, layer, width * height);
    for (let row = 0; row < height; row++) {
      const start = (y + row - area.y) * area.width + x - area.x;
      if (covered?.subarray(start, start + width).includes(1))
        throw new Error(`its chunk at ${x}, ${y} overlaps another`);
      covered?.fill(1, start, start + width);
      setCells(cells, start, ids.subarray(row * width, (row + 1) * width));
    }
  }
  return bytes;
}

function areaOf(parts: Rect[]): Rect | undefined {
  if (parts.length === 0) return undefined;
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const part of parts) {
    [x, right] = [Math.min(x, part.x), Math.max(right, part.x + part.width)];
    [y, bottom] = [Math.min(y, part.y), Math.max(bottom, part.y + part.height)];
  }
  return { x, y, width: right - x, height: bottom - y };
}

/** Some programs write a flipped tile as a signed number. */
const isGlobalId = (id: number): boolean => id === id >>> 0 || id === (id | 0);

function decode(
  data: number[] | string,
  { encoding = "", compression }: TiledLayerData,
  count: number,
): Uint32Array {
  if (!["", "csv", "base64"].includes(encoding))
    throw new Error(`its encoding "${encoding}" is not one of Tiled's`);
  if (data.length === 0) throw new Error("it has no data");
  let ids: Uint32Array;
  if (typeof data === "string" && encoding !== "csv") {
    // Node skips the characters that are not base 64, and stops at padding.
    if (!/^[\sA-Za-z\d+/]*(=[\s=]*)?$/.test(data)) throw new Error("its base 64 is damaged");
    const bytes = unpack(Buffer.from(data, "base64"), compression, 4 * count);
    if (bytes.length % 4 > 0) throw new Error("its data ends within a cell");
    ids = new Uint32Array(new Uint8Array(bytes).buffer);
  } else if (Array.isArray(data) && data.every(isGlobalId)) ids = Uint32Array.from(data);
  else throw new Error("a cell is not a whole number of 32 bits");
  if (ids.length !== count) throw new Error(`it has ${ids.length} cells, not ${count}`);
  return ids;
}

function unpack(
  bytes: Buffer,
  compression: string | undefined,
  maxOutputLength: number,
): Uint8Array {
  if (!compression) return bytes;
  if (compression === "zlib" || compression === "gzip")
    return unzipSync(bytes, { maxOutputLength });
  if (compression !== "zstd")
    throw new Error(`its compression "${compression}" is not one of Tiled's`);
  // The decoder gives nothing if it fails.
  const unpacked = zstd.decode(bytes, maxOutputLength);
  if (unpacked.length === 0) throw new Error("its Zstandard is damaged, or has too many cells");
  return unpacked;
}
