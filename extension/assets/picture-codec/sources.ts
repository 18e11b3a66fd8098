import { RAISE } from "./changes";

/** A source is judged by this many pixels. */
const SPAN = 12;
/** About how many bits a pixel takes in each of its forms, and what a change of the distance has to save. */
const [SMALL_BITS, MEDIUM_BITS, COLOR_BITS, SWITCH_BITS] = [4, 14, 28, 30];
/** A source that costs no more than this is not worth a search. */
const FAIR_BITS = 7 * SPAN;
/** How many movements are remembered. A scene with parallax has one or two for each layer. */
const KEPT_MOVES = 6;
/** How far a search looks in each direction. */
const [REACH_X, REACH_Y] = [80, 48];
/** A search that finds nothing is followed by none for this many pixels, and each further one for that many more. */
const SEARCH_PAUSE = 3001;
const SEEN_BITS = 14;

/** Whether each channel of a difference is from -2 to 1. */
const isTiny = (difference: number): boolean => ((difference + 0x020202) & ~0x030303) === 0;

/** Finds where the pixels of a new picture are best taken from. `both` holds the older picture and then the new one. */
export class SourceFinder {
  /** The number of pixels in a picture, and so the distance of what has not moved. */
  private readonly size: number;
  /** Distances that have served, the last first. */
  private readonly moves: Int32Array;
  /** By a hash of two pixels, where they were last written out. This finds sprites and tiles, however far they are. */
  private readonly seen = new Int32Array(1 << SEEN_BITS);
  private searchAt = 0;
  private searchPause = 0;
  private best = 0;
  private bestBits = 0;

  constructor(
    private readonly both: Int32Array,
    private readonly width: number,
  ) {
    this.size = both.length >> 1;
    this.moves = new Int32Array(KEPT_MOVES).fill(this.size);
  }

  /** Called before each picture. */
  begin(hasOlder: boolean): void {
    this.searchAt = hasOlder ? 0 : this.both.length;
    this.searchPause = 0;
  }

  /** Notes a pixel that had no source, so that it can be the source of its copies. */
  remember(at: number): void {
    this.seen[this.slotOf(at)] = at;
  }

  /** The best distance for the pixels from `at` on. */
  choose(at: number, current: number): number {
    const { moves, size } = this;
    if (at + SPAN > 2 * size) return current;
    this.best = current;
    this.bestBits = this.bitsOf(at, current, SPAN * COLOR_BITS) - SWITCH_BITS;
    if (this.bestBits <= 0) return current;
    for (let n = 0; n < KEPT_MOVES; n++) this.consider(at, moves[n]);
    this.consider(at, size);
    this.consider(at, 1);
    this.consider(at, this.width);
    const known = this.best;
    const seen = this.seen[this.slotOf(at)];
    this.consider(at, at - seen + size);
    this.consider(at, at - seen);
    if (this.bestBits > FAIR_BITS && at >= this.searchAt) this.search(at);
    else if (this.best !== known) return this.best;
    if (this.best !== current && this.best > this.width) this.promote(this.best);
    return this.best;
  }

  private slotOf(at: number): number {
    const { both } = this;
    return Math.imul(both[at] ^ (both[at + 1] << 7), -0x61c8864f) >>> (32 - SEEN_BITS);
  }

  private consider(at: number, distance: number): void {
    if (this.bestBits <= 0 || distance === this.best || distance < 1 || distance > at) return;
    const bits = this.bitsOf(at, distance, this.bestBits);
    if (bits >= this.bestBits) return;
    this.bestBits = bits;
    this.best = distance;
  }

  /**
   * Noise gives no hint of the way to a match, so every place within reach is tried. The first test is of the step
   * between two neighbours, which light changes little.
   */
  private search(at: number): void {
    const { both, width, size, best, bestBits } = this;
    let edge = at;
    while (edge < at + SPAN - 2 && isTiny(both[edge + 1] - both[edge])) edge++;
    const step = both[edge + 1] - both[edge];
    // Among thousands of places, some are a little better by chance.
    this.bestBits = bestBits >> 1;
    for (let n = 0; n <= 2 * REACH_Y && this.bestBits > 0 && !isTiny(step); n++) {
      const middle = edge - size + (n & 1 ? -(n + 1) >> 1 : n >> 1) * width;
      const last = Math.min(middle + REACH_X, size - 1);
      for (let from = Math.max(middle - REACH_X, 0); from <= last; from++)
        if (isTiny(both[from + 1] - both[from] - step)) this.consider(at, edge - from);
    }
    this.searchPause += this.best === best ? SEARCH_PAUSE : SEARCH_PAUSE >> 3;
    this.searchAt = at + this.searchPause;
  }

  private promote(distance: number): void {
    const { moves } = this;
    for (let n = 0, moved = distance; n < KEPT_MOVES; n++) {
      const next = moves[n];
      moves[n] = moved;
      if (next === distance) return;
      moved = next;
    }
  }

  /** About how many bits a span takes from this source. It stops counting at `limit`. */
  private bitsOf(at: number, distance: number, limit: number): number {
    const { both } = this;
    let bits = 0;
    for (let i = at, last = 0; i < at + SPAN && bits < limit; i++) {
      const difference = (both[i] - both[i - distance]) | 0;
      if (difference === 0) continue;
      if (((difference + RAISE) & ~0x1f1f1f) !== 0) bits += COLOR_BITS;
      else bits += isTiny(difference - last) ? SMALL_BITS : MEDIUM_BITS;
      last = difference;
    }
    return bits;
  }
}
