import { hasText, type EncodedSound } from "./encoded-sound";
import { skipTags } from "./tags";

/** By the two bits of the version: MPEG 2.5, none, MPEG 2 and MPEG 1. */
const RATES = [[11_025, 12_000, 8000], [], [22_050, 24_000, 16_000], [44_100, 48_000, 32_000]];
const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const HEADER_BYTES = 4;
/** Other data can look like a frame's header by chance, but not like this many frames in a row. */
const SURE_FRAMES = 3;
/** A decoder's output comes this many samples after its input. */
const DECODER_DELAY = 529;
const CUT_OFF = "the MP3 is cut off.";

interface Frame {
  length: number;
  samples: number;
  rate: number;
  channels: number;
}

/** What a Xing, Info or VBRI header says about the frames that follow it. Its own frame holds no sound. */
interface Summary {
  frames: number;
  bytes: number;
  /** The samples of silence that the encoder has added at both ends together, if it says so. */
  padding?: number;
  /** The offset of the encoder's name in the frame, if there is a `padding`. */
  encoderAt?: number;
}

/**
 * Counts an MP3's frames, and keeps nothing else, so that a browser decodes exactly what was counted. It gives
 * undefined if there are none.
 */
export function readMp3(bytes: Buffer): EncodedSound | undefined {
  const kept = Buffer.alloc(bytes.length);
  let [keptBytes, frames] = [0, 0];
  let first: Frame | undefined;
  /** The latest summary, with its frame and the counts before it. A file that was joined from several has more than one. */
  let latest: (Summary & { frame: Buffer; framesBefore: number; bytesBefore: number }) | undefined;
  // Encoders differ in whether the summary's own frame counts, so both numbers must fall short.
  const checkLatest = (): void => {
    if (!latest || frames - latest.framesBefore >= latest.frames) return;
    if (keptBytes - latest.bytesBefore + latest.frame.length < latest.bytes)
      throw new Error(CUT_OFF);
  };

  let isInStep = true;
  for (let at = 0; (at = skipTags(bytes, at)) < bytes.length;) {
    const frame = frameAt(bytes, at);
    if (!frame || !(isInStep || beginsRun(bytes, at))) {
      if (first && isInStep && bytes[at] === 0xff && at + HEADER_BYTES > bytes.length)
        throw new Error(CUT_OFF);
      isInStep = false;
      at++;
      continue;
    }
    isInStep = true;
    if (at + frame.length > bytes.length) throw new Error(CUT_OFF);
    if (!isAlike((first ??= frame), frame))
      throw new Error("the MP3 changes its rate or its channels partway. Export it again.");
    const whole = bytes.subarray(at, (at += frame.length));
    const summary = readSummary(whole, frame);
    if (summary) {
      checkLatest();
      latest = { ...summary, frame: whole, framesBefore: frames, bytesBefore: keptBytes };
    } else {
      keptBytes += whole.copy(kept, keptBytes);
      frames++;
    }
  }
  checkLatest();
  if (!first) return undefined;

  const { samples, rate, channels } = first;
  const sound = kept.subarray(0, keptBytes);
  if (latest?.padding === undefined || latest.frames !== frames || latest.framesBefore > 0)
    return { bytes: sound, seconds: (frames * samples) / rate, rate, channels, isPadded: true };
  // With this summary, a browser takes the padding off by itself. Firefox does not under the name "Lavf".
  const withSummary = Buffer.concat([latest.frame, sound]);
  withSummary.write("LAME", latest.encoderAt!);
  const seconds = (frames * samples - latest.padding) / rate;
  return { bytes: withSummary, seconds, rate, channels };
}

/** The header of a Layer III frame, if there is one at this offset. */
function frameAt(bytes: Buffer, at: number): Frame | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2 || at + HEADER_BYTES > bytes.length)
    return undefined;
  const version = (bytes[at + 1] >> 3) & 3;
  const [samples, table] = version === 3 ? [1152, MPEG1_KILOBITS] : [576, MPEG2_KILOBITS];
  const kilobits = table[bytes[at + 2] >> 4];
  const rate = RATES[version][(bytes[at + 2] >> 2) & 3];
  if (!kilobits || !rate) return undefined;
  const length = Math.floor((125 * kilobits * samples) / rate) + ((bytes[at + 2] >> 1) & 1);
  return { length, samples, rate, channels: bytes[at + 3] >> 6 === 3 ? 1 : 2 };
}

function isAlike(a: Frame, b: Frame): boolean {
  return a.rate === b.rate && a.channels === b.channels;
}

function beginsRun(bytes: Buffer, at: number): boolean {
  const first = frameAt(bytes, at)!;
  for (let count = 0; count < SURE_FRAMES; count++) {
    const frame = frameAt(bytes, at);
    if (!frame || !isAlike(first, frame)) return false;
    at += frame.length;
  }
  return true;
}

function readSummary(frame: Buffer, { samples, channels }: Frame): Summary | undefined {
  const numberAt = (at: number): number => (at + 4 > frame.length ? 0 : frame.readUInt32BE(at));
  if (hasText(frame, 36, "VBRI")) return { bytes: numberAt(46), frames: numberAt(50) };
  const sideInfoBytes = (samples === 1152 ? [17, 32] : [9, 17])[channels - 1];
  let at = HEADER_BYTES + sideInfoBytes;
  if (!hasText(frame, at, "Xing") && !hasText(frame, at, "Info")) return undefined;
  const flags = numberAt(at + 4);
  at += 8;
  // Each flag says that a field is there: the frames, the bytes, a table for seeking, and the quality.
  const [frames = 0, bytes = Infinity] = [4, 4, 100, 4].map((length, bit) =>
    flags & (1 << bit) ? numberAt((at += length) - length) : undefined,
  );
  if (!["LAME", "Lavf", "Lavc"].some((encoder) => hasText(frame, at, encoder)))
    return { frames, bytes };
  const gaps = numberAt(at + 20);
  const [before, after] = [(gaps >> 12) & 0xfff, gaps & 0xfff];
  return { frames, bytes, padding: before + Math.max(after, DECODER_DELAY), encoderAt: at };
}
