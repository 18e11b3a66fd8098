import type { Ink } from "./ink";
import { SHORT_RUN } from "./spans";
import { MAX_SURFACE_SIDE, type Surface } from "./surface";

/**
 * Draws a picture whose columns and rows are repeated or left out, as for a scaled sprite, a nine-slice box or a zoom.
 * The caller fills in the two lists, and then calls `lay`.
 */
class Resampler {
  /** For each column and each row that is to be painted, its part of the index in the picture's data. */
  readonly columns = new Int32Array(MAX_SURFACE_SIDE);
  readonly levels = new Int32Array(MAX_SURFACE_SIDE);
  private readonly row = new Int32Array(MAX_SURFACE_SIDE);

  /** Paints `count` pixels from the index `at` on, in each of some rows. Rows that read the same pixels are painted together. */
  lay(
    surface: Surface,
    at: number,
    count: number,
    rows: number,
    data: Int32Array,
    offset: number,
    ink?: Ink,
  ): void {
    const { columns, levels, row } = this;
    const { stride } = surface;
    const copies = !ink && surface.isPlain;
    for (let next = 0; next < rows;) {
      const first = next;
      while (++next < rows && levels[next] === levels[first]);
      const from = offset + levels[first];
      const past = at + (next - first) * stride;
      const done = copies ? copyColumns(surface, at, past, count, data, from) : 0;
      if (done < count) {
        gather(row, columns, done, count, data, from);
        ink?.apply(row, count, row, 0, 1);
        surface.lay(at + done, count - done, next - first, row, done);
      }
      at = past;
    }
  }
}

/** A sprite that is scaled under a zoom is resampled twice, and the second time must not overwrite the lists of the first. */
const [direct, zoomed] = [new Resampler(), new Resampler()];
/** A constant is quicker to read in a loop than a field. */
const directColumns = direct.columns;

export function resamplerFor(surface: Surface): Resampler {
  return surface.isZoomed ? zoomed : direct;
}

function gather(
  out: Int32Array,
  indices: Int32Array,
  n: number,
  count: number,
  data: Int32Array,
  from: number,
): void {
  for (const last = (count - 4) | 0; n <= last; n = (n + 4) | 0) {
    out[n] = data[(from + indices[n]) | 0];
    out[(n + 1) | 0] = data[(from + indices[(n + 1) | 0]) | 0];
    out[(n + 2) | 0] = data[(from + indices[(n + 2) | 0]) | 0];
    out[(n + 3) | 0] = data[(from + indices[(n + 3) | 0]) | 0];
  }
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
  const indices = directColumns;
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
