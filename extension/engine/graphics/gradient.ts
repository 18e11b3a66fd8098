import { clamp, type Point } from "../geometry";
import { blend, SOLID } from "./color";
import { Weighing } from "./ink";
import { reachOf, ROUNDNESS } from "./shapes";
import { finite, MAX_SURFACE_SIDE, type Surface } from "./surface";

const STEPS = 256;
const row = new Int32Array(2 * MAX_SURFACE_SIDE);

/** The last gradient's values from its centre to its edge. Lamps are often drawn one after another in one colour. */
const ramp = new Int32Array(STEPS + 1);
const last = { color: -1, edgeColor: undefined as number | undefined, weight: -1 };

/** With a `weight`, the values are the solid colours that they add in the mode "add", which are quicker to paint. */
function readyRamp(color: number, edgeColor: number | undefined, weight: number): void {
  if (last.color === color && last.edgeColor === edgeColor && last.weight === weight) return;
  Object.assign(last, { color, edgeColor, weight });
  for (let step = 0; step < STEPS; step++) {
    ramp[step] =
      edgeColor === undefined
        ? ((255 - step) << 24) | color
        : 0xff000000 | blend(color, edgeColor, step);
  }
  ramp[STEPS] = ramp[STEPS - 1];
  if (weight >= 0) new Weighing(weight).apply(ramp, ramp.length, ramp, 0, 1);
}

/** It covers the pixels of a filled circle. One quarter is worked out, and the others mirror it. */
export function drawGradient(
  surface: Surface,
  { x, y }: Point,
  radius: number,
  color: number,
  edgeColor: number | undefined,
): void {
  const { left, top, right, bottom, weight, stride, onlyAdds } = surface;
  const whole = finite(Math.floor(radius));
  // How far the nearest and the farthest pixels of the clip are from the centre.
  const [nearX, farX] = [Math.max(left - x, x - right + 1, 0), Math.max(x - left, right - 1 - x)];
  const [nearY, farY] = [Math.max(top - y, y - bottom + 1, 0), Math.max(y - top, bottom - 1 - y)];
  if (!(nearX <= whole && nearY <= whole)) return;
  readyRamp(color, edgeColor, onlyAdds ? weight : -1);
  if (onlyAdds) surface.weight = SOLID;

  const scale = STEPS / (whole + ROUNDNESS);
  // The columns and rows that are nearest to the centre on each side of it. The middle ones count as right and below.
  const [east, west] = [Math.max(x, left), Math.min(x - 1, right - 1)];
  const [south, north] = [Math.max(y, top), Math.min(y, bottom - 1)];
  const skipped = x < right ? 1 : 0;
  const rows = Math.min(Math.min(farY, whole) - nearY + 1, bottom - top);
  for (let n = 0; n < rows; n++) {
    const reach = Math.min(reachOf(whole, whole, nearY + n), farX);
    const count = Math.min(reach - nearX + 1, right - left);
    if (count <= 0) break;
    const eastward = clamp(right - east, 0, count) | 0;
    const westward = clamp(west - left + 1, 0, count - skipped) | 0;
    shadeRow(westward, count | 0, nearX * scale, scale, (nearY + n) * scale);
    for (let at = 0; at < westward; at++) row[at] = row[2 * westward - 1 + skipped - at];
    const start = westward > 0 ? west + 1 - westward : east;
    for (let side = 0; side < 2; side++) {
      const line = side === 0 ? south + n : north - n;
      if (line < top || line >= bottom || (side === 1 && line === south + n)) continue;
      surface.lay((line * stride + start) | 0, westward + eastward, 1, row, 0);
    }
  }
  surface.weight = weight;
}

/** Fills `row` from `start` on. Distances are in steps of the ramp: `across` for the first pixel, which grows by `scale` with each, and `down` for all. */
function shadeRow(start: number, count: number, across: number, scale: number, down: number): void {
  const [out, values] = [row, ramp];
  const square = down * down;
  for (let n = start, end = start + count; n < end; n++, across += scale)
    out[n] = values[Math.sqrt(across * across + square) | 0];
}
