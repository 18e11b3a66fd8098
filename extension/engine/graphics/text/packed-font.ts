// The form in which a bitmap font travels: its ascent and descent, any extras, and then its glyphs.
import { ByteReader, ByteWriter } from "../../views/bytes";
import { findRuns, makeGlyph, shadeOfInk, type Glyph } from "./glyph";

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
  extras?: Extras;
}

/** What only a font that was made from outlines has. */
export interface Extras {
  /** The bits of each pixel: 1, or `SHADE_BITS` for letters with smooth edges. */
  depth: number;
  lineGap: number;
  kerning: Kerning;
  /** The code points that the font's file has, and that the game did not seem to need. */
  leftOut: Set<number>;
}

/** The pixels to add between two letters are in the row of the first, and the column of the second. */
export interface Kerning {
  /** By code point. */
  classes: Map<number, [row: number, column: number]>;
  rows: number[][];
}

export const SHADE_BITS = 4;
/** Stands in the place of the first glyph's code point, if extras follow. */
const HAS_EXTRAS = -1;

export function packFont({ ascent, descent, bitmaps, extras }: BitmapFont): Uint8Array {
  const out = new ByteWriter();
  out.int(ascent);
  out.int(descent);
  if (extras) packExtras(out, extras);
  let last = 0;
  for (const [code, { advance, left, top, width, height, bits }] of bitmaps) {
    for (const value of [code - last, advance, left, top, width, height]) out.int(value);
    out.append(bits);
    last = code;
  }
  return out.take();
}

function packExtras(out: ByteWriter, { depth, lineGap, kerning, leftOut }: Extras): void {
  const list = (values: number[]): void => [values.length, ...values].forEach(out.int, out);
  const codes = (all: number[]): void => list(all.map((code, at) => code - (all[at - 1] ?? 0)));
  [HAS_EXTRAS, depth, lineGap].forEach(out.int, out);
  codes([...leftOut]);
  codes([...kerning.classes.keys()]);
  [...kerning.classes.values(), [kerning.rows.length]].flat().forEach(out.int, out);
  kerning.rows.forEach(list);
}

function unpackExtras(input: ByteReader): Extras {
  const list = <Item>(read: () => Item): Item[] => Array.from({ length: input.int() }, read);
  const codes = (code: number = 0): number[] => list(() => (code += input.int()));
  const [depth, lineGap, leftOut] = [input.int(), input.int(), new Set(codes())];
  const classes: Kerning["classes"] = new Map(
    codes().map((code) => [code, [input.int(), input.int()]]),
  );
  const rows = list(() => list(() => input.int()));
  return { depth, lineGap, leftOut, kerning: { classes, rows } };
}

export function unpackFont(bytes: Uint8Array): BitmapFont {
  const input = new ByteReader(bytes);
  const font: BitmapFont = { ascent: input.int(), descent: input.int(), bitmaps: new Map() };
  for (let code = 0; !input.done;) {
    code += input.int();
    if (code === HAS_EXTRAS) {
      [code, font.extras] = [0, unpackExtras(input)];
      continue;
    }
    const [advance, left, top] = [input.int(), input.int(), input.int()];
    const [width, height] = [input.int(), input.int()];
    const bits = input.bytes(height * Math.ceil((width * (font.extras?.depth ?? 1)) / 8));
    font.bitmaps.set(code, { advance, left, top, width, height, bits });
  }
  return font;
}

/** `drop` moves it down by some rows. */
export function toGlyph(bitmap: Bitmap, gap: number, drop: number = 0, depth: number = 1): Glyph {
  const { advance, left, top, width, height, bits } = bitmap;
  const [rowBytes, full] = [Math.ceil((width * depth) / 8), (1 << depth) - 1];
  const colorAt = (x: number, y: number): number | undefined => {
    const bit = x * depth;
    const value = (bits[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & full;
    return value ? shadeOfInk((255 * value) / full) : undefined;
  };
  return makeGlyph(advance, gap, findRuns(left, top + drop, width, height, colorAt));
}
