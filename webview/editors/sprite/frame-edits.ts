// Adds and deletes the frames of a sheet. A row is usually one animation, so frames move only within their own row.
import { allCells, type Grid } from "../../../extension/editing/grid";
import type { Rect } from "../../../extension/engine";
import { cellAt, crop, figure, paint, wholeOf } from "../shell/grid-edits";
import type { Frames } from "./frames";

/** The sheet after an edit, and the frame that is then the current one. */
export interface FrameEdit {
  sheet: Grid;
  box: Rect;
}

function isEmpty(sheet: Grid, area: Rect): boolean {
  return allCells(crop(sheet, area)).every((pixel) => pixel >>> 24 === 0);
}

/** The direction in which frames follow each other. A strip is a sheet of one row or one column. */
type Axis = { along: "x" | "y"; length: "width" | "height"; isStrip: boolean };

/** Frames go down in a sheet of one column, and otherwise across. */
function axisOf({ columns, count }: Frames): Axis {
  return columns === 1 && count > 1
    ? { along: "y", length: "height", isStrip: true }
    : { along: "x", length: "width", isStrip: columns === count };
}

/** Gives each pixel of `area` the one that lies `distance` further along. */
function shift(sheet: Grid, area: Rect, along: "x" | "y", distance: number): Grid {
  return paint(sheet, figure(area, false, true, wholeOf(sheet)), (x, y) =>
    cellAt(sheet, along === "x" ? { x: x + distance, y } : { x, y: y + distance }),
  );
}

/** Puts a copy of a frame, or an empty frame, after it. A strip always grows, and another sheet only if the row is full. */
export function addFrame(sheet: Grid, frames: Frames, index: number, isCopy: boolean): FrameEdit {
  const { along, length, isStrip } = axisOf(frames);
  const [own, size] = [frames.box(index), frames[length]];
  const box = { ...own, [along]: own[along] + size };
  const end = { ...own, [along]: sheet[length] - size };
  const hasRoom = !isStrip && box[along] <= end[along] && isEmpty(sheet, end);
  const grown = hasRoom
    ? sheet
    : crop(sheet, { ...wholeOf(sheet), [length]: sheet[length] + size });
  const copied = shift(grown, { ...box, [length]: grown[length] }, along, -size);
  return { box, sheet: isCopy ? copied : paint(copied, figure(box, false, true, box), () => 0) };
}

/** The rest of the row closes the gap. The sheet shrinks if that frame's row was the only one to reach its edge. */
export function deleteFrame(sheet: Grid, frames: Frames, index: number): FrameEdit {
  const { along, length, isStrip } = axisOf(frames);
  const [own, size] = [frames.box(index), frames[length]];
  const closed = shift(sheet, { ...own, [length]: sheet[length] }, along, size);
  const edge = { ...wholeOf(sheet), [along]: sheet[length] - size, [length]: size };
  const shrinks = isStrip || (isEmpty(closed, edge) && !isEmpty(sheet, edge));
  if (!shrinks) return { sheet: closed, box: own };
  const isGone = own[along] + size > edge[along];
  return {
    sheet: crop(closed, { ...wholeOf(sheet), [length]: edge[along] }),
    box: isGone ? { ...own, [along]: own[along] - size } : own,
  };
}
