import { inflateSync } from "fflate";
import type { Picture } from "./frame";

/** Raw deflate. The result must own its whole buffer, as VS Code sends all of a view's buffer. */
export type Deflate = (bytes: Uint8Array) => Uint8Array;

interface Pixels {
  width: number;
  height: number;
  /** 0xRRGGBB, row by row. */
  pixels: Uint32Array;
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
    return { width, height, data: this.deflate(new Uint8Array(this.last.pixels.buffer)) };
  }
}

function samePixels(a: Uint32Array, b: Uint32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Writes 0xRRGGBB pixels as opaque RGBA bytes. The two may share a buffer. */
export function writeRgba(pixels: Uint32Array, rgba: Uint8Array | Uint8ClampedArray): void {
  const out = new Uint32Array(rgba.buffer, rgba.byteOffset, pixels.length);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    out[i] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  }
}

/** Inflates a picture into `rgba`, which has room for exactly its pixels. */
export function decodePicture(picture: Picture, rgba: Uint8ClampedArray): void {
  inflateSync(picture.data, { out: new Uint8Array(rgba.buffer) });
  writeRgba(new Uint32Array(rgba.buffer), rgba);
}
