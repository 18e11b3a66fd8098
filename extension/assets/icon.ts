import { PNG } from "pngjs";
import type { Still } from "../protocol/frame";
import { renderStill } from "./screenshot";

const SIDE = 64;

/** A square PNG of the middle of what a picture shows, without the plain background around that. */
export function encodeIcon(still: Still): Uint8Array {
  const { width, height, pixels } = renderStill(still);
  const box = { left: width, right: 0, top: height, bottom: 0 };
  pixels.forEach((color, at) => {
    if (color === pixels[0]) return;
    const [x, y] = [at % width, Math.floor(at / width)];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
    [box.top, box.bottom] = [Math.min(box.top, y), y + 1];
  });
  const shown = Math.max(box.right - box.left, box.bottom - box.top, 1);
  const side = Math.min(Math.ceil(1.25 * shown), width, height);
  const startOf = (from: number, to: number, length: number): number =>
    Math.max(0, Math.min(Math.round((from + to - side) / 2), length - side));
  const [left, top] = [startOf(box.left, box.right, width), startOf(box.top, box.bottom, height)];

  // Each pixel of the icon is the mean of those that it covers.
  const png = new PNG({ width: SIDE, height: SIDE });
  const step = side / SIDE;
  const span = Math.ceil(step);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)].map((place) => Math.floor(place * step));
    const sums = [0, 0, 0];
    for (let n = 0; n < span * span; n++) {
      const color = pixels[(top + y + Math.floor(n / span)) * width + left + x + (n % span)];
      sums.forEach((_, channel) => (sums[channel] += (color >> (16 - 8 * channel)) & 255));
    }
    png.data.set([...sums.map((sum) => sum / span ** 2), 255], 4 * at);
  }
  return PNG.sync.write(png);
}
