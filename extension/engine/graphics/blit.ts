import type { Point } from "../geometry";
import { alphaToWeight, checkColor } from "./color";
import type { Sprite } from "./sprite";
import { finite, type Surface } from "./surface";

/** How to draw a sprite. It is flipped first, then scaled, then turned. */
export interface SpriteOptions {
  /** Mirrors left and right. */
  flipX?: boolean;
  /** Mirrors top and bottom. */
  flipY?: boolean;
  /** Multiplies the size. The default is 1. Zero or less draws nothing. */
  scale?: number;
  /** Multiplies the width, in place of `scale`. */
  scaleX?: number;
  /** Multiplies the height, in place of `scale`. */
  scaleY?: number;
  /** Radians to turn clockwise, about the centre or the `pivot`. Quarter turns lose no pixel. */
  angle?: number;
  /** The point of the sprite, in its own pixels, that lands on (x, y) and that it turns about. */
  pivot?: Point;
  /** Colours to swap, such as `{ [palette.red]: palette.blue }`. */
  recolor?: Readonly<Record<number, number>>;
  /** Draws the sprite's shape in this one colour, as for a shadow or a flash. */
  silhouette?: number;
}

/** Bits that say how a sprite is mirrored. The diagonal, which swaps x and y, comes first. */
export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 4;
/** Only a hexagonal map's tiles have this. */
export const TURN_THIRD = 8;

/** A sine or cosine below this is the rounding error of a quarter turn. */
const TRIG_NOISE = 1e-9;

/** Gives the colour that is drawn for one of a sprite's. */
export type Ink = (color: number, alpha: number) => number;

// Colours make slow object keys, so the sprite being drawn remembers its swaps in a hash table.
const seenColors = new Int32Array(64);
const swappedColors = new Int32Array(64);

function inkFor({ recolor, silhouette }: SpriteOptions): Ink | undefined {
  if (silhouette !== undefined) {
    const color = checkColor(silhouette);
    return () => color;
  }
  if (!recolor) return undefined;
  seenColors.fill(-1);
  return (color) => {
    const slot = Math.imul(color, 0x9e3779b1) >>> 26;
    if (seenColors[slot] !== color) {
      seenColors[slot] = color;
      swappedColors[slot] = checkColor(recolor[color] ?? color);
    }
    return swappedColors[slot];
  };
}

function paint(surface: Surface, at: number, value: number, ink: Ink | undefined): void {
  const alpha = value >>> 24;
  if (alpha === 0) return;
  const color = ink ? ink(value & 0xffffff, alpha) : value & 0xffffff;
  if (alpha === 255 && surface.isPlain) surface.pixels[at] = color | surface.opaque;
  else surface.put(at, color, (alphaToWeight(alpha) * surface.weight) >> 8);
}

/** Draws a sprite at its own size: the path that tiles and most sprites take. */
export function blit(
  surface: Surface,
  sprite: Sprite,
  x: number,
  y: number,
  flip: number,
  ink?: Ink,
): void {
  const swapped = flip & FLIP_DIAGONAL;
  const width = swapped ? sprite.height : sprite.width;
  const height = swapped ? sprite.width : sprite.height;
  const left = Math.max(x, surface.left);
  const right = Math.min(x + width, surface.right);
  const top = Math.max(y, surface.top);
  const bottom = Math.min(y + height, surface.bottom);
  if (!(left < right && top < bottom)) return;

  const across = swapped ? sprite.stride : 1;
  const down = swapped ? 1 : sprite.stride;
  const firstColumn = flip & FLIP_X ? x + width - 1 - left : left - x;
  const firstRow = flip & FLIP_Y ? y + height - 1 - top : top - y;
  // "| 0" keeps the loops in integer arithmetic, whatever kind of number came in.
  const stepX = (flip & FLIP_X ? -across : across) | 0;
  const stepY = (flip & FLIP_Y ? -down : down) | 0;
  const count = (right - left) | 0;
  const { pixels } = surface;
  const { data } = sprite;
  const pitch = surface.stride | 0;
  const plain = !ink && surface.isPlain;
  const kept = 0xffffff | surface.opaque;
  let source = (sprite.offset + firstRow * down + firstColumn * across) | 0;
  let target = (top * pitch + left) | 0;
  for (let rows = (bottom - top) | 0; rows > 0; rows--) {
    const end = (target + count) | 0;
    let at = target;
    let from = source;
    // Four pixels at a time, for as long as each is either solid or clear.
    for (; plain && at <= end - 4; at = (at + 4) | 0) {
      const a = data[from];
      const b = data[(from = (from + stepX) | 0)];
      const c = data[(from = (from + stepX) | 0)];
      const d = data[(from = (from + stepX) | 0)];
      if ((a & b & c & d) >> 24 === -1) {
        pixels[at] = a & kept;
        pixels[(at + 1) | 0] = b & kept;
        pixels[(at + 2) | 0] = c & kept;
        pixels[(at + 3) | 0] = d & kept;
      } else if (((a ^ (a >> 1)) | (b ^ (b >> 1)) | (c ^ (c >> 1)) | (d ^ (d >> 1))) >> 24 === 0) {
        // No alpha has two neighbouring bits that differ, so each is 0 or 255.
        if (a < 0) pixels[at] = a & kept;
        if (b < 0) pixels[(at + 1) | 0] = b & kept;
        if (c < 0) pixels[(at + 2) | 0] = c & kept;
        if (d < 0) pixels[(at + 3) | 0] = d & kept;
      } else {
        from -= 3 * stepX;
        break;
      }
      from = (from + stepX) | 0;
    }
    for (; at < end; at++, from += stepX) {
      const value = data[from];
      if (plain && value >> 24 === -1) pixels[at] = value & kept;
      else if (value >> 24 !== 0) paint(surface, at, value, ink);
    }
    source = (source + stepY) | 0;
    target = (target + pitch) | 0;
  }
}

export function drawSprite(
  surface: Surface,
  sprite: Sprite,
  x: number,
  y: number,
  options: SpriteOptions,
  ink: Ink | undefined = inkFor(options),
): void {
  const { flipX, flipY, scale = 1, angle = 0, pivot } = options;
  const scaleX = finite(options.scaleX ?? scale);
  const scaleY = finite(options.scaleY ?? scale);
  if (scaleX === 1 && scaleY === 1 && angle === 0 && !pivot) {
    blit(surface, sprite, x, y, (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0), ink);
    return;
  }
  if (!(scaleX > 0 && scaleY > 0)) return;

  const { width, height, data, offset, stride } = sprite;
  const [cos, sin] = turn(angle);
  const hub = pivot ?? (sin === 0 && cos === 1 ? { x: 0, y: 0 } : { x: width / 2, y: height / 2 });
  // Where the hub lands, seen from (x, y).
  const hubX = pivot ? 0 : hub.x * scaleX;
  const hubY = pivot ? 0 : hub.y * scaleY;
  const us = [-hub.x * scaleX, (width - hub.x) * scaleX];
  const vs = [-hub.y * scaleY, (height - hub.y) * scaleY];
  const [left, right] = extent(x + hubX, us, cos, vs, -sin, surface.left, surface.right);
  const [top, bottom] = extent(y + hubY, us, sin, vs, cos, surface.top, surface.bottom);
  if (!(left < right && top < bottom)) return;

  // Each screen pixel's centre is mapped back into the sprite, so the cost is bounded by the clip.
  const count = (right - left) | 0;
  const startX = left - x + 0.5 - hubX;
  // Unless the sprite is turned, all rows read the same columns.
  const columns: number[] = [];
  for (let n = 0; sin === 0 && n < count; n++) {
    columns.push(texel(((startX + n) * cos) / scaleX + hub.x, width, flipX));
  }
  for (let row = top | 0; row < bottom; row++) {
    const dy = row - y + 0.5 - hubY;
    const target = (row * surface.stride + left) | 0;
    const level = texel((dy * cos) / scaleY + hub.y, height, flipY);
    for (let n = 0; n < count; n++) {
      const dx = startX + n;
      const u =
        sin === 0 ? columns[n] : texel((dx * cos + dy * sin) / scaleX + hub.x, width, flipX);
      const v = sin === 0 ? level : texel((dy * cos - dx * sin) / scaleY + hub.y, height, flipY);
      if ((u | v) >= 0) paint(surface, target + n, data[offset + v * stride + u], ink);
    }
  }
}

/** The pixel at a position along one side of a sprite, or -1 past its ends. */
function texel(position: number, length: number, flipped: boolean | undefined): number {
  if (!(position >= 0 && position < length)) return -1;
  return flipped ? length - 1 - (position | 0) : position | 0;
}

/** An angle's cosine and sine, exact at quarter turns. */
function turn(angle: number): [number, number] {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return Math.abs(cos * sin) < TRIG_NOISE ? [Math.round(cos), Math.round(sin)] : [cos, sin];
}

/** The pixels on one axis, between `min` and `max`, that a turned box can reach. */
function extent(
  origin: number,
  [u0, u1]: number[],
  perU: number,
  [v0, v1]: number[],
  perV: number,
  min: number,
  max: number,
): [number, number] {
  const low = origin + Math.min(u0 * perU, u1 * perU) + Math.min(v0 * perV, v1 * perV);
  const high = origin + Math.max(u0 * perU, u1 * perU) + Math.max(v0 * perV, v1 * perV);
  return [Math.max(Math.floor(low), min), Math.min(Math.ceil(high), max)];
}
