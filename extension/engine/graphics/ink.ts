// The ways in which a sprite's colours are changed before it is drawn.
import { alphaToWeight, blend, checkColor, tint } from "./color";
import { notesOn } from "./sheet-notes";
import { Sprite } from "./sprite";

export interface Ink {
  /** Changes `count` 0xAARRGGBB values, which lie `step` apart in `data`, and puts them at the start of `out`. */
  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void;
  /** Two inks that have the same key for a sprite do the same to it. */
  keyFor(slice: InkedSlice): number | string;
}

/** Makes all pixels one colour. */
export class Silhouette implements Ink {
  constructor(private readonly color: number) {}

  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void {
    const { color } = this;
    for (let at = 0; at < count; at++, from += step) out[at] = (data[from] & 0xff000000) | color;
  }

  keyFor(): number {
    return this.color;
  }
}

/** Multiplies by a colour. Tiled tints a translucent pixel as if it lay on white. */
export class Tint implements Ink {
  constructor(private readonly by: number) {}

  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void {
    const { by } = this;
    for (let at = 0; at < count; at++, from += step) {
      const value = data[from];
      const color = value >> 24 === -1 ? value : blend(0xffffff, value, alphaToWeight(value >>> 24));
      out[at] = (value & 0xff000000) | tint(color, by);
    }
  }

  keyFor(): number {
    return ~this.by;
  }
}

// Colours make slow object keys, so the swaps that were applied last are remembered in a hash table.
const seenColors = new Int32Array(256);
const swappedColors = new Int32Array(256);
let [swapsMade, swapsSeen] = [0, 0];

/** Swaps colours. */
export class Swaps implements Ink {
  private readonly id = ++swapsMade;

  constructor(private readonly swaps: Readonly<Record<number, number>>) {}

  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void {
    if (swapsSeen !== this.id) seenColors.fill(-1);
    swapsSeen = this.id;
    for (let at = 0; at < count; at++, from += step) {
      const value = data[from];
      const color = value & 0xffffff;
      const slot = Math.imul(color, -0x61c8864f) >>> 24;
      if (seenColors[slot] !== color && value >> 24 !== 0) {
        swappedColors[slot] = checkColor(this.swaps[color] ?? color);
        seenColors[slot] = color;
      }
      out[at] = (value & 0xff000000) | swappedColors[slot];
    }
  }

  keyFor(slice: InkedSlice): string {
    let key = "";
    const colors = (slice.colors ??= colorsOf(slice.sprite));
    for (let at = 0; at < colors.length; at++) {
      const swap = this.swaps[colors[at]] ?? colors[at];
      if (swap !== colors[at]) key += `${at} ${checkColor(swap)} `;
    }
    return key;
  }
}

function colorsOf(sprite: Sprite): number[] {
  const shown = sprite.copy().data.filter((value) => value >> 24 !== 0);
  return [...new Set(shown.map((value) => value & 0xffffff))];
}

/** A part of a sheet, and what inks have made of it, by their keys. */
interface InkedSlice {
  sprite: Sprite;
  colors: number[] | undefined;
  copies: Map<number | string, Sprite>;
}

/** The parts of a sheet by where they begin, and how many pixels their copies have. */
export interface InkedCopies {
  slices: Map<number, InkedSlice>;
  pixels: number;
}

/** A larger sprite is inked as it is drawn, so that the cost stays bounded by the clip. */
const MAX_COPY_PIXELS = 128 * 128;
/** A sheet's copies are dropped once they have this many times its own pixels, or 4 MB. */
const MAX_COPIES = 16;
const MAX_KEPT_PIXELS = 1 << 20;

/** A sprite as an ink makes it, from the last time if there was one. Undefined if no copy of it can be kept. */
export function inked(sprite: Sprite, ink: Ink): Sprite | undefined {
  const { width, height, data, offset } = sprite;
  const notes = width * height <= MAX_COPY_PIXELS && notesOn(data);
  if (!notes) return undefined;
  if (!notes.inked || notes.inked.pixels > Math.min(MAX_COPIES * data.length, MAX_KEPT_PIXELS))
    notes.inked = { slices: new Map(), pixels: 0 };
  let slice = notes.inked.slices.get(offset);
  if (slice?.sprite.width !== width || slice.sprite.height !== height)
    notes.inked.slices.set(offset, (slice = { sprite, colors: undefined, copies: new Map() }));
  const key = ink.keyFor(slice);
  let copy = slice.copies.get(key);
  if (!copy) {
    copy = sprite.copy();
    ink.apply(copy.data, copy.data.length, copy.data, 0, 1);
    slice.copies.set(key, copy);
    notes.inked.pixels += copy.data.length;
  }
  return copy;
}
