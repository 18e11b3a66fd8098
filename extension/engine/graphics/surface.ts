import { blendTable, type BlendMode } from "./blend-modes";
import { SOLID } from "./color";
import { mixRows, paint } from "./mixing";
import { copyRows, fillSpan, type Canvas } from "./spans";

/** The most pixels that a surface has along one side. That is more than a screen has, since a camera can zoom out. */
export const MAX_SURFACE_SIDE = (1 << 14) - 1;

/**
 * The pixels behind a screen, with its clip, alpha and blend mode. Coordinates here are whole screen pixels.
 * All drawing comes down to spans, which are parts of a row: of one colour for `span`, and of a picture for `lay`.
 */
export class Surface implements Canvas {
  left = 0;
  top = 0;
  /** The first column past the clip. */
  right = 0;
  /** The first row past the clip. */
  bottom = 0;
  weight = SOLID;
  /** The bits that a solid pixel has besides its colour. Only a sprite's pixels have any. */
  readonly opaque: number;
  table: Uint8ClampedArray | undefined;
  private currentMode: BlendMode = "normal";

  /** `stride` is how far apart rows are in `pixels`. If those are a sprite's, `sheet` is its data. */
  constructor(
    readonly pixels: Uint32Array,
    readonly stride: number,
    public sheet?: Int32Array,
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

  /** Whether a zoom scales what is drawn here, on its way to the screen. */
  get isZoomed(): boolean {
    return false;
  }

  /** Whether all that is drawn is added to what is there, whatever that is. */
  get onlyAdds(): boolean {
    return this.currentMode === "add" && !this.opaque;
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
    this.span((y0 * this.stride + x0) | 0, (x1 - x0) | 0, (y1 - y0) | 0, color);
  }

  /** Paints `count` pixels from an index on, in each of some rows. They must lie inside the clip. */
  span(at: number, count: number, rows: number, color: number): void {
    const { pixels, stride } = this;
    if (this.isPlain) {
      for (; rows > 0; rows--, at += stride) fillSpan(pixels, at, at + count, color | this.opaque);
    } else {
      paint[0] = 0xff000000 | color;
      this.mix(at, count, rows, paint, 0, 0, 0);
    }
  }

  /** The same with 0xAARRGGBB values, which lie `step` apart in `data`, and their rows `down` apart. */
  lay(
    at: number,
    count: number,
    rows: number,
    data: Int32Array,
    from: number,
    step: number = 1,
    down: number = 0,
  ): void {
    const done = this.isPlain ? copyRows(this, at, count, rows, data, from, step, down) : 0;
    if (done < rows)
      this.mix(at + done * this.stride, count, rows - done, data, from + done * down, step, down);
  }

  /** All painting that depends on what is below comes through here. */
  protected mix(
    start: number,
    count: number,
    rows: number,
    data: Int32Array,
    first: number,
    step: number,
    down: number,
  ): void {
    mixRows(this, start, count, rows, data, first, step, down);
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
