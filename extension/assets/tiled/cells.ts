// Decodes the cells of a map's tile layers.
import { unzipSync } from "node:zlib";
import { decompress } from "fzstd";
import type { Rect } from "../../engine";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import { allLayers, BYTES_PER_CELL, cellsIn, setCells } from "../../engine/tiled/data";
import type { TiledLayerData, TiledMapData } from "../../engine/tiled/data";
import { MAX_MAP_CELLS } from "../../protocol/limits";

/** Takes the cells out of each tile layer, and returns them in the form that `cellsIn` reads. */
export function takeCells(map: TiledMapData): Map<TiledLayerData, Uint8Array> {
  const layers = allLayers(map.layers).filter(({ data, chunks }) => data ?? chunks);
  const whole = { x: 0, y: 0, width: map.width, height: map.height };
  const partsOf = ({ chunks, data = [] }: TiledLayerData): NonNullable<TiledLayerData["chunks"]> =>
    // An empty layer of an infinite map has no chunks.
    chunks ?? (map.infinite && data.length === 0 ? [] : [{ ...whole, data }]);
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
  map.infinite ||= layers.some(({ chunks }) => chunks);

  return new Map(
    layers.map((layer) => {
      const bytes = new Uint8Array(width * height * BYTES_PER_CELL);
      const cells = cellsIn(bytes.buffer);
      try {
        for (const part of partsOf(layer)) {
          const ids = decode(part.data, layer, part.width * part.height);
          for (let row = 0; row < part.height; row++) {
            const start = (part.y + row - area.y) * width + part.x - area.x;
            setCells(cells, start, ids.subarray(row * part.width, (row + 1) * part.width));
          }
        }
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

function areaOf(parts: Rect[]): Rect | undefined {
  if (parts.length === 0) return undefined;
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const part of parts) {
    [x, right] = [Math.min(x, part.x), Math.max(right, part.x + part.width)];
    [y, bottom] = [Math.min(y, part.y), Math.max(bottom, part.y + part.height)];
  }
  return { x, y, width: right - x, height: bottom - y };
}

function decode(
  data: number[] | string,
  { encoding, compression }: TiledLayerData,
  count: number,
): Uint32Array {
  let ids: Uint32Array;
  if (typeof data === "string" && encoding !== "csv") {
    const bytes = unpack(Buffer.from(data, "base64"), compression, 4 * count);
    ids = new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
  } else if (Array.isArray(data) && data.every(Number.isInteger)) ids = Uint32Array.from(data);
  else throw new Error("a cell is not a whole number");
  if (ids.length !== count) throw new Error(`it has ${ids.length} cells, not ${count}`);
  return ids;
}

function unpack(
  bytes: Buffer,
  compression: string | undefined,
  maxOutputLength: number,
): Uint8Array {
  if (!compression) return bytes;
  if (compression !== "zstd") return unzipSync(bytes, { maxOutputLength });
  // The decoder does not say how much it has written, so the buffer is filled with what no cell can be.
  const ids = new Int32Array(maxOutputLength / 4 + 1).fill(-1);
  decompress(bytes, new Uint8Array(ids.buffer));
  return new Uint8Array(ids.buffer, 0, 4 * (ids.findLastIndex((id) => id !== -1) + 1));
}
