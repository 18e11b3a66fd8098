// The loops that touch every pixel. Each paints `pixels` from `at` up to `end`, with one colour or with a span of
// 0xAARRGGBB values that lie `step` apart in `data`. `opaque` holds the bits that a solid pixel has besides its colour.
//
// They are written for the compiler. A loop stays in registers if all that it calls is inlined, "| 0" spares it the
// checks for overflow, and four pixels in one turn share the loop's own cost. One loop that took its mode's formula
// as a function would make a call for each pixel, so each mode that has a formula has a loop.
import { combine } from "./blend-modes";
import { add, blend, weigh, weightOf } from "./color";

/** Below this many pixels a loop is quicker than a call of `fill` or `copyWithin`. */
export const SHORT_RUN = 32;

export function fillSpan(pixels: Uint32Array, at: number, end: number, value: number): void {
  if (end - at >= SHORT_RUN) pixels.fill(value, at, end);
  else for (; at < end; at++) pixels[at] = value;
}

/** Copies solid pixels and skips clear ones. It stops at a translucent one, or up to three before, and returns where. */
export function copySpan(
  pixels: Uint32Array,
  at: number,
  end: number,
  data: Int32Array,
  from: number,
  step: number,
  opaque: number,
): number {
  const kept = 0xffffff | opaque;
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
      if (((a ^ (a >> 1)) | (b ^ (b >> 1)) | (c ^ (c >> 1)) | (d ^ (d >> 1))) >> 24 !== 0) return at;
      if (a < 0) pixels[at] = a & kept;
      if (b < 0) pixels[(at + 1) | 0] = b & kept;
      if (c < 0) pixels[(at + 2) | 0] = c & kept;
      if (d < 0) pixels[(at + 3) | 0] = d & kept;
    }
  }
  for (; at < end; at++, from = (from + step) | 0) {
    const value = data[from];
    if (value >> 24 === -1) pixels[at] = value & kept;
    else if (value >> 24 !== 0) break;
  }
  return at;
}

/** Where the pixels of a sprite stop being solid. All the loops below need solid pixels under them. */
export function endOfSolid(pixels: Uint32Array, at: number, end: number): number {
  for (const last = (end - 4) | 0; at <= last; at = (at + 4) | 0) {
    const all = pixels[at] & pixels[(at + 1) | 0] & pixels[(at + 2) | 0] & pixels[(at + 3) | 0];
    if (all >> 24 !== -1) break;
  }
  while (at < end && pixels[at] >> 24 === -1) at++;
  return at;
}

/** Lays one colour in the mode "normal". */
export function fadeSpan(
  pixels: Uint32Array,
  at: number,
  end: number,
  color: number,
  opaque: number,
  weight: number,
): void {
  color |= 0;
  opaque |= 0;
  weight |= 0;
  for (; at < end; at++) pixels[at] = opaque | blend(pixels[at], color, weight);
}

/** Replaces each channel by what a table has for it: red's results come first, then green's, then blue's. */
export function lookUpSpan(pixels: Uint32Array, at: number, end: number, results: Int32Array): void {
  let before = pixels[at] | 0;
  let after = lookUp(results, before);
  for (const last = (end - 4) | 0; at <= last; at = (at + 4) | 0) {
    let a = pixels[at] | 0;
    let b = pixels[(at + 1) | 0] | 0;
    let c = pixels[(at + 2) | 0] | 0;
    const d = pixels[(at + 3) | 0] | 0;
    if (((a ^ before) | (b ^ before) | (c ^ before) | (d ^ before)) === 0) {
      a = b = c = after;
    } else {
      a = lookUp(results, a);
      b = lookUp(results, b);
      c = lookUp(results, c);
      after = lookUp(results, (before = d));
    }
    pixels[at] = a;
    pixels[(at + 1) | 0] = b;
    pixels[(at + 2) | 0] = c;
    pixels[(at + 3) | 0] = after;
  }
  for (; at < end; at++) pixels[at] = lookUp(results, pixels[at]);
}

export function lookUp(results: Int32Array, color: number): number {
  return results[(color >> 16) & 0xff] | results[0x100 | ((color >> 8) & 0xff)] | results[0x200 | (color & 0xff)];
}

/** The mode "normal". */
export function blendSpan(
  pixels: Uint32Array,
  at: number,
  end: number,
  data: Int32Array,
  from: number,
  step: number,
  opaque: number,
  weight: number,
): void {
  for (const last = (end - 4) | 0; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
    const a = data[from];
    const under = pixels[at];
    if (a >> 24 === -1 && at <= last) {
      const b = data[(from + step) | 0];
      const c = data[(from + (step << 1)) | 0];
      const d = data[(from + (step << 1) + step) | 0];
      if ((b & c & d) >> 24 === -1) {
        pixels[at] = opaque | blend(under, a, weight);
        pixels[(at = (at + 1) | 0)] = opaque | blend(pixels[at], b, weight);
        pixels[(at = (at + 1) | 0)] = opaque | blend(pixels[at], c, weight);
        pixels[(at = (at + 1) | 0)] = opaque | blend(pixels[at], d, weight);
        from = (from + (step << 1) + step) | 0;
        continue;
      }
    }
    if (a >> 24 !== 0) pixels[at] = opaque | blend(under, a, weightOf(a, weight));
  }
}

/** The mode "add". */
export function addSpan(
  pixels: Uint32Array,
  at: number,
  end: number,
  data: Int32Array,
  from: number,
  step: number,
  opaque: number,
  weight: number,
): void {
  const whole = weight === 256 ? -1 : 256;
  for (; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
    const value = data[from];
    const under = pixels[at];
    if (value >> 24 === whole) pixels[at] = opaque | add(under, value);
    else if (value >> 24 !== 0) pixels[at] = opaque | add(under, weigh(value, weightOf(value, weight)));
  }
}

/** Any other mode, by its table. */
export function combineSpan(
  pixels: Uint32Array,
  at: number,
  end: number,
  data: Int32Array,
  from: number,
  step: number,
  opaque: number,
  weight: number,
  table: Uint8ClampedArray,
): void {
  for (const last = (end - 4) | 0; weight === 256 && at <= last; at = (at + 4) | 0) {
    const a = data[from];
    const b = data[(from + step) | 0];
    const c = data[(from + (step << 1)) | 0];
    const d = data[(from + (step << 1) + step) | 0];
    if ((a & b & c & d) >> 24 !== -1) break;
    pixels[at] = opaque | combine(table, pixels[at], a);
    pixels[(at + 1) | 0] = opaque | combine(table, pixels[(at + 1) | 0], b);
    pixels[(at + 2) | 0] = opaque | combine(table, pixels[(at + 2) | 0], c);
    pixels[(at + 3) | 0] = opaque | combine(table, pixels[(at + 3) | 0], d);
    from = (from + (step << 2)) | 0;
  }
  for (; at < end; at = (at + 1) | 0, from = (from + step) | 0) {
    const value = data[from];
    const under = pixels[at];
    if (value >> 24 !== 0)
      pixels[at] = opaque | blend(under, combine(table, under, value), weightOf(value, weight));
  }
}
