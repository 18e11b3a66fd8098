// A picture is deflated, and has one of three forms.
// - With up to 256 colours it is those, as 32-bit little-endian 0xRRGGBB, and then a byte for each pixel.
// - With more, `colors` is 0, and it is a list of `changes` from the picture before. See changes.ts.
// - A Worker sends nothing far. So it spares itself the search for changes, and gives 32 bits for each pixel.
import type { Picture } from "../../protocol/frame";

/** Raw deflate. The result must own its whole buffer, as VS Code sends all of a view's buffer. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

export interface Pixels {
  width: number;
  height: number;
  /** 0xRRGGBB, row by row. */
  pixels: Uint32Array;
}

/** Encodes the pictures of one viewer. */
export interface Encoder {
  /** Returns undefined when the picture is the one encoded last. */
  encode(screen: Pixels): Picture | undefined;
  /** The colour of a pixel in the picture encoded last. */
  colorAt(index: number): number;
}

/** How a platform makes pictures small. */
export interface Compression {
  deflate: Deflate;
  /** Makes an encoder for pictures of more than 256 colours. Without it, they are sent whole. */
  trueColorEncoder?(): Encoder;
}

/** How many bytes a picture's data inflates to. */
export function inflatedLength({ width, height, colors, changes }: Picture): number {
  return changes?.length ?? (colors === 0 ? 4 * width * height : 4 * colors + width * height);
}

/** Turns 0xRRGGBB into the bytes of opaque RGBA. Doing so again gives the colour back, in the low 24 bits. */
export const toRgba = (pixel: number): number =>
  0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);

/** Writes 0xRRGGBB pixels as opaque RGBA bytes. The two may share a buffer. */
export function writeRgba(pixels: Uint32Array, rgba: ArrayBufferView): void {
  const from = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length);
  const out = new Int32Array(rgba.buffer, rgba.byteOffset, pixels.length);
  for (let i = 0; i < from.length; i++) out[i] = toRgba(from[i]);
}
