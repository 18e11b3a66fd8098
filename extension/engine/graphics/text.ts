import type { Size } from "../geometry";
import { checkColor } from "./color";
import { shape, type Glyph } from "./font";
import { finite, type Surface } from "./surface";

/** How to draw text. */
export interface TextOptions {
  /** Multiplies the size. Whole numbers look best. The default is 1. */
  scale?: number;
  /** Which part of each line lies at x. The default is "left". */
  align?: "left" | "center" | "right";
  /** The colour of a shadow, one font pixel down and to the right. */
  shadow?: number;
}

const GLYPH_HEIGHT = 9;
const LINE_HEIGHT = 10;
const LETTER_GAP = 1;
const SHARE_LEFT_OF_X = { left: 0, center: 0.5, right: 1 };

function widthOf(line: readonly Glyph[]): number {
  return Math.max(line.reduce((sum, glyph) => sum + glyph.width + LETTER_GAP, 0) - LETTER_GAP, 0);
}

/** The room that a text takes, without its shadow. One line is 9 pixels high and each further one 10. */
export function measureText(text: string | number, { scale = 1 }: TextOptions = {}): Size {
  const lines = shape(String(text));
  const scaled = (length: number): number => Math.max(Math.floor(length * scale), 0) || 0;
  return {
    width: scaled(lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0)),
    height: scaled((lines.length - 1) * LINE_HEIGHT + GLYPH_HEIGHT),
  };
}

/** @internal */
export function drawText(
  surface: Surface,
  text: string,
  x: number,
  y: number,
  color: number,
  { scale = 1, align = "left", shadow }: TextOptions,
): void {
  const share = SHARE_LEFT_OF_X[align];
  if (share === undefined) throw new Error(`align is "left", "center" or "right", not "${align}".`);
  if (!(scale > 0)) return;
  const size = finite(scale);
  const scaled = (length: number): number => Math.floor(length * size);
  const lines = shape(text);

  const pass = (shift: number, ink: number): void =>
    lines.forEach((line, index) => {
      const top = index * LINE_HEIGHT + shift;
      if (y + scaled(top) >= surface.bottom || y + scaled(top + GLYPH_HEIGHT) <= surface.top)
        return;
      const start = x - Math.floor(scaled(widthOf(line)) * share);
      let pen = shift;
      for (const { width, strokes } of line) {
        if (start + scaled(pen) >= surface.right) break;
        if (start + scaled(pen + width) > surface.left) {
          for (const stroke of strokes) {
            const row = top + stroke[0];
            const [left, right] = [scaled(pen + stroke[1]), scaled(pen + stroke[2])];
            surface.fill(start + left, y + scaled(row), start + right, y + scaled(row + 1), ink);
          }
        }
        pen += width + LETTER_GAP;
      }
    });
  if (shadow !== undefined) pass(1, checkColor(shadow));
  pass(0, color);
}
