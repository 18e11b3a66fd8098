import { PNG } from "pngjs";
import type { RunResult } from "../protocol/game-messages";
import { writeRgba } from "../protocol/picture-codec";

export function encodePng({ width, height, pixels }: RunResult["screen"]): Buffer {
  const png = new PNG({ width, height });
  writeRgba(pixels, png.data);
  return PNG.sync.write(png);
}
