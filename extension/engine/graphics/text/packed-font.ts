// The form in which a bitmap font travels: its ascent and descent, and then its glyphs.
import { ByteReader, ByteWriter } from "../../views/bytes";
import { findRuns, INK, makeGlyph, type Glyph } from "./glyph";

/** A glyph as a BDF file has it. Each row of `bits` starts at a byte's highest bit. */
export interface Bitmap {
  advance: number;
  /** Its top left pixel, from the pen on the baseline. */
  left: number;
  top: number;
  width: number;
  height: number;
  bits: Uint8Array;
}

export interface BitmapFont {
  ascent: number;
  descent: number;
  /** By code point. */
  bitmaps: Map<number, Bitmap>;
}

export function packFont({ ascent, descent, bitmaps }: BitmapFont): Uint8Array {
  const out = new ByteWriter();
  out.int(ascent);
  out.int(descent);
  let last = 0;
  for (const [code, { advance, left, top, width, height, bits }] of bitmaps) {
    for (const value of [code - last, advance, left, top, width, height]) out.int(value);
    out.append(bits);
    last = code;
  }
  return out.take();
}

export function unpackFont(bytes: Uint8Array): BitmapFont {
  const input = new ByteReader(bytes);
  const font = { ascent: input.int(), descent: input.int(), bitmaps: new Map<number, Bitmap>() };
  for (let code = 0; !input.done;) {
    code += input.int();
    const [advance, left, top] = [input.int(), input.int(), input.int()];
    const [width, height] = [input.int(), input.int()];
    const bits = input.bytes(height * Math.ceil(width / 8));
    font.bitmaps.set(code, { advance, left, top, width, height, bits });
  }
  return font;
}

/** `drop` moves it down by some rows. */
export function toGlyph(bitmap: Bitmap, gap: number, drop: number = 0): Glyph {
  const { advance, left, top, width, height, bits } = bitmap;
  const rowBytes = Math.ceil(width / 8);
  const colorAt = (x: number, y: number): number | undefined =>
    bits[y * rowBytes + (x >> 3)] & (0x80 >> (x & 7)) ? INK : undefined;
  return makeGlyph(advance, gap, findRuns(left, top + drop, width, height, colorAt));
}
