import { PNG } from "pngjs";
import { measureText, Screen } from "../engine";
import type { Still } from "../protocol/frame";
import { decodePicture, writeRgba } from "./picture-codec";

/** A still's pixels. A file has no page to set labels in, so they are drawn in the engine's font. */
export function renderStill({ picture, labels }: Still): Screen {
  const screen = new Screen(picture.width, picture.height);
  decodePicture(picture, screen.pixels);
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

/** With `side`, the picture is enlarged by whole pixels to about that size. */
export function encodePng(still: Still, side: number = 0): Uint8Array {
  const { width, height, pixels } = renderStill(still);
  const scale = scaleToFit(width, height, side);
  const png = new PNG({ width: width * scale, height: height * scale });
  writeRgba(enlarge(pixels, width, scale, new Uint32Array(pixels.length * scale ** 2)), png.data);
  return PNG.sync.write(png);
}
