import type { Picture } from "../../protocol/frame";
import type { Compression, Encoder, Pixels } from ".";
import { indexer } from "./indexer";

/** Chooses the form of each picture. */
export class PictureEncoder implements Encoder {
  private lastWidth = 0;
  private lastColors = 0;
  private lastBytes = new Uint8Array(0);
  /** Set while each picture builds on the one before. */
  private series: Encoder | undefined;

  constructor(private readonly compression: Compression) {}

  encode(screen: Pixels): Picture | undefined {
    const { width, height, pixels } = screen;
    const { colors, bytes } = indexer.toBytes(pixels);
    this.series = colors > 0 ? undefined : (this.series ?? this.compression.trueColorEncoder?.());
    if (this.series) {
      this.lastWidth = 0;
      return this.series.encode(screen);
    }
    const alike =
      width === this.lastWidth &&
      colors === this.lastColors &&
      bytes.length === this.lastBytes.length;
    if (alike && sameBytes(bytes, this.lastBytes)) return undefined;
    if (bytes.length === this.lastBytes.length) this.lastBytes.set(bytes);
    else this.lastBytes = bytes.slice();
    [this.lastWidth, this.lastColors] = [width, colors];
    return { width, height, colors, data: this.compression.deflate(bytes) };
  }

  colorAt(index: number): number {
    const { series, lastBytes, lastColors } = this;
    if (series) return series.colorAt(index);
    const at = 4 * (lastColors ? lastBytes[4 * lastColors + index] : index);
    return lastBytes[at] | (lastBytes[at + 1] << 8) | (lastBytes[at + 2] << 16);
  }
}

/** Both must begin on a multiple of four bytes, as they are compared four at a time. */
function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const words = a.length >> 2;
  const [x, y] = [
    new Int32Array(a.buffer, a.byteOffset, words),
    new Int32Array(b.buffer, b.byteOffset, words),
  ];
  for (let i = 0; i < words; i++) if (x[i] !== y[i]) return false;
  for (let i = 4 * words; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
