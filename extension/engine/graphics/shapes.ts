import type { Point } from "../geometry";
import { finite, type Surface } from "./surface";

/** Up to this size, products of coordinates are exact in a double. */
const EXACT_LIMIT = 2 ** 24;

/** Added to a radius. Less leaves a spike at each pole, and 0.5 makes the smallest circle square. */
const ROUNDNESS = 0.4;

/**
 * For the line from (a0, b0) to (a1, b1), where a0 < a1: a function from a to the nearest b.
 * It is exact for whole numbers of any size, so far-off ends do not shift the visible part.
 */
function along(a0: number, b0: number, a1: number, b1: number): (a: number) => number {
  if (Math.max(-a0, a1, Math.abs(b0), Math.abs(b1)) < EXACT_LIMIT) {
    return (a) => b0 + Math.floor((2 * (a - a0) * (b1 - b0) + a1 - a0) / (2 * (a1 - a0)));
  }
  const run = BigInt(a1) - BigInt(a0);
  const rise = BigInt(b1) - BigInt(b0);
  const base = 2n * (BigInt(b0) * run - BigInt(a0) * rise) + run;
  return (a) => {
    const scaled = base + 2n * BigInt(a) * rise;
    return Number((scaled < 0n ? scaled - 2n * run + 1n : scaled) / (2n * run));
  };
}

/** Visits a line's pixels, as far as its longer axis lies within the clip. */
function trace(clip: Surface, from: Point, to: Point, visit: (x: number, y: number) => void): void {
  const steep = Math.abs(to.y / 2 - from.y / 2) > Math.abs(to.x / 2 - from.x / 2);
  const [p, q] = (steep ? from.y < to.y : from.x < to.x) ? [from, to] : [to, from];
  if (steep) {
    const xAt = along(p.y, p.x, q.y, q.x);
    const last = Math.min(q.y, clip.bottom - 1);
    for (let y = Math.max(p.y, clip.top); y <= last; y++) visit(xAt(y), y);
  } else if (p.x === q.x) {
    visit(p.x, p.y);
  } else {
    const yAt = along(p.x, p.y, q.x, q.y);
    const last = Math.min(q.x, clip.right - 1);
    for (let x = Math.max(p.x, clip.left); x <= last; x++) visit(x, yAt(x));
  }
}

/** The points with infinity replaced, or none if any holds NaN. */
function usable(points: readonly Point[]): Point[] {
  if (points.some(({ x, y }) => Number.isNaN(x) || Number.isNaN(y))) return [];
  return points.map(({ x, y }) => ({ x: finite(x), y: finite(y) }));
}

export function drawLine(surface: Surface, ends: readonly Point[], color: number): void {
  const [from, to] = usable(ends);
  if (from) trace(surface, from, to, (x, y) => surface.fill(x, y, x + 1, y + 1, color));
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

/** Each row is gathered first and then painted, so no pixel of a translucent polygon is hit twice. */
export function drawPolygon(
  surface: Surface,
  points: readonly Point[],
  color: number,
  filled: boolean,
): void {
  // For each row, the columns at which the outline or the winding number changes.
  const rows = new Map<number, { x: number; outline: number; winding: number }[]>();
  const mark = (x: number, y: number, outline: number, winding: number): void => {
    if (y < surface.top || y >= surface.bottom) return;
    const marks = rows.get(y) ?? [];
    if (marks.push({ x, outline, winding }) === 1) rows.set(y, marks);
  };
  const corners = usable(points);
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    trace(surface, from, to, (x, y) => {
      mark(x, y, 1, 0);
      mark(x + 1, y, -1, 0);
    });
    if (!filled || from.y === to.y) return;
    const [upper, lower, winding] = from.y < to.y ? [from, to, 1] : [to, from, -1];
    const xAt = along(upper.y, upper.x, lower.y, lower.x);
    const end = Math.min(lower.y, surface.bottom);
    for (let y = Math.max(upper.y, surface.top); y < end; y++) mark(xAt(y), y, 0, winding);
  });
  for (const [y, marks] of rows) {
    let outline = 0;
    let winding = 0;
    let from = 0;
    for (const next of marks.sort((p, q) => p.x - q.x)) {
      if (outline !== 0 || winding !== 0) surface.fill(from, y, next.x, y + 1, color);
      outline += next.outline;
      winding += next.winding;
      from = next.x;
    }
  }
}
