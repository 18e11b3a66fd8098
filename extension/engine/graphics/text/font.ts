import { Sprite } from "../sprite";
import { findRuns, INK, makeGlyph, type Face, type Glyph } from "./glyph";
import { graphemesOf, makeFace, OWN_FACE, visibleParts } from "./graphemes";
import { toGlyph, unpackFont } from "./packed-font";

/**
 * How the letters of a picture are laid out.
 *
 * @example
 * ```ts
 * const grid: GridOptions = { width: 6, height: 8, characters: "0123456789" };
 * const digits = Font.fromGrid(sheet, grid);
 * ```
 */
export interface GridOptions {
  /** A cell's width in pixels. */
  width: number;
  /** A cell's height in pixels. The default is `width`. */
  height?: number;
  /** The character in each cell, row by row. A letter with its accents is one character. Line breaks are ignored. The default is ASCII, from the space on. */
  characters?: string;
  /** Makes each letter only as wide as its pixels, with one pixel between letters. */
  proportional?: boolean;
}

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));

/**
 * Letters for `screen.text`. Import a `.ttf`, an `.otf` or a `.bdf` file, or cut the letters from a picture.
 *
 * @example
 * ```ts
 * import font from "./story.ttf" with { size: "16" };
 *
 * screen.text("Once upon a time", 8, 8, palette.white, { font });
 * ```
 */
export class Font {
  /** @internal A packed font, or a picture and how to cut it. */
  readonly source: Uint8Array | (Required<GridOptions> & { sheet: Sprite });

  /** @internal */
  constructor(source: Font["source"]) {
    this.source = source;
  }

  /**
   * Makes a font from a picture with one letter in each cell. Letters of one colour take the text's
   * colour. Letters of several colours keep their colours, tinted by the text's.
   *
   * @example
   * ```ts
   * const font = Font.fromGrid(sheet, { width: 8, characters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ" });
   * screen.text("READY", 8, 8, palette.yellow, { font });
   * ```
   */
  static fromGrid(sheet: Sprite, options: GridOptions): Font {
    if (!(sheet instanceof Sprite) || !options) {
      throw new TypeError("Font.fromGrid takes a picture, and its cells' size: { width, height }.");
    }
    const { width, height = width, proportional = false } = options;
    const cells = sheet.countFrames(width, height);
    // A line break before a mark stays, since it gives the mark a cell of its own.
    const characters =
      options.characters?.normalize().replace(/[\r\n](?!\p{M})/gu, "") ?? ASCII.slice(0, cells);
    const { length } = cellsOf(characters);
    if (length > cells) {
      throw new RangeError(
        `The font has ${length} characters, but its picture only ${cells} cells.`,
      );
    }
    return new Font({ sheet, width, height, characters, proportional });
  }
}

type Grid = Exclude<Font["source"], Uint8Array>;

function cellsOf(characters: string): string[] {
  return characters.split(/[\r\n]/).flatMap(graphemesOf);
}

/** The stamp tells whether a picture has been edited since. */
const faces = new WeakMap<object, { face: Face; stamp: unknown }>();

/** @internal */
export function faceOf(font: Font | undefined): Face {
  if (font === undefined) return OWN_FACE;
  if (!(font instanceof Font)) {
    throw new TypeError(
      "font takes an imported .ttf, .otf or .bdf file, or what Font.fromGrid makes of a picture.",
    );
  }
  const { source } = font;
  const stamp = "sheet" in source && Sprite.stampOf(source.sheet.data);
  const known = faces.get(source);
  if (known && known.stamp === stamp) return known.face;
  const face = "sheet" in source ? gridFace(source) : packedFace(source);
  faces.set(source, { face, stamp });
  return face;
}

function packedFace(bytes: Uint8Array): Face {
  const { ascent, descent, bitmaps, extras } = unpackFont(bytes);
  const codeOf = (grapheme: string): number => grapheme.codePointAt(0)!;
  const find = (grapheme: string): Glyph | undefined => {
    const [first, second] = grapheme;
    const bitmap = second ? undefined : bitmaps.get(codeOf(first));
    return bitmap && toGlyph(bitmap, 0, 0, extras?.depth);
  };
  const height = ascent + descent;
  const face = makeFace({ ascent, height, lineHeight: height + (extras?.lineGap ?? 0) }, find);
  if (!extras) return face;
  const { classes, rows } = extras.kerning;
  return {
    ...face,
    kerning(before, after) {
      const [first, second] = [classes.get(codeOf(before)), classes.get(codeOf(after))];
      return first && second ? rows[first[0]][second[1]] : 0;
    },
    leavesOut: (grapheme) => extras.leftOut.has(codeOf(grapheme)),
  };
}

function gridFace({ sheet, width, height, characters, proportional }: Grid): Face {
  const places = new Map(cellsOf(characters).map((cell, at) => [visibleParts(cell).join(""), at]));
  const inkOf = inksOf(sheet);
  const runsOf = (character: string, left: number, top: number): number[] => {
    const cell = sheet.frame(places.get(character)!, width, height);
    return findRuns(left, top, width, height, (x, y) => inkOf(cell.getPixel(x, y)));
  };
  // The letters that the picture lacks stand on the same line as one that has no tail.
  const model = [..."HEA0x"].find((each) => places.has(each));
  const ascent = (model && makeGlyph(0, 0, runsOf(model, 0, 0)).bottom) || height;
  const find = (character: string): Glyph | undefined => {
    if (!places.has(character) && character !== " ") return undefined;
    const glyph = makeGlyph(width, 0, places.has(character) ? runsOf(character, 0, -ascent) : []);
    if (!proportional) return glyph;
    const inkWidth = glyph.right - glyph.left;
    if (inkWidth === 0) return makeGlyph(Math.ceil(width / 2), 1, []);
    return makeGlyph(inkWidth + 1, 1, runsOf(character, -glyph.left, -ascent));
  };
  return makeFace({ ascent, height, lineHeight: height }, find);
}

/** Says what each colour of a font's picture is drawn as. With no transparency, the commonest is the background. */
function inksOf(sheet: Sprite): (color: number | undefined) => number | undefined {
  const counts = new Map<number | undefined, number>();
  for (let y = 0; y < sheet.height; y++) {
    for (let x = 0; x < sheet.width; x++) {
      const color = sheet.getPixel(x, y);
      counts.set(color, (counts.get(color) ?? 0) + 1);
    }
  }
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  const background = counts.has(undefined) ? undefined : commonest;
  return (color) => (color === background ? undefined : counts.size > 2 ? color : INK);
}
