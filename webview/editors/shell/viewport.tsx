import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point, Rect } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { isTyping, type Action } from "./actions";
import { follow, type Drag } from "./drag";

/** The display's pixels to one of the picture's. From 1 on, each keeps pixels square and alike. */
const ZOOMS = [
  1 / 16,
  1 / 8,
  1 / 4,
  3 / 8,
  1 / 2,
  3 / 4,
  1,
  2,
  3,
  4,
  5,
  6,
  8,
  10,
  12,
  16,
  20,
  24,
  32,
  48,
  64,
  96,
];
const WHEEL_PER_ZOOM = 40;
const MARGIN = 8;
/** Fit takes a whole zoom, which keeps pixels alike, if that gives the picture this much of the size that it could have. */
const NEARLY_FULL = 0.92;
/** A picture that would fill less of the pane than one part in this many opens at its beginning, and not whole. */
const SLIVER = 4;
/** However far it is panned, this much of the picture stays in view. */
const KEPT_IN_VIEW = 48;

export interface Scene {
  /** Where the picture is, in its own pixels. */
  bounds: Rect;
  paint(context: CanvasRenderingContext2D): void;
  press(at: Point, event: PointerEvent): Drag<Point> | undefined;
  cursor?: string;
}

/** A canvas that shows a picture at some zoom and place. */
export class Viewport {
  zoom = 1;
  /** Where the picture's pixel (0, 0) is on the canvas. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Where the pointer is in the picture. */
  hover: Point | undefined;
  isDragging = false;
  private scene!: Scene;
  /** Until the author zooms or pans, the picture stays fitted to the canvas. */
  private isFitted = true;
  /** Set until the author first asks for Fit, which shows all of even a very long picture. */
  private isOpening = true;
  private isSpaceDown = false;
  private wheel = 0;

  constructor(private readonly redraw: () => void) {
    const onKey = (event: KeyboardEvent): void => {
      if (event.code !== "Space" || isTyping(event)) return;
      this.isSpaceDown = event.type === "keydown";
      redraw();
    };
    window.addEventListener("keydown", onKey);
    window.addEventListener("keyup", onKey);
    window.addEventListener("blur", () => (this.isSpaceDown = false));
  }

  get actions(): Action[] {
    const hint =
      "Or turn the wheel with Ctrl held. To pan, scroll, or drag with Space or the middle button.";
    return [
      { label: "Zoom Out", icon: "zoomOut", key: "-", hint, run: () => this.zoomBy(-1) },
      { label: "Zoom In", icon: "zoomIn", key: "+", hint, run: () => this.zoomBy(1) },
      {
        label: "Fit",
        icon: "fit",
        key: "0",
        run: () => ([this.isFitted, this.isOpening] = [true, false]),
      },
    ];
  }

  /** The part of the picture that is in view. */
  get area(): Rect {
    const { x, y, width, height, zoom } = this;
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  }

  /** A rectangle of the picture on the canvas. */
  place({ x, y, width, height }: Rect): [x: number, y: number, width: number, height: number] {
    return [this.x + x * this.zoom, this.y + y * this.zoom, width * this.zoom, height * this.zoom];
  }

  centre({ x, y, width, height }: Rect): void {
    this.isFitted = false;
    this.x = Math.round(this.width / 2 - (x + width / 2) * this.zoom);
    this.y = Math.round(this.height / 2 - (y + height / 2) * this.zoom);
  }

  /** Outlines what `trace` draws, so that it shows on any colour. */
  outline(
    context: CanvasRenderingContext2D,
    color: string,
    trace: () => void,
    dash: number[] = [],
  ): void {
    context.beginPath();
    trace();
    context.setLineDash([]);
    [context.strokeStyle, context.lineWidth] = ["#0009", 3 * devicePixelRatio];
    context.stroke();
    context.setLineDash(dash.map((length) => length * devicePixelRatio));
    [context.strokeStyle, context.lineWidth] = [color, 1.5 * devicePixelRatio];
    context.stroke();
    context.setLineDash([]);
  }

  /** Draws lines every `width` and `height` pixels of the picture, unless they would be too close. */
  gridLines(context: CanvasRenderingContext2D, width: number, height: number, color: string): void {
    const [left, top, across, down] = this.place(this.scene.bounds);
    const [stepX, stepY] = [width * this.zoom, height * this.zoom];
    if (Math.min(stepX, stepY) < 8 * devicePixelRatio) return;
    context.fillStyle = color;
    const first = (start: number, step: number): number =>
      start + step * Math.max(1, Math.ceil(-start / step));
    for (let x = first(left, stepX); x < Math.min(left + across, this.width); x += stepX)
      context.fillRect(Math.round(x), top, 1, down);
    for (let y = first(top, stepY); y < Math.min(top + down, this.height); y += stepY)
      context.fillRect(left, Math.round(y), across, 1);
  }

  render(scene: Scene, label: string): VNode {
    this.scene = scene;
    return (
      <Stage
        viewport={this}
        label={label}
        cursor={this.isSpaceDown ? "grab" : (scene.cursor ?? "crosshair")}
      />
    );
  }

  paint(canvas: HTMLCanvasElement): void {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (width * height === 0) return;
    if (width !== canvas.width || height !== canvas.height)
      Object.assign(canvas, { width, height });
    Object.assign(this, { width, height });
    const { bounds } = this.scene;
    if (this.isFitted) {
      const [least, most] = [
        (width - 2 * MARGIN) / bounds.width,
        (height - 2 * MARGIN) / bounds.height,
      ].sort((a, b) => a - b);
      const isSliver = this.isOpening && least < 0.5 && most > SLIVER * least;
      const fit = isSliver ? Math.min(most, 2 * devicePixelRatio) : least;
      const whole = Math.floor(fit);
      this.zoom = whole >= NEARLY_FULL * fit ? whole : Math.max(fit, ZOOMS[0]);
      const view = this.area;
      const inset = (2 * MARGIN) / this.zoom;
      this.centre({
        ...bounds,
        width: Math.min(bounds.width, view.width - inset),
        height: Math.min(bounds.height, view.height - inset),
      });
      this.isFitted = true;
    }
    const [left, top, across, down] = this.place(bounds);
    this.x += Math.round(clamp(left, KEPT_IN_VIEW - across, width - KEPT_IN_VIEW) - left);
    this.y += Math.round(clamp(top, KEPT_IN_VIEW - down, height - KEPT_IN_VIEW) - top);
    canvas.dataset.view = `${this.x} ${this.y} ${this.zoom}`;
    const context = canvas.getContext("2d")!;
    context.clearRect(0, 0, width, height);
    context.imageSmoothingEnabled = false;
    this.scene.paint(context);
  }

  onPress(event: PointerEvent): void {
    if (this.isDragging) return;
    const pans = event.button === 1 || this.isSpaceDown;
    const drag = pans ? this.pan(event) : this.scene.press(this.locate(event), event);
    this.redraw();
    if (!drag) return;
    this.isDragging = true;
    const stop = (how?: () => void) => (): void => {
      this.isDragging = false;
      how?.();
    };
    const followed = {
      move: drag.move,
      end: stop(drag.end),
      cancel: stop(drag.cancel ?? drag.end),
    };
    follow(event, followed, (each) => this.locate(each), this.redraw);
  }

  onHover(event?: PointerEvent): void {
    this.hover = event && this.locate(event);
    this.redraw();
  }

  onWheel(event: WheelEvent): void {
    event.preventDefault();
    event.stopPropagation();
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
    if (ctrlKey || metaKey) {
      this.wheel += deltaY;
      if (Math.abs(this.wheel) < WHEEL_PER_ZOOM) return;
      this.zoomBy(-Math.sign(this.wheel), this.locate(event));
      this.wheel = 0;
    } else {
      const [across, down] = shiftKey && deltaX === 0 ? [deltaY, 0] : [deltaX, deltaY];
      this.moveTo(this.x - across * devicePixelRatio, this.y - down * devicePixelRatio);
    }
    this.hover = this.locate(event);
    this.redraw();
  }

  observe(canvas: HTMLCanvasElement): () => void {
    const observer = new ResizeObserver(this.redraw);
    observer.observe(canvas);
    return () => observer.disconnect();
  }

  private locate({ offsetX, offsetY }: MouseEvent): Point {
    return {
      x: (offsetX * devicePixelRatio - this.x) / this.zoom,
      y: (offsetY * devicePixelRatio - this.y) / this.zoom,
    };
  }

  private moveTo(x: number, y: number): void {
    [this.x, this.y, this.isFitted] = [Math.round(x), Math.round(y), false];
  }

  private pan({ clientX, clientY }: PointerEvent): Drag<Point> {
    const { x, y } = this;
    return {
      move: (_, to) =>
        this.moveTo(
          x + (to.clientX - clientX) * devicePixelRatio,
          y + (to.clientY - clientY) * devicePixelRatio,
        ),
    };
  }

  /** What is at `about` stays where it is. */
  private zoomBy(way: number, about: Point | undefined = this.hover): void {
    const { x, y, width, height } = this.area;
    const held = about ?? { x: x + width / 2, y: y + height / 2 };
    // A fitted picture may lie between two of the steps, and so near one that going there would not show.
    const zoom =
      (way > 0
        ? ZOOMS.find((step) => step > 1.1 * this.zoom)
        : ZOOMS.findLast((step) => step < this.zoom / 1.1)) ?? this.zoom;
    this.moveTo(this.x + held.x * (this.zoom - zoom), this.y + held.y * (this.zoom - zoom));
    this.zoom = zoom;
  }
}

function Stage({
  viewport,
  label,
  cursor,
}: {
  viewport: Viewport;
  label: string;
  cursor: string;
}): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => viewport.observe(canvas.current!), []);
  useLayoutEffect(() => viewport.paint(canvas.current!));
  return (
    <canvas
      ref={canvas}
      class="stage"
      role="img"
      aria-label={label}
      style={{ cursor }}
      onPointerDown={(event) => viewport.onPress(event)}
      onPointerMove={(event) => viewport.onHover(event)}
      onPointerLeave={() => viewport.onHover()}
      onWheel={(event) => viewport.onWheel(event)}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
