// The ways in which a sprite's colours are changed before it is drawn.
import { alphaToWeight, blend, checkColor, tint, weightOf } from "./color";
import type { Sprite } from "./sprite";

/** A sprite, and its colours once an ink has asked for them. */
export interface Inkable {
  sprite: Sprite;
  colors: number[] | undefined;
}

export interface Ink {
  /** Changes `count` 0xAARRGGBB values, which lie `step` apart in `data`, and puts them at the start of `out`. */
  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void;
  /** Two inks that have the same key for a sprite do the same to it. Undefined if finding it would take too long. */
  keyFor(slice: Inkable): number | string | undefined;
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
      const color =
        value >> 24 === -1 ? value : blend(0xffffff, value, alphaToWeight(value >>> 24));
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

/** Each draw looks up all of a sprite's colours for its key. */
const MAX_KEY_COLORS = 64;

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

  keyFor(slice: Inkable): string | undefined {
    const colors = (slice.colors ??= colorsOf(slice.sprite));
    if (colors.length > MAX_KEY_COLORS) return undefined;
    let key = "";
    for (let at = 0; at < colors.length; at++) {
      const swap = this.swaps[colors[at]] ?? colors[at];
      if (swap !== colors[at]) key += `${at} ${checkColor(swap)} `;
    }
    return key;
  }
}

/** It stops once there are too many. */
function colorsOf(sprite: Sprite): number[] {
  const colors = new Set<number>();
  for (const value of sprite.copy().data)
    if (value >> 24 !== 0 && colors.add(value & 0xffffff).size > MAX_KEY_COLORS) break;
  return [...colors];
}

/** Makes each pixel the solid colour that it adds in the mode "add", on a surface that has this weight. */
export class Weighing implements Ink {
  constructor(private readonly weight: number) {}

  apply(out: Int32Array, count: number, data: Int32Array, from: number, step: number): void {
    for (let at = 0; at < count; at++, from += step)
      out[at] = 0xff000000 | blend(0, data[from], weightOf(data[from], this.weight));
  }

  keyFor(): number {
    return 0x1000000 + this.weight;
  }
}
