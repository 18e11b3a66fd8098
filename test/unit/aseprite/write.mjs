// Writes Aseprite files for tests, from the format's specification. Colours are 0xAARRGGBB.
import { deflateSync } from "node:zlib";

const numbers =
  (size) =>
  (...values) => {
    const bytes = Buffer.alloc(size * values.length);
    values.forEach((value, at) =>
      bytes.writeUIntLE((value >>> 0) % 2 ** (8 * size), at * size, size),
    );
    return bytes;
  };
export const [u8, u16, u32] = [numbers(1), numbers(2), numbers(4)];
const zeros = (length) => Buffer.alloc(length);
const text = (string) => Buffer.concat([u16(Buffer.byteLength(string)), Buffer.from(string)]);
export const rgba = (colors) =>
  Buffer.concat(colors.map((color) => u8(color >> 16, color >> 8, color, color >> 24)));
/** A list is RGBA, and a buffer holds the pixels of any colour mode. */
const bytesOf = (pixels) => (Array.isArray(pixels) ? rgba(pixels) : pixels);

export function chunk(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([u32(body.length + 6), u16(type), body]);
}

/** Each frame is a list of chunks. `ms` is for all frames, or a list. */
export function aseprite(frames, options = {}) {
  const { width = 1, height = 1, depth = 32, flags = 1, transparent = 0, ms = 100 } = options;
  const body = Buffer.concat(
    frames.map((chunks, at) => {
      const bytes = Buffer.concat(chunks);
      const counts = u16(0xf1fa, Math.min(chunks.length, 0xffff), ms[at] ?? ms, 0);
      return Buffer.concat([u32(bytes.length + 16), counts, u32(chunks.length), bytes]);
    }),
  );
  const start = [u32(128 + body.length), u16(0xa5e0, frames.length, width, height, depth)];
  const header = Buffer.concat([...start, u32(flags), u16(50), zeros(8), u8(transparent)], 128);
  return Buffer.concat([header, body]);
}

export const [HIDDEN, BACKGROUND, REFERENCE] = [0, 1 | 8, 1 | 64];

export function layer(name, options = {}) {
  const { flags = 1, level = 0, mode = 0, opacity = 255, tileset } = options;
  const { type = tileset === undefined ? 0 : 2 } = options;
  const fields = [u16(flags, type, level, 0, 0, mode), u8(opacity), zeros(3), text(name)];
  return chunk(0x2004, ...fields, type === 2 ? u32(tileset) : zeros(0));
}

export const group = (name, options = {}) => layer(name, { ...options, type: 1 });

export const celOfType = (index, type, { x = 0, y = 0, opacity = 255, z = 0 }, ...parts) =>
  chunk(0x2005, u16(index, x, y), u8(opacity), u16(type, z), zeros(5), ...parts);

export function cel(index, pixels, options = {}) {
  const { height = 1, width = pixels.length / height, isRaw } = options;
  const data = isRaw ? bytesOf(pixels) : deflateSync(bytesOf(pixels));
  return celOfType(index, isRaw ? 0 : 2, options, u16(width, height), data);
}

export const link = (index, frame, options = {}) => celOfType(index, 1, options, u16(frame));

export const [FLIP_X, FLIP_Y, FLIP_D] = [0x80000000, 0x40000000, 0x20000000];

export function tilemap(index, cells, options = {}) {
  const { height = 1, width = cells.length / height } = options;
  const format = [u16(width, height, 32), u32(0x1fffffff, FLIP_X, FLIP_Y, FLIP_D), zeros(10)];
  return celOfType(index, 3, options, ...format, deflateSync(u32(...cells)));
}

/** Square tiles, each a list of colours. */
export function tileset(id, tiles, flags = 2 | 4) {
  const [side, data] = [Math.sqrt(tiles[0].length), deflateSync(rgba(tiles.flat()))];
  const fields = [u32(id, flags, tiles.length), u16(side, side, 1), zeros(14), text("tiles")];
  return chunk(0x2023, ...fields, u32(data.length), data);
}

export function palette(colors, first = 0, size = first + colors.length) {
  const entries = colors.flatMap((color, at) => [
    u16(at % 2),
    rgba([color]),
    at % 2 ? text("named") : zeros(0),
  ]);
  return chunk(0x2019, u32(size, first, first + colors.length - 1), zeros(8), ...entries);
}

export const oldPalette = (type, colors) =>
  chunk(type, u16(1), u8(0, colors.length), ...colors.map((each) => rgba([each]).subarray(0, 3)));

/** Each tag is `[name, from, to, direction, repeats]`. */
export function tags(...list) {
  const each = ([name, from, to, direction = 0, repeats = 0]) =>
    Buffer.concat([u16(from, to), u8(direction), u16(repeats), zeros(10), text(name)]);
  return chunk(0x2018, u16(list.length), zeros(8), ...list.map(each));
}

/** Each key is its frame, its bounds, and then the centre and the pivot if the flags 1 and 2 say so. */
export const slice = (name, flags, ...keys) =>
  chunk(0x2022, u32(keys.length, flags, 0), text(name), ...keys.map((key) => u32(...key)));
