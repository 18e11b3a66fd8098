import { rowBuffer } from "./blit";
import type { Ink } from "./ink";
import type { Sprite } from "./sprite";
import type { Area, Axis } from "./sprite-axis";
import type { Surface } from "./surface";

/** Positions in a turned sprite are stepped along a row as whole numbers, of which this many make a pixel. */
const ONE = 1 << 16;
/** How far past a sprite's edge a row is still looked at. It is more than a rounding error, and less than one step's. */
const SLACK = 1 / ONE;

/** A sprite at any other angle than a quarter turn. Each row is read along a slanted line through it. */
export function drawTurned(
  surface: Surface,
  { data, offset }: Sprite,
  { at, count, top, bottom, dx, y, hubY }: Area,
  u: Axis,
  v: Axis,
  ink: Ink | undefined,
): void {
  const perU = u.perX / u.scale;
  const perV = v.perX / v.scale;
  const stepU = Math.round(perU * ONE) | 0;
  const stepV = Math.round(perV * ONE) | 0;
  const halfU = (u.length / 2 + SLACK) / Math.abs(perU);
  const halfV = (v.length / 2 + SLACK) / Math.abs(perV);
  const reach = Math.abs(dx) + Math.abs(top - y - hubY) + count + bottom - top;
  const smallest = Math.min(u.scale, v.scale);
  // With numbers out of all proportion, every pixel is worked out by itself.
  const isTame = smallest > 1e-3 && reach / smallest < 1e8 && Math.abs(perU * perV) > 1e-12;
  for (let row = top; row < bottom; row++, at += surface.stride) {
    const dy = row - y + 0.5 - hubY;
    let first = 0;
    let end = count;
    let fixedU = 0;
    let fixedV = 0;
    if (isTame) {
      const startU = u.positionAt(dx, dy);
      const startV = v.positionAt(dx, dy);
      // The columns at which the row passes the middle of each axis.
      const middleU = (u.length / 2 - startU) / perU;
      const middleV = (v.length / 2 - startV) / perV;
      const low = Math.ceil(Math.max(middleU - halfU, middleV - halfV, 0));
      const high = Math.floor(Math.min(middleU + halfU, middleV + halfV, count - 1));
      if (low > high) continue;
      first = low | 0;
      end = (high + 1) | 0;
      fixedU = Math.floor((startU + first * perU) * ONE) | 0;
      fixedV = Math.floor((startV + first * perV) * ONE) | 0;
    }
    const length = end - first;
    const margin = isTame ? (length >> 1) + 4 : ONE;
    const start = offset + u.start + v.start;
    for (let n = 0; ; n++) {
      n = sample(
        n,
        length,
        data,
        start,
        fixedU + margin,
        stepU,
        u.step,
        fixedV + margin,
        stepV,
        v.step,
        2 * margin,
      );
      if (n === length) break;
      const [column, line] = [u.indexAt(dx + (first + n), dy), v.indexAt(dx + (first + n), dy)];
      rowBuffer[n] = (column | line) < 0 ? 0 : data[offset + column + line];
    }
    ink?.apply(rowBuffer, length, rowBuffer, 0, 1);
    surface.lay(at + first, length, 1, rowBuffer, 0);
  }
}

/** Reads pixels along a row. It returns at one that lies so near an edge between two that the steps' error could matter. */
function sample(
  n: number,
  count: number,
  data: Int32Array,
  start: number,
  u: number,
  stepU: number,
  strideU: number,
  v: number,
  stepV: number,
  strideV: number,
  doubt: number,
): number {
  const out = rowBuffer;
  u = (u + Math.imul(n, stepU)) | 0;
  v = (v + Math.imul(n, stepV)) | 0;
  for (; n < count; n++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
    if ((u & 0xffff) < doubt || (v & 0xffff) < doubt) break;
    out[n] = data[(start + Math.imul(u >> 16, strideU) + Math.imul(v >> 16, strideV)) | 0];
  }
  return n;
}
