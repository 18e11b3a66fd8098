import { WaveFile } from "wavefile";
import { clamp } from "../engine/geometry";
import { MAX_SAMPLE_RATE, MAX_SOUND_SECONDS, MIN_SAMPLE_RATE } from "../protocol/limits";

interface Format {
  numChannels: number;
  sampleRate: number;
  bitsPerSample: number;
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

/** Reads a WAV as 16-bit mono. */
export function readWav(bytes: Buffer): { rate: number; pcm: Int16Array } {
  let wav: WaveFile;
  try {
    wav = new WaveFile(bytes);
  } catch (error) {
    throw new Error(`this is not a WAV file that can be read (${(error as Error).message}).`);
  }
  const { numChannels, sampleRate, bitsPerSample, audioFormat, subformat } = wav.fmt as Format;
  const { chunkSize, samples } = wav.data as { chunkSize: number; samples: Uint8Array };
  const readers = READERS[audioFormat === EXTENSIBLE ? subformat[0] : audioFormat];
  if (!readers) throw new Error("the WAV is compressed. Export it as PCM.");
  if (wav.container === "RIFX") throw new Error("the WAV is big-endian. Export it as plain PCM.");
  const read = readers[bitsPerSample];
  if (!read || numChannels === 0) {
    throw new Error(`the WAV is damaged: it has ${numChannels} channels of ${bitsPerSample} bits.`);
  }
  if (samples.length < chunkSize && chunkSize < UNKNOWN_SIZE)
    throw new Error("the WAV is cut off.");
  if (sampleRate < MIN_SAMPLE_RATE || sampleRate > MAX_SAMPLE_RATE) {
    throw new Error(
      `its rate is ${sampleRate} Hz, and must be from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE}.`,
    );
  }
  const sampleBytes = bitsPerSample / 8;
  const length = Math.floor(Math.min(chunkSize, samples.length) / sampleBytes / numChannels);
  if (length === 0) throw new Error("the WAV is empty.");
  const seconds = length / sampleRate;
  if (seconds > MAX_SOUND_SECONDS) {
    throw new Error(`it lasts ${seconds.toFixed(1)} s, and the limit is ${MAX_SOUND_SECONDS} s.`);
  }

  const data = Buffer.from(samples);
  const mono = Int16Array.from({ length }, (_, frame) => {
    let sum = 0;
    for (let channel = 0; channel < numChannels; channel++) {
      sum += read(data, (frame * numChannels + channel) * sampleBytes);
    }
    return clamp(Math.round((sum / numChannels) * 2 ** 15), -(2 ** 15), 2 ** 15 - 1);
  });
  return { rate: sampleRate, pcm: mono };
}
