// Draws a sheet on the stage, with all that helps to edit it.
import { toColor, toHex } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import type { Point } from "../../../extension/engine";
import { overlap, wholeOf } from "../shell/grid-edits";
import { checkers } from "../shell/pictures";
import type { Viewport } from "../shell/viewport";
import { mirrored, tipAt, type Brush } from "./brush";

export interface SheetView {
  picture: Grid;
  sheet: OffscreenCanvas;
  brush: Brush;
  showsGrid: boolean;
  /** The frame that Add, Duplicate and Delete Frame act on. */
  current: number;
  /** Each of these frames has the one before it faintly behind it. */
  onionFrames: number[];
  /** Where the brush is, and whether it shows its colour there. */
  tip?: Point & { size: number; isInked: boolean };
}

const CHECKER_PIXELS = 7;
const ONION_ALPHA = 0.3;
const CURRENT_COLOR = "#3794ff";
const MIRROR_COLOR = "#45d9ec";

export function paintSheet(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  view: SheetView,
): void {
  const { picture, sheet, brush, showsGrid, current, onionFrames, tip } = view;
  const { frames, selection, pixel } = brush;
  const whole = wholeOf(picture);
  context.fillStyle = checkerPattern(context, viewport);
  context.fillRect(...viewport.place(whole));

  context.globalAlpha = ONION_ALPHA;
  new Map(onionFrames.map((frame, at) => [frame, onionFrames.at(at - 1)!])).forEach(
    (before, frame) => {
      const { x, y, width, height } = frames.box(before);
      if (before !== frame)
        context.drawImage(sheet, x, y, width, height, ...viewport.place(frames.box(frame)));
    },
  );
  context.globalAlpha = 1;
  context.drawImage(sheet, ...viewport.place(whole));

  if (showsGrid) {
    viewport.gridLines(context, 1, 1, "#80808026");
    viewport.gridLines(context, frames.width, frames.height, "#737ca6");
  }
  if (frames.count > 1) {
    context.strokeStyle = CURRENT_COLOR;
    context.lineWidth = Math.round(2 * devicePixelRatio);
    context.strokeRect(...viewport.place(frames.box(current)));
  }
  if (selection)
    viewport.outline(context, "#fff", () => context.rect(...viewport.place(selection)), [4, 4]);
  if (!tip) return;
  const [left, top, width, height] = viewport.place(frames.boxAt(tip));
  context.fillStyle = MIRROR_COLOR;
  if (brush.mirrorsX) context.fillRect(left + width / 2, top, 1, height);
  if (brush.mirrorsY) context.fillRect(left, top + height / 2, width, 1);
  const square = tipAt(tip, tip.size);
  if (tip.isInked) {
    context.fillStyle = `#${toHex(toColor(pixel))}${toHex(pixel >>> 24).slice(4)}`;
    for (const at of tip.size % 2 === 1 ? mirrored(tip, brush) : [tip]) {
      context.fillRect(...viewport.place(overlap(tipAt(at, tip.size), whole)));
    }
  }
  viewport.outline(context, "#fff", () => context.rect(...viewport.place(square)));
}

/** Its squares are alike at any zoom, so that they do not pass for pixels. */
function checkerPattern(context: CanvasRenderingContext2D, { x, y }: Viewport): CanvasPattern {
  const side = Math.round(CHECKER_PIXELS * devicePixelRatio);
  const tile = new OffscreenCanvas(2 * side, 2 * side).getContext("2d")!;
  const [light, dark] = checkers().map((color) => `#${toHex(color)}`);
  tile.fillStyle = light;
  tile.fillRect(0, 0, 2 * side, 2 * side);
  tile.fillStyle = dark;
  for (const at of [0, side]) tile.fillRect(at, at, side, side);
  const pattern = context.createPattern(tile.canvas, "repeat")!;
  pattern.setTransform(new DOMMatrix().translate(x, y));
  return pattern;
}
