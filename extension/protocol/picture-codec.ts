import { inflateSync } from "fflate";
import type { Picture } from "./frame";

// A picture is deflated. With up to 256 colours it is those, as 32-bit little-endian 0xRRGGBB, and
// then a byte for each pixel. With more it is 32 bits for each pixel, and `colors` is 0.

/** Raw deflate. The result must own its whole buffer, as VS Code sends all of a view's buffer. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

export interface Pixels {
  width: number;
  height: number;
  /** 0xRRGGBB, row by row. */
  pixels: Uint32Array;
}

const MAX_COLORS = 256;
const PALETTE_BYTES = 4 * MAX_COLORS;
/** A hash table of the colours, large enough that collisions are rare. */
const TABLE_BITS = 12;

// All encoders share these, since they are used within one call.
const palette = new Int32Array(MAX_COLORS);
const tableColors = new Int32Array(1 << TABLE_BITS);
const tableIndexes = new Uint8Array(1 << TABLE_BITS);
let scratch = new Uint8Array(0);

/** The bytes to deflate. Indexes are a quarter of the size, and deflate's time goes by size. */
function toBytes(pixels: Uint32Array): { colors: number; bytes: Uint8Array } {
  const { length } = pixels;
  if (scratch.length < PALETTE_BYTES + length) scratch = new Uint8Array(PALETTE_BYTES + length);
  const out = scratch;
  tableColors.fill(-1);
  let colors = 0;
  for (let i = 0; i < length; i++) {
    const color = pixels[i] & 0xffffff;
    let slot = Math.imul(color, 0x9e3779b1) >>> (32 - TABLE_BITS);
    while (tableColors[slot] !== color) {
      if (tableColors[slot] !== -1) slot = (slot + 1) & (tableColors.length - 1);
      else if (colors === MAX_COLORS) {
        return { colors: 0, bytes: new Uint8Array(pixels.buffer, pixels.byteOffset, 4 * length) };
      } else {
        tableColors[slot] = palette[colors] = color;
        tableIndexes[slot] = colors++;
      }
    }
    out[PALETTE_BYTES + i] = tableIndexes[slot];
  }
  const start = PALETTE_BYTES - 4 * colors;
  out.set(new Uint8Array(palette.buffer, 0, 4 * colors), start);
  return { colors, bytes: out.subarray(start, PALETTE_BYTES + length) };
}

/** Encodes the pictures of one viewer. */
export class PictureEncoder {
  private last: Pixels | undefined;

  constructor(private readonly deflate: Deflate) {}

  /** Returns undefined when the picture is the one encoded last. */
  encode({ width, height, pixels }: Pixels): Picture | undefined {
    if (this.last?.width !== width || this.last.height !== height) {
      this.last = { width, height, pixels: pixels.slice() };
    } else if (samePixels(this.last.pixels, pixels)) {
      return undefined;
    } else {
      this.last.pixels.set(pixels);
    }
    const { colors, bytes } = toBytes(pixels);
    return { width, height, colors, data: this.deflate(bytes) };
  }
}

function samePixels(a: Uint32Array, b: Uint32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** How many bytes a picture's data inflates to. */
export function inflatedLength({ width, height, colors }: Picture): number {
  return colors === 0 ? 4 * width * height : 4 * colors + width * height;
}

/** Inflates a picture into `pixels`, as 0xRRGGBB. */
export function decodePicture(picture: Picture, pixels: Uint32Array): void {
  const { colors, data } = picture;
  if (colors === 0) return void inflateSync(data, { out: new Uint8Array(pixels.buffer) });
  const bytes = new Uint8Array(inflatedLength(picture));
  inflateSync(data, { out: bytes });
  const used = new Uint32Array(bytes.buffer, 0, colors);
  for (let i = 0, at = 4 * colors; i < pixels.length; i++) pixels[i] = used[bytes[at++]];
}

/** Writes 0xRRGGBB pixels as opaque RGBA bytes. The two may share a buffer. */
export function writeRgba(pixels: Uint32Array, rgba: Uint8Array | Uint8ClampedArray): void {
  const out = new Uint32Array(rgba.buffer, rgba.byteOffset, pixels.length);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    out[i] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  }
}
