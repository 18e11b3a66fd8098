import type { Grid } from "../../../extension/editing/contents";

/** A picture's pixels on a canvas, from which they can be drawn at any size. */
export class PictureCanvas {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private shown: Grid | undefined;

  of(picture: Grid): OffscreenCanvas {
    const { canvas, shown } = this;
    const { width, height, cells } = picture;
    if (cells === shown?.cells && width === shown.width) return canvas;
    let [first, last] = [0, cells.length - 1];
    if (canvas.width !== width || canvas.height !== height || !shown)
      Object.assign(canvas, { width, height });
    else {
      // A stroke changes only a few rows of a large sheet.
      while (first < last && cells[first] === shown.cells[first]) first++;
      while (last > first && cells[last] === shown.cells[last]) last--;
    }
    const top = Math.floor(first / width);
    const image = new ImageData(
      new Uint8ClampedArray(cells.buffer as ArrayBuffer, cells.byteOffset, cells.byteLength),
      width,
    );
    canvas
      .getContext("2d")!
      .putImageData(image, 0, 0, 0, top, width, Math.floor(last / width) - top + 1);
    this.shown = picture;
    return canvas;
  }
}

/** The engine's 0xRRGGBB pixels, as a canvas takes them. */
export function toImage(pixels: Uint32Array, into: ImageData): ImageData {
  const target = new Uint32Array(into.data.buffer);
  for (let at = 0; at < pixels.length; at++) {
    const color = pixels[at];
    target[at] = 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
  }
  return into;
}

/** The two grays that stand for transparency, as 0xRRGGBB. */
export function checkers(): [number, number] {
  return document.body.matches(".vscode-light, .vscode-high-contrast-light")
    ? [0xf2f2f2, 0xdcdcdc]
    : [0x3a3a3e, 0x2e2e32];
}
