import type { Face, Glyph } from "./glyph";
import { graphemesOf } from "./graphemes";
import { MISSING } from "./own-font";

/** One line of a text that has been set. Lengths are in the font's pixels. */
export interface Line {
  text: string;
  /** One for each grapheme, and undefined where that takes no room. */
  glyphs: (Glyph | undefined)[];
  /** Where the pen is for each of them. */
  pens: number[];
  /** The graphemes that show as boxes, or that the build has left out of their font. */
  lacking: string[];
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
      const { glyphs, pens, width } = place(shown, face);
      const lacking = shown.filter(
        (each, at) => glyphs[at] && (glyphs[at] === MISSING || face.leavesOut?.(each)),
      );
      const top = glyphs.reduce((least, glyph) => Math.min(least, glyph?.top ?? 0), 0);
      const bottom = glyphs.reduce((most, glyph) => Math.max(most, glyph?.bottom ?? 0), 0);
      lines.push({ text: shown.join(""), glyphs, pens, lacking, start, width, top, bottom });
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

interface Placed extends Pick<Line, "glyphs" | "pens" | "width"> {
  /** Where the pen is in the end, and the last grapheme that took room. */
  pen: number;
  last: string | undefined;
}

const LINE_START: Pick<Placed, "pen" | "last"> = { pen: 0, last: undefined };

/** Sets graphemes side by side, from the start of a line or after others. The width counts from the start of the line. */
function place(
  characters: string[],
  face: Face,
  { pen, last }: typeof LINE_START = LINE_START,
): Placed {
  const glyphs = characters.map(face.glyphFor);
  let width = 0;
  const pens = glyphs.map((glyph, at) => {
    if (!glyph) return pen;
    const own = last && face.kerning ? pen + face.kerning(last, characters[at]) : pen;
    last = characters[at];
    pen = own + glyph.advance;
    width = pen - glyph.gap;
    return own;
  });
  return { glyphs, pens, width, pen, last };
}

/** At the end of a line, spaces take no room, and a soft hyphen shows if the paragraph goes on. */
function atLineEnd(characters: string[], isLast: boolean = false): string[] {
  if (characters.at(-1) === SOFT_HYPHEN && !isLast) return [...characters.slice(0, -1), "-"];
  return characters.slice(0, characters.findLastIndex((each) => !SPACE.test(each)) + 1);
}

/** The graphemes of each line. A word that is wider than a whole line is cut between two of them. */
function wrap(paragraph: string, face: Face, maxWidth: number): string[][] {
  const graphemes = graphemesOf(paragraph);
  if (maxWidth === Infinity) return [graphemes];
  const lines: string[][] = [[]];
  let end = LINE_START;
  const add = (characters: string[]): void => {
    const shown = atLineEnd(characters);
    const { width } = place(shown, face);
    const isCut = width > maxWidth && characters.length > 1;
    if (end.pen > 0 && (isCut || (width > 0 && place(shown, face, end).width > maxWidth))) {
      lines.push([]);
      end = LINE_START;
    }
    if (isCut) return characters.forEach((character) => add([character]));
    for (const character of characters) lines.at(-1)!.push(character);
    end = place(characters, face, end);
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
