import type { Bitmap, BitmapFont } from "../engine/graphics/text/packed-font";
import { MAX_GLYPH_SIDE, MAX_GLYPHS } from "../protocol/limits";
import { decoderFor } from "./bdf-charsets";

/** Reads a font in the Glyph Bitmap Distribution Format. */
export function readBdf(bytes: Buffer): BitmapFont {
  // Only comments and names hold more than ASCII, in no fixed encoding.
  const text = bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
  checkStart(text);
  const [header, ...glyphs] = text.split(/^[ \t]*STARTCHAR\b/m, MAX_GLYPHS + 2);
  if (glyphs.length > MAX_GLYPHS) {
    throw new Error(
      `the font has more than the limit of ${MAX_GLYPHS.toLocaleString("en")} glyphs.`,
    );
  }
  if (!/\bENDFONT\b/.test(glyphs.at(-1) ?? header)) throw new Error("the font is cut off.");

  const toCodePoint = decoderFor(charsetOf(header));
  const [usualAdvance] = numbers(header, "DWIDTH");
  const bitmaps = new Map<number, Bitmap>();
  for (const glyph of glyphs) {
    const [code] = numbers(glyph, "ENCODING");
    if (code < 0) continue;
    const bitmap = code <= 0x10ffff && readBitmap(glyph, usualAdvance);
    if (!bitmap)
      throw new Error(`the glyph "${/.*/.exec(glyph)![0].trim().slice(0, 40)}" is damaged.`);
    const codePoint = toCodePoint(code);
    if (codePoint !== undefined) bitmaps.set(codePoint, bitmap);
  }
  if (bitmaps.size === 0) throw new Error("the font has no glyphs.");
  const [, height, , bottom] = numbers(header, "FONTBOUNDINGBOX");
  const [ascent = height + bottom] = numbers(header, "FONT_ASCENT");
  const [descent = -bottom] = numbers(header, "FONT_DESCENT");
  if (!(ascent + descent > 0)) throw new Error("the font does not say how high its lines are.");
  if (Math.max(Math.abs(ascent), Math.abs(descent)) > MAX_GLYPH_SIDE)
    throw new Error(`the font's lines are higher than the limit of ${MAX_GLYPH_SIDE} pixels.`);
  return { ascent, descent, bitmaps };
}

function checkStart(text: string): void {
  const start = /^[ \t]*STARTFONT\b/m.exec(text);
  if (!start) throw new Error("this is not a BDF font.");
  const stray = /^[ \t]*(?!COMMENT)\S.*/m.exec(text.slice(0, start.index));
  if (stray)
    throw new Error(
      `only COMMENT lines may come before STARTFONT, and "${stray[0].slice(0, 40)}" is none.`,
    );
}

/** Such as "ISO8859-2", or "" if the font names none. An X11 font's name ends in its character set too. */
function charsetOf(header: string): string {
  const declared = ["CHARSET_REGISTRY", "CHARSET_ENCODING"].map((name) => field(header, name));
  const name = field(header, "FONT").split("-", 16);
  const parts = declared[0] || name[0] !== "" || name.length !== 15 ? declared : name.slice(-2);
  return parts[0] && parts.filter(Boolean).join("-");
}

function field(text: string, name: string): string {
  return (
    new RegExp(`^[ \\t]*${name}[ \\t]+(.*)`, "m").exec(text)?.[1].replaceAll('"', "").trim() ?? ""
  );
}

function numbers(text: string, name: string): number[] {
  return field(text, name).match(/-?\d+/g)?.map(Number) ?? [];
}

function readBitmap(glyph: string, usualAdvance: number | undefined): Bitmap | undefined {
  const [width, height, left, bottom] = numbers(glyph, "BBX");
  const [advance = usualAdvance ?? width] = numbers(glyph, "DWIDTH");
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
