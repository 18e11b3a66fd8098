import type { Grid } from "../../../extension/editing/grid";
import type { ToEditor } from "../../../extension/editing/messages";
import type { Point, Rect } from "../../../extension/engine";
import { MAX_GRID_SIDE } from "../../../extension/engine/graphics/grid";
import { nudgeActions, toggle, toolActions, type Action } from "../shell/actions";
import { NumberField } from "../shell/fields";
import { contains, crop, wholeOf, type Turn } from "../shell/grid-edits";
import { PictureCanvas } from "../shell/pictures";
import { ResizeDialog } from "../shell/resize-dialog";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { Viewport } from "../shell/viewport";
import { Animation } from "./animation";
import { copyPixels } from "./clipboard";
import { ColorPanel } from "./color-panel";
import { addFrame, deleteFrame, type FrameEdit } from "./frame-edits";
import { framesOf } from "./frames";
import { paintSheet, type SheetView } from "./paint-sheet";
import { MAX_BRUSH, pixelAt, SpriteTools, TOOLS } from "./tools";

export class SpriteEditor implements Editor {
  showsGrid = true;
  private isResizing = false;
  private readonly viewport: Viewport;
  private readonly tools: SpriteTools;
  private readonly animation: Animation;
  private readonly canvas = new PictureCanvas();

  constructor(private readonly store: Store<Grid>) {
    this.viewport = new Viewport(store.redraw);
    this.tools = new SpriteTools(store);
    this.animation = new Animation(store);
  }

  receive({ type }: ToEditor): void {
    if (type === "patch") this.tools.selection.dropIfMoved();
  }

  render(): Parts {
    const { store, viewport, tools, animation, showsGrid } = this;
    const [picture, { brush }] = [store.content, tools];
    const { frames, selection } = brush;
    const sheet = this.canvas.of(picture);
    const hover = viewport.hover && pixelAt(viewport.hover);
    const at = hover && contains(wholeOf(picture), hover) ? hover : undefined;
    const current = frames.indexAt(tools.focus);
    const { panel, shown } = animation.render(sheet, current);
    const view = {
      picture,
      sheet,
      brush,
      showsGrid,
      current,
      onionFrames: animation.hasOnion ? shown : [],
      tip: at && this.tipAt(at),
    };
    const isOnSelection =
      tools.tool === "select" && selection && hover && contains(selection, hover);
    const stage = viewport.render(
      {
        bounds: wholeOf(picture),
        paint: (context) => paintSheet(context, viewport, view),
        press: (point, event) => tools.press(point, event),
        cursor: isOnSelection ? "move" : undefined,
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
          pixel={tools.pixel}
          hasAlpha={!store.status.isOpaque}
          onPick={(pixel) => tools.choose(pixel)}
        />,
        panel,
      ],
      status: [
        <span>{`${picture.width}×${picture.height}`}</span>,
        selection && <span>{`${selection.width}×${selection.height} selected`}</span>,
        at && (
          <span>{`${at.x}, ${at.y}${frames.count > 1 ? ` in frame ${frames.indexAt(at)}` : ""}`}</span>
        ),
      ],
    };
  }

  private tipAt(at: Point): SheetView["tip"] {
    const { tool, size, lastPoint } = this.tools;
    if (tool === "select") return undefined;
    if (["picker", "fill", "replace"].includes(tool)) return { ...at, size: 1, isInked: false };
    // Just after a stroke, the brush's colour would hide what that has done.
    const hasLeft = at.x !== lastPoint?.x || at.y !== lastPoint.y;
    return {
      ...at,
      size,
      isInked: hasLeft && tool !== "eraser" && !this.viewport.isDragging && !this.store.isLocked,
    };
  }

  private toolbar(): Parts["toolbar"] {
    const { tools, viewport, store } = this;
    const isDisabled = store.isLocked;
    const turn = (label: string, key: string, how: Turn): Action => {
      const hint = "It turns the selection, or else the whole picture.";
      return { label, key, hint, icon: how, isDisabled, run: () => tools.selection.turn(how) };
    };
    return [
      toolActions(TOOLS, tools.tool, (tool) => (tools.tool = tool)),
      [
        <NumberField
          label="Size"
          hint="Brush size ([ and ])"
          value={tools.size}
          min={1}
          max={MAX_BRUSH}
          onChange={(size) => tools.setSize(size)}
        />,
        toggle(tools, "isFilled", { label: "Fill Shapes", icon: "filled", key: "F" }),
        toggle(tools, "mirrorsX", { label: "Mirror Left and Right", icon: "mirrorX", key: "X" }),
        toggle(tools, "mirrorsY", { label: "Mirror Top and Bottom", icon: "mirrorY", key: "Y" }),
      ],
      [
        {
          label: "Copy",
          icon: "copy",
          key: "Ctrl+C",
          run: () => copyPixels(tools.selection.copy()),
        },
        {
          label: "Paste",
          icon: "paste",
          key: "Ctrl+V",
          hint: "It goes into the frame under the pointer.",
          isDisabled,
          run: () => void tools.paste(viewport.hover),
        },
        turn("Flip Left and Right", "Shift+H", "flipX"),
        turn("Flip Top and Bottom", "Shift+V", "flipY"),
        turn("Rotate", "R", "rotate"),
        {
          label: "Resize",
          icon: "resize",
          key: "Shift+R",
          isDisabled,
          run: () => (this.isResizing = true),
        },
      ],
      this.frameActions(),
      [
        toggle(this as SpriteEditor, "showsGrid", { label: "Grid", icon: "grid", key: "Shift+G" }),
        ...viewport.actions,
      ],
      // Quick Open gives this tab for the source file, if it was the last to be used.
      store.status.isText ? [{ label: "Show the Code", run: () => store.ask("openAsText") }] : [],
    ];
  }

  private frameActions(): Action[] {
    const { store, tools } = this;
    const frames = framesOf(store);
    const index = frames.indexAt(tools.focus);
    const action = (own: Omit<Action, "run">, edit: (sheet: Grid) => FrameEdit): Action => ({
      ...own,
      isDisabled: store.isLocked || own.isDisabled,
      run: () => {
        const { sheet, box } = edit(store.base);
        if (Math.max(sheet.width, sheet.height) > MAX_GRID_SIDE)
          return store.warn(`Another frame would take the picture past ${MAX_GRID_SIDE} pixels.`);
        // The size of a frame may only have been guessed from that of the sheet, which is about to change.
        store.remember({ frame: { width: frames.width, height: frames.height } });
        tools.selection.select(undefined);
        [tools.focus, tools.lastPoint] = [box, undefined];
        store.edit(own.label, () => sheet);
        if (frames.columns > 1 && box.y !== frames.box(index).y)
          store.warn(
            "That row is full, so the new frame is at the end. Resize the picture for longer rows.",
          );
      },
    });
    const outlined = `frame ${index}. Choose another frame with a click, or with the comma and full stop keys`;
    return [
      action(
        {
          label: "Add Frame",
          icon: "addFrame",
          key: "A",
          hint: `It adds an empty frame after ${outlined}.`,
        },
        (sheet) => addFrame(sheet, frames, index, false),
      ),
      action(
        {
          label: "Duplicate Frame",
          icon: "duplicateFrame",
          key: "D",
          hint: `It copies ${outlined}.`,
        },
        (sheet) => addFrame(sheet, frames, index, true),
      ),
      action(
        {
          label: "Delete Frame",
          icon: "deleteFrame",
          key: "Shift+D",
          hint: `It deletes ${outlined}.`,
          isDisabled: frames.count < 2,
        },
        (sheet) => deleteFrame(sheet, frames, index),
      ),
    ];
  }

  private shortcuts(): Action[] {
    const { tools, store } = this;
    const { selection } = tools;
    const isDisabled = !selection.area;
    const stepFrame = (by: number): void => {
      const frames = framesOf(store);
      tools.focus = frames.box((frames.indexAt(tools.focus) + by + frames.count) % frames.count);
      store.redraw();
    };
    return [
      ...this.animation.actions,
      { label: "Previous Frame", key: ",", run: () => stepFrame(-1) },
      { label: "Next Frame", key: ".", run: () => stepFrame(1) },
      { label: "Smaller Brush", key: "[", run: () => tools.setSize(tools.size - 1) },
      { label: "Larger Brush", key: "]", run: () => tools.setSize(tools.size + 1) },
      {
        label: "Select All",
        key: "Ctrl+A",
        run: () => {
          tools.tool = "select";
          selection.select(wholeOf(store.content));
        },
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
        run: () => {
          copyPixels(selection.copy());
          selection.delete();
        },
      },
      ...nudgeActions(isDisabled, (x, y) => selection.nudge(x, y)),
    ];
  }

  private resize(area: Rect | undefined): void {
    const { store } = this;
    const { width, height } = framesOf(store);
    this.isResizing = false;
    store.redraw();
    if (!area) return;
    // A sheet mostly grows by frames, whose size then stays.
    if (area.width % width === 0 && area.height % height === 0)
      store.remember({ frame: { width, height } });
    this.tools.selection.select(undefined);
    store.edit("Resize", (picture) => crop(picture, area));
  }
}
