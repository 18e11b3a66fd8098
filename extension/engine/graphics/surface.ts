import { blendTable, combine, type BlendMode } from "./blend-modes";
import { alphaToWeight, blend, SOLID } from "./color";

/** The pixels behind a screen, with its clip, alpha and blend mode. Coordinates here are whole screen pixels. */
export class Surface {
  left = 0;
  top = 0;
  /** The first column past the clip. */
  right = 0;
  /** The first row past the clip. */
  bottom = 0;
  weight = SOLID;
  /** The bits that a solid pixel has besides its colour. Only a sprite's pixels have any. */
  readonly opaque: number;
  private currentMode: BlendMode = "normal";
  private table: Uint8ClampedArray | undefined;

  /** `stride` is how far apart rows are in `pixels`. */
  constructor(
    readonly pixels: Uint32Array,
    readonly stride: number,
    hasAlpha: boolean,
  ) {
    this.opaque = hasAlpha ? 0xff << 24 : 0;
  }

  get mode(): BlendMode {
    return this.currentMode;
  }

  set mode(mode: BlendMode) {
    this.table = mode === "normal" ? undefined : blendTable(mode);
    this.currentMode = mode;
  }

  /** Whether a solid colour simply replaces what is there. */
  get isPlain(): boolean {
    return this.weight === SOLID && !this.table;
  }

  /** Paints the clipped part of a box, up to but not including `right` and `bottom`. */
  fill(left: number, top: number, right: number, bottom: number, color: number): void {
    if (this.isPlain) this.cover(left, top, right, bottom, color | this.opaque, true);
    else this.cover(left, top, right, bottom, color, false);
  }

  /** Replaces all within the clip. With no colour, a sprite becomes transparent. */
  clear(color: number | undefined): void {
    const value = color === undefined ? 0 : color | this.opaque;
    this.cover(this.left, this.top, this.right, this.bottom, value, true);
  }

  /** Lays a colour over one pixel. */
  put(at: number, color: number, weight: number): void {
    const { pixels, table, opaque } = this;
    if (!table && !opaque) pixels[at] = blend(pixels[at], color, weight);
    else if (weight > 0) pixels[at] = this.compose(pixels[at], color, weight);
  }

  private cover(
    left: number,
    top: number,
    right: number,
    bottom: number,
    color: number,
    replaces: boolean,
  ): void {
    const x0 = Math.max(left, this.left);
    const x1 = Math.min(right, this.right);
    const y0 = Math.max(top, this.top);
    const y1 = Math.min(bottom, this.bottom);
    // Written this way round so that NaN leaves too.
    if (!(x0 < x1 && y0 < y1)) return;
    const { pixels, stride, weight } = this;
    const count = (x1 - x0) | 0;
    const last = (y1 * stride) | 0;
    for (let start = (y0 * stride + x0) | 0; start < last; start += stride) {
      const end = start + count;
      if (!replaces) {
        for (let at = start; at < end; at++) this.put(at, color, weight);
      } else if (count < SHORT_RUN) {
        for (let at = start; at < end; at++) pixels[at] = color;
      } else {
        pixels.fill(color, start, end);
      }
    }
  }

  /** A mode acts only as far as there is something below, which on a sprite there may not be. */
  private compose(under: number, color: number, weight: number): number {
    const { table, opaque } = this;
    if (weight === SOLID && (under & opaque) === opaque) {
      return opaque | (table ? combine(table, under, color) : color);
    }
    const below = opaque ? alphaToWeight(under >>> 24) : SOLID;
    const adds = this.currentMode === "add";
    const total = adds
      ? Math.min(below + weight, SOLID)
      : SOLID - (((SOLID - below) * (SOLID - weight)) >> 8);
    const share = ((weight * SOLID) / total) | 0;
    const result = adds
      ? combine(table!, blend(0, under, ((below * SOLID) / total) | 0), blend(0, color, share))
      : blend(under, table ? blend(color, combine(table, under, color), below) : color, share);
    return opaque ? result | ((total > SOLID / 2 ? total - 1 : total) << 24) : result;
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
