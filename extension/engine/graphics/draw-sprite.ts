// Draws a sprite with options. Each screen pixel's centre is mapped back into the sprite, so the cost is bounded by the clip.
import type { Point } from "../geometry";
import { blit, FLIP_X, FLIP_Y } from "./blit";
import { checkColor } from "./color";
import { drawTurned } from "./draw-turned";
import { Silhouette, Swaps, type Ink } from "./ink";
import { copyToDraw } from "./inked-copies";
import { resamplerFor } from "./resampler";
import type { Sprite } from "./sprite";
import { Axis, type Area } from "./sprite-axis";
import { finite, type Surface } from "./surface";

/**
 * How to draw a sprite. It is flipped first, then scaled, then turned.
 *
 * @example
 * ```ts
 * const hurt: SpriteOptions = { flipX: true, silhouette: palette.white };
 * screen.sprite(sheet, hero.x, hero.y, hurt);
 * ```
 */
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

/** A sine or cosine below this is the rounding error of a quarter turn. */
const TRIG_NOISE = 1e-9;

export function inkFor({ recolor, silhouette }: SpriteOptions): Ink | undefined {
  if (silhouette !== undefined) return new Silhouette(checkColor(silhouette));
  return recolor ? new Swaps(recolor) : undefined;
}

export function drawSprite(
  surface: Surface,
  sprite: Sprite,
  x: number,
  y: number,
  options: SpriteOptions,
  ink: Ink | undefined,
): void {
  const { flipX, flipY, scale = 1, angle = 0, pivot } = options;
  const scaleX = finite(options.scaleX ?? scale);
  const scaleY = finite(options.scaleY ?? scale);
  if (scaleX === 1 && scaleY === 1 && angle === 0) {
    // A pivot between two pixels counts as the nearer one.
    const left = pivot ? x - Math.floor(pivot.x + 0.5) : x;
    const top = pivot ? y - Math.floor(pivot.y + 0.5) : y;
    return blit(surface, sprite, left, top, (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0), ink);
  }
  if (!(scaleX > 0 && scaleY > 0)) return;

  const { width, height } = sprite;
  let [cos, sin] = angle === 0 ? [1, 0] : [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(cos * sin) < TRIG_NOISE) [cos, sin] = [Math.round(cos), Math.round(sin)];
  const hub = pivot ?? (sin === 0 && cos === 1 ? { x: 0, y: 0 } : { x: width / 2, y: height / 2 });
  const u = new Axis(width, cos, sin, scaleX, hub.x, 1, flipX);
  const v = new Axis(height, -sin, cos, scaleY, hub.y, sprite.stride, flipY);
  // Where the hub lands, seen from (x, y).
  const hubX = pivot ? 0 : hub.x * scaleX;
  const hubY = pivot ? 0 : hub.y * scaleY;
  const left = Math.max(Math.floor(x + hubX + u.least(cos) + v.least(-sin)), surface.left);
  const right = Math.min(Math.ceil(x + hubX - u.least(-cos) - v.least(sin)), surface.right);
  const top = Math.max(Math.floor(y + hubY + u.least(sin) + v.least(cos)), surface.top);
  const bottom = Math.min(Math.ceil(y + hubY - u.least(-sin) - v.least(-cos)), surface.bottom);
  if (!(left < right && top < bottom)) return;

  const { weight } = surface;
  const copy = copyToDraw(surface, sprite, ink, (right - left) * (bottom - top));
  if (copy) {
    drawSprite(surface, copy, x, y, options, undefined);
    surface.weight = weight;
    return;
  }

  const area: Area = {
    at: (top * surface.stride + left) | 0,
    count: (right - left) | 0,
    top: top | 0,
    bottom: bottom | 0,
    dx: left - x + 0.5 - hubX,
    y,
    hubY,
  };
  if (sin === 0) drawUpright(surface, sprite, area, u, v, ink);
  else if (cos === 0) drawUpright(surface, sprite, area, v, u, ink);
  else drawTurned(surface, sprite, area, u, v, ink);
}

/** A sprite whose sides are parallel to those of the screen. */
function drawUpright(
  surface: Surface,
  { data, offset }: Sprite,
  area: Area,
  across: Axis,
  down: Axis,
  ink: Ink | undefined,
): void {
  const resampler = resamplerFor(surface);
  const { columns, levels } = resampler;
  const [left, count] = across.list(columns, area.count, area.dx, 0);
  const [top, rows] = down.list(levels, area.bottom - area.top, area.top - area.y + 0.5, area.hubY);
  const at = area.at + top * surface.stride + left;
  resampler.lay(surface, at, count, rows, data, offset, ink);
}
