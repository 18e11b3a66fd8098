import type { Face, Glyph } from "./glyph";
import { graphemesOf } from "./graphemes";

/** One line of a text that has been set. Lengths are in the font's pixels. */
export interface Line {
  text: string;
  /** One for each grapheme, and undefined where that takes no room. */
  glyphs: (Glyph | undefined)[];
  /** How many graphemes of the text come before it. */
  start: number;
  width: number;
  /** The highest row of its glyphs, and the one below their lowest, from the baseline. */
  top: number;
  bottom: number;
}

const LINE_END = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
const SPACE = /^[ \t\u3000]$/;
const SOFT_HYPHEN = "\u00ad";
/** Finding the breaks costs more than drawing, and most texts are drawn again in the next frame. */
const MAX_KEPT_LENGTH = 100_000;
/** What a text takes besides its characters, counted in those. */
const TEXT_OVERHEAD = 40;

/** The library unpacks its tables when it loads. An import would make every game start 10 ms later for that. */
declare function require(name: "linebreak"): typeof import("linebreak");

const kept = new Map<string, { face: Face; maxWidth: number; lines: Line[] }>();
let keptLength = 0;

/** Breaks a text at its line ends, and where Unicode allows it, so that no line is wider than `maxWidth`. */
export function setLines(text: string, face: Face, maxWidth: number): Line[] {
  const known = kept.get(text);
  if (known?.face === face && known.maxWidth === maxWidth) return known.lines;
  const lines: Line[] = [];
  let start = 0;
  for (const paragraph of text.normalize().split(LINE_END)) {
    const wrapped = wrap(paragraph, face, maxWidth);
    for (const characters of wrapped) {
      const isLast = characters === wrapped.at(-1);
      const shown = maxWidth === Infinity ? characters : atLineEnd(characters, isLast);
      const glyphs = shown.map(face.glyphFor);
      const top = glyphs.reduce((least, glyph) => Math.min(least, glyph?.top ?? 0), 0);
      const bottom = glyphs.reduce((most, glyph) => Math.max(most, glyph?.bottom ?? 0), 0);
      lines.push({ text: shown.join(""), glyphs, start, width: widthOf(glyphs), top, bottom });
      start += characters.length;
    }
    start++;
  }
  if (keptLength > MAX_KEPT_LENGTH) {
    kept.clear();
    keptLength = 0;
  }
  kept.set(text, { face, maxWidth, lines });
  if (!known) keptLength += text.length + TEXT_OVERHEAD;
  return lines;
}

function advanceOf(glyphs: Line["glyphs"]): number {
  return glyphs.reduce((sum, glyph) => sum + (glyph?.advance ?? 0), 0);
}

function widthOf(glyphs: Line["glyphs"]): number {
  return advanceOf(glyphs) - (glyphs.findLast(Boolean)?.gap ?? 0);
}

/** At the end of a line, spaces take no room, and a soft hyphen shows if the paragraph goes on. */
function atLineEnd(characters: string[], isLast: boolean = false): string[] {
  if (characters.at(-1) === SOFT_HYPHEN && !isLast) return [...characters.slice(0, -1), "-"];
  return characters.slice(0, characters.findLastIndex((each) => !SPACE.test(each)) + 1);
}

/** The graphemes of each line. A word that is wider than a whole line is cut between two of them. */
function wrap(paragraph: string, { glyphFor }: Face, maxWidth: number): string[][] {
  const graphemes = graphemesOf(paragraph);
  if (maxWidth === Infinity) return [graphemes];
  const lines: string[][] = [[]];
  let pen = 0;
  const add = (characters: string[]): void => {
    const width = widthOf(atLineEnd(characters).map(glyphFor));
    if (width > maxWidth && characters.length > 1) {
      if (pen > 0) lines.push([]);
      pen = 0;
      return characters.forEach((character) => add([character]));
    }
    if (pen > 0 && width > 0 && pen + width > maxWidth) {
      lines.push([]);
      pen = 0;
    }
    for (const character of characters) lines.at(-1)!.push(character);
    pen += advanceOf(characters.map(glyphFor));
  };
  const { LineBreaker } = require("linebreak");
  // A break is allowed inside a few graphemes, such as a space with an accent. It moves to their end.
  let [taken, takenLength, breakAt] = [0, 0, 0];
  for (const { substring } of new LineBreaker(paragraph)) {
    const first = taken;
    breakAt += substring.length;
    while (takenLength < breakAt) takenLength += graphemes[taken++].length;
    add(graphemes.slice(first, taken));
  }
  return lines;
}
