import { clamp } from "../geometry";
import { Filter } from "./filter";
import { paint } from "./mixing";
import { MAX_SURFACE_SIDE, type Surface } from "./surface";

/** The order in which the pixels of each 4×4 square are painted as the amount grows: Bayer's matrix. */
const ORDER = Uint8Array.of(0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

/** The level at which every pixel is painted. */
export const UNDITHERED = ORDER.length;

export function toLevel(amount: number): number {
  return Math.round(clamp(amount, 0, 1) * UNDITHERED) | 0;
}

/** Lets only some pixels through, in a pattern that is fixed to the world. */
class DitherFilter extends Filter {
  private readonly row = new Int32Array(MAX_SURFACE_SIDE);
  private level = 0;
  private shiftX = 0;
  private shiftY = 0;

  override get isZoomed(): boolean {
    return this.below.isZoomed;
  }

  /** The pattern is scrolled by (x, y). */
  over(below: Surface, level: number, x: number, y: number): this {
    this.cover(below);
    this.left = below.left;
    this.top = below.top;
    this.right = below.right;
    this.bottom = below.bottom;
    this.level = level;
    this.shiftX = x & 3;
    this.shiftY = y & 3;
    return this;
  }

  protected override handOn(
    x: number,
    y: number,
    count: number,
    rows: number,
    data: Int32Array,
    first: number,
    step: number,
    down: number,
  ): void {
    const { below, level, row } = this;
    const { pixels, stride } = below;
    const fills = data === paint && below.isPlain;
    const color = (paint[0] & 0xffffff) | below.opaque;
    const phases = Math.min(count, 4);
    for (let at = y * stride + x; rows > 0; rows--, y++, at += stride, first += down) {
      const line = 4 * ((y + this.shiftY) & 3);
      for (let phase = 0; phase < phases; phase++) {
        const isPainted = ORDER[line + ((x + this.shiftX + phase) & 3)] < level;
        if (!fills) {
          const kept = isPainted ? -1 : 0;
          for (let n = phase; n < count; n += 4) row[n] = data[first + Math.imul(n, step)] & kept;
        } else if (isPainted) {
          for (let n = at + phase, end = at + count; n < end; n = (n + 4) | 0) pixels[n] = color;
        }
      }
      if (!fills) below.lay(at, count, 1, row, 0);
    }
  }
}

/** All screens share it, as they do the filter for zoom. */
export const ditherFilter = new DitherFilter();
