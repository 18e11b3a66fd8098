// Lays combining marks, such as accents, on the letters that they follow.
import { ACCENTS, UNKNOWN_MARK } from "./alphabets";
import { readArt, runsOfArt } from "./art";
import { makeGlyph, movedRuns, type Glyph } from "./glyph";

const TILDE = "\u0303";
/** The height of Framepull's capitals, and the row through the middle of its small letters. */
const [TALL, MIDDLE_ROW] = [7, -3];
const DOTLESS: Record<string, string> = { i: "ı", і: "ı", j: "ȷ" };

/** The letter to draw under these marks. An i loses its dot to a mark above it. */
export function letterUnder(letter: string, marks: string[]): string {
  const losesDot = letter in DOTLESS && marks.some((mark) => ACCENTS[mark]?.[0] === "above");
  return losesDot ? DOTLESS[letter] : letter;
}

/** Adds Framepull's own drawing of a mark. */
export function withAccent(glyph: Glyph, mark: string): Glyph {
  const [place, odd, even = odd] = ACCENTS[mark] ?? UNKNOWN_MARK;
  // A font may keep the gap between its letters inside their cells.
  const [start, room] =
    glyph.gap === 0 && glyph.runs.length > 0
      ? [glyph.left, glyph.right - glyph.left]
      : [0, glyph.advance - glyph.gap];
  const isLine = place === "overline" || place === "underline" || place === "strike";
  const art = isLine ? odd.repeat(Math.max(glyph.advance, 1)) : room % 2 === 0 ? even : odd;
  const { rows, width } = readArt(art);
  const middle = start + Math.ceil((room - width) / 2);
  // A tall letter's accent reaches into the line above, so one of several rows does without its gap. A tilde would run into an N.
  const gap = rows.length > 1 && glyph.top <= -TALL && mark !== TILDE ? 0 : 1;
  const [left, top] = {
    above: [middle, glyph.top - gap - rows.length],
    below: [middle, glyph.bottom],
    belowRight: [start + room - width, glyph.bottom],
    right: [start + room, glyph.top - 1],
    through: [middle, MIDDLE_ROW - (rows.length >> 1)],
    overline: [0, Math.min(glyph.top, -TALL) - 2],
    underline: [0, 1],
    strike: [0, MIDDLE_ROW - 1],
  }[place];
  const advance = glyph.advance + (place === "right" ? width - 1 : 0);
  return makeGlyph(advance, glyph.gap, [...glyph.runs, ...runsOfArt(art, left, top)]);
}

/** Adds a font's own glyph for a mark. That glyph takes no room, whatever its advance. */
export function withFontMark(glyph: Glyph, mark: string, drawn: Glyph): Glyph {
  const place = ACCENTS[mark]?.[0];
  // A font draws a mark either in a cell that is laid over the letter's, or back from where the letter ends.
  let [x, y] = [drawn.left < 0 ? glyph.advance : 0, 0];
  // It is drawn for a small letter of the usual width, and must move to clear a capital or another mark.
  if (glyph.runs.length > 0 && (place === "above" || place === "below")) {
    x = Math.ceil((glyph.left + glyph.right - drawn.left - drawn.right) / 2);
    if (place === "above" && drawn.bottom > glyph.top) y = glyph.top - 1 - drawn.bottom;
    if (place === "below" && drawn.top < glyph.bottom) y = glyph.bottom - drawn.top;
  }
  return makeGlyph(glyph.advance, glyph.gap, [...glyph.runs, ...movedRuns(drawn, x, y)]);
}
