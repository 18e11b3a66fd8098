// The tools that put colour on a picture.
import { allCells, type Grid } from "../../../extension/editing/grid";
import type { Point, Rect } from "../../../extension/engine";
import {
  between,
  cellAt,
  figure,
  flood,
  overlap,
  paint,
  path,
  wholeOf,
  type Shape,
} from "../shell/grid-edits";
import type { Frames } from "./frames";

export type PaintTool = "pencil" | "eraser" | "fill" | "line" | "rectangle" | "ellipse" | "replace";

export interface Brush {
  tool: PaintTool;
  pixel: number;
  size: number;
  isFilled: boolean;
  /** Mirror drawing, about the middle of each frame. */
  mirrorsX: boolean;
  mirrorsY: boolean;
  frames: Frames;
  /** Only this part is painted on. */
  selection?: Rect;
}

/** All that is fully transparent counts as one colour. */
const looks = (pixel: number): number => (pixel >>> 24 === 0 ? 0 : pixel);

/** A point, and those that mirror drawing makes of it. */
export function mirrored(at: Point, { mirrorsX, mirrorsY, frames }: Brush): Point[] {
  const { x, y, width, height } = frames.boxAt(at);
  const xs = mirrorsX ? [at.x, 2 * x + width - 1 - at.x] : [at.x];
  const ys = mirrorsY ? [at.y, 2 * y + height - 1 - at.y] : [at.y];
  return xs.flatMap((x) => ys.map((y) => ({ x, y })));
}

/** The square that a brush covers. */
export function tipAt({ x, y }: Point, size: number): Rect {
  return { x: x - ((size - 1) >> 1), y: y - ((size - 1) >> 1), width: size, height: size };
}

/** Makes a box square, and a line level, upright or diagonal. */
export function constrain(from: Point, to: Point, isLine: boolean): Point {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const side = Math.max(Math.abs(across), Math.abs(down));
  const stretch = (way: number): number =>
    isLine && 2 * Math.abs(way) < side ? 0 : side * (Math.sign(way) || 1);
  return { x: from.x + stretch(across), y: from.y + stretch(down) };
}

/** The picture after a drag through some points. */
export function stroke(picture: Grid, points: Point[], brush: Brush): Grid {
  const { tool, pixel, size, frames, selection } = brush;
  const [first, last] = [points[0], points.at(-1)!];
  const whole = wholeOf(picture);
  const ink = (shape: Shape): Grid => paint(picture, shape, () => pixel, selection);
  if (tool === "replace") {
    const old = looks(cellAt(picture, first));
    return ink((visit) =>
      allCells(picture).forEach(
        (each, at) =>
          looks(each) === old && visit(at % picture.width, Math.floor(at / picture.width)),
      ),
    );
  }
  if (tool === "fill") {
    const fills = mirrored(first, brush).map((at) =>
      flood(picture, at, overlap(selection ?? frames.boxAt(at), whole), looks),
    );
    return ink((visit) => fills.forEach((fill) => fill(visit)));
  }
  const isFigure = tool === "rectangle" || tool === "ellipse";
  const shape = isFigure
    ? figure(between(first, last), tool === "ellipse", brush.isFilled, whole)
    : path(tool === "line" ? [first, last] : points);
  const side = isFigure && brush.isFilled ? 1 : size;
  const isMirrored = brush.mirrorsX || brush.mirrorsY;
  return ink((visit) =>
    shape((middleX, middleY) => {
      const { x: left, y: top } = tipAt({ x: middleX, y: middleY }, side);
      for (let y = top; y < top + side; y++) {
        for (let x = left; x < left + side; x++) {
          if (isMirrored) for (const at of mirrored({ x, y }, brush)) visit(at.x, at.y);
          else visit(x, y);
        }
      }
    }),
  );
}
