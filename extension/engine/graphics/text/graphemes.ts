// A grapheme is what a reader sees as one character, such as a letter with its accents. It is drawn as one glyph.
// `Intl.Segmenter` is not used, since engines differ in it, and a game must wrap its text alike in all of them.
import { collectGraphemes } from "unicode-segmenter/grapheme";
import { makeGlyph, movedRuns, type Face, type Glyph } from "./glyph";
import { letterUnder, withAccent, withFontMark } from "./marks";
import { accentedGlyph, defaultGlyph, INVISIBLE, MARK, MISSING, OWN_METRICS } from "./own-font";

/** No language puts more into one grapheme. Further code points are not drawn. */
const MAX_CODE_POINTS = 32;
const MAX_GLYPHS_KEPT = 20_000;
/** What a mark stands on if no letter comes before it. */
const NO_LETTER = " ";

/** Splits one line. No code point below U+0300 joins another, which spares plain text the search. */
export function graphemesOf(line: string): string[] {
  return /[\u0300-\uffff]/.test(line) ? collectGraphemes(line) : [...line];
}

/** The glyph that a font itself has for the visible parts of a grapheme. */
export type FindGlyph = (grapheme: string) => Glyph | undefined;

/** A face that draws with a font's glyphs, and with Framepull's where the font has none. It makes each glyph once. */
export function makeFace(metrics: Omit<Face, "glyphFor">, find: FindGlyph): Face {
  const known = new Map<string, Glyph | undefined>();
  const make = (grapheme: string): Glyph | undefined => {
    if (known.size >= MAX_GLYPHS_KEPT) known.clear();
    return known.set(grapheme, compose(grapheme, find)).get(grapheme);
  };
  return { ...metrics, glyphFor: (grapheme) => known.get(grapheme) ?? make(grapheme) };
}

export const OWN_FACE: Face = makeFace(OWN_METRICS, () => undefined);

/** The code points of a grapheme that are drawn. */
export function visibleParts(grapheme: string): string[] {
  return [...grapheme].slice(0, MAX_CODE_POINTS).filter((part) => !INVISIBLE.test(part));
}

function compose(grapheme: string, find: FindGlyph): Glyph | undefined {
  // Many fonts have placeholders for tabs, soft hyphens and joiners, which are not meant to be seen.
  if (grapheme === "\t") return defaultGlyph(grapheme);
  const parts = visibleParts(grapheme);
  if (parts.length === 0) return undefined;
  const whole = MARK.test(parts[0]) ? undefined : find(parts.join(""));
  if (whole) return whole;
  if (MARK.test(parts[0])) parts.unshift(NO_LETTER);

  // A font that lacks "é" may have an "e" and an acute accent. A font that has the "e" alone gets Framepull's "é".
  const pieces = [...parts[0].normalize("NFD")];
  if (!find(parts[0])) {
    if (pieces.slice(1).every((piece) => MARK.test(piece)) && pieces.every(find))
      parts.splice(0, 1, ...pieces);
    else {
      const own = accentedGlyph(parts.join(""), "NFD");
      if (own) return own;
    }
  }
  const [first, ...rest] = parts;
  const letter = find(letterUnder(first, rest)) ?? find(first) ?? defaultGlyph(first);
  // A grapheme that cannot be drawn, such as most emoji, is one box.
  return letter === MISSING ? letter : rest.reduce((glyph, part) => add(glyph, part, find), letter);
}

function add(glyph: Glyph, part: string, find: FindGlyph): Glyph {
  const drawn = find(part);
  if (MARK.test(part)) return drawn ? withFontMark(glyph, part, drawn) : withAccent(glyph, part);
  const next = drawn ?? defaultGlyph(part);
  const runs = [...glyph.runs, ...movedRuns(next, glyph.advance, 0)];
  return makeGlyph(glyph.advance + next.advance, next.gap, runs);
}
