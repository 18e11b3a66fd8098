import { WaveFile } from "wavefile";
import { clamp } from "../engine/geometry";
import { WAV_HEADER_BYTES } from "../protocol/script";
import { checkSound, type EncodedSound } from "./sound-file";

interface Format {
  numChannels: number;
  sampleRate: number;
  bitsPerSample: number;
  blockAlign: number;
  audioFormat: number;
  subformat: number[];
}

const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
/** Programs that write to a pipe leave the size at about its largest value. */
const UNKNOWN_SIZE = 0x7fff0000;

/**
 * Reads one sample, from -1 to 1, by format and bits. The library's own conversion distorts 8-bit
 * files and takes an extensible file's floats for whole numbers.
 */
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

/** Reads a WAV, and writes it again with 16 bits and at most two channels, which is what every browser decodes alike. */
export function readWav(bytes: Buffer): EncodedSound {
  let wav: WaveFile;
  try {
    wav = new WaveFile(bytes);
  } catch (error) {
    throw new Error(`this is not a WAV file that can be read (${(error as Error).message}).`);
  }
  const { numChannels, sampleRate, bitsPerSample, blockAlign, audioFormat, subformat } =
    wav.fmt as Format;
  const { chunkSize, samples } = wav.data as { chunkSize: number; samples: Uint8Array };
  const readers = READERS[audioFormat === EXTENSIBLE ? subformat[0] : audioFormat];
  if (!readers) throw new Error("the WAV is compressed. Export it as PCM.");
  if (wav.container === "RIFX") throw new Error("the WAV is big-endian. Export it as plain PCM.");
  // A sample may have a slot that is larger than it needs. Some programs leave out its size, or write a wrong one.
  const leastBytes = Math.ceil(bitsPerSample / 8);
  const slotBytes =
    blockAlign % numChannels === 0 ? Math.max(blockAlign / numChannels, leastBytes) : leastBytes;
  const read = readers[8 * slotBytes];
  if (!read || numChannels === 0 || bitsPerSample === 0) {
    throw new Error(`the WAV is damaged: it has ${numChannels} channels of ${bitsPerSample} bits.`);
  }
  if (samples.length < chunkSize && chunkSize < UNKNOWN_SIZE)
    throw new Error("the WAV is cut off.");
  const length = Math.floor(Math.min(chunkSize, samples.length) / slotBytes / numChannels);
  if (length === 0) throw new Error("the WAV is empty.");
  const about = {
    rate: sampleRate,
    seconds: length / sampleRate,
    channels: numChannels === 2 ? 2 : 1,
  };
  checkSound(about);

  const data = Buffer.from(samples.buffer, samples.byteOffset, length * numChannels * slotBytes);
  const readOne =
    slotBytes > leastBytes && !fillsFromTop(data, slotBytes, leastBytes)
      ? readers[8 * leastBytes]
      : read;
  const mixed = numChannels / about.channels;
  const pcm = new Int16Array(length * about.channels);
  for (let at = 0; at < pcm.length; at++) {
    let sum = 0;
    for (let channel = 0; channel < mixed; channel++)
      sum += readOne(data, (at * mixed + channel) * slotBytes);
    pcm[at] = clamp(Math.round((sum / mixed) * 2 ** 15), -(2 ** 15), 2 ** 15 - 1);
  }
  return {
    ...about,
    bytes: Buffer.concat([headerOf(about, pcm.byteLength), new Uint8Array(pcm.buffer)]),
  };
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

/** The library would write the samples one by one, which takes a minute for a long piece. */
function headerOf({ rate, channels }: Omit<EncodedSound, "bytes">, dataBytes: number): Buffer {
  const empty = new WaveFile();
  empty.fromScratch(channels, rate, "16", new Int16Array());
  const header = Buffer.from(empty.toBuffer());
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + dataBytes, 4);
  header.writeUInt32LE(dataBytes, WAV_HEADER_BYTES - 4);
  return header;
}
