import { clamp } from "../../engine/geometry";
import { WAV_HEADER_BYTES } from "../../protocol/script";
import { checkSound, hasText, type EncodedSound } from "./encoded-sound";
import { readMp3 } from "./mp3";
import { skipTags } from "./tags";

const [PCM, FLOAT, MP3, EXTENSIBLE] = [1, 3, 0x55, 0xfffe];
const [RIFF_HEADER_BYTES, CHUNK_HEADER_BYTES, FORMAT_BYTES] = [12, 8, 16];
/** Programs that write to a pipe leave the size at about its largest value. */
const UNKNOWN_SIZE = 0x7fff0000;
/** Some programs fill a file up with zeros to a whole block of the disk. */
const MAX_FILLER_BYTES = 4096;
const CUT_OFF = "the WAV is cut off.";

/** Reads one sample, from -1 to 1, by format and bits. */
const READERS: Record<number, Record<number, (data: Buffer, at: number) => number>> = {
  [PCM]: {
    8: (data, at) => data[at] / 2 ** 7 - 1,
    16: (data, at) => data.readInt16LE(at) / 2 ** 15,
    24: (data, at) => data.readIntLE(at, 3) / 2 ** 23,
    32: (data, at) => data.readInt32LE(at) / 2 ** 31,
  },
  [FLOAT]: {
    32: (data, at) => data.readFloatLE(at),
    64: (data, at) => data.readDoubleLE(at),
  },
};

export function isWav(bytes: Buffer): boolean {
  return (
    ["RIFF", "RIFX", "RF64"].some((name) => hasText(bytes, 0, name)) && hasText(bytes, 8, "WAVE")
  );
}

/** Reads a WAV, and writes it again with 16 bits and at most two channels, which is what every browser decodes alike. */
export function readWav(bytes: Buffer): EncodedSound | undefined {
  if (hasText(bytes, 0, "RIFX")) throw new Error("the WAV is big-endian. Export it as plain PCM.");
  const { format, samples } = findChunks(bytes);
  const [tag, channels, blockAlign, bits] = [0, 2, 12, 14].map((at) => format.readUInt16LE(at));
  const rate = format.readUInt32LE(4);
  if (tag === MP3) return readMp3(samples);
  const readers =
    READERS[tag === EXTENSIBLE && format.length >= 26 ? format.readUInt16LE(24) : tag];
  if (!readers) throw new Error("the WAV is compressed. Export it as PCM.");
  // A sample may have a slot that is larger than it needs. Some programs leave out its size, or write a wrong one.
  const leastBytes = Math.ceil(bits / 8);
  const slotBytes =
    blockAlign % channels === 0 ? Math.max(blockAlign / channels, leastBytes) : leastBytes;
  if (!readers[8 * slotBytes] || !readers[8 * leastBytes] || channels === 0)
    throw new Error(`the WAV is damaged: it has ${channels} channels of ${bits} bits.`);
  const length = Math.floor(samples.length / slotBytes / channels);
  const about = { rate, seconds: length / rate, channels: channels === 2 ? 2 : 1 };
  checkSound(about);

  const data = samples.subarray(0, length * channels * slotBytes);
  const isAtBottom = slotBytes > leastBytes && !fillsFromTop(data, slotBytes, leastBytes);
  const read = readers[8 * (isAtBottom ? leastBytes : slotBytes)];
  const mixed = channels / about.channels;
  const out = blankWav(about, length);
  const pcm = new Int16Array(
    out.buffer,
    out.byteOffset + WAV_HEADER_BYTES,
    length * about.channels,
  );
  for (let at = 0; at < pcm.length; at++) {
    let sum = 0;
    for (let channel = 0; channel < mixed; channel++)
      sum += read(data, (at * mixed + channel) * slotBytes);
    pcm[at] = clamp(Math.round((sum / mixed) * 2 ** 15), -(2 ** 15), 2 ** 15 - 1);
  }
  return { ...about, bytes: out };
}

function findChunks(bytes: Buffer): { format: Buffer; samples: Buffer } {
  let format: Buffer | undefined;
  let samples: Buffer | undefined;
  /** An RF64 file keeps the size of its samples in a chunk of its own. */
  let longSize: number | undefined;
  for (let at = RIFF_HEADER_BYTES; !format || !samples;) {
    const start = at + CHUNK_HEADER_BYTES;
    if (start > bytes.length) throw new Error(CUT_OFF);
    const size = bytes.readUInt32LE(at + 4);
    if (hasText(bytes, at, "data")) {
      samples = samplesAt(bytes, start, longSize ?? size);
      at = start + samples.length;
    } else {
      if (!hasName(bytes, at)) throw new Error("the WAV is damaged: a chunk has a wrong size.");
      if (start + size > bytes.length) throw new Error(CUT_OFF);
      if (hasText(bytes, at, "fmt ")) format = bytes.subarray(start, start + size);
      if (hasText(bytes, at, "ds64") && size >= 16) longSize = bytes.readUIntLE(start + 8, 6);
      at = start + size;
    }
    at += at % 2;
  }
  if (format.length < FORMAT_BYTES) throw new Error("the WAV is damaged: its format is too short.");
  return { format, samples };
}

/**
 * A recorder writes the size of the samples last, so one that was stopped, or that wrote to a pipe, leaves a size
 * that is stale. The size is believed if what follows it is the end of the file, another chunk or a tag. Otherwise the
 * samples go on to the end of the file.
 */
function samplesAt(bytes: Buffer, start: number, size: number): Buffer {
  const end = start + size;
  if (end > bytes.length && size < UNKNOWN_SIZE) throw new Error(CUT_OFF);
  const rest = bytes.subarray(end);
  const isFiller = rest.length < MAX_FILLER_BYTES && size > 0 && rest.every((byte) => byte === 0);
  const riffSize = bytes.readUInt32LE(4);
  const riffEnd = Math.max(
    bytes.length,
    riffSize < UNKNOWN_SIZE ? CHUNK_HEADER_BYTES + riffSize : 0,
  );
  // An odd size should be followed by a byte of padding, which not every program writes.
  const isFollowed = [end, end + (size % 2)].some(
    (at) =>
      at + CHUNK_HEADER_BYTES > bytes.length ||
      skipTags(bytes, at) > at ||
      (hasName(bytes, at) && at + CHUNK_HEADER_BYTES + bytes.readUInt32LE(at + 4) <= riffEnd),
  );
  return bytes.subarray(start, isFiller || isFollowed ? end : bytes.length);
}

/** A chunk's name is four characters of printable ASCII. */
function hasName(bytes: Buffer, at: number): boolean {
  return [0, 1, 2, 3].every((index) => bytes[at + index] >= 0x20 && bytes[at + index] < 0x7f);
}

/**
 * By the standard, a sample fills the top of its slot. ALSA puts it at the bottom, and pads it with zeros or
 * with its sign. Only the samples can tell which it is.
 */
function fillsFromTop(data: Buffer, slotBytes: number, sampleBytes: number): boolean {
  for (let at = 0; at < data.length; at += slotBytes) {
    const [highest, padding] = [data[at + sampleBytes - 1], data[at + slotBytes - 1]];
    if (padding !== 0 && !(padding === 0xff && highest >= 0x80)) return true;
  }
  return false;
}

/** A WAV of 16 bits, with `length` samples of silence in each channel. */
function blankWav({ rate, channels }: Omit<EncodedSound, "bytes">, length: number): Buffer {
  const blockAlign = 2 * channels;
  const wav = Buffer.alloc(WAV_HEADER_BYTES + length * blockAlign);
  wav.write("RIFF....WAVEfmt ....................data");
  wav.writeUInt32LE(wav.length - CHUNK_HEADER_BYTES, 4);
  wav.writeUInt32LE(FORMAT_BYTES, 16);
  wav.writeUInt16LE(PCM, 20);
  wav.writeUInt16LE(channels, 22);
  wav.writeUInt32LE(rate, 24);
  wav.writeUInt32LE(rate * blockAlign, 28);
  wav.writeUInt16LE(blockAlign, 32);
  wav.writeUInt16LE(16, 34);
  wav.writeUInt32LE(length * blockAlign, 40);
  return wav;
}
