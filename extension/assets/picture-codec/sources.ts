import { RAISE } from "./changes";

/** A source is judged by this many pixels. */
const SPAN = 12;
/** About how many bits a pixel takes in each of its forms, and what a change of the distance has to save. */
const [SMALL_BITS, MEDIUM_BITS, COLOR_BITS, SWITCH_BITS] = [4, 14, 28, 36];
/** A source that costs no more than this is not worth a search. */
const FAIR_BITS = 7 * SPAN;
/** How many movements are remembered. A scene with parallax has one or two for each layer. */
const KEPT_MOVES = 6;
/** How far a search looks in each direction. */
const [REACH_X, REACH_Y] = [80, 48];
/** Each search that finds nothing lengthens the gap before the next by this many pixels, and any other by an eighth of it. */
const SEARCH_PAUSE = 3001;
const [HASHED_PIXELS, SEEN_BITS] = [6, 14];
/** A column of `above` is eight pixels wide. */
const COLUMN_BITS = 3;

/** Whether each channel of a difference is from -2 to 1. */
const isTiny = (difference: number): boolean => ((difference + 0x020202) & ~0x030303) === 0;

/** Finds where the pixels of a new picture are best taken from. `both` holds the older picture and then the new one. */
export class SourceFinder {
  /** The number of pixels in a picture, and so the distance of what has not moved. */
  private readonly size: number;
  /** Distances that searches have found, the one last used first. */
  private readonly moves: Int32Array;
  /** By a hash of a few pixels, where a source was last sought for them. This finds sprites and tiles, however far they are. */
  private readonly seen = new Int32Array(1 << SEEN_BITS);
  /** For each column, the distance that was last taken up there. The next row of a sprite or a tile needs the same. */
  private readonly above: Int32Array;
  private searchAt = 0;
  private searchPause = 0;
  /** The best distance so far in a call of `choose`, and what a better one has to beat. */
  private best = 0;
  private bestBits = 0;

  constructor(
    private readonly both: Int32Array,
    private readonly width: number,
  ) {
    this.size = both.length >> 1;
    this.above = new Int32Array((width >> COLUMN_BITS) + 2);
    this.moves = new Int32Array(KEPT_MOVES).fill(this.size);
  }

  /** Called before each picture. */
  begin(hasOlder: boolean): void {
    this.searchAt = hasOlder ? 0 : this.both.length;
    this.searchPause = 0;
  }

  /** The best distance for the pixels from `at` on. */
  choose(at: number, current: number): number {
    const { moves, size, width, above, seen } = this;
    if (at + SPAN > 2 * size) return current;
    const column = (at % width) >> COLUMN_BITS;
    const slot = this.slotOf(at);
    const seenAt = seen[slot];
    seen[slot] = at;
    this.best = current;
    this.bestBits = this.bitsOf(at, current, SPAN * COLOR_BITS) - SWITCH_BITS;
    if (this.bestBits <= 0) return current;
    this.consider(at, above[column]);
    this.consider(at, above[column + 1]);
    this.consider(at, 1);
    this.consider(at, width);
    this.consider(at, size);
    const near = this.best;
    for (let n = 0; n < KEPT_MOVES; n++) this.consider(at, moves[n]);
    if (this.best !== near) this.promote(this.best);
    this.consider(at, at - seenAt + size);
    this.consider(at, at - seenAt);
    if (this.bestBits > FAIR_BITS && at >= this.searchAt) this.search(at);
    if (this.best !== current) above[column] = this.best;
    return this.best;
  }

  private slotOf(at: number): number {
    const { both } = this;
    let hash = 0;
    for (let i = at; i < at + HASHED_PIXELS; i++) hash = Math.imul(hash ^ both[i], -0x61c8864f);
    return hash >>> (32 - SEEN_BITS);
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
    if (this.best !== best) this.promote(this.best);
    this.searchPause += this.best === best ? SEARCH_PAUSE : SEARCH_PAUSE >> 3;
    this.searchAt = at + this.searchPause;
  }

  /** Puts a distance first among the moves. A new one pushes the last out. */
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
