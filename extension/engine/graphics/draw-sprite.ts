// Draws a sprite with options. Each screen pixel's centre is mapped back into the sprite, so the cost is bounded by the clip.
import type { Point } from "../geometry";
import { blit, FLIP_X, FLIP_Y, rowBuffer } from "./blit";
import { checkColor } from "./color";
import { MAX_GRID_SIDE } from "./grid";
import { Silhouette, Swaps, type Ink } from "./ink";
import { copyToDraw } from "./inked-copies";
import { SHORT_RUN } from "./spans";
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

/** A sine or cosine below this is the rounding error of a quarter turn. */
const TRIG_NOISE = 1e-9;

export function inkFor({ recolor, silhouette }: SpriteOptions): Ink | undefined {
  if (silhouette !== undefined) return new Silhouette(checkColor(silhouette));
  return recolor ? new Swaps(recolor) : undefined;
}

/** One of a sprite's two axes, as it lies on the screen. */
class Axis {
  /** How far the sprite's data moves on with each of its pixels, and where the first is. A flip turns that round. */
  readonly step: number;
  readonly start: number;

  /** A point that is (dx, dy) from the hub on the screen is `dx * perX + dy * perY` along this axis, before scaling. */
  constructor(
    readonly length: number,
    readonly perX: number,
    readonly perY: number,
    readonly scale: number,
    readonly hub: number,
    step: number,
    isFlipped: boolean | undefined,
  ) {
    this.step = isFlipped ? -step : step;
    this.start = isFlipped ? (length - 1) * step : 0;
  }

  positionAt(dx: number, dy: number): number {
    return (dx * this.perX + dy * this.perY) / this.scale + this.hub;
  }

  /** This axis's part of the index in the sprite's data, or -1 past its ends. */
  indexAt(dx: number, dy: number): number {
    const position = this.positionAt(dx, dy);
    return position >= 0 && position < this.length ? this.start + (position | 0) * this.step : -1;
  }

  /**
   * For an axis that lies along one of the screen's, on which the first of `count` pixels is `from - shift` from the hub.
   * It lists the indices of those that are in the sprite, and returns the first of those and their number.
   */
  list(
    out: Int32Array,
    count: number,
    from: number,
    shift: number,
  ): [first: number, found: number] {
    const { length, scale, hub, start, step } = this;
    const direction = this.perX + this.perY;
    let [first, found] = [0, 0];
    for (let n = 0; n < count; n++) {
      const position = ((from + n - shift) * direction) / scale + hub;
      if (position >= 0 && position < length) out[found++] = start + Math.imul(position, step);
      else if (found === 0) first++;
    }
    return [first, found];
  }

  /** The least that this axis adds to a coordinate on the screen, of which it has the share `per`. */
  least(per: number): number {
    return Math.min(-this.hub * this.scale * per, (this.length - this.hub) * this.scale * per);
  }
}

/** The pixels of the surface that a sprite may reach, and where the centre of the first is, seen from the hub. */
interface Area {
  at: number;
  count: number;
  top: number;
  bottom: number;
  dx: number;
  y: number;
  hubY: number;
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
  const copy = copyToDraw(surface, sprite, ink);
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

/** For each column and each row of the screen, its part of the index in the sprite's data. */
const columns = new Int32Array(MAX_GRID_SIDE);
const levels = new Int32Array(MAX_GRID_SIDE);

/** A sprite whose sides are those of the screen. All rows read the same columns, and those of one level the same pixels. */
function drawUpright(
  surface: Surface,
  { data, offset }: Sprite,
  area: Area,
  across: Axis,
  down: Axis,
  ink: Ink | undefined,
): void {
  const { stride } = surface;
  const [left, count] = across.list(columns, area.count, area.dx, 0);
  const [top, rows] = down.list(levels, area.bottom - area.top, area.top - area.y + 0.5, area.hubY);
  const copies = !ink && surface.isPlain;
  for (let row = 0, at = area.at + top * stride + left; row < rows;) {
    const first = row;
    while (++row < rows && levels[row] === levels[first]);
    const from = offset + levels[first];
    const past = at + (row - first) * stride;
    const done = copies ? copyColumns(surface, at, past, count, data, from) : 0;
    if (done < count) {
      gather(done, count, data, from);
      ink?.apply(rowBuffer, count, rowBuffer, 0, 1);
      surface.lay(at + done, count - done, row - first, rowBuffer, done);
    }
    at = past;
  }
}

function gather(n: number, count: number, data: Int32Array, from: number): void {
  const out = rowBuffer;
  const indices = columns;
  for (; n < count; n++) out[n] = data[(from + indices[n]) | 0];
}

/**
 * Copies each run of solid pixels to the row at `at`, and from there to those below it, up to `past`.
 * It stops at a translucent pixel, and returns its column.
 */
function copyColumns(
  { pixels, stride, opaque }: Surface,
  at: number,
  past: number,
  count: number,
  data: Int32Array,
  from: number,
): number {
  const indices = columns;
  const kept = 0xffffff | opaque;
  // A second row is written along with the first, which is quicker than copying it.
  const second = Math.min(at + stride, past - stride) | 0;
  for (let n = 0; ;) {
    while (n < count && data[(from + indices[n]) | 0] >> 24 === 0) n++;
    const start = n;
    for (const last = (count - 4) | 0; n <= last; n = (n + 4) | 0) {
      const a = data[(from + indices[n]) | 0];
      const b = data[(from + indices[(n + 1) | 0]) | 0];
      const c = data[(from + indices[(n + 2) | 0]) | 0];
      const d = data[(from + indices[(n + 3) | 0]) | 0];
      if ((a & b & c & d) >> 24 !== -1) break;
      const one = (at + n) | 0;
      const two = (second + n) | 0;
      pixels[one] = pixels[two] = a & kept;
      pixels[(one + 1) | 0] = pixels[(two + 1) | 0] = b & kept;
      pixels[(one + 2) | 0] = pixels[(two + 2) | 0] = c & kept;
      pixels[(one + 3) | 0] = pixels[(two + 3) | 0] = d & kept;
    }
    for (; n < count; n++) {
      const value = data[(from + indices[n]) | 0];
      if (value >> 24 !== -1) break;
      pixels[(at + n) | 0] = pixels[(second + n) | 0] = value & kept;
    }
    if (n === start) return n;
    for (let to = second + stride; to < past; to += stride) {
      if (n - start >= SHORT_RUN) pixels.copyWithin(to + start, at + start, at + n);
      else for (let k = start; k < n; k++) pixels[(to + k) | 0] = pixels[(at + k) | 0];
    }
  }
}

/** Positions in a turned sprite are stepped along a row as whole numbers, of which this many make a pixel. */
const ONE = 1 << 16;

function drawTurned(
  surface: Surface,
  { data, offset }: Sprite,
  { at, count, top, bottom, dx, y, hubY }: Area,
  u: Axis,
  v: Axis,
  ink: Ink | undefined,
): void {
  const perU = u.perX / u.scale;
  const perV = v.perX / v.scale;
  const stepU = Math.round(perU * ONE) | 0;
  const stepV = Math.round(perV * ONE) | 0;
  const halfU = (u.length / 2 + SLACK) / Math.abs(perU);
  const halfV = (v.length / 2 + SLACK) / Math.abs(perV);
  const reach = Math.abs(dx) + Math.abs(top - y - hubY) + count + bottom - top;
  const smallest = Math.min(u.scale, v.scale);
  // With numbers out of all proportion, every pixel is worked out by itself.
  const isTame = smallest > 1e-3 && reach / smallest < 1e8 && Math.abs(perU * perV) > 1e-12;
  for (let row = top; row < bottom; row++, at += surface.stride) {
    const dy = row - y + 0.5 - hubY;
    let first = 0;
    let end = count;
    let fixedU = 0;
    let fixedV = 0;
    if (isTame) {
      const startU = u.positionAt(dx, dy);
      const startV = v.positionAt(dx, dy);
      // The columns at which the row passes the middle of each axis.
      const middleU = (u.length / 2 - startU) / perU;
      const middleV = (v.length / 2 - startV) / perV;
      const low = Math.ceil(Math.max(middleU - halfU, middleV - halfV, 0));
      const high = Math.floor(Math.min(middleU + halfU, middleV + halfV, count - 1));
      if (low > high) continue;
      first = low | 0;
      end = (high + 1) | 0;
      fixedU = Math.floor((startU + first * perU) * ONE) | 0;
      fixedV = Math.floor((startV + first * perV) * ONE) | 0;
    }
    const length = end - first;
    const margin = isTame ? (length >> 1) + 4 : ONE;
    const start = offset + u.start + v.start;
    for (let n = 0; ; n++) {
      n = sample(
        n,
        length,
        data,
        start,
        fixedU + margin,
        stepU,
        u.step,
        fixedV + margin,
        stepV,
        v.step,
        2 * margin,
      );
      if (n === length) break;
      const [column, line] = [u.indexAt(dx + (first + n), dy), v.indexAt(dx + (first + n), dy)];
      rowBuffer[n] = (column | line) < 0 ? 0 : data[offset + column + line];
    }
    ink?.apply(rowBuffer, length, rowBuffer, 0, 1);
    surface.lay(at + first, length, 1, rowBuffer, 0);
  }
}

/** How far past a sprite's edge a row is still looked at. It is more than a rounding error, and less than one step's. */
const SLACK = 1 / ONE;

/** Reads pixels along a row. It returns at one that lies so near an edge between two that the steps' error could matter. */
function sample(
  n: number,
  count: number,
  data: Int32Array,
  start: number,
  u: number,
  stepU: number,
  strideU: number,
  v: number,
  stepV: number,
  strideV: number,
  doubt: number,
): number {
  const out = rowBuffer;
  u = (u + Math.imul(n, stepU)) | 0;
  v = (v + Math.imul(n, stepV)) | 0;
  for (; n < count; n++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    if ((u & 0xffff) < doubt || (v & 0xffff) < doubt) break;
    out[n] = data[(start + Math.imul(u >> 16, strideU) + Math.imul(v >> 16, strideV)) | 0];
  }
  return n;
}
