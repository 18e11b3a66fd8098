// Finds out whether a call paints one pixel. Comparing colours would miss a call that paints the same colour again,
// so the call is first tried on scratch pixels, where that pixel has a value that no call can write.
import { Sprite, type Screen, type SpriteOptions } from "../engine";
import { SOLID, weightOf } from "../engine/graphics/color";
import { Surface } from "../engine/graphics/surface";

/** A call that replaces a pixel writes an alpha of 0 or 255. */
const UNTOUCHED = 0x01abcdef;

/** How a call has painted the pixel. `mix` is absent if it has replaced the colour. */
export interface Touch {
  mix?: string;
}

/** It paints nothing that is translucent or blended, and only notes that for the one pixel. */
class ProbeSurface extends Surface {
  at = 0;
  how: string | undefined;

  /** A sprite must come with its own alpha, and not as what it adds. */
  override get onlyAdds(): boolean {
    return false;
  }

  protected override mix(
    at: number,
    count: number,
    rows: number,
    data: Int32Array,
    from: number,
    step: number,
    down: number,
  ): void {
    const [column, row] = [(this.at - at) % this.stride, Math.floor((this.at - at) / this.stride)];
    if (row < 0 || row >= rows || column >= count) return;
    const value = data[from + column * step + row * down];
    const weight = weightOf(value, this.weight);
    if (weight === 0) return;
    if (weight === SOLID && this.mode === "normal") this.pixels[this.at] = value & 0xffffff;
    const share = weight < SOLID ? `${Math.max(1, Math.round((100 * weight) / SOLID))}%` : "";
    this.how = `${this.mode === "normal" ? "" : this.mode} ${share}`.trim() || undefined;
  }
}

export class PixelProbe {
  private readonly scratch: Uint32Array;

  /** `index` is the pixel's place in a picture or a sprite sheet that has `length` pixels. */
  constructor(
    private readonly length: number,
    private readonly index: number,
  ) {
    this.scratch = new Uint32Array(length);
  }

  /** Tries a call of one of the screen's methods, with its camera, clip, alpha and blend mode. */
  tryCall(screen: Screen, call: () => void): Touch | undefined {
    const probe = this.onScratch(screen, call);
    if (!probe) return undefined;
    // A call that has replaced the pixel and then blended into it, as a map's layers do, covers what was there.
    if (this.scratch[this.index] !== UNTOUCHED) return {};
    return probe.how ? { mix: probe.how } : undefined;
  }

  /** Whether `write`, which is given all the pixels, writes this one. */
  tryWrite(write: (pixels: Uint32Array) => void): boolean {
    this.scratch[this.index] = UNTOUCHED;
    write(this.scratch);
    return this.scratch[this.index] !== UNTOUCHED;
  }

  /**
   * For a call of `screen.sprite` that paints the pixel, the index in the sprite's sheet from which it takes the colour.
   * It draws a sprite whose colours are their own indices.
   */
  sourceOf(screen: Screen, draw: Screen["sprite"], args: Parameters<Screen["sprite"]>): number {
    const [{ width, height, offset, stride }, x, y, options] = args;
    const numbered = new Sprite(width, height);
    for (let at = 0; at < numbered.data.length; at++) numbered.data[at] = 0xff000000 | at;
    const plain: SpriteOptions = { ...options, recolor: undefined, silhouette: undefined };
    this.onScratch(screen, () => {
      Object.assign(screen["surface"], { weight: SOLID, mode: "normal" });
      draw.call(screen, numbered, x, y, plain);
    });
    const at = this.scratch[this.index] & 0xffffff;
    return offset + Math.floor(at / width) * stride + (at % width);
  }

  /** Undefined if the pixel is outside the screen's clip. */
  private onScratch(screen: Screen, call: () => void): ProbeSurface | undefined {
    const surface = screen["surface"];
    const { left, top, right, bottom, weight, mode, stride, pixels, sheet } = surface;
    // The screen of a slice begins in the middle of its sheet.
    const start = this.length - pixels.length;
    const at = this.index - start;
    const [x, y] = [at % stride, Math.floor(at / stride)];
    if (x < left || x >= right || y < top || y >= bottom) return undefined;
    const probe = new ProbeSurface(this.scratch.subarray(start), stride, sheet);
    Object.assign(probe, { left, top, right, bottom, weight, mode, at });
    this.scratch[this.index] = UNTOUCHED;
    Reflect.set(screen, "surface", probe);
    try {
      call();
    } finally {
      Reflect.set(screen, "surface", surface);
    }
    return probe;
  }
}
