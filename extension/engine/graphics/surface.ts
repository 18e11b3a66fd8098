import { blend, SOLID } from "./color";

/** The pixels behind a screen, with its clip and alpha. Coordinates here are whole screen pixels. */
export class Surface {
  left = 0;
  top = 0;
  /** The first column past the clip. */
  right: number;
  /** The first row past the clip. */
  bottom: number;
  weight = SOLID;

  constructor(
    readonly pixels: Uint32Array,
    readonly width: number,
    height: number,
  ) {
    this.right = width;
    this.bottom = height;
  }

  /** Paints the clipped part of a box, up to but not including `right` and `bottom`. */
  fill(left: number, top: number, right: number, bottom: number, color: number): void {
    const x0 = Math.max(left, this.left);
    const x1 = Math.min(right, this.right);
    const y0 = Math.max(top, this.top);
    const y1 = Math.min(bottom, this.bottom);
    // Written this way round so that NaN leaves too.
    if (!(x0 < x1 && y0 < y1)) return;
    const { pixels, width, weight } = this;
    const count = (x1 - x0) | 0;
    const last = (y1 * width) | 0;
    for (let start = (y0 * width + x0) | 0; start < last; start += width) {
      const end = start + count;
      if (weight !== SOLID) {
        for (let at = start; at < end; at++) pixels[at] = blend(pixels[at], color, weight);
      } else if (count < SHORT_RUN) {
        for (let at = start; at < end; at++) pixels[at] = color;
      } else {
        pixels.fill(color, start, end);
      }
    }
  }
}

/** Below this many pixels a loop is quicker than a call of `fill`. */
const SHORT_RUN = 32;

/** Stands in for infinity where arithmetic needs a number, with room left to multiply. */
const FAR = 2 ** 900;

export function finite(value: number): number {
  return Math.abs(value) === Infinity ? Math.sign(value) * FAR : value;
}

/** Where a length ends. An infinite one has no end, even if it starts at minus infinity. */
export function endOf(start: number, length: number): number {
  return length === Infinity ? Infinity : start + Math.floor(length);
}
