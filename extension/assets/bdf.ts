import type { Bitmap, BitmapFont } from "../engine/graphics/text/packed-font";
import { MAX_GLYPH_SIDE, MAX_GLYPHS } from "../protocol/limits";

/** By a font's registry: the encoding that reads its codes, and the bits to set in them for that. */
const LEGACY_CHARSETS: [registry: RegExp, encoding: string, bits: number][] = [
  [/^JISX0208/, "euc-jp", 0x8080],
  [/^JISX0201/, "shift_jis", 0],
  [/^KSC5601|^KSX1001/, "euc-kr", 0x8080],
  [/^GB2312/, "gbk", 0x8080],
  [/^BIG5/, "big5", 0],
  [/^KOI8-[RU]$|^ISO8859-([2-9]|1[0345])$/, "", 0],
];

/** Reads a font in the Glyph Bitmap Distribution Format. */
export function readBdf(bytes: Buffer): BitmapFont {
  // Only comments and names hold more than ASCII, in no fixed encoding.
  const text = bytes.toString("latin1");
  if (!/^(\xef\xbb\xbf)?\s*(COMMENT.*\s+)*STARTFONT/.test(text))
    throw new Error("this is not a BDF font.");
  const [header, ...glyphs] = text.split(/^[ \t]*STARTCHAR\b/m, MAX_GLYPHS + 2);
  if (glyphs.length > MAX_GLYPHS) {
    throw new Error(
      `the font has more than the limit of ${MAX_GLYPHS.toLocaleString("en")} glyphs.`,
    );
  }
  if (!/\bENDFONT\b/.test(glyphs.at(-1) ?? header)) throw new Error("the font is cut off.");

  const toCodePoint = charsetOf(header);
  const bitmaps = new Map<number, Bitmap>();
  for (const glyph of glyphs) {
    const [code] = numbers(glyph, "ENCODING");
    if (code < 0) continue;
    const bitmap = code <= 0x10ffff && readBitmap(glyph, header);
    if (!bitmap)
      throw new Error(`the glyph "${/.*/.exec(glyph)![0].trim().slice(0, 40)}" is damaged.`);
    bitmaps.set(toCodePoint(code), bitmap);
  }
  if (bitmaps.size === 0) throw new Error("the font has no glyphs.");
  const [, height, , bottom] = numbers(header, "FONTBOUNDINGBOX");
  const [ascent = height + bottom] = numbers(header, "FONT_ASCENT");
  const [descent = -bottom] = numbers(header, "FONT_DESCENT");
  if (!(ascent + descent > 0)) throw new Error("the font does not say how high its lines are.");
  return { ascent, descent, bitmaps };
}

function field(text: string, name: string): string {
  return (
    new RegExp(`^[ \\t]*${name}[ \\t]+(.*)`, "m").exec(text)?.[1].replaceAll('"', "").trim() ?? ""
  );
}

function numbers(text: string, name: string): number[] {
  return field(text, name).match(/-?\d+/g)?.map(Number) ?? [];
}

function readBitmap(glyph: string, header: string): Bitmap | undefined {
  const [width, height, left, bottom] = numbers(glyph, "BBX");
  const [advance = numbers(header, "DWIDTH")[0] ?? width] = numbers(glyph, "DWIDTH");
  const rows = /\bBITMAP\b([\s\da-fA-F]*)ENDCHAR/.exec(glyph)?.[1].split(/\s+/).filter(Boolean);
  if ([width, height, left, bottom, advance].some((size) => Math.abs(size) > MAX_GLYPH_SIDE)) {
    throw new Error(
      `a glyph is larger than the limit of ${MAX_GLYPH_SIDE}×${MAX_GLYPH_SIDE} pixels.`,
    );
  }
  if (!rows || bottom === undefined || width < 0 || height < 0) return undefined;
  if (width > 0 && rows.length < height) return undefined;
  const digits = 2 * Math.ceil(width / 8);
  const hex = rows.slice(0, height).map((row) => row.padEnd(digits, "0").slice(0, digits));
  const bits = Buffer.from(hex.join(""), "hex");
  return { advance, left, top: -bottom - height, width, height, bits };
}

/** Most fonts are numbered by Unicode, or by Latin-1, which is its beginning. */
function charsetOf(header: string): (code: number) => number {
  const name =
    `${field(header, "CHARSET_REGISTRY")}-${field(header, "CHARSET_ENCODING")}`.toUpperCase();
  const legacy = LEGACY_CHARSETS.find(([registry]) => registry.test(name));
  if (!legacy) return (code) => code;
  const [, encoding, bits] = legacy;
  const decoder = new TextDecoder(encoding || name);
  return (code) => {
    const bytes = code > 0xff ? [(code | bits) >> 8, code | bits] : [code];
    return decoder.decode(Uint8Array.from(bytes)).codePointAt(0)!;
  };
}
