// The loops that touch every pixel. They are written for the compiler: "| 0" spares it the checks for overflow, and
// four pixels in one turn share the loop's own cost.
//
// A loop is three times as slow if it makes a call for each pixel. So each mode has a function of its own, in which its
// formula can be inlined, and each of those is long. V8 inlines a function of up to 460 bytes of bytecode into its
// caller, and may then have no budget left for the formula.
import { combine, compose, type BlendMode } from "./blend-modes";
import { add, blend, SOLID, weightOf } from "./color";

/** Below this many pixels a loop is quicker than a call of `fill` or `copyWithin`. */
export const SHORT_RUN = 32;

/** What is painted on. All loops but `copyRows` and `composeSpan` need its pixels to be solid. */
export interface Canvas {
  readonly pixels: Uint32Array;
  /** How far apart rows are in `pixels`. */
  readonly stride: number;
  /** The bits that a solid pixel has besides its colour. */
  readonly opaque: number;
  readonly weight: number;
  readonly mode: BlendMode;
  /** That of the blend mode, unless that is "normal". */
  readonly table: Uint8ClampedArray | undefined;
}

/**
 * Paints `count` pixels from the index `start` on, in each of some rows. Their 0xAARRGGBB values begin at `first` in
 * `data` and lie `step` apart, and those of the next row lie `down` further on.
 */
export type Loop<Result = void> = (
  canvas: Canvas,
  start: number,
  count: number,
  rows: number,
  data: Int32Array,
  first: number,
  step: number,
  down: number,
) => Result;

export function fillSpan(pixels: Uint32Array, at: number, end: number, value: number): void {
  if (end - at >= SHORT_RUN) pixels.fill(value, at, end);
  else for (; at < end; at++) pixels[at] = value;
}

/** Where the pixels stop being like `model` in the bits of `mask`. */
export function endOfLike(
  pixels: Uint32Array,
  at: number,
  end: number,
  model: number,
  mask: number,
): number {
  for (const last = (end - 4) | 0; at <= last; at = (at + 4) | 0) {
    const ab = (pixels[at] ^ model) | (pixels[(at + 1) | 0] ^ model);
    const cd = (pixels[(at + 2) | 0] ^ model) | (pixels[(at + 3) | 0] ^ model);
    if (((ab | cd) & mask) !== 0) break;
  }
  while (at < end && ((pixels[at] ^ model) & mask) === 0) at++;
  return at;
}

/** Paints on a sprite's pixels up to the first that is solid, and returns where that is. */
export function composeSpan(
  { pixels, weight, mode, table }: Canvas,
  at: number,
  end: number,
  data: Int32Array,
  from: number,
  step: number,
): number {
  const adds = mode === "add";
  for (; at < end && pixels[at] >> 24 !== -1; at++, from = (from + step) | 0) {
    const share = weightOf(data[from], weight);
    if (share > 0) pixels[at] = compose(pixels[at] | 0, data[from], share, adds, table);
  }
  return at;
}

/** Copies solid values and skips clear ones. It stops at a translucent one, and returns how many rows it has finished. */
export const copyRows: Loop<number> = (
  { pixels, stride, opaque },
  start,
  count,
  rows,
  data,
  first,
  step,
  down,
) => {
  const kept = 0xffffff | opaque;
  for (let row = 0; row < rows; row++, start = (start + stride) | 0, first = (first + down) | 0) {
    const end = (start + count) | 0;
    let at = start;
    let from = first;
    for (const last = (end - 4) | 0; at <= last; at = (at + 4) | 0) {
      const a = data[from];
      const b = data[(from = (from + step) | 0)];
      const c = data[(from = (from + step) | 0)];
      const d = data[(from = (from + step) | 0)];
      from = (from + step) | 0;
      if ((a & b & c & d) >> 24 === -1) {
        pixels[at] = a & kept;
        pixels[(at + 1) | 0] = b & kept;
        pixels[(at + 2) | 0] = c & kept;
        pixels[(at + 3) | 0] = d & kept;
      } else if ((a | b | c | d) >> 24 !== 0) {
        // Each alpha is 0 or 255 unless it has two neighbouring bits that differ.
        if (((a ^ (a >> 1)) | (b ^ (b >> 1)) | (c ^ (c >> 1)) | (d ^ (d >> 1))) >> 24 !== 0)
          return row;
        if (a < 0) pixels[at] = a & kept;
        if (b < 0) pixels[(at + 1) | 0] = b & kept;
        if (c < 0) pixels[(at + 2) | 0] = c & kept;
        if (d < 0) pixels[(at + 3) | 0] = d & kept;
      }
    }
    for (; at < end; at++, from = (from + step) | 0) {
      const value = data[from];
      if (value >> 24 === -1) pixels[at] = value & kept;
      else if (value >> 24 !== 0) return row;
    }
  }
  return rows;
};

/** The mode "normal". */
export const blendRows: Loop = (
  { pixels, stride, opaque, weight },
  start,
  count,
  rows,
  data,
  first,
  step,
  down,
) => {
  const covering = weight === SOLID ? 255 : -1;
  for (; rows > 0; rows--, start = (start + stride) | 0, first = (first + down) | 0) {
    const end = (start + count) | 0;
    let at = start;
    let from = first;
    for (; at < end && data[from] >> 24 === 0; at++) from = (from + step) | 0;
    for (const last = weight < SOLID ? (end - 4) | 0 : -1; at <= last; at = (at + 4) | 0) {
      const under = pixels[at];
      const a = data[from];
      const b = data[(from = (from + step) | 0)];
      const c = data[(from = (from + step) | 0)];
      const d = data[(from = (from + step) | 0)];
      from = (from + step) | 0;
      if ((a & b & c & d) >> 24 !== -1) break;
      pixels[at] = opaque | blend(under, a, weight);
      pixels[(at + 1) | 0] = opaque | blend(pixels[(at + 1) | 0], b, weight);
      pixels[(at + 2) | 0] = opaque | blend(pixels[(at + 2) | 0], c, weight);
      pixels[(at + 3) | 0] = opaque | blend(pixels[(at + 3) | 0], d, weight);
    }
    from = (first + Math.imul(at - start, step)) | 0;
    for (; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
      const value = data[from];
      const under = pixels[at];
      if (value >>> 24 === covering) pixels[at] = opaque | (value & 0xffffff);
      else if (value >> 24 !== 0)
        pixels[at] = opaque | blend(under, value, weightOf(value, weight));
    }
  }
};

/** The mode "add". */
export const addRows: Loop = (
  { pixels, stride, opaque, weight },
  start,
  count,
  rows,
  data,
  first,
  step,
  down,
) => {
  for (; rows > 0; rows--, start = (start + stride) | 0, first = (first + down) | 0) {
    const end = (start + count) | 0;
    let at = start;
    let from = first;
    for (; at < end && data[from] >> 24 === 0; at++) from = (from + step) | 0;
    for (const last = weight === SOLID ? (end - 4) | 0 : -1; at <= last; at = (at + 4) | 0) {
      const under = pixels[at];
      const a = data[from];
      const b = data[(from = (from + step) | 0)];
      const c = data[(from = (from + step) | 0)];
      const d = data[(from = (from + step) | 0)];
      from = (from + step) | 0;
      if ((a & b & c & d) >> 24 !== -1) break;
      pixels[at] = opaque | add(under, a);
      pixels[(at + 1) | 0] = opaque | add(pixels[(at + 1) | 0], b);
      pixels[(at + 2) | 0] = opaque | add(pixels[(at + 2) | 0], c);
      pixels[(at + 3) | 0] = opaque | add(pixels[(at + 3) | 0], d);
    }
    from = (first + Math.imul(at - start, step)) | 0;
    for (; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
      const value = data[from];
      const under = pixels[at];
      if (value >> 24 !== 0)
        pixels[at] = opaque | add(under, blend(0, value, weightOf(value, weight)));
    }
  }
};

/** Any other mode, by its table. */
export const combineRows: Loop = (
  { pixels, stride, opaque, weight, table },
  start,
  count,
  rows,
  data,
  first,
  step,
  down,
) => {
  for (; rows > 0; rows--, start = (start + stride) | 0, first = (first + down) | 0) {
    const end = (start + count) | 0;
    let at = start;
    let from = first;
    for (; at < end && data[from] >> 24 === 0; at++) from = (from + step) | 0;
    for (const last = weight === SOLID ? (end - 4) | 0 : -1; at <= last; at = (at + 4) | 0) {
      const under = pixels[at];
      const a = data[from];
      const b = data[(from = (from + step) | 0)];
      const c = data[(from = (from + step) | 0)];
      const d = data[(from = (from + step) | 0)];
      from = (from + step) | 0;
      if ((a & b & c & d) >> 24 !== -1) break;
      pixels[at] = opaque | combine(table!, under, a);
      pixels[(at + 1) | 0] = opaque | combine(table!, pixels[(at + 1) | 0], b);
      pixels[(at + 2) | 0] = opaque | combine(table!, pixels[(at + 2) | 0], c);
      pixels[(at + 3) | 0] = opaque | combine(table!, pixels[(at + 3) | 0], d);
    }
    from = (first + Math.imul(at - start, step)) | 0;
    for (; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
      const value = data[from];
      const under = pixels[at];
      if (value >> 24 !== 0)
        pixels[at] = opaque | blend(under, combine(table!, under, value), weightOf(value, weight));
    }
  }
};

/**
 * Lays one colour over some rows. A mode other than "normal" needs `results`, which has what each value of a channel
 * becomes: red's 256 first, then green's, then blue's.
 */
export function shadeRows(
  { pixels, stride, opaque, weight, table }: Canvas,
  start: number,
  count: number,
  rows: number,
  color: number,
  results: Int32Array,
): void {
  if (!table) {
    // This is `blend`, with the colour's part worked out once.
    const rest = (256 - weight) | 0;
    const redBlue = (Math.imul(color & 0xff00ff, weight) + 0x800080) | 0;
    const green = (Math.imul(color & 0xff00, weight) + 0x8000) | 0;
    for (; rows > 0; rows--, start = (start + stride) | 0) {
      let at = start;
      for (const last = (start + count - 2) | 0; at <= last; at = (at + 2) | 0) {
        pixels[at] = opaque | fade(pixels[at], rest, redBlue, green);
        pixels[(at + 1) | 0] = opaque | fade(pixels[(at + 1) | 0], rest, redBlue, green);
      }
      if (count & 1) pixels[at] = opaque | fade(pixels[at], rest, redBlue, green);
    }
    return;
  }
  for (; rows > 0; rows--, start = (start + stride) | 0) {
    const end = (start + count) | 0;
    let at = start;
    for (const last = (end - 4) | 0; at <= last; at = (at + 4) | 0) {
      pixels[at] = lookUp(results, pixels[at]);
      pixels[(at + 1) | 0] = lookUp(results, pixels[(at + 1) | 0]);
      pixels[(at + 2) | 0] = lookUp(results, pixels[(at + 2) | 0]);
      pixels[(at + 3) | 0] = lookUp(results, pixels[(at + 3) | 0]);
    }
    for (; at < end; at++) pixels[at] = lookUp(results, pixels[at]);
  }
}

function fade(under: number, rest: number, redBlue: number, green: number): number {
  return (
    (((Math.imul(under & 0xff00ff, rest) + redBlue) & 0xff00ff00) |
      ((Math.imul(under & 0xff00, rest) + green) & 0xff0000)) >>>
    8
  );
}

function lookUp(results: Int32Array, color: number): number {
  return (
    results[(color >> 16) & 0xff] |
    results[0x100 | ((color >> 8) & 0xff)] |
    results[0x200 | (color & 0xff)]
  );
}
