import { MAX_SURFACE_SIDE, Surface } from "./surface";

/**
 * A surface that has no pixels of its own. It changes each span that is drawn on it, and hands that on to the surface below.
 * All drawing comes down to spans, so a filter works for shapes, sprites, maps and text alike.
 */
export abstract class Filter extends Surface {
  protected below: Surface = this;

  constructor() {
    super(new Uint32Array(0), MAX_SURFACE_SIDE + 1);
  }

  override get isPlain(): boolean {
    return false;
  }

  override get onlyAdds(): boolean {
    return this.mode === "add" && this.below.onlyAdds;
  }

  /** Takes over a surface's alpha and blend mode. The subclass sets the clip. */
  protected cover(below: Surface): void {
    this.below = below;
    this.sheet = below.sheet;
    this.weight = below.weight;
    if (this.mode !== below.mode) this.mode = below.mode;
  }

  protected override mix(
    at: number,
    count: number,
    rows: number,
    data: Int32Array,
    first: number,
    step: number,
    down: number,
  ): void {
    // One call can change the alpha and the blend mode as it goes, as a map does for each of its layers.
    const { below } = this;
    const { weight, mode } = below;
    below.weight = this.weight;
    if (mode !== this.mode) below.mode = this.mode;
    const y = (at / (MAX_SURFACE_SIDE + 1)) | 0;
    this.handOn(at & MAX_SURFACE_SIDE, y, count, rows, data, first, step, down);
    below.weight = weight;
    if (mode !== this.mode) below.mode = mode;
  }

  /** The arguments are those of `lay`, with the first pixel as a column and a row. For a span of one colour, `data` is `paint`. */
  protected abstract handOn(
    x: number,
    y: number,
    count: number,
    rows: number,
    data: Int32Array,
    first: number,
    step: number,
    down: number,
  ): void;
}
