import type { Size } from "../../geometry";
import { checkColor, tint } from "../color";
import { finite, type Surface } from "../surface";
import { faceOf, type Font } from "./font";
import { alphaOfRun, INK, type Face, type Glyph } from "./glyph";
import { setLines, type Line } from "./lines";

/**
 * How to draw text.
 *
 * @example
 * ```ts
 * const title: TextOptions = { scale: 2, align: "center", shadow: palette.navy };
 * screen.text("GAME OVER", screen.width / 2, 40, palette.red, title);
 * ```
 */
export interface TextOptions {
  /** Multiplies the size. Whole numbers look best. The default is 1. */
  scale?: number;
  /** Which part of each line lies at x. The default is "left". */
  align?: "left" | "center" | "right";
  /** The colour of a shadow, one font pixel down and to the right. */
  shadow?: number;
  /** Wraps the text into lines of at most this many pixels. */
  maxWidth?: number;
  /** Font pixels from one line to the next. The default is the font's own, which is 10 for Framepull's. */
  lineHeight?: number;
  /** Draws only this many characters, each where it stands in the whole text. A letter with its accents is one. */
  reveal?: number;
  /** The letters to use. Those that it lacks come from Framepull's font. */
  font?: Font;
}

type LackListener = (graphemes: string[], face: Face) => void;
let onLacking: LackListener | undefined;

/** @internal The listener hears of a line's `lacking` graphemes each time that it is drawn. */
export function observeLacking(listener: LackListener | undefined): void {
  onLacking = listener;
}

const SHARE_LEFT_OF_X = { left: 0, center: 0.5, right: 1 };

function linesOf(
  text: string,
  face: Face,
  { scale = 1, maxWidth = Infinity }: TextOptions,
): Line[] {
  if (typeof maxWidth !== "number" || Number.isNaN(maxWidth)) {
    throw new TypeError(`maxWidth is a number of pixels, not ${maxWidth}.`);
  }
  return setLines(text, face, maxWidth === Infinity ? maxWidth : maxWidth / scale);
}

/**
 * The room that a text takes, without its shadow. In Framepull's font, one line is 9 pixels high and each further line 10.
 *
 * @example
 * ```ts
 * const { width, height } = measureText("Paused");
 * screen.fillRect(8, 8, width + 8, height + 8, palette.navy);
 * screen.text("Paused", 12, 12);
 * ```
 */
export function measureText(text: string | number, options: TextOptions = {}): Size {
  const face = faceOf(options.font);
  const { scale = 1, lineHeight = face.lineHeight } = options;
  const lines = linesOf(String(text), face, options);
  const scaled = (length: number): number => Math.max(Math.floor(length * scale), 0) || 0;
  return {
    width: scaled(lines.reduce((widest, { width }) => Math.max(widest, width), 0)),
    height: scaled((lines.length - 1) * lineHeight + face.height),
  };
}

/**
 * The lines that `screen.text` would draw, as for cutting a long speech into pages.
 *
 * @example
 * ```ts
 * const lines = wrapText("The old bridge is down, so take the ferry.", { maxWidth: 80 });
 * const firstPage = lines.slice(0, 2).join("\n");
 * ```
 */
export function wrapText(text: string | number, options: TextOptions): string[] {
  return linesOf(String(text), faceOf(options.font), options).map((line) => line.text);
}

/** @internal */
export function drawText(
  surface: Surface,
  text: string,
  x: number,
  y: number,
  color: number,
  options: TextOptions,
): void {
  const face = faceOf(options.font);
  const { scale = 1, align = "left", shadow, reveal = Infinity } = options;
  const { lineHeight = face.lineHeight } = options;
  const share = SHARE_LEFT_OF_X[align];
  if (share === undefined) throw new Error(`align is "left", "center" or "right", not "${align}".`);
  if (!(scale > 0)) return;
  const size = finite(scale);
  const lines = linesOf(text, face, options);

  const pass = (shift: number, ink: number): void =>
    lines.forEach(({ glyphs, pens, lacking, start, width, top, bottom }, index) => {
      const left = x - Math.floor(Math.floor(width * size) * share);
      const baseline = Math.floor(index * lineHeight) + face.ascent + shift;
      if (y + (baseline + bottom) * size <= surface.top) return;
      if (y + (baseline + top) * size >= surface.bottom) return;
      if (lacking.length > 0) onLacking?.(lacking, face);
      const count = Math.min(glyphs.length, Math.floor(reveal) - start);
      const { isPlain } = surface;
      for (let at = 0; at < count; at++) {
        const glyph = glyphs[at];
        if (!glyph) continue;
        const pen = pens[at] + shift;
        const isWhole = size === 1 && isInside(surface, glyph, left + pen, y + baseline);
        if (isWhole && isPlain && !glyph.hasColors)
          stampGlyph(surface, glyph, left + pen, y + baseline, ink);
        else if (isWhole && glyph.picture) layGlyph(surface, glyph, left + pen, y + baseline, ink);
        else drawGlyph(surface, glyph, left, y, pen, baseline, size, ink, shift > 0);
      }
    });
  if (shadow !== undefined) pass(1, checkColor(shadow));
  pass(0, color);
}

function isInside(surface: Surface, glyph: Glyph, x: number, y: number): boolean {
  return (
    x + glyph.left >= surface.left &&
    x + glyph.right <= surface.right &&
    y + glyph.top >= surface.top &&
    y + glyph.bottom <= surface.bottom
  );
}

/** The quick way, for a glyph of one colour that lies inside the clip. */
function stampGlyph(surface: Surface, glyph: Glyph, x: number, y: number, ink: number): void {
  const { pixels, stride } = surface;
  const { stamp } = glyph;
  if (stamp.stride !== stride) Object.assign(stamp, { stride, offsets: offsetsOf(glyph, stride) });
  const { offsets } = stamp;
  const origin = (y * stride + x) | 0;
  const value = ink | surface.opaque;
  for (let at = 0; at < offsets.length; at += 4) {
    pixels[(origin + offsets[at]) | 0] = value;
    pixels[(origin + offsets[at + 1]) | 0] = value;
    pixels[(origin + offsets[at + 2]) | 0] = value;
    pixels[(origin + offsets[at + 3]) | 0] = value;
  }
}

/** The quick way for a glyph with smooth edges. */
function layGlyph(surface: Surface, glyph: Glyph, x: number, y: number, ink: number): void {
  const { runs, left, top, right, bottom } = glyph;
  const [picture, width] = [glyph.picture!, right - left];
  const data = (picture.data ??= new Int32Array(width * (bottom - top)));
  for (let at = 0; picture.ink !== ink && at < runs.length; at += 4) {
    const row = (runs[at] - top) * width - left;
    const value = (alphaOfRun(runs[at + 3]) << 24) | ink;
    for (let column = runs[at + 1]; column < runs[at + 2]; column++) data[row + column] = value;
  }
  picture.ink = ink;
  surface.lay((y + top) * surface.stride + x + left, width, bottom - top, data, 0, 1, width);
}

/** The last pixel is repeated to make their number a multiple of four. */
function offsetsOf({ runs }: Glyph, stride: number): Int32Array {
  const offsets: number[] = [];
  for (let at = 0; at < runs.length; at += 4) {
    for (let x = runs[at + 1]; x < runs[at + 2]; x++) offsets.push(runs[at] * stride + x);
  }
  while (offsets.length % 4 > 0) offsets.push(offsets.at(-1)!);
  return Int32Array.from(offsets);
}

/** (x, y) is where the text begins on the surface, and `pen` and `baseline` lead on from there in the font's pixels. */
function drawGlyph(
  surface: Surface,
  { runs, left, top, right, bottom }: Glyph,
  x: number,
  y: number,
  pen: number,
  baseline: number,
  size: number,
  ink: number,
  isShadow: boolean,
): void {
  const toX = (column: number): number => x + Math.floor((pen + column) * size);
  const toY = (row: number): number => y + Math.floor((baseline + row) * size);
  const isSeen =
    toX(right) > surface.left &&
    toX(left) < surface.right &&
    toY(bottom) > surface.top &&
    toY(top) < surface.bottom;
  for (let at = 0; isSeen && at < runs.length; at += 4) {
    const [own, alpha] = [runs[at + 3] & INK, alphaOfRun(runs[at + 3])];
    const color = own === INK || isShadow ? ink : tint(own, ink);
    const [x0, y0] = [toX(runs[at + 1]), toY(runs[at])];
    const [x1, y1] = [toX(runs[at + 2]), toY(runs[at] + 1)];
    if (alpha === 255) surface.fill(x0, y0, x1, y1, color);
    else fillShade(surface, x0, y0, x1, y1, (alpha << 24) | color);
  }
}

const shade = new Int32Array(1);

/** As `surface.fill`, with a 0xAARRGGBB value. It mixes as `layGlyph` does, so a letter looks the same at the clip's edge. */
function fillShade(
  surface: Surface,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  value: number,
): void {
  const [left, top] = [Math.max(x0, surface.left), Math.max(y0, surface.top)];
  const [width, rows] = [Math.min(x1, surface.right) - left, Math.min(y1, surface.bottom) - top];
  shade[0] = value;
  if (width > 0 && rows > 0) surface.lay(top * surface.stride + left, width, rows, shade, 0, 0, 0);
}
