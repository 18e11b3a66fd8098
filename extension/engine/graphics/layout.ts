// Where the cells of a tile map lie, in each of Tiled's orientations.
import type { Point, Rect } from "../geometry";

export const ORIENTATIONS = [
  "orthogonal",
  "isometric",
  "staggered",
  "hexagonal",
  "oblique",
] as const;

/** Its `x` and `y` are the pixel that columns and rows count from. */
export interface Layout extends Point {
  orientation: (typeof ORIENTATIONS)[number];
  /** An infinite map may begin anywhere. */
  firstColumn: number;
  firstRow: number;
  /** Whether a staggered or hexagonal map shifts columns and not rows, and whether it shifts the even ones. */
  shiftsColumns: boolean;
  shiftsEven: boolean;
  /** The length of a hexagon's two straight sides. */
  side: number;
  /** How far an oblique map moves each row to the right, and each column down. */
  skewX: number;
  skewY: number;
  /** The order in which cells are drawn. */
  leftward: boolean;
  upward: boolean;
}

export const PLAIN_LAYOUT: Layout = Object.freeze({
  orientation: "orthogonal",
  x: 0,
  y: 0,
  firstColumn: 0,
  firstRow: 0,
  shiftsColumns: false,
  shiftsEven: false,
  side: 0,
  skewX: 0,
  skewY: 0,
  leftward: false,
  upward: false,
});

export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layout: Layout;
}

export type Place = [column: number, row: number];

export function isStaggered({ orientation }: Layout): boolean {
  return orientation === "staggered" || orientation === "hexagonal";
}

/**
 * A staggered cell, seen so that rows are what is shifted. It is `across` wide and `along` high, and its point takes up `tip` of that.
 * Like Tiled, this rounds the sizes so that cells meet at whole pixels.
 */
function staggeredCell({
  tileWidth,
  tileHeight,
  layout,
}: Grid): Record<"across" | "along" | "tip" | "step", number> {
  const [across, along] = layout.shiftsColumns ? [tileHeight, tileWidth] : [tileWidth, tileHeight];
  const tip = (along - layout.side) >> 1;
  return { across: across & ~1, along: 2 * tip + layout.side, tip, step: tip + layout.side };
}

function isShifted({ shiftsEven }: Layout, index: number): boolean {
  return (index % 2 === 0) === shiftsEven;
}

/** The box around a cell. */
export function boxOf(grid: Grid, column: number, row: number): Rect {
  const { tileWidth: width, tileHeight: height, layout } = grid;
  const { x, y } = layout;
  if (layout.orientation === "isometric") {
    return {
      x: x + ((column - row - 1) * width) / 2,
      y: y + ((column + row) * height) / 2,
      width,
      height,
    };
  }
  if (!isStaggered(layout)) {
    const left = x + column * width + (layout.skewX && (row + 1) * layout.skewX);
    return {
      x: left,
      y: y + row * height + (layout.skewY && column * layout.skewY),
      width,
      height,
    };
  }
  const { across, along, step } = staggeredCell(grid);
  const [line, place] = layout.shiftsColumns ? [column, row] : [row, column];
  const aside = (place + (isShifted(layout, line) ? 0.5 : 0)) * across;
  return layout.shiftsColumns
    ? { x: x + line * step, y: y + aside, width: along, height: across }
    : { x: x + aside, y: y + line * step, width: across, height: along };
}

/** The cell under a pixel, which may lie outside the map. */
export function placeAt(grid: Grid, pixelX: number, pixelY: number): Place {
  const { tileWidth: width, tileHeight: height, layout } = grid;
  const [x, y] = [pixelX - layout.x, pixelY - layout.y];
  if (layout.orientation === "orthogonal") return [Math.floor(x / width), Math.floor(y / height)];
  if (layout.orientation === "isometric") {
    return [Math.floor(y / height + x / width), Math.floor(y / height - x / width)];
  }
  if (layout.orientation === "oblique") {
    const { skewX, skewY } = layout;
    const area = width * height - skewX * skewY;
    return [
      Math.floor((x * height - y * skewX) / area),
      Math.floor((y * width - x * skewY) / area),
    ];
  }
  const { across, tip, step } = staggeredCell(grid);
  const [aside, ahead] = layout.shiftsColumns ? [y, x] : [x, y];
  const inCells = (line: number): number => aside / across - (isShifted(layout, line) ? 0.5 : 0);
  let line = Math.floor(ahead / step);
  // Beside a cell's point, the pixel belongs to the line before.
  const fromMiddle = Math.abs(inCells(line) - Math.floor(inCells(line)) - 0.5);
  if (ahead - line * step < 2 * fromMiddle * tip) line--;
  const place = Math.floor(inCells(line));
  return layout.shiftsColumns ? [line, place] : [place, line];
}

/** The box around all cells. */
export function boundsOf(grid: Grid): Rect {
  const { columns, rows, layout } = grid;
  // Of staggered cells, the second line may stick out further than the first.
  const ends = (first: number, count: number): number[] =>
    [0, 1, count - 1].filter((index) => index < count).map((index) => first + index);
  const boxes = ends(layout.firstRow, rows).flatMap((row) =>
    ends(layout.firstColumn, columns).map((column) => boxOf(grid, column, row)),
  );
  return boxAround(boxes.flatMap(cornersOf));
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  const [right, bottom] = [x + width, y + height];
  return [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
}

export function boxAround(points: readonly Point[]): Rect {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** Visits the map's cells in and around an area, from the back to the front. */
export function visitCells(
  grid: Grid,
  area: Rect,
  visit: (column: number, row: number) => void,
): void {
  const { layout } = grid;
  const seen = boxAround(
    cornersOf(area)
      .map(({ x, y }) => placeAt(grid, x, y))
      .map(([x, y]) => ({ x, y })),
  );
  const spare = layout.orientation === "orthogonal" ? 0 : 1;
  const left = Math.max(seen.x - spare, layout.firstColumn);
  const right = Math.min(seen.x + seen.width + spare, layout.firstColumn + grid.columns - 1);
  const top = Math.max(seen.y - spare, layout.firstRow);
  const bottom = Math.min(seen.y + seen.height + spare, layout.firstRow + grid.rows - 1);
  if (!(left <= right && top <= bottom)) return;

  if (layout.orientation === "isometric") {
    for (let depth = left + top; depth <= right + bottom; depth++) {
      const last = Math.min(right, depth - top);
      for (let column = Math.max(left, depth - bottom); column <= last; column++)
        visit(column, depth - column);
    }
  } else if (layout.shiftsColumns) {
    const higher = isShifted(layout, left) ? 1 : 0;
    for (let row = top; row <= bottom; row++) {
      for (const first of [left + higher, left + 1 - higher]) {
        for (let column = first; column <= right; column += 2) visit(column, row);
      }
    }
  } else {
    for (let down = 0; down <= bottom - top; down++) {
      const row = layout.upward ? bottom - down : top + down;
      for (let across = 0; across <= right - left; across++) {
        visit(layout.leftward ? right - across : left + across, row);
      }
    }
  }
}

/** The six cells around a staggered one. The last two are those in its own line. */
export function staggeredNeighbours(layout: Layout, column: number, row: number): Place[] {
  const [line, place] = layout.shiftsColumns ? [column, row] : [row, column];
  const other = place + (isShifted(layout, line) ? 1 : -1);
  const around: Place[] = [
    [place, line - 1],
    [other, line - 1],
    [place, line + 1],
    [other, line + 1],
    [place - 1, line],
    [place + 1, line],
  ];
  return layout.shiftsColumns ? around.map(([a, b]) => [b, a]) : around;
}
