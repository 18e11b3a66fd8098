// The tools that change a layer's tiles.
import { allCells, toGrid, type Grid } from "../../../extension/editing/grid";
import type { Point, Rect } from "../../../extension/engine";
import { between, figure, flood, path, wholeOf } from "../shell/grid-edits";
import { pattern } from "./map-edits";

export type TileTool = "stamp" | "rectangle" | "fill" | "eraser";

export const oneTile = (id: number): Grid => toGrid(1, 1, Uint32Array.of(id));
export const NO_TILES = oneTile(0);
/** It is 0 for a stamp that only erases. */
export const firstTile = (stamp: Grid): number => allCells(stamp).find(Boolean) ?? 0;

/** The cells that a stamp covers, with the pointer in its middle. */
export function stampAt({ x, y }: Point, { width, height }: Grid): Rect {
  return { x: x - ((width - 1) >> 1), y: y - ((height - 1) >> 1), width, height };
}

/** The tiles after a drag through some cells. */
export function strokeTiles(tiles: Grid, cells: Point[], tool: TileTool, chosen: Grid): Grid {
  const [first, whole] = [cells[0], wholeOf(tiles)];
  if (tool === "fill") return pattern(tiles, flood(tiles, first, whole), chosen, first);
  if (tool === "rectangle") {
    const box = between(first, cells.at(-1)!);
    return pattern(tiles, figure(box, false, true, whole), chosen, box);
  }
  const stamp = tool === "eraser" ? NO_TILES : chosen;
  // A stamp of several tiles moves in steps of its own size, or a drag would leave only pieces of it.
  const snap = (at: number, from: number, side: number): number =>
    from + Math.round((at - from) / side) * side;
  const boxAt = (x: number, y: number): Rect =>
    stampAt({ x: snap(x, first.x, stamp.width), y: snap(y, first.y, stamp.height) }, stamp);
  return pattern(
    tiles,
    (visit) => path(cells)((x, y) => figure(boxAt(x, y), false, true, whole)(visit)),
    stamp,
    stampAt(first, stamp),
  );
}
