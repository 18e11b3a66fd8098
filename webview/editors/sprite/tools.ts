import { toPixel } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import type { Point } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { palette } from "../../../extension/engine/graphics/color";
import type { ToolTable } from "../shell/actions";
import type { Drag } from "../shell/drag";
import { between, cellAt, contains, wholeOf } from "../shell/grid-edits";
import type { Store } from "../shell/store";
import { constrain, stroke, type Brush, type PaintTool } from "./brush";
import { pastePixels } from "./clipboard";
import { framesOf } from "./frames";
import { Selection } from "./selection";

type Tool = PaintTool | "picker" | "select";

export const TOOLS: ToolTable<Tool> = {
  pencil: [
    "Pencil",
    "B",
    "The right button erases, Alt picks a colour, and Shift draws a line from the last point.",
  ],
  eraser: ["Eraser", "E"],
  fill: ["Fill", "G", "It stays within the selection, or else the frame."],
  line: ["Line", "L", "Shift makes it level, upright or diagonal."],
  rectangle: ["Rectangle", "U", "Shift makes a square."],
  ellipse: ["Ellipse", "O", "Shift makes a circle."],
  picker: ["Picker", "I", "Or hold Alt with any other tool."],
  replace: ["Replace Colour", "K", "Click a pixel, and all of its colour get the chosen one."],
  select: [
    "Select and Move",
    "M",
    "A click selects a frame. Drag the selection to move it, and with Alt to copy it.",
  ],
};

export const MAX_BRUSH = 16;

export const pixelAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

/** The tool that is in hand, with its settings, and what a press on the picture does with it. */
export class SpriteTools {
  tool: Tool = "pencil";
  pixel = toPixel(palette.yellow);
  size = 1;
  isFilled = false;
  mirrorsX = false;
  mirrorsY = false;
  /** Where the last stroke ended. */
  lastPoint: Point | undefined;
  /** A pixel of the current frame, which is the one that was last clicked, drawn on or added. */
  focus: Point = { x: 0, y: 0 };
  readonly selection: Selection;

  constructor(private readonly store: Store<Grid>) {
    this.selection = new Selection(store);
  }

  get brush(): Brush {
    const { tool, size, isFilled, mirrorsX, mirrorsY } = this;
    const pixel = tool === "eraser" ? 0 : this.pixel;
    const [frames, selection] = [framesOf(this.store), this.selection.area];
    return {
      tool: tool as PaintTool,
      pixel,
      size,
      isFilled,
      mirrorsX,
      mirrorsY,
      frames,
      selection,
    };
  }

  setSize(size: number): void {
    this.size = clamp(size, 1, MAX_BRUSH);
    this.store.redraw();
  }

  /** Whoever chooses a colour means to draw with it. */
  choose(pixel: number): void {
    this.pixel = pixel;
    if (["eraser", "picker", "select"].includes(this.tool)) this.tool = "pencil";
    this.store.redraw();
  }

  /** It goes into the frame under the pointer, or else where the selection is. */
  async paste(pointer: Point | undefined): Promise<void> {
    const part = await pastePixels().catch(({ message }: Error) => this.store.warn(message));
    if (!part) return;
    const { content, status } = this.store;
    const corner =
      pointer && contains(wholeOf(content), pointer)
        ? framesOf(this.store).boxAt(pointer)
        : this.selection.area;
    const bands = status.isOpaque
      ? part.bands.map((band) => band.map((pixel) => (pixel >>> 31 ? pixel | 0xff000000 : 0)))
      : part.bands;
    this.tool = "select";
    this.selection.paste({ ...part, bands }, { x: corner?.x ?? 0, y: corner?.y ?? 0 });
    if (part.width > content.width || part.height > content.height)
      this.store.warn(
        `Not all of the ${part.width}×${part.height} pixels fit. Resize, and paste again.`,
      );
  }

  press(point: Point, { button, altKey, shiftKey }: PointerEvent): Drag<Point> | undefined {
    const [{ tool }, at] = [this, pixelAt(point)];
    if (contains(wholeOf(this.store.content), at)) this.focus = at;
    const drag =
      tool === "select"
        ? this.select(at, altKey)
        : tool === "picker" || altKey
          ? this.pick()
          : this.draw(at, button === 2, shiftKey);
    return drag && { ...drag, move: (to, event) => drag.move(pixelAt(to), event) };
  }

  private pick(): Drag<Point> {
    return {
      move: (to) => {
        const pixel = cellAt(this.store.content, to);
        if (pixel >>> 24 > 0) this.pixel = pixel;
      },
      end: () => this.choose(this.pixel),
    };
  }

  private select(from: Point, copies: boolean): Drag<Point> {
    const { selection, store } = this;
    if (selection.area && contains(selection.area, from)) return selection.drag(from, copies);
    const frame =
      selection.area || !contains(wholeOf(store.content), from)
        ? undefined
        : this.brush.frames.boxAt(from);
    let hasMoved = false;
    return {
      move: (to) => {
        hasMoved ||= to.x !== from.x || to.y !== from.y;
        selection.select(hasMoved ? between(from, to) : undefined);
      },
      end: () => hasMoved || selection.select(frame),
    };
  }

  private draw(from: Point, erases: boolean, joins: boolean): Drag<Point> | undefined {
    const { store, lastPoint } = this;
    const brush = { ...this.brush, ...(erases && { pixel: 0 }) };
    const { tool } = brush;
    const isFreehand = tool === "pencil" || tool === "eraser";
    const isClick = tool === "fill" || tool === "replace";
    if (isClick && !contains(wholeOf(store.content), from)) return undefined;
    const points = isFreehand && joins && lastPoint ? [lastPoint] : [];
    return {
      move: (pointer, { shiftKey }) => {
        const to = shiftKey && !isFreehand ? constrain(from, pointer, tool === "line") : pointer;
        const last = points.at(-1);
        if (
          last &&
          (isClick || (to.x === last.x && to.y === last.y && store.content !== store.base))
        )
          return;
        this.lastPoint = to;
        points.push(to);
        // A long stroke is not drawn anew at each move.
        store.preview((base) =>
          isFreehand ? stroke(store.content, points.slice(-2), brush) : stroke(base, points, brush),
        );
      },
      end: () => store.commit(TOOLS[tool][0]),
      cancel: () => {
        this.lastPoint = lastPoint;
        store.cancel();
      },
    };
  }
}
