// How the screen's pixels lead back into a sprite that is scaled or turned.

/** One of a sprite's two axes, as it lies on the screen. */
export class Axis {
  /** How far the sprite's data moves on with each of its pixels, and where the first is. A flip turns that round. */
  readonly step: number;
  readonly start: number;

  /** A point that is (dx, dy) from the hub on the screen is `dx * perX + dy * perY` along this axis, before scaling. */
  constructor(
    readonly length: number,
    readonly perX: number,
    readonly perY: number,
    readonly scale: number,
    readonly hub: number,
    step: number,
    isFlipped: boolean | undefined,
  ) {
    this.step = isFlipped ? -step : step;
    this.start = isFlipped ? (length - 1) * step : 0;
  }

  positionAt(dx: number, dy: number): number {
    return (dx * this.perX + dy * this.perY) / this.scale + this.hub;
  }

  /** This axis's part of the index in the sprite's data, or -1 past its ends. */
  indexAt(dx: number, dy: number): number {
    const position = this.positionAt(dx, dy);
    return position >= 0 && position < this.length ? this.start + (position | 0) * this.step : -1;
  }

  /**
   * For an axis that lies along one of the screen's, on which the first of `count` pixels is `from - shift` from the hub.
   * It lists the indices of those that are in the sprite, and returns the first of those and their number.
   */
  list(
    out: Int32Array,
    count: number,
    from: number,
    shift: number,
  ): [first: number, found: number] {
    const { length, scale, hub, start, step } = this;
    const direction = this.perX + this.perY;
    let [first, found] = [0, 0];
    for (let n = 0; n < count; n++) {
      const position = ((from + n - shift) * direction) / scale + hub;
      if (position >= 0 && position < length) out[found++] = start + Math.imul(position, step);
      else if (found === 0) first++;
    }
    return [first, found];
  }

  /** The least that this axis adds to a coordinate on the screen, of which it has the share `per`. */
  least(per: number): number {
    return Math.min(-this.hub * this.scale * per, (this.length - this.hub) * this.scale * per);
  }
}

/** The pixels of the surface that a sprite may reach, and where the centre of the first is, seen from the hub. */
export interface Area {
  /** The index of the first, and how many a row has. */
  at: number;
  count: number;
  top: number;
  bottom: number;
  dx: number;
  /** Where the sprite is drawn, and how far below that its hub lands. */
  y: number;
  hubY: number;
}
