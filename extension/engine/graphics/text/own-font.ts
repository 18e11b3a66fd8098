// The default font: Framepull's own letters, accents laid over them, and a large font for all else.
import { inflateSync, strToU8 } from "fflate";
import LARGE_FONT from "#large-font";
import { ACCENTS, LETTERS, LOOK_ALIKES } from "./alphabets";
import { findRuns, INK, makeGlyph, type Face, type Glyph } from "./glyph";
import { GLYPHS, MISSING_GLYPH } from "./glyphs";
import { toGlyph, unpackFont, type BitmapFont } from "./packed-font";

const [ASCENT, DESCENT, GAP] = [7, 2, 1];
/** From here on come kana, kanji, Hangul and their punctuation. They are as tall as a whole line. */
const FIRST_WIDE = 0x2e80;

const arts = new Map(Object.entries({ ...GLYPHS, ...LETTERS, "\t": ".".repeat(15) }));
for (const [alias, key] of LOOK_ALIKES.split(" ")) arts.set(alias, arts.get(key)!);
const TILDE = "\u0303";
const DOTLESS: Record<string, string> = { i: "ı", і: "ı", j: "ȷ" };

function readArt(art: string): { rows: string[]; width: number } {
  const rows = art.split(" ");
  return { rows, width: Math.max(...rows.map((row) => row.length)) };
}

function runsOf(art: string, left: number, top: number): number[] {
  const { rows, width } = readArt(art);
  return findRuns(left, top, width, rows.length, (x, y) => (rows[y][x] === "#" ? INK : undefined));
}

function fromArt(art: string): Glyph {
  return makeGlyph(readArt(art).width + GAP, GAP, runsOf(art, 0, -ASCENT));
}

function withAccent(glyph: Glyph, mark: string): Glyph {
  const [place, odd, even = odd] = ACCENTS[mark];
  const room = glyph.advance - GAP;
  const art = room % 2 === 0 ? even : odd;
  const { rows, width } = readArt(art);
  const middle = Math.ceil((room - width) / 2);
  // A tall letter's accent reaches into the line above, so one of several rows does without its gap. A tilde would run into an N.
  const gap = rows.length > 1 && glyph.top <= -ASCENT && mark !== TILDE ? 0 : 1;
  const [left, top] = {
    above: [middle, glyph.top - gap - rows.length],
    below: [middle, glyph.bottom],
    belowRight: [room - width, glyph.bottom],
    right: [room, glyph.top - 1],
  }[place];
  const advance = glyph.advance + (place === "right" ? 1 : 0);
  return makeGlyph(advance, GAP, [...glyph.runs, ...runsOf(art, left, top)]);
}

/** One of our own glyphs, with its accents. `form` says which characters count as made of others. */
function ownGlyph(character: string, form: "NFD" | "NFKD"): Glyph | undefined {
  if (arts.has(character)) return fromArt(arts.get(character)!);
  const [letter, ...marks] = character.normalize(form);
  if (!arts.has(letter) || !marks.every((mark) => mark in ACCENTS)) return undefined;
  const losesDot = letter in DOTLESS && marks.some((mark) => ACCENTS[mark][0] === "above");
  return marks.reduce(withAccent, fromArt(arts.get(losesDot ? DOTLESS[letter] : letter)!));
}

let large: BitmapFont | undefined;

function largeGlyph(character: string): Glyph | undefined {
  if (!LARGE_FONT) return undefined;
  large ??= unpackFont(inflateSync(strToU8(atob(LARGE_FONT), true)));
  const code = character.codePointAt(0)!;
  const bitmap = large.bitmaps.get(code);
  return bitmap && toGlyph(bitmap, GAP, code >= FIRST_WIDE ? DESCENT : 0);
}

const TAKES_NO_ROOM = /[\p{M}\p{Cf}]/u;
/** The large font has such spaces too, but no export should carry it for them. */
const NARROW_SPACE = /[\u00a0\u2000-\u200a\u202f]/;

/** Whether a character looks different without the large font. */
export function needsLargeFont(character: string): boolean {
  const isOwn =
    TAKES_NO_ROOM.test(character) || NARROW_SPACE.test(character) || ownGlyph(character, "NFD");
  return !isOwn && !!largeGlyph(character);
}

function findGlyph(character: string): Glyph | undefined {
  if (TAKES_NO_ROOM.test(character)) return undefined;
  return (
    ownGlyph(NARROW_SPACE.test(character) ? " " : character, "NFD") ??
    largeGlyph(character) ??
    ownGlyph(character, "NFKD") ??
    fromArt(MISSING_GLYPH)
  );
}

/** Makes each glyph once, when it is first asked for. */
export function remembered(find: Face["glyphFor"]): Face["glyphFor"] {
  const known = new Map<string, Glyph | undefined>();
  return (character) =>
    known.get(character) ?? known.set(character, find(character)).get(character);
}

export const OWN_FACE: Face = {
  ascent: ASCENT,
  height: ASCENT + DESCENT,
  lineHeight: ASCENT + DESCENT + 1,
  glyphFor: remembered(findGlyph),
};
