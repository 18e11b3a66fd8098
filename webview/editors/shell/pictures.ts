import type { Grid } from "../../../extension/editing/grid";
import { swapRedBlue } from "../../../extension/protocol/script";

/** A picture's pixels on a canvas, from which they can be drawn at any size. */
export class PictureCanvas {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private image = new ImageData(1, 1);
  private shown: Uint32Array[] = [];

  /** It draws only the bands that have changed. */
  of({ width, height, bands }: Grid): OffscreenCanvas {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      [this.image, this.shown] = [new ImageData(width, height), []];
    }
    const context = canvas.getContext("2d")!;
    bands.forEach((band, at) => {
      if (band === this.shown[at]) return;
      const start = at * bands[0].length;
      const [top, bottom] = [Math.floor(start / width), Math.ceil((start + band.length) / width)];
      new Uint32Array(this.image.data.buffer).set(band, start);
      context.putImageData(this.image, 0, 0, 0, top, width, bottom - top);
    });
    this.shown = bands;
    return canvas;
  }
}

/** The engine's 0xRRGGBB pixels, as a canvas takes them. */
export function toImage(pixels: Uint32Array, into: ImageData): ImageData {
  const target = new Uint32Array(into.data.buffer);
  for (let at = 0; at < pixels.length; at++) target[at] = 0xff000000 | swapRedBlue(pixels[at]);
  return into;
}

/** The two grays that stand for transparency, as 0xRRGGBB. White pixels must stand out from them in a light theme too. */
export function checkers(): [number, number] {
  return document.body.matches(".vscode-light, .vscode-high-contrast-light")
    ? [0xc6c6ca, 0xb4b4b9]
    : [0x3a3a3e, 0x2e2e32];
}
