// Adds and deletes the frames of a sheet. A row is usually one animation, so frames move only within their own row.
// A sheet of several rows never changes its width, since that would give every frame in its later rows another number.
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

/** Puts a copy of a frame, or an empty frame, after it. If that frame's row is full, the new frame goes after the sheet's last. */
export function addFrame(sheet: Grid, frames: Frames, index: number, isCopy: boolean): FrameEdit {
  const { along, length, isStrip } = axisOf(frames);
  const [own, size] = [frames.box(index), frames[length]];
  const next = { ...own, [along]: own[along] + size };
  const end = { ...own, [along]: sheet[length] - size };
  const staysInRow = isStrip || (next[along] <= end[along] && isEmpty(sheet, end));
  let last = frames.count - 1;
  while (!staysInRow && last > index && isEmpty(sheet, frames.box(last))) last--;
  const box = staysInRow ? next : frames.box(last + 1);
  const grown = isStrip
    ? crop(sheet, { ...wholeOf(sheet), [length]: sheet[length] + size })
    : crop(sheet, { ...wholeOf(sheet), height: Math.max(sheet.height, box.y + box.height) });
  const opened = staysInRow
    ? shift(grown, { ...box, [length]: grown[length] }, along, -size)
    : grown;
  const pixelAt = (x: number, y: number): number =>
    isCopy ? cellAt(sheet, { x: x - box.x + own.x, y: y - box.y + own.y }) : 0;
  return { box, sheet: paint(opened, figure(box, false, true, box), pixelAt) };
}

/** The rest of the row closes the gap. Only a strip shrinks. */
export function deleteFrame(sheet: Grid, frames: Frames, index: number): FrameEdit {
  const { along, length, isStrip } = axisOf(frames);
  const [own, size] = [frames.box(index), frames[length]];
  const closed = shift(sheet, { ...own, [length]: sheet[length] }, along, size);
  if (!isStrip) return { sheet: closed, box: own };
  return {
    sheet: crop(closed, { ...wholeOf(sheet), [length]: sheet[length] - size }),
    box: frames.box(Math.min(index, frames.count - 2)),
  };
}
