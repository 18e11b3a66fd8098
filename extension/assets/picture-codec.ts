import { inflateSync } from "fflate";
import type { Picture } from "../protocol/frame";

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
const TABLE_BITS = 12;

const FREE = -1;

/** Gives a picture's colours their indexes. One serves all encoders, so a result lasts until the next call. */
class Indexer {
  private readonly palette = new Int32Array(MAX_COLORS);
  /** A hash table of colours, large enough that collisions are rare, and the index of each. */
  private readonly keys = new Int32Array(1 << TABLE_BITS);
  private readonly indexes = new Uint8Array(1 << TABLE_BITS);
  private bytes = new Uint8Array(0);
  private colors = 0;

  /** The bytes to deflate. Indexes are a quarter of the size, and deflate's time goes by size. */
  toBytes({ buffer, byteOffset, length }: Uint32Array): { colors: number; bytes: Uint8Array } {
    const end = PALETTE_BYTES + length;
    if (this.bytes.length < end) this.bytes = new Uint8Array(end);
    const { bytes, palette } = this;
    if (!this.index(new Int32Array(buffer, byteOffset, length), bytes.subarray(PALETTE_BYTES))) {
      return { colors: 0, bytes: new Uint8Array(buffer, byteOffset, 4 * length) };
    }
    const start = PALETTE_BYTES - 4 * this.colors;
    bytes.set(new Uint8Array(palette.buffer, 0, 4 * this.colors), start);
    return { colors: this.colors, bytes: bytes.subarray(start, end) };
  }

  /** False if there are too many colours. */
  private index(pixels: Int32Array, out: Uint8Array): boolean {
    const { keys, indexes } = this;
    const shift = (32 - TABLE_BITS) | 0;
    keys.fill(FREE);
    this.colors = 0;
    const { length } = pixels;
    for (let i = 0; i < length;) {
      // A loop with no call in it compiles to far quicker code.
      let color = 0;
      let slot = 0;
      for (; i < length; i++) {
        color = pixels[i] & 0xffffff;
        slot = Math.imul(color, -0x61c8864f) >>> shift;
        if (keys[slot] !== color) break;
        out[i] = indexes[slot];
      }
      if (i === length) break;
      if ((slot = this.probe(color, slot)) < 0) return false;
      out[i++] = indexes[slot];
    }
    return true;
  }

  /** The slot of a colour that is new or has collided, or -1 if the palette is full. */
  private probe(color: number, slot: number): number {
    const { keys } = this;
    for (; keys[slot] !== FREE; slot = (slot + 1) % keys.length)
      if (keys[slot] === color) return slot;
    if (this.colors === MAX_COLORS) return -1;
    keys[slot] = this.palette[this.colors] = color;
    this.indexes[slot] = this.colors++;
    return slot;
  }
}

export const indexer = new Indexer();

/** Encodes the pictures of one viewer. */
export class PictureEncoder {
  private lastWidth = 0;
  private lastColors = 0;
  private lastBytes = new Uint8Array(0);

  constructor(private readonly deflate: Deflate) {}

  /** Returns undefined when the picture is the one encoded last. */
  encode({ width, height, pixels }: Pixels): Picture | undefined {
    const { colors, bytes } = indexer.toBytes(pixels);
    const alike =
      width === this.lastWidth &&
      colors === this.lastColors &&
      bytes.length === this.lastBytes.length;
    if (alike && sameBytes(bytes, this.lastBytes)) return undefined;
    if (bytes.length === this.lastBytes.length) this.lastBytes.set(bytes);
    else this.lastBytes = bytes.slice();
    [this.lastWidth, this.lastColors] = [width, colors];
    return { width, height, colors, data: this.deflate(bytes) };
  }
}

/** Both must begin on a multiple of four bytes, as they are compared four at a time. */
function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const words = a.length >> 2;
  const [x, y] = [
    new Int32Array(a.buffer, a.byteOffset, words),
    new Int32Array(b.buffer, b.byteOffset, words),
  ];
  for (let i = 0; i < words; i++) if (x[i] !== y[i]) return false;
  for (let i = 4 * words; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** How many bytes a picture's data inflates to. */
export function inflatedLength({ width, height, colors }: Picture): number {
  return colors === 0 ? 4 * width * height : 4 * colors + width * height;
}

/** Kept from picture to picture, since collecting one for each would make a page drop frames. */
let inflated = new Uint8Array(0);

/** Inflates a picture into `pixels`, as 0xRRGGBB or as opaque RGBA bytes. */
export function decodePicture(
  picture: Picture,
  pixels: Uint32Array,
  asRgba: boolean = false,
): void {
  const { colors, data } = picture;
  const length = inflatedLength(picture);
  if (inflated.length < length) inflated = new Uint8Array(length + PALETTE_BYTES);
  const bytes = inflated;
  inflateSync(data, { out: bytes });
  const used = new Uint32Array(bytes.buffer, 0, colors || pixels.length);
  if (asRgba) writeRgba(used, bytes);
  if (colors === 0) return pixels.set(used);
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
