import { rowBuffer } from "./blit";
import { MAX_GRID_SIDE } from "./grid";
import type { Ink } from "./ink";
import { SHORT_RUN } from "./spans";
import type { Sprite } from "./sprite";
import type { Area, Axis } from "./sprite-axis";
import type { Surface } from "./surface";

/** For each column and each row of the screen, its part of the index in the sprite's data. */
const columns = new Int32Array(MAX_GRID_SIDE);
const levels = new Int32Array(MAX_GRID_SIDE);

/** A sprite whose sides are those of the screen. All rows read the same columns, and those of one level the same pixels. */
export function drawUpright(
  surface: Surface,
  { data, offset }: Sprite,
  area: Area,
  across: Axis,
  down: Axis,
  ink: Ink | undefined,
): void {
  const { stride } = surface;
  const [left, count] = across.list(columns, area.count, area.dx, 0);
  const [top, rows] = down.list(levels, area.bottom - area.top, area.top - area.y + 0.5, area.hubY);
  const copies = !ink && surface.isPlain;
  for (let row = 0, at = area.at + top * stride + left; row < rows;) {
    const first = row;
    while (++row < rows && levels[row] === levels[first]);
    const from = offset + levels[first];
    const past = at + (row - first) * stride;
    const done = copies ? copyColumns(surface, at, past, count, data, from) : 0;
    if (done < count) {
      gather(done, count, data, from);
      ink?.apply(rowBuffer, count, rowBuffer, 0, 1);
      surface.lay(at + done, count - done, row - first, rowBuffer, done);
    }
    at = past;
  }
}

function gather(n: number, count: number, data: Int32Array, from: number): void {
  const out = rowBuffer;
  const indices = columns;
  for (; n < count; n++) out[n] = data[(from + indices[n]) | 0];
}

/**
 * Copies each run of solid pixels to the row at `at`, and from there to those below it, up to `past`.
 * It stops at a translucent pixel, and returns its column.
 */
function copyColumns(
  { pixels, stride, opaque }: Surface,
  at: number,
  past: number,
  count: number,
  data: Int32Array,
  from: number,
): number {
  const indices = columns;
  const kept = 0xffffff | opaque;
  // A second row is written along with the first, which is quicker than copying it.
  const second = Math.min(at + stride, past - stride) | 0;
  for (let n = 0; ;) {
    while (n < count && data[(from + indices[n]) | 0] >> 24 === 0) n++;
    const start = n;
    for (const last = (count - 4) | 0; n <= last; n = (n + 4) | 0) {
      const a = data[(from + indices[n]) | 0];
      const b = data[(from + indices[(n + 1) | 0]) | 0];
      const c = data[(from + indices[(n + 2) | 0]) | 0];
      const d = data[(from + indices[(n + 3) | 0]) | 0];
      if ((a & b & c & d) >> 24 !== -1) break;
      const one = (at + n) | 0;
      const two = (second + n) | 0;
      pixels[one] = pixels[two] = a & kept;
      pixels[(one + 1) | 0] = pixels[(two + 1) | 0] = b & kept;
      pixels[(one + 2) | 0] = pixels[(two + 2) | 0] = c & kept;
      pixels[(one + 3) | 0] = pixels[(two + 3) | 0] = d & kept;
    }
    for (; n < count; n++) {
      const value = data[(from + indices[n]) | 0];
      if (value >> 24 !== -1) break;
      pixels[(at + n) | 0] = pixels[(second + n) | 0] = value & kept;
    }
    if (n === start) return n;
    for (let to = second + stride; to < past; to += stride) {
      if (n - start >= SHORT_RUN) pixels.copyWithin(to + start, at + start, at + n);
      else for (let k = start; k < n; k++) pixels[(to + k) | 0] = pixels[(at + k) | 0];
    }
  }
}
