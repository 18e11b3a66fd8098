// What the tools do to a picture's pixels and to a layer's tiles. None changes the grid that it is given.
import { allCells, toGrid, type Grid } from "../../../extension/editing/grid";
import type { Point, Rect } from "../../../extension/engine";

export function contains({ x, y, width, height }: Rect, at: Point): boolean {
  return at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;
}

export const wholeOf = ({ width, height }: Grid): Rect => ({ x: 0, y: 0, width, height });

export function cellAt(grid: Grid, at: Point): number {
  if (!contains(wholeOf(grid), at)) return 0;
  const [index, { length }] = [at.y * grid.width + at.x, grid.bands[0]];
  return grid.bands[Math.floor(index / length)][index % length];
}

/** The cells from one corner to the other. */
export function between(a: Point, b: Point): Rect {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

/** It has no width or no height if the two do not meet. */
export function overlap(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [
    Math.min(a.x + a.width, b.x + b.width),
    Math.min(a.y + a.height, b.y + b.height),
  ];
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}

/** Calls back with each of some cells. */
export type Shape = (visit: (x: number, y: number) => void) => void;

export const path =
  (points: Point[]): Shape =>
  (visit) =>
    points.forEach((to, at) => {
      const from = points[at - 1] ?? to;
      const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
      for (let step = 1; step <= steps; step++) {
        visit(
          Math.round(from.x + ((to.x - from.x) * step) / steps),
          Math.round(from.y + ((to.y - from.y) * step) / steps),
        );
      }
    });

/** A rectangle, or the ellipse in it. Only the part that is `within` is visited. */
export function figure(box: Rect, isRound: boolean, isFilled: boolean, within: Rect): Shape {
  // The radii are a little short, or a small circle would come out as a square.
  const [radiusX, radiusY] = [box.width, box.height].map((side) =>
    side > 2 ? side / 2 - 0.1 : side,
  );
  const has = (x: number, y: number): boolean =>
    contains(box, { x, y }) &&
    (!isRound ||
      ((x + 0.5 - box.x - box.width / 2) / radiusX) ** 2 +
        ((y + 0.5 - box.y - box.height / 2) / radiusY) ** 2 <=
        1);
  const area = overlap(box, within);
  return (visit) => {
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        if (
          has(x, y) &&
          (isFilled || !(has(x - 1, y) && has(x + 1, y) && has(x, y - 1) && has(x, y + 1)))
        )
          visit(x, y);
      }
    }
  };
}

/** The cells of `within` that are like the one at `start`, and joined to it by their sides. */
export function flood(
  grid: Grid,
  start: Point,
  within: Rect,
  keyOf: (cell: number) => number = (cell) => cell,
): Shape {
  return (visit) => {
    if (!contains(within, start)) return;
    const [{ width }, cells] = [grid, allCells(grid)];
    const seen = new Uint8Array(cells.length);
    const open = [start.y * width + start.x];
    const key = keyOf(cells[open[0]]);
    for (let at; (at = open.pop()) !== undefined;) {
      if (seen[at] || keyOf(cells[at]) !== key) continue;
      seen[at] = 1;
      const [x, y] = [at % width, Math.floor(at / width)];
      visit(x, y);
      if (x > within.x) open.push(at - 1);
      if (x < within.x + within.width - 1) open.push(at + 1);
      if (y > within.y) open.push(at - width);
      if (y < within.y + within.height - 1) open.push(at + width);
    }
  };
}

/** Gives each cell of a shape what `valueAt` says, unless that is undefined. */
export function paint(
  grid: Grid,
  shape: Shape,
  valueAt: (x: number, y: number) => number | undefined,
  within: Rect = wholeOf(grid),
): Grid {
  const bands = [...grid.bands];
  const { x: left, y: top, width, height } = overlap(within, wholeOf(grid));
  shape((x, y) => {
    if (x < left || y < top || x >= left + width || y >= top + height) return;
    const value = valueAt(x, y);
    if (value === undefined) return;
    const index = y * grid.width + x;
    const band = Math.floor(index / bands[0].length);
    if (bands[band] === grid.bands[band]) bands[band] = bands[band].slice();
    bands[band][index % bands[0].length] = value;
  });
  return { ...grid, bands };
}

function build(width: number, height: number, valueAt: (x: number, y: number) => number): Grid {
  const cells = new Uint32Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) cells[y * width + x] = valueAt(x, y);
  return toGrid(width, height, cells);
}

/** What lies outside the grid is empty, so this makes a grid larger too. */
export function crop(grid: Grid, area: Rect): Grid {
  return build(area.width, area.height, (x, y) => cellAt(grid, { x: area.x + x, y: area.y + y }));
}

export type Turn = "flipX" | "flipY" | "rotate";

/** "rotate" is a quarter turn clockwise. `change` turns each cell itself. */
export function turn(
  grid: Grid,
  how: Turn,
  change: (cell: number) => number = (cell) => cell,
): Grid {
  const [{ width, height }, cells] = [grid, allCells(grid)];
  const at = (x: number, y: number): number => change(cells[y * width + x]);
  if (how === "rotate") return build(height, width, (x, y) => at(y, height - 1 - x));
  return build(width, height, (x, y) =>
    how === "flipX" ? at(width - 1 - x, y) : at(x, height - 1 - y),
  );
}
