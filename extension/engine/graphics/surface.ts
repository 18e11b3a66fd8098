import { blendTable, compose, type BlendMode } from "./blend-modes";
import { SOLID, weightOf } from "./color";
import { addSpan, blendSpan, combineSpan, copySpan, endOfSolid } from "./spans";
import { fadeSpan, fillSpan, lookUpSpan } from "./spans";

/** One colour, as a span whose step is 0. */
const paint = new Int32Array(1);

/**
 * What the last paint does to each value of each channel. Making that costs as much as painting a few hundred
 * pixels, so it waits until `owed` more have been painted alike.
 */
const shade = { color: 0, weight: 0, mode: "", owed: 0, results: new Int32Array(3 * 256) };
const SHADE_COST = 512;

/**
 * The pixels behind a screen, with its clip, alpha and blend mode. Coordinates here are whole screen pixels.
 * All drawing comes down to spans, which are parts of a row: of one colour for `span`, and of a picture for `lay`.
 */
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

  /** `stride` is how far apart rows are in `pixels`. If those are a sprite's, `sheet` is its data. */
  constructor(
    readonly pixels: Uint32Array,
    readonly stride: number,
    readonly sheet?: Int32Array,
  ) {
    this.opaque = sheet ? 0xff << 24 : 0;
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

  /** Replaces all within the clip. With no colour, a sprite becomes transparent. */
  clear(color: number | undefined): void {
    const { pixels, stride, left, right, bottom } = this;
    const value = color === undefined ? 0 : color | this.opaque;
    for (let y = this.top; y < bottom; y++)
      fillSpan(pixels, y * stride + left, y * stride + right, value);
  }

  /** Paints the clipped part of a box, up to but not including `right` and `bottom`. */
  fill(left: number, top: number, right: number, bottom: number, color: number): void {
    const x0 = Math.max(left, this.left);
    const x1 = Math.min(right, this.right);
    const y0 = Math.max(top, this.top);
    const y1 = Math.min(bottom, this.bottom);
    // Written this way round so that NaN leaves too.
    if (!(x0 < x1 && y0 < y1)) return;
    const { stride } = this;
    const count = (x1 - x0) | 0;
    const last = (y1 * stride) | 0;
    for (let at = (y0 * stride + x0) | 0; at < last; at += stride) this.span(at, at + count, color);
  }

  /** Paints from one index of `pixels` up to another, which lie inside the clip. */
  span(at: number, end: number, color: number): void {
    if (this.isPlain) fillSpan(this.pixels, at, end, color | this.opaque);
    else this.mixColor(at, end, color);
  }

  /** The same with 0xAARRGGBB values, which lie `step` apart in `data`. */
  lay(at: number, end: number, data: Int32Array, from: number, step: number): void {
    const done = this.isPlain ? copySpan(this.pixels, at, end, data, from, step, this.opaque) : at;
    if (done < end) this.mix(done, end, data, from + (done - at) * step, step);
  }

  private mixColor(at: number, end: number, color: number): void {
    paint[0] = 0xff000000 | color;
    this.mix(at, end, paint, 0, 0);
  }

  /** All painting that depends on what is below comes through here. */
  protected mix(at: number, end: number, data: Int32Array, from: number, step: number): void {
    const { pixels } = this;
    if (!this.opaque) return this.mixOnSolid(pixels, at, end, data, from, step);
    while (at < end) {
      const stop = endOfSolid(pixels, at, end);
      if (stop > at) this.mixOnSolid(pixels, at, stop, data, from, step);
      from += (stop - at) * step;
      for (at = stop; at < end && pixels[at] >> 24 !== -1; at++, from += step) {
        const weight = weightOf(data[from], this.weight);
        if (weight > 0)
          pixels[at] = compose(pixels[at], data[from], weight, this.currentMode, this.table);
      }
    }
  }

  private mixOnSolid(
    pixels: Uint32Array,
    at: number,
    end: number,
    data: Int32Array,
    from: number,
    step: number,
  ): void {
    const { opaque, weight, table } = this;
    if (data === paint && !table) fadeSpan(pixels, at, end, data[0], opaque, weight);
    else if (data === paint && this.hasShade(end - at)) lookUpSpan(pixels, at, end, shade.results);
    else if (!table) blendSpan(pixels, at, end, data, from, step, opaque, weight);
    else if (this.currentMode === "add") addSpan(pixels, at, end, data, from, step, opaque, weight);
    else combineSpan(pixels, at, end, data, from, step, opaque, weight, table);
  }

  /** Whether `shade` is that of the paint, of which `count` more pixels are wanted. */
  private hasShade(count: number): boolean {
    const { weight, currentMode: mode, opaque } = this;
    const color = (paint[0] & 0xffffff) | opaque;
    if (shade.color !== color || shade.weight !== weight || shade.mode !== mode) {
      shade.color = color;
      shade.weight = weight;
      shade.mode = mode;
      shade.owed = SHADE_COST;
    }
    if (shade.owed <= 0) return true;
    if ((shade.owed -= count) > 0) return false;
    const grays = new Uint32Array(256).map((_, level) => level * 0x10101);
    this.mixOnSolid(grays, 0, 256, paint.slice(), 0, 0);
    grays.forEach((result, level) => {
      shade.results[level] = result & 0xffff0000;
      shade.results[0x100 | level] = result & 0xff00;
      shade.results[0x200 | level] = result & 0xff;
    });
    return true;
  }
}

/** Stands in for infinity where arithmetic needs a number, with room left to multiply. */
const FAR = 2 ** 900;

export function finite(value: number): number {
  return Math.abs(value) === Infinity ? Math.sign(value) * FAR : value;
}

/** Where a length ends. An infinite one has no end, even if it starts at minus infinity. */
export function endOf(start: number, length: number): number {
  return length === Infinity ? Infinity : start + Math.floor(length);
}
