import type { Ink } from "./ink";
import { copyToDraw } from "./inked-copies";
import { layWideRow, readyRowsOf } from "./solid-runs";
import type { Sprite } from "./sprite";
import { MAX_SURFACE_SIDE, type Surface } from "./surface";

/** Bits that say how a sprite is mirrored. The diagonal, which swaps x and y, comes first. */
export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_DIAGONAL = 4;
/** Only a hexagonal map's tiles have this. */
export const TURN_THIRD = 8;

/** One row of a sprite on its way to a surface. */
export const rowBuffer = new Int32Array(MAX_SURFACE_SIDE);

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

  const { weight } = surface;
  const copy = copyToDraw(surface, sprite, ink, (right - left) * (bottom - top));
  if (copy) {
    blit(surface, copy, x, y, flip);
    surface.weight = weight;
    return;
  }

  const across = swapped ? sprite.stride : 1;
  const down = swapped ? 1 : sprite.stride;
  const firstColumn = flip & FLIP_X ? x + width - 1 - left : left - x;
  const firstRow = flip & FLIP_Y ? y + height - 1 - top : top - y;
  // "| 0" keeps the loops in integer arithmetic, whatever kind of number came in.
  const stepX = (flip & FLIP_X ? -across : across) | 0;
  const stepY = (flip & FLIP_Y ? -down : down) | 0;
  const count = (right - left) | 0;
  const { data } = sprite;
  const pitch = surface.stride | 0;
  const copies = !swapped && !ink && surface.isPlain && data !== surface.sheet;
  const ready = copies ? readyRowsOf(sprite, count, bottom - top) : undefined;
  let from = (sprite.offset + firstRow * down + firstColumn * across) | 0;
  let at = (top * pitch + left) | 0;
  let rows = (bottom - top) | 0;
  if (!ready && !ink) return surface.lay(at, count, rows, data, from, stepX, stepY);
  for (; rows > 0; rows--, at += pitch, from += stepY) {
    if (ready) layWideRow(surface, at, at + count, data, sprite.stride, ready, from, stepX);
    else {
      ink!.apply(rowBuffer, count, data, from, stepX);
      surface.lay(at, count, 1, rowBuffer, 0);
    }
  }
}
