// Reads TrueType and OpenType fonts, and draws their letters at a size.
import type { PathCommand } from "fontkit";
import { create, registerFormat } from "fontkit/core";
import { TTFFont } from "fontkit/formats/TTFFont";
import { SHADE_BITS, type Bitmap, type BitmapFont } from "../../engine/graphics/text/packed-font";
import { MAX_FONT_PIXELS, MAX_GLYPH_SIDE, MAX_GLYPHS } from "../../protocol/limits";
import { readKerning } from "./kerning";
import { findPixelGrid } from "./pixel-grid";
import { rasterize } from "./raster";
import type { ParsedFont } from "./tables";

registerFormat(TTFFont);

const OTHER_FORMATS: Record<string, string> = {
  ttcf: "this is a collection of fonts. Save one of them as a .ttf or an .otf, and import that.",
  wOFF: "this is a WOFF font, which is packed for the web. Import its .ttf or .otf.",
  wOF2: "this is a WOFF2 font, which is packed for the web. Import its .ttf or .otf.",
};
/** This many letters are looked at, to tell whether it is a pixel font. */
const SAMPLE_LETTERS = 62;

/** A font at one size. It draws each glyph once, when that is first asked for. */
export class OutlineFont {
  /** The code points that it has, in order. */
  readonly codes: number[];
  /** Set for a pixel font at a size that makes its pixels uneven. */
  readonly warning: string | undefined;
  private readonly font: ParsedFont;
  private readonly isSmooth: boolean;
  /** Pixels per font unit. */
  private readonly scale: number;
  private readonly toY: (units: number) => number;
  private readonly drawn = new Map<number, Bitmap>();
  private pixels = 0;

  /** `size` is the pixels to the em, as in CSS. */
  constructor(
    bytes: Buffer,
    private readonly size: number,
  ) {
    const font = (this.font = open(bytes));
    this.codes = readPart("its list of letters", () => codesOf(font));
    if (this.codes.length > MAX_GLYPHS) {
      const limit = MAX_GLYPHS.toLocaleString("en");
      throw new Error(`the font has more than the limit of ${limit} glyphs.`);
    }
    const sample = this.sample();
    if (sample.length === 0) throw new Error(NO_OUTLINES);
    const { isPixelFont, units } = findPixelGrid(sample, font.unitsPerEm);
    this.isSmooth = !isPixelFont;
    this.scale = size / font.unitsPerEm;
    if (units) {
      const sizeAt = (zoom: number): number => Math.round((zoom * font.unitsPerEm) / units);
      const zoom = Math.round(units * this.scale);
      // The em of some pixel fonts is no whole number of their pixels.
      if (sizeAt(zoom) === size) this.scale = zoom / units;
      else {
        const sizes = [1, 2, 3].map(sizeAt).join(", ");
        this.warning = `this pixel font is uneven at size ${size}. It is exact at ${sizes} and so on.`;
      }
    }
    this.toY = this.isSmooth ? this.snappedRows() : (y) => -y * this.scale;
  }

  /** The font with some of its `codes`, which must be in order. */
  cut(codes: number[]): BitmapFont {
    const { font, scale, size } = this;
    if (codes.length * size * size > MAX_FONT_PIXELS) {
      const most = Math.floor(MAX_FONT_PIXELS / (size * size)).toLocaleString("en");
      const cure = codes.length === this.codes.length ? ', or import it with letters: "used"' : "";
      throw new Error(
        `at size ${size} a game can have ${most} letters of a font, and this one would have ` +
          `${codes.length.toLocaleString("en")}. Choose a smaller size${cure}.`,
      );
    }
    const [ascent, descent, lineGap] = readPart("its line height", () =>
      [font.ascent, -font.descent, font.lineGap].map((units) => Math.round(units * scale)),
    );
    if (!(ascent + descent > 0)) throw new Error("the font does not say how high its lines are.");
    if (Math.max(ascent, descent, lineGap) > MAX_GLYPH_SIDE) {
      throw new Error(
        `at size ${size} its lines reach more than the limit of ${MAX_GLYPH_SIDE} pixels from the baseline.`,
      );
    }
    const glyphs = new Map(codes.map((code) => [code, this.glyphOf(code)]));
    return {
      ascent,
      descent,
      bitmaps: new Map(Array.from(glyphs, ([code, id]) => [code, this.draw(code, id)])),
      extras: {
        depth: this.isSmooth ? SHADE_BITS : 1,
        lineGap: Math.max(lineGap, 0),
        kerning: readPart("its kerning", () => readKerning(font, glyphs, scale)),
        leftOut: new Set(this.codes.filter((code) => !glyphs.has(code))),
      },
    };
  }

  private glyphOf(code: number): number {
    return this.font.glyphForCodePoint(code).id;
  }

  private outlineOf(code: number): { commands: PathCommand[]; advanceWidth: number } {
    // fontkit would keep each outline, which for a Chinese font comes to a gigabyte.
    this.font._glyphs = {};
    return readPart(`the glyph for U+${code.toString(16).toUpperCase().padStart(4, "0")}`, () => {
      const { path, advanceWidth } = this.font._getBaseGlyph(this.glyphOf(code));
      return { commands: path.commands, advanceWidth };
    });
  }

  /** The outlines of its first letters and digits, or else of its first signs. */
  private sample(): PathCommand[][] {
    const first = this.codes.slice(0, 4 * SAMPLE_LETTERS);
    const letters = first.filter((code) => /[\p{L}\p{N}]/u.test(String.fromCodePoint(code)));
    const drawnOf = (codes: number[]): PathCommand[][] =>
      codes.map((code) => this.outlineOf(code).commands).filter(({ length }) => length > 0);
    const sample = drawnOf(letters.slice(0, SAMPLE_LETTERS));
    return sample.length > 0 ? sample : drawnOf(first);
  }

  /** Stretches letters so that the tops of "x" and "H" lie between two rows of pixels. That keeps small text sharp. */
  private snappedRows(): (units: number) => number {
    const { font, scale } = this;
    const [small, capital] = [0x78, 0x48].map((code) =>
      font.hasGlyphForCodePoint(code) ? font.glyphForCodePoint(code).bbox.maxY * scale : 0,
    );
    // A lower case that is a little too tall reads better than one that is too short.
    const [smallRows, capitalRows] = [Math.round(small + 0.15), Math.round(capital)];
    if (!(small > 2 && capital > small && capitalRows > smallRows)) return (y) => -y * scale;
    const between = (capitalRows - smallRows) / (capital - small);
    return (units) => {
      const y = units * scale;
      if (y <= small) return (-y * smallRows) / small;
      return -(y <= capital ? smallRows + (y - small) * between : y - capital + capitalRows);
    };
  }

  private draw(code: number, id: number): Bitmap {
    const { scale, toY, isSmooth, drawn } = this;
    if (drawn.has(id)) return drawn.get(id)!;
    const { commands, advanceWidth } = this.outlineOf(code);
    // Words run together if a space is rounded down by much.
    const advance = Math.round(
      advanceWidth * scale + (isSmooth && commands.length === 0 ? 0.3 : 0),
    );
    // What rounding adds to a letter's width is shared between its two sides.
    const shift = isSmooth ? (advance - advanceWidth * scale) / 2 : 0;
    const picture = rasterize(commands, { toX: (x) => x * scale + shift, toY }, isSmooth);
    if (!picture) {
      throw new Error(
        `at size ${this.size} its "${String.fromCodePoint(code)}" reaches more than the limit of ${2 * MAX_GLYPH_SIDE} pixels from the pen.`,
      );
    }
    // Glyphs may be far larger than their em.
    if ((this.pixels += picture.width * picture.height) > 2 * MAX_FONT_PIXELS)
      throw new Error(
        `at size ${this.size} its letters have more pixels than the limit. Choose a smaller size.`,
      );
    return drawn.set(id, { advance, ...picture }).get(id)!;
  }
}

const NO_OUTLINES =
  "the font has no outlines, only bitmaps or pictures. Import a version that has outlines, or a .bdf.";

/** Refuses a file that is no single TrueType or OpenType font. */
export function checkFormat(bytes: Buffer): void {
  const other = OTHER_FORMATS[bytes.toString("latin1", 0, 4)];
  if (other) throw new Error(other);
  if (!TTFFont.probe(bytes)) throw new Error("this is not a TrueType or OpenType font.");
}

function open(bytes: Buffer): ParsedFont {
  const font = readPart("its list of tables", () => create(bytes) as ParsedFont);
  const { tables } = font.directory;
  if (Object.values(tables).some(({ offset, length }) => offset + length > bytes.length))
    throw new Error("the font is cut off.");
  if (!["glyf", "CFF ", "CFF2"].some((tag) => tables[tag]?.length)) throw new Error(NO_OUTLINES);
  // fontkit gives nothing for a table that it cannot read.
  const needed = ["head", "hhea", "maxp", "hmtx", "cmap", ...(tables.GPOS?.length ? ["GPOS"] : [])];
  const bad = needed.find((tag) => !Reflect.get(font, tag));
  if (bad) throw new Error(`the font is damaged: its ${bad} table cannot be read.`);
  if (font.unitsPerEm < 1) throw new Error("the font is damaged: its em has no size.");
  return font;
}

/** Many old pixel fonts call themselves symbol fonts. Those list their letters from U+F000 on, and answer to Latin-1 too. */
function codesOf(font: ParsedFont): number[] {
  const latin = [...Array(256).keys()].filter((code) => font.hasGlyphForCodePoint(code));
  return [...latin, ...font.characterSet.filter((code) => code > 0xff).sort((a, b) => a - b)];
}

/** fontkit's own errors, such as an offset that is out of range, would tell an author nothing. */
function readPart<Part>(name: string, read: () => Part): Part {
  try {
    return read();
  } catch (error) {
    if (/\blimit\b/.test((error as Error).message)) throw error;
    throw new Error(`the font is damaged: ${name} cannot be read.`, { cause: error });
  }
}
