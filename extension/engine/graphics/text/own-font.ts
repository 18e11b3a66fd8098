// The default font: Framepull's own letters, accents laid over them, and a large font for all else.
import { inflateSync, strToU8 } from "fflate";
import LARGE_FONT from "#large-font";
import { ACCENTS, LETTERS, LOOK_ALIKES } from "./alphabets";
import { readArt, runsOfArt } from "./art";
import { makeGlyph, type Glyph } from "./glyph";
import { GLYPHS, MISSING_GLYPH } from "./glyphs";
import { letterUnder, withAccent } from "./marks";
import { toGlyph, unpackFont, type BitmapFont } from "./packed-font";

const [ASCENT, DESCENT, GAP] = [7, 2, 1];
/** From here on come kana, kanji, Hangul and their punctuation. They are as tall as a whole line. */
const FIRST_WIDE = 0x2e80;

export const OWN_METRICS = {
  ascent: ASCENT,
  height: ASCENT + DESCENT,
  lineHeight: ASCENT + DESCENT + 1,
};

/** Soft hyphens, joiners, variation selectors and the like, which no font draws. */
export const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]|\u034f/u;
/** The marks that are drawn on the letter before them. */
export const MARK = /^[\p{Mn}\p{Me}]/u;
/** The large font has such spaces too, but no export should carry it for them. */
const NARROW_SPACE = /[\u00a0\u2000-\u200a\u202f]/;

const arts = new Map(Object.entries({ ...GLYPHS, ...LETTERS, "\t": ".".repeat(15) }));
for (const [alias, key] of LOOK_ALIKES.split(" ")) arts.set(alias, arts.get(key)!);

function fromArt(art: string): Glyph {
  return makeGlyph(readArt(art).width + GAP, GAP, runsOfArt(art, 0, -ASCENT));
}

export const MISSING: Glyph = fromArt(MISSING_GLYPH);

/** One of our own letters, with its accents. `form` says which characters count as made of others. */
export function accentedGlyph(grapheme: string, form: "NFD" | "NFKD"): Glyph | undefined {
  if (arts.has(grapheme)) return fromArt(arts.get(grapheme)!);
  const [letter, ...marks] = grapheme.normalize(form);
  if (!arts.has(letter) || !marks.every((mark) => mark in ACCENTS)) return undefined;
  // The large font draws a sign such as "≠" better than a slash through our "=" would.
  if (form === "NFD" && marks.some((mark) => ACCENTS[mark][0] === "through")) return undefined;
  return marks.reduce(withAccent, fromArt(arts.get(letterUnder(letter, marks))!));
}

let large: BitmapFont | undefined;

function largeGlyph(character: string): Glyph | undefined {
  if (!LARGE_FONT) return undefined;
  large ??= unpackFont(inflateSync(strToU8(atob(LARGE_FONT), true)));
  const code = character.codePointAt(0)!;
  const bitmap = large.bitmaps.get(code);
  return bitmap && toGlyph(bitmap, GAP, code >= FIRST_WIDE ? DESCENT : 0);
}

/** Whether a code point looks different without the large font. */
export function needsLargeFont(character: string): boolean {
  const isOwn =
    [INVISIBLE, MARK, NARROW_SPACE].some((kind) => kind.test(character)) ||
    accentedGlyph(character, "NFD");
  return !isOwn && !!largeGlyph(character);
}

/** The glyph for a code point that is neither invisible nor a mark. */
export function defaultGlyph(character: string): Glyph {
  return (
    accentedGlyph(NARROW_SPACE.test(character) ? " " : character, "NFD") ??
    largeGlyph(character) ??
    accentedGlyph(character, "NFKD") ??
    MISSING
  );
}
