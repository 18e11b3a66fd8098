import type { Picture } from "../../protocol/frame";
import { toRgba, writeRgba, type Deflate, type Encoder, type Pixels } from ".";
import {
  COLOR,
  DISTANCE,
  meanOf,
  MEDIUM,
  NO_TREND,
  RAISE,
  RUN,
  SMALL_CODES,
  smallOffset,
} from "./changes";
import { SourceFinder } from "./sources";

/** A shorter run is written as pixels that differ by nothing. */
const MIN_RUN = 4;
/** After a run this long, whatever has ended it is worth a look for another source. */
const GOOD_RUN = 16;
/** A look for a better source that finds none is followed by the next after so many bytes, and then twice as many. */
const [MIN_PATIENCE, MAX_PATIENCE] = [8, 256];

/** Packs three channels of five bits. */
const pack = (raised: number): number =>
  ((raised >> 6) & 0x7c00) | ((raised >> 3) & 0x3e0) | (raised & 0x1f);

/** The small code of each raised offset from the trend, or MEDIUM. */
const smallCodes = new Uint8Array(1 << 15).fill(MEDIUM);
for (let code = 0; code < SMALL_CODES; code++) smallCodes[pack(smallOffset(code) + RAISE)] = code;

/** One serves all encoders. At worst, each pixel takes a distance and a colour, which is eight bytes. */
let out = new Uint8Array(0);

/** Encodes each picture as its changes from the one before. The first, and the first of each new size, builds on black. */
export class ChangeEncoder implements Encoder {
  /** The picture before the last, and then the last, as RGBA. */
  private both = new Int32Array(0);
  private width = 0;
  private step = 0;
  private sources!: SourceFinder;

  constructor(private readonly deflate: Deflate) {}

  encode({ width, height, pixels }: Pixels): Picture | undefined {
    const size = pixels.length;
    if (width !== this.width || 2 * size !== this.both.length) {
      this.both = new Int32Array(2 * size).fill(0xff000000);
      this.sources = new SourceFinder(this.both, width);
      [this.width, this.step] = [width, 0];
    }
    const { both, step, sources } = this;
    both.copyWithin(0, size);
    writeRgba(pixels, both.subarray(size));
    if (step > 0 && runLength(both, size, size) === size) return undefined;
    if (out.length < 8 * size) out = new Uint8Array(8 * size);
    sources.begin(step > 0);
    const length = writeChanges(both, sources, out);
    this.step++;
    const data = this.deflate(out.subarray(0, length));
    return { width, height, colors: 0, changes: { step, length }, data };
  }

  colorAt(index: number): number {
    return toRgba(this.both[this.both.length / 2 + index]) & 0xffffff;
  }
}

/** How many pixels from `at` on are exactly their sources. */
function runLength(both: Int32Array, at: number, distance: number): number {
  const end = both.length;
  let i = at;
  for (let from = at - distance; i + 4 <= end; i += 4, from += 4) {
    const differences =
      (both[i] ^ both[from]) |
      (both[i + 1] ^ both[from + 1]) |
      (both[i + 2] ^ both[from + 2]) |
      (both[i + 3] ^ both[from + 3]);
    if (differences !== 0) break;
  }
  while (i < end && both[i] === both[i - distance]) i++;
  return i - at;
}

function writeThree(out: Uint8Array, at: number, code: number, value: number): number {
  out[at] = code;
  out[at + 1] = value;
  out[at + 2] = value >> 8;
  out[at + 3] = value >> 16;
  return at + 4;
}

/** Returns how many bytes it has written. */
function writeChanges(both: Int32Array, sources: SourceFinder, out: Uint8Array): number {
  const end = both.length;
  let i = end >> 1;
  let distance = i;
  let trend = NO_TREND;
  let at = 0;
  let chooseAt = 0;
  let patience = MIN_PATIENCE;
  while (i < end) {
    let count = runLength(both, i, distance);
    if (count >= MIN_RUN) {
      i += count;
      if (count >= GOOD_RUN) {
        chooseAt = 0;
        patience = MIN_PATIENCE;
      }
      out[at++] = RUN;
      for (; count > 127; count >>= 7) out[at++] = count | 128;
      out[at++] = count;
      trend = NO_TREND;
      if (i === end) break;
    }
    if (at >= chooseAt) {
      const better = sources.choose(i, distance);
      chooseAt = at + patience;
      patience = better === distance ? Math.min(2 * patience, MAX_PATIENCE) : MIN_PATIENCE;
      if (better !== distance) {
        at = writeThree(out, at, DISTANCE, (distance = better));
        chooseAt = at + 1;
        continue;
      }
    }
    // This goes on until a look is due, or a run seems to have begun.
    let same = 0;
    for (; i < end && at < chooseAt && same < MIN_RUN; i++) {
      const raised = (both[i] - both[i - distance] + RAISE) | 0;
      same = (same + 1) & -Number(raised === RAISE);
      if ((raised & ~0x1f1f1f) !== 0) {
        at = writeThree(out, at, COLOR, both[i]);
        // A pixel that is nothing like its source hints at an edge, so the next look comes sooner.
        chooseAt -= patience >> 3;
        continue;
      }
      const offset = raised - meanOf(trend);
      trend = (trend + offset) | 0;
      const code = ((offset + RAISE) & ~0x1f1f1f) === 0 ? smallCodes[pack(offset + RAISE)] : MEDIUM;
      if (code < SMALL_CODES) out[at++] = code;
      else {
        const bits = pack(raised);
        out[at++] = MEDIUM | (bits >> 8);
        out[at++] = bits;
      }
    }
  }
  return at;
}
