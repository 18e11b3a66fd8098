import { inflateSync } from "fflate";
import type { Picture } from "../../protocol/frame";
import { inflatedLength, writeRgba } from ".";
import { COLOR, meanOf, MEDIUM, NO_TREND, RAISE, RUN, SMALL_CODES, smallOffset } from "./changes";

const OPAQUE = 0xff << 24;
/** Below this, a loop is quicker than a call of `copyWithin`. */
const LONG_RUN = 24;
const SMALL = Int32Array.from({ length: SMALL_CODES }, (_, code) => smallOffset(code));

/** Gives the inflated data of a picture. More bytes may follow it. */
export type Inflate = (picture: Picture) => Uint8Array;

/** Kept from picture to picture, since collecting one for each would make a page drop frames. */
let inflated = new Uint8Array(0);

function inflatePicture(picture: Picture): Uint8Array {
  const length = inflatedLength(picture);
  if (inflated.length < length) inflated = new Uint8Array(length + (length >> 2));
  inflateSync(picture.data, { out: inflated });
  return inflated;
}

/** Decodes the pictures of one viewer, in the order in which they were encoded. */
export class PictureDecoder {
  /** The last picture, as opaque RGBA. It is the same array for as long as the size stays. */
  rgba = new Int32Array(0);
  /** The picture before the last, and then `rgba`. */
  private both = new Int32Array(0);
  private width = 0;
  /** The step of the changes that may come next. */
  protected nextStep = 0;

  constructor(private readonly inflate: Inflate = inflatePicture) {}

  /** False if the picture is damaged, or builds on one that was not decoded last. */
  decode(picture: Picture): boolean {
    const { colors, changes } = picture;
    this.resize(picture);
    const { rgba, both, nextStep } = this;
    this.nextStep = 0;
    if (changes?.step && changes.step !== nextStep) return false;
    const bytes = this.inflate(picture);
    if (changes) {
      if (changes.step) both.copyWithin(0, rgba.length);
      else both.fill(OPAQUE);
      if (!applyChanges(bytes, changes.length, both)) return false;
      this.nextStep = changes.step + 1;
      return true;
    }
    const used = new Uint32Array(bytes.buffer, bytes.byteOffset, colors || rgba.length);
    writeRgba(used, colors ? used : rgba);
    if (colors) for (let i = 0, at = 4 * colors; i < rgba.length; i++) rgba[i] = used[bytes[at++]];
    return true;
  }

  protected resize({ width, height }: Picture): void {
    if (width === this.width && width * height === this.rgba.length) return;
    this.both = new Int32Array(2 * width * height);
    this.rgba = this.both.subarray(width * height);
    this.width = width;
    this.nextStep = 0;
  }
}

/** Fills the second half of `both`. False unless the changes make exactly that many pixels, from sources that exist. */
function applyChanges(bytes: Uint8Array, length: number, both: Int32Array): boolean {
  const end = both.length;
  let i = end >> 1;
  let distance = i;
  let trend = NO_TREND;
  let at = 0;
  while (at < length && i < end) {
    const code = bytes[at++];
    if (code < SMALL_CODES || code >= MEDIUM) {
      const mean = meanOf(trend);
      let raised: number;
      if (code < SMALL_CODES) raised = mean + SMALL[code];
      else {
        const bits = (code << 8) | bytes[at++];
        raised = ((bits & 0x7c00) << 6) | ((bits & 0x3e0) << 3) | (bits & 0x1f);
      }
      trend = (trend + raised - mean) | 0;
      both[i] = (both[i - distance] + raised - RAISE) | OPAQUE;
      i++;
    } else if (code === RUN) {
      let count = 0;
      for (let shift = 0, byte = 128; byte > 127 && shift < 28; shift += 7)
        count |= ((byte = bytes[at++]) & 127) << shift;
      const stop = i + count;
      if (stop > end) return false;
      if (count < LONG_RUN || count > distance) for (; i < stop; i++) both[i] = both[i - distance];
      else both.copyWithin(i, i - distance, stop - distance);
      i = stop;
      trend = NO_TREND;
    } else {
      const value = bytes[at++] | (bytes[at++] << 8) | (bytes[at++] << 16);
      if (code === COLOR) both[i++] = value | OPAQUE;
      else if (value > 0 && value <= i) distance = value;
      else return false;
    }
  }
  return at === length && i === end;
}
