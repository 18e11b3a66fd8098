import { clamp, type Point } from "../geometry";
import { finite, MAX_SURFACE_SIDE, type Surface } from "./surface";

/** Up to this size, products of coordinates are exact in a double. */
const EXACT_LIMIT = 2 ** 24;

/** Added to a radius. Less leaves a spike at each pole, and 0.5 makes the smallest circle square. */
export const ROUNDNESS = 0.4;

/** For each row that `trace` has found, the line's first column and the one after its last, within the clip. */
const starts = new Int32Array(MAX_SURFACE_SIDE + 1);
const ends = new Int32Array(MAX_SURFACE_SIDE + 1);

/**
 * Finds a line's pixels in the rows from `top` up to `bottom`, which it must reach. (x0, y0) is its upper end. Along its
 * longer axis it has the nearest pixel at each step. That is exact for whole numbers of any size, so far-off ends do
 * not shift the visible part.
 */
function trace(
  clip: Surface,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  top: number,
  bottom: number,
): void {
  const { left, right } = clip;
  const isSteep = y1 - y0 > Math.abs(x1 - x0);
  const least = Math.min(Math.max(Math.min(x0, x1), left - 1), right) | 0;
  const most = Math.min(Math.max(Math.max(x0, x1) + 1, left - 1), right) | 0;
  // A steep line's pixel in a row, or the column at which a shallow one enters the row.
  if (y0 === y1) {
    [starts[top], starts[bottom]] = [least, most];
  } else if (Math.max(-y0, y1, Math.abs(x0), Math.abs(x1)) < EXACT_LIMIT) {
    const [run, rise] = [x1 - x0, y1 - y0];
    const bias = isSteep ? rise : 2 * rise - run - (run > 0 ? 1 : 0);
    for (let y = top; y <= bottom; y++) {
      const x = x0 + Math.floor((2 * (y - y0) * run + bias) / (2 * rise));
      starts[y] = x < least ? least : x > most ? most : x;
    }
  } else {
    const [run, rise] = [BigInt(x1) - BigInt(x0), BigInt(y1) - BigInt(y0)];
    const bias = isSteep ? rise : 2n * rise - run - (run > 0 ? 1n : 0n);
    for (let y = top; y <= bottom; y++) {
      const scaled = 2n * (BigInt(x0) * rise + (BigInt(y) - BigInt(y0)) * run) + bias;
      const x = Number((scaled < 0n ? scaled - 2n * rise + 1n : scaled) / (2n * rise));
      starts[y] = x < least ? least : x > most ? most : x;
    }
  }
  for (let y = top; y < bottom; y++) {
    const here = starts[y];
    const next = isSteep ? here + 1 : starts[y + 1];
    const start = here < next ? here : next;
    const end = here < next ? next : here;
    starts[y] = start < left ? left : start;
    ends[y] = end < left ? left : end > right ? right : end;
  }
}

/** How many rows a thick line reaches above its upper end. Below its lower end it reaches `thickness >> 1`. */
function reachAbove(thickness: number): number {
  return (thickness - 1) >> 1;
}

/**
 * The same for a thick line, which has the pixels that are nearer to it than half its thickness. With an even thickness it
 * runs along the corners of pixels, so that a level line is exactly as thick as it should be.
 */
function traceThick(
  { left, right }: Surface,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  top: number,
  bottom: number,
  thickness: number,
): void {
  const radius = thickness / 2;
  const shift = thickness % 2 === 0 ? 0.5 : 0;
  const longer = Math.max(Math.abs(x1 - x0), y1 - y0);
  const [run, rise] = longer > 0 ? [(x1 - x0) / longer, (y1 - y0) / longer] : [0, 1];
  const length = Math.sqrt(run * run + rise * rise);
  // The left side leaves the round ends this far below their centres, and the right side this far above.
  const drop = (radius * run) / length;
  const [slope, aside] = [run / rise, (radius * length) / rise];
  const halfChord = (dy: number): number => Math.sqrt(radius * radius - dy * dy);
  for (let y = top; y < bottom; y++) {
    const [dy0, dy1] = [y - shift - y0, y - shift - y1];
    const middle = x0 + dy0 * slope;
    const from =
      dy0 < drop ? x0 - halfChord(dy0) : dy1 > drop ? x1 - halfChord(dy1) : middle - aside;
    const to =
      dy0 < -drop ? x0 + halfChord(dy0) : dy1 > -drop ? x1 + halfChord(dy1) : middle + aside;
    const [start, end] = [Math.floor(from + shift) + 1, Math.ceil(to + shift)];
    starts[y] = start > right ? right : start > left ? start : left;
    ends[y] = end > right ? right : end > left ? end : left;
  }
}

/** A thickness is floored, and one below 1 draws nothing. More than this would cover any screen. */
export function toThickness(thickness: number): number {
  return clamp(thickness, 0, 1e9) | 0;
}

export function drawLine(
  surface: Surface,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  color: number,
  thickness: number,
): void {
  if (y0 > y1) return drawLine(surface, x1, y1, x0, y0, color, thickness);
  if (x0 === x1 && thickness === 1) return surface.fill(x0, y0, x0 + 1, y1 + 1, color);
  const top = Math.max(y0 - reachAbove(thickness), surface.top);
  const bottom = Math.min(y1 + (thickness >> 1) + 1, surface.bottom);
  if (!(top < bottom) || thickness < 1 || Number.isNaN(x0) || Number.isNaN(x1)) return;
  const find = thickness === 1 ? trace : traceThick;
  find(surface, finite(x0), finite(y0), finite(x1), finite(y1), top | 0, bottom | 0, thickness);
  const { stride } = surface;
  for (let y = top | 0; y < bottom; y++) {
    if (starts[y] < ends[y]) surface.span(y * stride + starts[y], ends[y] - starts[y], 1, color);
  }
}

/** The outline lies inside the box, which ends before `right` and `bottom`. */
export function drawRect(
  surface: Surface,
  left: number,
  top: number,
  right: number,
  bottom: number,
  color: number,
  thickness: number,
): void {
  if (!(left < right && top < bottom && thickness >= 1)) return;
  if (Math.min(right - left, bottom - top) <= 2 * thickness)
    return surface.fill(left, top, right, bottom, color);
  surface.fill(left, top, right, top + thickness, color);
  surface.fill(left, bottom - thickness, right, bottom, color);
  surface.fill(left, top + thickness, left + thickness, bottom - thickness, color);
  surface.fill(right - thickness, top + thickness, right, bottom - thickness, color);
}

/** How far an ellipse with whole radii reaches to each side, in the row that is `dy` from its middle. It is -1 past its end. */
export function reachOf(rx: number, ry: number, dy: number): number {
  const b = ry + ROUNDNESS;
  return dy > ry || rx < 0
    ? -1
    : Math.floor((rx + ROUNDNESS) * Math.sqrt(((b - dy) / b) * (1 + dy / b)));
}

/** The outline grows inwards, and an infinite thickness fills the ellipse. */
export function drawEllipse(
  surface: Surface,
  { x, y }: Point,
  radiusX: number,
  radiusY: number,
  color: number,
  thickness: number,
): void {
  if (!(radiusX >= 0 && radiusY >= 0 && thickness >= 1)) return;
  const rx = finite(Math.floor(radiusX));
  const ry = finite(Math.floor(radiusY));
  const last = Math.min(y + ry, surface.bottom - 1);
  for (let row = Math.max(y - ry, surface.top); row <= last; row++) {
    const dy = Math.abs(row - y);
    const outer = reachOf(rx, ry, dy);
    // The hole is inside the thin outline, and for a thicker one also inside a smaller ellipse.
    let inner = thickness > 1 ? reachOf(rx - thickness, ry - thickness, dy) + 1 : outer;
    if (inner > 0) inner = Math.min(reachOf(rx, ry, dy + 1) + 1, inner, outer);
    if (inner === 0) {
      surface.fill(x - outer, row, x + outer + 1, row + 1, color);
    } else {
      surface.fill(x - outer, row, x - inner + 1, row + 1, color);
      surface.fill(x + inner, row, x + outer + 1, row + 1, color);
    }
  }
}

/**
 * Where a polygon's edges pass through rows, as one linked list for each row. A crossing is two numbers: the index of
 * the next, and its first column, the one after its last and its direction, packed so that they sort from left to right.
 */
let crossings = new Int32Array(1024);
const firstCrossings = new Int32Array(MAX_SURFACE_SIDE);
let sorted = new Int32Array(64);
/** Up to this many crossings in a row are sorted as they come. */
const FEW = 24;

/** Each row is gathered first and then painted, so no pixel of a translucent polygon is hit twice. */
export function drawPolygon(
  surface: Surface,
  corners: readonly Point[],
  color: number,
  filled: boolean,
  thickness: number = 1,
): void {
  const [above, below] = [reachAbove(thickness), (thickness >> 1) + 1];
  const find = thickness === 1 ? trace : traceThick;
  let [first, last] = [Infinity, -Infinity];
  for (const { x, y } of corners) {
    if (Number.isNaN(x)) return;
    [first, last] = [Math.min(first, y), Math.max(last, y)];
  }
  [first, last] = [Math.max(first - above, surface.top), Math.min(last + below, surface.bottom)];
  if (!(first < last) || thickness < 1) return;
  firstCrossings.fill(0, first, last);
  if (sorted.length < corners.length) sorted = new Int32Array(corners.length);

  let used = 2;
  for (let index = 0; index < corners.length; index++) {
    const [from, to] = [corners[index], corners[(index + 1) % corners.length]];
    const upper = from.y < to.y ? from : to;
    const lower = from.y < to.y ? to : from;
    if (lower.y + below <= first || upper.y - above >= last) continue;
    const top = Math.max(upper.y - above, first) | 0;
    const bottom = Math.min(lower.y + below, last) | 0;
    find(
      surface,
      finite(upper.x),
      finite(upper.y),
      finite(lower.x),
      finite(lower.y),
      top,
      bottom,
      thickness,
    );
    if (crossings.length < used + 2 * (bottom - top)) {
      const old = crossings;
      (crossings = new Int32Array(2 * (used + 2 * MAX_SURFACE_SIDE))).set(old);
    }
    const winding = filled ? (upper === from ? 1 : -1) : 0;
    for (let y = top; y < bottom; y++, used += 2) {
      crossings[used] = firstCrossings[y];
      // An edge's last row counts for the edge that goes on from there.
      crossings[used + 1] = (starts[y] << 16) | (ends[y] << 2) | (1 + (y < lower.y ? winding : 0));
      firstCrossings[y] = used;
    }
  }
  for (let y = first | 0; y < last; y++) paintRow(surface, y, color);
}

/** Paints the edges' own pixels, and what lies between two of them where the winding number is not 0. */
function paintRow(surface: Surface, y: number, color: number): void {
  const [row, all] = [sorted, crossings];
  let count = 0;
  for (let link = firstCrossings[y]; link > 0; link = all[link]) {
    const crossing = all[link + 1];
    let at = count++;
    for (; at > 0 && count <= FEW && row[at - 1] > crossing; at--) row[at] = row[at - 1];
    row[at] = crossing;
  }
  if (count > FEW) row.subarray(0, count).sort();
  const origin = y * surface.stride;
  let [start, end, winding] = [0, 0, 0];
  for (let at = 0; at < count; at++) {
    const crossing = row[at];
    if (winding === 0 && crossing >> 16 > end) {
      if (start < end) surface.span(origin + start, end - start, 1, color);
      start = crossing >> 16;
    }
    end = Math.max(end, (crossing >> 2) & 0x3fff);
    winding += (crossing & 3) - 1;
  }
  if (start < end) surface.span(origin + start, end - start, 1, color);
}
