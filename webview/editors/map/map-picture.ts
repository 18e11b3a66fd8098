import { listLayers } from "../../../extension/editing/contents";
import { diff } from "../../../extension/editing/patch";
import type { Rect } from "../../../extension/engine";
import { drawTiledMap } from "../../../extension/engine/graphics/draw-tiled-map";
import { boxOf } from "../../../extension/engine/graphics/layout";
import { Surface } from "../../../extension/engine/graphics/surface";
import { flatten, gridOf } from "../../../extension/engine/tiled/layers";
import { tilesOf } from "../../../extension/engine/tiled/tilesets";
import { overlap } from "../shell/grid-edits";
import { checkers, toImage } from "../shell/pictures";
import type { Viewport } from "../shell/viewport";
import type { Level } from "./level";

/** The engine draws the map in squares of this side, in the map's pixels. */
const SIDE = 128;
/** What is not drawn in this time waits for the next display frame. */
const BUDGET_MS = 8;
/** With more changed cells than this, all is drawn again. */
const MAX_TRACKED_CELLS = 2000;

/** The map as it is on the stage. A change draws only the squares that it touches, however many are in view. */
export class MapPicture {
  private readonly stage = new OffscreenCanvas(1, 1).getContext("2d")!;
  private readonly square = new OffscreenCanvas(SIDE, SIDE).getContext("2d")!;
  private readonly image = new ImageData(SIDE, SIDE);
  private readonly surface = new Surface(new Uint32Array(SIDE * SIDE), SIDE);
  /** The squares that are up to date, as "column row". */
  private readonly drawn = new Set<string>();
  private view = { x: 0, y: 0, zoom: 1, background: 0 };
  private level: Level | undefined;
  private frame = 0;

  constructor(private readonly redraw: () => void) {}

  paint(context: CanvasRenderingContext2D, viewport: Viewport, level: Level): void {
    this.follow(viewport);
    this.noteChanges(level);
    const deadline = performance.now() + BUDGET_MS;
    for (const [column, row] of squaresIn(overlap(viewport.area, level.map))) {
      if (this.drawn.has(`${column} ${row}`)) continue;
      if (performance.now() > deadline) {
        cancelAnimationFrame(this.frame);
        this.frame = requestAnimationFrame(this.redraw);
        break;
      }
      this.drawSquare(viewport, level, {
        x: column * SIDE,
        y: row * SIDE,
        width: SIDE,
        height: SIDE,
      });
      this.drawn.add(`${column} ${row}`);
    }
    const shown = viewport.place(overlap(viewport.area, level.map)).map(Math.round) as [
      number,
      number,
      number,
      number,
    ];
    if (shown[2] * shown[3] > 0) context.drawImage(this.stage.canvas, ...shown, ...shown);
  }

  /** After a pan or a zoom, the old picture stands in until the new one is drawn. */
  private follow({ x, y, zoom, width, height }: Viewport): void {
    const { stage, view: old } = this;
    const view = { x, y, zoom, background: checkers()[0] };
    if (stage.canvas.width !== width || stage.canvas.height !== height)
      Object.assign(stage.canvas, { width, height });
    else if (diff(old, view).length === 0) return;
    const scale = zoom / old.zoom;
    stage.imageSmoothingEnabled = false;
    stage.globalCompositeOperation = "copy";
    stage.drawImage(
      stage.canvas,
      x - old.x * scale,
      y - old.y * scale,
      width * scale,
      height * scale,
    );
    stage.globalCompositeOperation = "source-over";
    this.view = view;
    this.drawn.clear();
  }

  private noteChanges(level: Level): void {
    const old = this.level;
    this.level = level;
    if (old === level) return;
    if (old?.scenery !== level.scenery) return this.drawn.clear();
    const layers = listLayers(level.content);
    // A tile may reach far beyond its cell.
    const reach = tilesOf(level.data).pictures.reduce(
      (most, tile) => Math.max(most, tile?.width ?? 0, tile?.height ?? 0),
      0,
    );
    const margin = level.data.tilesets.reduce(
      (most, { tileoffset: by }) => Math.max(most, reach + Math.hypot(by?.x ?? 0, by?.y ?? 0)),
      0,
    );
    for (const change of diff(old.content, level.content)) {
      if (change.kind !== "cells" || change.at.length > MAX_TRACKED_CELLS)
        return this.drawn.clear();
      const id = layers.findIndex(({ path }) => `${path},data` === `${change.path}`) + 1;
      const grid = gridOf(
        level.data,
        flatten(level.data).find(({ data }) => data.id === id),
      );
      for (const at of change.at) {
        const { x, y, width, height } = boxOf(
          grid,
          at % grid.columns,
          Math.floor(at / grid.columns),
        );
        const around = {
          x: x - margin,
          y: y - margin,
          width: width + 2 * margin,
          height: height + 2 * margin,
        };
        for (const [column, row] of squaresIn(around)) this.drawn.delete(`${column} ${row}`);
      }
    }
  }

  private drawSquare(viewport: Viewport, { map }: Level, box: Rect): void {
    const { surface, square, stage } = this;
    Object.assign(surface, { left: 0, top: 0, right: SIDE, bottom: SIDE });
    surface.clear(checkers()[1]);
    drawTiledMap(surface, map, -box.x, -box.y, 0, { parallax: false });
    square.putImageData(toImage(surface.pixels, this.image), 0, 0);
    stage.imageSmoothingEnabled = viewport.zoom < 2 && viewport.zoom !== 1;
    // A square whose edge lay within a pixel of the display would leave a seam.
    const [x, y, width, height] = viewport.place(box);
    const [left, top, right, bottom] = [x, y, x + width, y + height].map(Math.round);
    stage.drawImage(square.canvas, left, top, right - left, bottom - top);
  }
}

function* squaresIn({ x, y, width, height }: Rect): Generator<[column: number, row: number]> {
  for (let row = Math.floor(y / SIDE); row * SIDE < y + height; row++) {
    for (let column = Math.floor(x / SIDE); column * SIDE < x + width; column++)
      yield [column, row];
  }
}
