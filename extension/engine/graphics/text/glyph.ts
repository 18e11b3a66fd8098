/** One character's pixels. Columns count from the pen, and rows from the baseline, so most are negative. */
export interface Glyph {
  /** How far the pen moves on, and how much of that is the gap to the next glyph. */
  readonly advance: number;
  readonly gap: number;
  /** Four numbers for each horizontal run: its row, its first column, the column after its last, and its colour. */
  readonly runs: readonly number[];
  /** The box around the runs. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly hasColors: boolean;
  /** Only a glyph with smooth edges has this: its box as 0xAARRGGBB values, in the colour that it was last drawn in. */
  readonly picture: { ink: number; data?: Int32Array } | undefined;
  /** Where its pixels lie from the pen, on the surface that it was last drawn on. */
  readonly stamp: { stride: number; offsets: Int32Array };
}

/** A run's colour is multiplied with the text's, so a white one takes that as it is. */
export const INK = 0xffffff;

/** The colour of a run that lets the background through. Its top byte says how much. */
export const shadeOfInk = (alpha: number): number => ((255 - alpha) << 24) | INK;

/** From 0 to 255. */
export const alphaOfRun = (color: number): number => 255 - (color >>> 24);

export function makeGlyph(advance: number, gap: number, runs: readonly number[]): Glyph {
  let [left, top, right, bottom] =
    runs.length > 0 ? [runs[1], runs[0], runs[2], runs[0]] : [0, 0, 0, 0];
  for (let at = 0; at < runs.length; at += 4) {
    top = Math.min(top, runs[at]);
    bottom = Math.max(bottom, runs[at] + 1);
    left = Math.min(left, runs[at + 1]);
    right = Math.max(right, runs[at + 2]);
  }
  const hasColors = runs.some((value, at) => at % 4 === 3 && value !== INK);
  const isSmooth = hasColors && runs.some((value, at) => at % 4 === 3 && alphaOfRun(value) < 255);
  return {
    advance,
    gap,
    runs,
    left,
    top,
    right,
    bottom,
    hasColors,
    picture: isSmooth ? { ink: -1 } : undefined,
    stamp: { stride: 0, offsets: new Int32Array() },
  };
}

export function movedRuns({ runs }: Glyph, x: number, y: number): number[] {
  return runs.map((value, at) => value + [y, x, x, 0][at % 4]);
}

/** The runs of a picture whose top left pixel is to lie at (left, top). `colorAt` is undefined where it is clear. */
export function findRuns(
  left: number,
  top: number,
  width: number,
  height: number,
  colorAt: (x: number, y: number) => number | undefined,
): number[] {
  const runs: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0, last; x < width; x++) {
      const color = colorAt(x, y);
      if (color !== undefined && color === last) runs[runs.length - 2]++;
      else if (color !== undefined) runs.push(top + y, left + x, left + x + 1, color);
      last = color;
    }
  }
  return runs;
}

/** A font, as text is set in it. */
export interface Face {
  /** The rows above the baseline, those of a whole line, and those from one line to the next. */
  readonly ascent: number;
  readonly height: number;
  readonly lineHeight: number;
  /** Undefined for a grapheme that takes no room, such as a soft hyphen. */
  glyphFor(grapheme: string): Glyph | undefined;
  /** The pixels to add between two graphemes. They are negative for a pair such as "AV". */
  kerning?(before: string, after: string): number;
  /** Whether the font's file has a grapheme that the game's build has left out. */
  leavesOut?(grapheme: string): boolean;
}
