import type { Point } from "../geometry";
import { MAX_GRID_SIDE } from "./grid";
import { finite, type Surface } from "./surface";

/** Up to this size, products of coordinates are exact in a double. */
const EXACT_LIMIT = 2 ** 24;

/** Added to a radius. Less leaves a spike at each pole, and 0.5 makes the smallest circle square. */
const ROUNDNESS = 0.4;

/** For each row that `trace` has found, the line's first column and the one after its last, within the clip. */
const starts = new Int32Array(MAX_GRID_SIDE + 1);
const ends = new Int32Array(MAX_GRID_SIDE + 1);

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

export function drawLine(
  surface: Surface,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  color: number,
): void {
  if (y0 > y1) return drawLine(surface, x1, y1, x0, y0, color);
  if (x0 === x1) return surface.fill(x0, y0, x0 + 1, y1 + 1, color);
  const top = Math.max(y0, surface.top);
  const bottom = Math.min(y1 + 1, surface.bottom);
  if (!(top < bottom) || Number.isNaN(x0) || Number.isNaN(x1)) return;
  trace(surface, finite(x0), finite(y0), finite(x1), finite(y1), top | 0, bottom | 0);
  const { stride } = surface;
  for (let y = top | 0; y < bottom; y++) {
    if (starts[y] < ends[y]) surface.span(y * stride + starts[y], ends[y] - starts[y], 1, color);
  }
}

export function drawEllipse(
  surface: Surface,
  { x, y }: Point,
  radiusX: number,
  radiusY: number,
  color: number,
  filled: boolean,
): void {
  if (!(radiusX >= 0 && radiusY >= 0)) return;
  const rx = finite(Math.floor(radiusX));
  const ry = finite(Math.floor(radiusY));
  const a = rx + ROUNDNESS;
  const b = ry + ROUNDNESS;
  const reach = (dy: number): number =>
    dy > ry ? -1 : Math.floor(a * Math.sqrt(((b - dy) / b) * (1 + dy / b)));
  const last = Math.min(y + ry, surface.bottom - 1);
  for (let row = Math.max(y - ry, surface.top); row <= last; row++) {
    const dy = Math.abs(row - y);
    const outer = reach(dy);
    const inner = filled ? 0 : Math.min(reach(dy + 1) + 1, outer);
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
const firstCrossings = new Int32Array(MAX_GRID_SIDE);
let sorted = new Int32Array(64);
/** Up to this many crossings in a row are sorted as they come. */
const FEW = 24;

/** Each row is gathered first and then painted, so no pixel of a translucent polygon is hit twice. */
export function drawPolygon(
  surface: Surface,
  corners: readonly Point[],
  color: number,
  filled: boolean,
): void {
  let [first, last] = [Infinity, -Infinity];
  for (const { x, y } of corners) {
    if (Number.isNaN(x)) return;
    [first, last] = [Math.min(first, y), Math.max(last, y)];
  }
  [first, last] = [Math.max(first, surface.top), Math.min(last + 1, surface.bottom)];
  if (!(first < last)) return;
  firstCrossings.fill(0, first, last);
  if (sorted.length < corners.length) sorted = new Int32Array(corners.length);

  let used = 2;
  for (let index = 0; index < corners.length; index++) {
    const [from, to] = [corners[index], corners[(index + 1) % corners.length]];
    const upper = from.y < to.y ? from : to;
    const lower = from.y < to.y ? to : from;
    if (lower.y < first || upper.y >= last) continue;
    const top = Math.max(upper.y, first) | 0;
    const bottom = Math.min(lower.y + 1, last) | 0;
    trace(surface, finite(upper.x), finite(upper.y), finite(lower.x), finite(lower.y), top, bottom);
    if (crossings.length < used + 2 * (bottom - top)) {
      const old = crossings;
      (crossings = new Int32Array(2 * (used + 2 * MAX_GRID_SIDE))).set(old);
    }
    const winding = filled ? (upper === from ? 1 : -1) : 0;
    for (let y = top; y < bottom; y++, used += 2) {
      crossings[used] = firstCrossings[y];
      // An edge's last row counts for the edge that goes on from there.
      crossings[used + 1] = (starts[y] << 15) | (ends[y] << 2) | (1 + (y < lower.y ? winding : 0));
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
    if (winding === 0 && crossing >> 15 > end) {
      if (start < end) surface.span(origin + start, end - start, 1, color);
      start = crossing >> 15;
    }
    end = Math.max(end, (crossing >> 2) & 0x1fff);
    winding += (crossing & 3) - 1;
  }
  if (start < end) surface.span(origin + start, end - start, 1, color);
}
