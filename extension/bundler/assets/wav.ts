import { WaveFile } from "wavefile";
import { MAX_SAMPLE_RATE, MAX_SOUND_SECONDS, MIN_SAMPLE_RATE } from "../../protocol/limits";
import { assetModule } from "./embed";

interface Format {
  numChannels: number;
  sampleRate: number;
  byteRate: number;
  audioFormat: number;
  subformat: number[];
}

const EXTENSIBLE = 0xfffe;
/** PCM and floating point. */
const UNCOMPRESSED = [1, 3];

export function wavModule(bytes: Buffer): string {
  let wav: WaveFile;
  try {
    wav = new WaveFile(bytes);
  } catch (error) {
    throw new Error(`this is not a WAV file that can be read (${(error as Error).message}).`);
  }
  const { numChannels, sampleRate, byteRate, audioFormat, subformat } = wav.fmt as Format;
  const { chunkSize, samples } = wav.data as { chunkSize: number; samples: Uint8Array };
  const encoding = audioFormat === EXTENSIBLE ? subformat[0] : audioFormat;
  if (!UNCOMPRESSED.includes(encoding)) throw new Error("the WAV is compressed. Export it as PCM.");
  // Programs that write to a pipe leave the size at its largest value.
  if (samples.length < chunkSize && chunkSize < 0x7fff0000) throw new Error("the WAV is cut off.");
  if (sampleRate < MIN_SAMPLE_RATE || sampleRate > MAX_SAMPLE_RATE) {
    throw new Error(
      `its rate is ${sampleRate} Hz, and must be from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE}.`,
    );
  }
  const seconds = samples.length / byteRate;
  if (seconds > MAX_SOUND_SECONDS) {
    throw new Error(`it lasts ${seconds.toFixed(1)} s, and the limit is ${MAX_SOUND_SECONDS} s.`);
  }

  // The library takes the samples of an extensible file for whole numbers, whatever they are.
  if (encoding === 3 && audioFormat === EXTENSIBLE) {
    wav.fromScratch(
      numChannels,
      sampleRate,
      "32f",
      new Float32Array(new Uint8Array(samples).buffer),
    );
  }
  wav.toBitDepth("16");
  const interleaved = wav.getSamples(true);
  const mono = Int16Array.from(
    { length: Math.floor(interleaved.length / numChannels) },
    (_, at) => {
      const channels = interleaved.subarray(at * numChannels, (at + 1) * numChannels);
      return channels.reduce((sum, value) => sum + value) / numChannels;
    },
  );
  return assetModule("decodeSamples", [sampleRate], new Uint8Array(mono.buffer));
}
