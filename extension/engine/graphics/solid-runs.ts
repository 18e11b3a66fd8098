// A screen's pixels have no alpha, so a sprite cannot be copied to it as it is. For a wide sprite that is drawn again
// and again, such as a backdrop, the long solid runs of each row are kept ready, and are then copied as memory is.
import { notesOn, type Run, type SheetNotes } from "./sheet-notes";
import type { Sprite } from "./sprite";
import type { Surface } from "./surface";

/** A shorter run is copied sooner by a loop. */
const LONG_RUN = 64;
/** A row is made ready when it has had so many times its pixels drawn without a change, so a sprite that keeps changing pays little. */
const PATIENCE = 4;

type ReadyRows = NonNullable<SheetNotes["rows"]>;

/** Undefined if `rows` of a sheet's rows, `count` pixels of each, are to be drawn in the usual way. */
export function readyRowsOf(
  { data, stride }: Sprite,
  count: number,
  rows: number,
): ReadyRows | undefined {
  const notes = count >= LONG_RUN ? notesOn(data) : undefined;
  if (!notes || notes.rows) return notes?.rows;
  const height = data.length / stride;
  // Even the empty list must be worth making.
  if ((notes.drawn += count * rows) < LONG_RUN * height) return undefined;
  return (notes.rows = new Array(4 * height));
}

/** Like `surface.lay` on a plain surface, for a part of one of a sheet's rows. `step` is 1 or -1. */
export function layWideRow(
  surface: Surface,
  at: number,
  end: number,
  data: Int32Array,
  stride: number,
  ready: ReadyRows,
  from: number,
  step: number,
): void {
  const row = (from / stride) | 0;
  const key = 4 * row + (step < 0 ? 2 : 0) + (surface.opaque ? 1 : 0);
  let runs = ready[key] ?? 0;
  if (typeof runs === "number" && runs >= PATIENCE * stride) {
    const values = data.slice(row * stride, (row + 1) * stride);
    runs = ready[key] = findRuns(step < 0 ? values.reverse() : values, surface.opaque);
  }
  const start = at;
  if (typeof runs === "number") ready[key] = runs + end - at;
  else {
    // Where the row's first column would be in the surface's pixels.
    const origin = at - (step < 0 ? (row + 1) * stride - 1 - from : from - row * stride);
    for (const { start: left, end: right, colors } of runs) {
      const first = Math.max(origin + left, at);
      const last = Math.min(origin + right, end);
      if (first >= last) continue;
      if (at < first) surface.lay(at, first - at, 1, data, from + (at - start) * step, step);
      const isWhole = last - first === right - left;
      if (colors)
        surface.pixels.set(
          isWhole ? colors : colors.subarray(first - origin - left, last - origin - left),
          first,
        );
      at = last;
    }
  }
  if (at < end) surface.lay(at, end - at, 1, data, from + (at - start) * step, step);
}

/** It takes the values over. */
function findRuns(values: Int32Array, opaque: number): Run[] {
  const runs: Run[] = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    const alpha = values[start] >>> 24;
    while (end < values.length && values[end] >>> 24 === alpha) values[end++] &= 0xffffff | opaque;
    if (end - start < LONG_RUN || (alpha !== 0 && alpha !== 255)) continue;
    const colors = alpha ? new Uint32Array(values.buffer, 4 * start, end - start) : undefined;
    runs.push({ start, end, colors });
  }
  return runs;
}
