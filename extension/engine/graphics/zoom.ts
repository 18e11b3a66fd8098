// A zoomed picture is the unzoomed one with its pixels repeated or left out. The whole world is scaled around its origin,
// and then scrolled by whole pixels of the screen. So tiles never part at their seams, and scenery does not shimmer as it scrolls.
import { Filter } from "./filter";
import { MAX_GRID_SIDE } from "./grid";
import { paint } from "./mixing";
import { resamplerFor } from "./resampler";
import { MAX_SURFACE_SIDE, type Surface } from "./surface";

/** The most pixels of the world that a screen can show along one side. */
const MAX_VIEW = 16_000;

/** Keeps 10 × 1.1, which is a hair over 11 in floating point, from being rounded up to 12. */
const SLACK = 1e-6;

/** The first pixel of the scaled world that belongs to a whole pixel of the world. */
export function edgeOf(pixel: number, zoom: number): number {
  return Math.ceil(pixel * zoom - SLACK) + 0;
}

/** The reverse: the pixel of the world that a pixel of the scaled world shows. */
export function shownAt(scaled: number, zoom: number): number {
  return Math.floor((scaled + SLACK) / zoom);
}

/** `side` is the longer side of the screen. */
export function checkZoom(zoom: number, side: number = 0): number {
  if (!(Number.isFinite(zoom) && zoom > 0))
    throw new RangeError(`A zoom is a number above 0, not ${zoom}.`);
  if (side / zoom > MAX_VIEW) {
    throw new RangeError(
      `A zoom of ${zoom} would show more than ${MAX_VIEW} pixels of the world across. The least for this screen is ${side / MAX_VIEW}.`,
    );
  }
  return zoom;
}

/** How the pixels of the world, counted from the first in view, lie along one side of the screen. */
class Ruler {
  /** For each pixel of the world, the first of the screen that shows it. */
  readonly edges = new Int32Array(MAX_SURFACE_SIDE + 1);
  /** For each pixel of the screen, the pixel of the world that it shows. */
  readonly shown = new Int32Array(MAX_GRID_SIDE);
  private length = 0;
  private zoom = 0;
  private scroll = 0;

  measure(length: number, zoom: number, scroll: number): void {
    if (length === this.length && zoom === this.zoom && scroll === this.scroll) return;
    [this.length, this.zoom, this.scroll] = [length, zoom, scroll];
    const { edges, shown } = this;
    const first = shownAt(scroll, zoom);
    for (let pixel = 0, at = 0; at < length; edges[++pixel] = at) {
      const next = edgeOf(first + pixel + 1, zoom) - scroll;
      // A camera that is too far out for exact arithmetic must come to an end too.
      const end = next < length && pixel <= MAX_VIEW ? next : length;
      for (; at < end; at++) shown[at] = pixel;
    }
  }
}

/** Its coordinates are pixels of the world, counted from the first that is in view. */
class ZoomFilter extends Filter {
  private readonly across = new Ruler();
  private readonly down = new Ruler();

  override get isZoomed(): boolean {
    return true;
  }

  over(below: Surface, zoom: number, scrollX: number, scrollY: number): this {
    const { across, down } = this;
    const { left, top, right, bottom } = below;
    this.cover(below);
    across.measure(right, zoom, scrollX);
    down.measure(bottom, zoom, scrollY);
    const isEmpty = left === right || top === bottom;
    this.left = isEmpty ? 0 : across.shown[left];
    this.top = isEmpty ? 0 : down.shown[top];
    this.right = isEmpty ? 0 : across.shown[right - 1] + 1;
    this.bottom = isEmpty ? 0 : down.shown[bottom - 1] + 1;
    return this;
  }

  protected override handOn(
    x: number,
    y: number,
    count: number,
    rows: number,
    data: Int32Array,
    first: number,
    step: number,
    down: number,
  ): void {
    const { below } = this;
    const left = Math.max(this.across.edges[x], below.left);
    const top = Math.max(this.down.edges[y], below.top);
    const width = this.across.edges[x + count] - left;
    const height = this.down.edges[y + rows] - top;
    if (width <= 0 || height <= 0) return;
    const at = top * below.stride + left;
    if (data === paint) return below.span(at, width, height, paint[0] & 0xffffff);
    const resampler = resamplerFor(below);
    const { columns, levels } = resampler;
    const [shownX, shownY] = [this.across.shown, this.down.shown];
    for (let n = 0; n < width; n++) columns[n] = Math.imul(shownX[left + n] - x, step);
    for (let n = 0; n < height; n++) levels[n] = Math.imul(shownY[top + n] - y, down);
    resampler.lay(below, at, width, height, data, first);
  }
}

/** A filter is in use for one call at a time, so all screens share one, and none is part of a game's state. */
export const zoomFilter = new ZoomFilter();
