import { ACCENTS, GLYPHS, LOOK_ALIKES, MISSING_GLYPH } from "./glyphs";

export interface Glyph {
  readonly width: number;
  /** Horizontal strokes, as row, first column and the column after the last. */
  readonly strokes: readonly (readonly [number, number, number])[];
}

function readGlyph(art: string): Glyph {
  const rows = art.split(" ");
  return {
    width: Math.max(...rows.map((row) => row.length)),
    strokes: rows.flatMap((row, y) =>
      [...row.matchAll(/#+/g)].map((run) => [y, run.index, run.index + run[0].length] as const),
    ),
  };
}

const missing = readGlyph(MISSING_GLYPH);
const glyphs = new Map(Object.entries(GLYPHS).map(([key, art]) => [key, readGlyph(art)]));
for (const [alias, key] of LOOK_ALIKES.split(" ")) glyphs.set(alias, glyphs.get(key) ?? missing);
glyphs.set("\t", { width: 15, strokes: [] });

/** Letters that leave the two top rows free for an accent. */
const SHORT_LETTERS = "aceinorsuyz";

/** A character's glyph, or undefined for one that takes no room, such as a joiner. */
function glyphFor(character: string): Glyph | undefined {
  const known = glyphs.get(character);
  if (known) return known;
  if (/[\p{M}\p{Cf}]/u.test(character)) return undefined;
  const [letter, mark] = character.normalize("NFKD");
  const base = glyphs.get(letter);
  // "≠" decomposes too, but must not pass for "=".
  if (!base || (mark && !/\p{L}/u.test(character))) return missing;
  let glyph = base;
  if (mark in ACCENTS && SHORT_LETTERS.includes(letter)) {
    const body = base.strokes.filter(([row]) => row >= 2);
    glyph = { width: base.width, strokes: [...body, ...readGlyph(ACCENTS[mark]).strokes] };
  }
  glyphs.set(character, glyph);
  return glyph;
}

/** The glyphs of each line of a text. */
export function shape(text: string): Glyph[][] {
  return text
    .normalize()
    .split(/\r\n?|\n/)
    .map((line) => Array.from(line, glyphFor).filter((glyph) => glyph !== undefined));
}
