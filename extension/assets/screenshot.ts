import { PNG } from "pngjs";
import { measureText, Screen, type Label } from "../engine";
import type { Still } from "../protocol/frame";
import { MAX_SCALE, MAX_SCALED_SIDE } from "../protocol/limits";
import { writeRgba } from "./picture-codec";
import { StillDecoder } from "./picture-codec/still-decoder";

/** A still's pixels, with its labels. The stills of a clip should share a `decoder`. */
export function renderStill(still: Still, decoder: StillDecoder = new StillDecoder()): Screen {
  const screen = new Screen(still.picture.width, still.picture.height);
  decoder.read(still, screen.pixels);
  return withLabels(screen, still.labels);
}

/** A file has no page to set labels in, so they are drawn in the engine's font. */
export function withLabels(screen: Screen, labels: Label[]): Screen {
  for (const { text, x, y, color, align, size, maxWidth } of labels) {
    const letters = [...text];
    while (letters.length > 0 && measureText(letters.join("")).width > maxWidth) letters.pop();
    screen.text(letters.join(""), x, y + (size - TEXT_HEIGHT) / 2, color, { align, shadow: 0 });
  }
  return screen;
}

const TEXT_HEIGHT = 7;

/** The largest whole scale at which the longer side is at most `side`, or else 1. */
export function scaleToFit(width: number, height: number, side: number): number {
  return Math.max(1, Math.floor(side / Math.max(width, height)));
}

/** Writes each value of `source`, whose rows are `width` long, as a square in `target`. */
export function enlarge<Values extends Uint8Array | Uint32Array>(
  source: Values,
  width: number,
  scale: number,
  target: Values,
): Values {
  const rowLength = width * scale;
  for (let from = 0, row = 0; from < source.length; from += width, row += rowLength * scale) {
    for (let x = 0; x < rowLength; x++) target[row + x] = source[from + Math.floor(x / scale)];
    for (let copy = 1; copy < scale; copy++)
      target.copyWithin(row + copy * rowLength, row, row + rowLength);
  }
  return target;
}

export function checkScale(width: number, height: number, scale: number): void {
  const most = Math.min(MAX_SCALE, scaleToFit(width, height, MAX_SCALED_SIDE));
  if (Number.isInteger(scale) && scale >= 1 && scale <= most) return;
  throw new RangeError(
    `A ${width}×${height} picture can have a whole scale from 1 to ${most}, not ${scale}.`,
  );
}

export function encodePng({ width, height, pixels }: Screen, scale: number = 1): Uint8Array {
  const png = new PNG({ width: width * scale, height: height * scale });
  writeRgba(enlarge(pixels, width, scale, new Uint32Array(pixels.length * scale ** 2)), png.data);
  return PNG.sync.write(png);
}
