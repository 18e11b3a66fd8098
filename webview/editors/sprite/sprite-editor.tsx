import type { VNode } from "preact";
import { toPixel, type Grid } from "../../../extension/editing/contents";
import type { ToEditor } from "../../../extension/editing/messages";
import type { Point, Rect, Size } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { palette } from "../../../extension/engine/graphics/color";
import { MAX_GRID_SIDE } from "../../../extension/engine/graphics/grid";
import type { Action } from "../shell/actions";
import type { Drag } from "../shell/drag";
import { NumberField, Section, TextField } from "../shell/fields";
import { between, cellAt, contains, crop, wholeOf } from "../shell/grid-edits";
import { PictureCanvas } from "../shell/pictures";
import { ResizeDialog } from "../shell/resize-dialog";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { Viewport } from "../shell/viewport";
import { constrain, stroke, type Brush, type PaintTool } from "./brush";
import { copyPixels, pastePixels } from "./clipboard";
import { ColorPanel } from "./color-panel";
import { Frames, guessFrame } from "./frames";
import { paintSheet } from "./paint-sheet";
import { Preview } from "./preview";
import { Selection } from "./selection";

type Tool = PaintTool | "picker" | "select";

const TOOLS: Record<Tool, [label: string, key: string, hint: string]> = {
  pencil: [
    "Pencil",
    "B",
    "The right button erases, Alt picks a colour, and Shift draws a line from the last point.",
  ],
  eraser: ["Eraser", "E", ""],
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
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MAX_BRUSH = 16;

/** What is remembered for each file. */
interface Preferences {
  frame?: Size;
  /** The frames of the preview. With none, it shows the row that was drawn on last. */
  shown?: string;
  fps?: number;
}

const pixelAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export class SpriteEditor implements Editor {
  private tool: Tool = "pencil";
  private pixel = toPixel(palette.yellow);
  private size = 1;
  private readonly switches = {
    isFilled: false,
    mirrorsX: false,
    mirrorsY: false,
    showsGrid: true,
    hasOnion: false,
    isPaused: false,
  };
  private isResizing = false;
  private lastPoint: Point | undefined;
  private readonly viewport: Viewport;
  private readonly selection: Selection;
  private readonly canvas = new PictureCanvas();

  constructor(private readonly store: Store<Grid>) {
    this.viewport = new Viewport(store.redraw);
    this.selection = new Selection(store);
  }

  receive({ type }: ToEditor): void {
    if (type === "patch") this.selection.dropIfMoved();
  }

  render(): Parts {
    const { store, viewport, brush, switches, tool } = this;
    const picture = store.content;
    const { frames } = brush;
    const sheet = this.canvas.of(picture);
    const hover = viewport.hover && pixelAt(viewport.hover);
    const at = hover && contains(wholeOf(picture), hover) ? hover : undefined;
    const current = frames.indexAt(this.lastPoint ?? { x: 0, y: 0 });
    const row = frames.rowOf(store.base, current);
    const chosen = frames.parse(this.preferences.shown ?? "");
    const shown = chosen.length > 0 ? chosen : frames.parse(row);
    const isBrush = !["select", "picker", "fill", "replace"].includes(tool);
    // Just after a stroke, the brush would hide what that has done.
    const hasLeft = at?.x !== this.lastPoint?.x || at?.y !== this.lastPoint?.y;
    const isInked =
      isBrush && hasLeft && tool !== "eraser" && !viewport.isDragging && !store.isLocked;
    const tip =
      at && tool !== "select" ? { ...at, size: isBrush ? this.size : 1, isInked } : undefined;
    const view = {
      picture,
      sheet,
      brush,
      showsGrid: switches.showsGrid,
      onionFrames: switches.hasOnion ? shown : [],
      tip,
    };
    const { area } = this.selection;
    const stage = viewport.render(
      {
        bounds: wholeOf(picture),
        paint: (context) => paintSheet(context, viewport, view),
        press: (point, event) => this.press(pixelAt(point), event),
        cursor: tool === "select" && area && hover && contains(area, hover) ? "move" : undefined,
      },
      "The picture",
    );
    return {
      toolbar: this.toolbar(),
      shortcuts: this.shortcuts(),
      main: [
        stage,
        this.isResizing && (
          <ResizeDialog
            title="Resize the picture"
            size={picture}
            max={MAX_GRID_SIDE}
            onClose={(to) => this.resize(to)}
          />
        ),
      ],
      side: [
        <ColorPanel
          picture={store.base}
          pixel={this.pixel}
          hasAlpha={!store.status.isOpaque}
          onPick={(pixel) => this.choose(pixel)}
        />,
        this.animationPanel(sheet, frames, switches.isPaused ? [current] : shown, row),
      ],
      status: [
        <span>{`${picture.width}×${picture.height}`}</span>,
        area && <span>{`${area.width}×${area.height} selected`}</span>,
        at && (
          <span>{`${at.x}, ${at.y}${frames.count > 1 ? ` in frame ${frames.indexAt(at)}` : ""}`}</span>
        ),
      ],
    };
  }

  private get preferences(): Preferences {
    return this.store.preferences;
  }

  private get brush(): Brush {
    const { store, tool, size, switches } = this;
    const frame =
      this.preferences.frame ?? (store.status.isOpaque ? store.content : guessFrame(store.content));
    const pixel = tool === "eraser" ? 0 : this.pixel;
    return {
      ...switches,
      tool: tool as PaintTool,
      pixel,
      size,
      frames: new Frames(store.content, frame),
      selection: this.selection.area,
    };
  }

  private toggle(name: keyof SpriteEditor["switches"], action: Omit<Action, "run">): Action {
    return {
      ...action,
      isOn: this.switches[name],
      run: () => (this.switches[name] = !this.switches[name]),
    };
  }

  private toolbar(): Parts["toolbar"] {
    const { selection, store } = this;
    const edit = (action: Action): Action => ({ ...action, isDisabled: store.isLocked });
    const turns = "It turns the selection, or else the whole picture.";
    return [
      Object.entries(TOOLS).map(([name, [label, key, hint]]): Action => {
        const tool = name as Tool;
        return {
          label,
          key,
          hint,
          icon: tool,
          isOn: tool === this.tool,
          run: () => (this.tool = tool),
        };
      }),
      [
        <NumberField
          label="Size"
          hint="Brush size ([ and ])"
          value={this.size}
          min={1}
          max={MAX_BRUSH}
          onChange={(size) => this.setSize(size)}
        />,
        this.toggle("isFilled", { label: "Fill Shapes", icon: "filled", key: "F" }),
        this.toggle("mirrorsX", { label: "Mirror Left and Right", icon: "mirrorX", key: "X" }),
        this.toggle("mirrorsY", { label: "Mirror Top and Bottom", icon: "mirrorY", key: "Y" }),
      ],
      [
        { label: "Copy", icon: "copy", key: "Ctrl+C", run: () => copyPixels(selection.copy()) },
        edit({
          label: "Paste",
          icon: "paste",
          key: "Ctrl+V",
          hint: "It goes into the frame under the pointer.",
          run: () => void this.paste(),
        }),
        edit({
          label: "Flip Left and Right",
          icon: "flipX",
          key: "Shift+H",
          hint: turns,
          run: () => selection.turn("flipX"),
        }),
        edit({
          label: "Flip Top and Bottom",
          icon: "flipY",
          key: "Shift+V",
          hint: turns,
          run: () => selection.turn("flipY"),
        }),
        edit({
          label: "Rotate",
          icon: "rotate",
          key: "R",
          hint: turns,
          run: () => selection.turn("rotate"),
        }),
        edit({
          label: "Resize",
          icon: "resize",
          key: "Shift+R",
          run: () => (this.isResizing = true),
        }),
      ],
      [
        this.toggle("showsGrid", { label: "Grid", icon: "grid", key: "Shift+G" }),
        ...this.viewport.actions,
      ],
    ];
  }

  private shortcuts(): Action[] {
    const { selection, store } = this;
    const isDisabled = !selection.area;
    return [
      ...this.animationActions(),
      { label: "Smaller Brush", key: "[", run: () => this.setSize(this.size - 1) },
      { label: "Larger Brush", key: "]", run: () => this.setSize(this.size + 1) },
      {
        label: "Select All",
        key: "Ctrl+A",
        run: () => ((this.tool = "select"), selection.select(wholeOf(store.content))),
      },
      {
        label: "Select Nothing",
        key: "Escape",
        isDisabled,
        run: () => selection.select(undefined),
      },
      { label: "Delete", key: "Delete", isDisabled, run: () => selection.delete() },
      {
        label: "Cut",
        key: "Ctrl+X",
        isDisabled,
        run: () => (copyPixels(selection.copy()), selection.delete()),
      },
      ...Object.entries(NUDGES).map(([key, [x, y]]) => ({
        label: "Move",
        key,
        isDisabled,
        run: () => selection.nudge(x, y),
      })),
    ];
  }

  private animationActions(): Action[] {
    const { isPaused } = this.switches;
    const pause = this.toggle("isPaused", {
      label: isPaused ? "Play" : "Pause",
      icon: isPaused ? "play" : "pause",
      key: "P",
    });
    const hint = "Shows each frame of the preview faintly behind the next.";
    return [
      this.toggle("hasOnion", { label: "Onion Skin", icon: "onion", key: "N", hint }),
      { ...pause, isOn: undefined },
    ];
  }

  private animationPanel(
    sheet: OffscreenCanvas,
    frames: Frames,
    shown: number[],
    row: string,
  ): VNode {
    const { store } = this;
    const { fps = 8, shown: typed = "" } = this.preferences;
    const side = (label: string, name: keyof Size): VNode => (
      <NumberField
        label={label}
        isBare
        value={frames[name]}
        min={1}
        max={store.content[name]}
        onChange={(to) =>
          store.remember({ frame: { width: frames.width, height: frames.height, [name]: to } })
        }
      />
    );
    return (
      <Section title="Animation" actions={this.animationActions()}>
        <Preview sheet={sheet} boxes={shown.map((index) => frames.box(index))} fps={fps} />
        <div class="field">
          <span>Frame</span>
          {side("Frame width", "width")}×{side("Frame height", "height")}
        </div>
        <TextField
          label="Frames"
          hint="The frames to play, such as 0-3 or 0, 1, 0, 2"
          value={typed}
          placeholder={row}
          onChange={(to) => store.remember({ shown: to })}
        />
        <NumberField
          label="Speed"
          hint="Frames a second"
          value={fps}
          min={1}
          max={60}
          onChange={(to) => store.remember({ fps: to })}
        />
      </Section>
    );
  }

  private setSize(size: number): void {
    this.size = clamp(size, 1, MAX_BRUSH);
    this.store.redraw();
  }

  private choose(pixel: number): void {
    this.pixel = pixel;
    if (["eraser", "picker", "select"].includes(this.tool)) this.tool = "pencil";
    this.store.redraw();
  }

  private resize(area: Rect | undefined): void {
    const { frames } = this.brush;
    this.isResizing = false;
    this.store.redraw();
    if (!area) return;
    // A sheet mostly grows by frames, whose size then stays.
    if (area.width % frames.width === 0 && area.height % frames.height === 0) {
      this.store.remember({ frame: { width: frames.width, height: frames.height } });
    }
    this.selection.select(undefined);
    this.store.edit("Resize", (picture) => crop(picture, area));
  }

  private async paste(): Promise<void> {
    const { hover } = this.viewport;
    const part = await pastePixels();
    if (!part) return;
    const { content, status } = this.store;
    const corner =
      hover && contains(wholeOf(content), hover)
        ? this.brush.frames.boxAt(hover)
        : this.selection.area;
    const cells = status.isOpaque
      ? part.cells.map((pixel) => (pixel >>> 31 ? pixel | 0xff000000 : 0))
      : part.cells;
    this.tool = "select";
    this.selection.paste({ ...part, cells }, { x: corner?.x ?? 0, y: corner?.y ?? 0 });
  }

  private press(at: Point, { button, altKey, shiftKey }: PointerEvent): Drag<Point> | undefined {
    const { tool } = this;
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
        store.preview((picture) => stroke(picture, points, brush));
      },
      end: () => store.commit(TOOLS[tool][0]),
      cancel: () => store.cancel(),
    };
  }
}
