// A sheet as frames of one size, counted from 0 and row by row, as `Sprite.frame` does.
import { allCells, type Grid } from "../../../extension/editing/grid";
import type { Point, Rect, Size } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { crop } from "../shell/grid-edits";
import type { Store } from "../shell/store";
import { parseRanges } from "../shell/typed";

/** The frames of a strip are squares, and most other sheets have frames of 16 or 8. */
function guessFrame({ width, height }: Size): Size {
  const isStrip = width > height && width % height === 0 && height <= 24;
  const side = isStrip ? height : [16, 8].find((each) => width % each === 0 && height % each === 0);
  return side ? { width: side, height: side } : { width, height };
}

export class Frames {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly count: number;

  constructor(sheet: Size, frame: Size) {
    this.width = clamp(frame.width, 1, sheet.width);
    this.height = clamp(frame.height, 1, sheet.height);
    this.columns = Math.floor(sheet.width / this.width);
    this.count = this.columns * Math.floor(sheet.height / this.height);
  }

  box(index: number): Rect {
    const { width, height, columns } = this;
    return { x: (index % columns) * width, y: Math.floor(index / columns) * height, width, height };
  }

  /** The frame that a pixel is in, even if only a part of it is on the sheet. */
  boxAt({ x, y }: Point): Rect {
    const { width, height } = this;
    return { x: Math.floor(x / width) * width, y: Math.floor(y / height) * height, width, height };
  }

  indexAt({ x, y }: Point): number {
    const { width, height, columns, count } = this;
    const row = clamp(Math.floor(y / height), 0, count / columns - 1);
    return row * columns + clamp(Math.floor(x / width), 0, columns - 1);
  }

  /** The frames that a text such as "0-3, 2" names. */
  parse(text: string): number[] {
    const named = parseRanges(text).filter((index) => index < this.count);
    return named.length > 0 ? named : [this.count - 1];
  }

  /** The row that a frame is in, up to the last of it that is not empty. */
  rowOf(sheet: Grid, index: number): string {
    const first = index - (index % this.columns);
    let last = first + this.columns - 1;
    while (
      last > index &&
      allCells(crop(sheet, this.box(last))).every((pixel) => pixel >>> 24 === 0)
    )
      last--;
    return last > first ? `${first}-${last}` : `${first}`;
  }
}

/** By the size that the author has set for this file. Text art is one frame until then. */
export function framesOf({ content, status, preferences }: Store<Grid>): Frames {
  return new Frames(
    content,
    (preferences.frame as Size | undefined) ?? (status.isOpaque ? content : guessFrame(content)),
  );
}
