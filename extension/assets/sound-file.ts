import { parseBuffer } from "music-metadata";
import { MAX_SAMPLE_RATE, MAX_SOUND_FILE_SECONDS, MIN_SAMPLE_RATE } from "../protocol/limits";

/** A sound in a form that browsers decode. */
export interface EncodedSound {
  bytes: Uint8Array;
  seconds: number;
  rate: number;
  channels: number;
}

export function checkSound({ seconds, rate }: Pick<EncodedSound, "seconds" | "rate">): void {
  if (!(rate >= MIN_SAMPLE_RATE && rate <= MAX_SAMPLE_RATE)) {
    throw new Error(
      `its rate is ${rate} Hz, and must be from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE}.`,
    );
  }
  // An MP3 is padded to whole frames.
  if (seconds > MAX_SOUND_FILE_SECONDS + 0.5) {
    const minutes = `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
    throw new Error(
      `it lasts ${minutes}, and the limit is ${MAX_SOUND_FILE_SECONDS / 60} minutes.`,
    );
  }
}

/** Reads the headers of an OGG or an MP3, and leaves it as it is. */
export async function readCompressedSound(
  bytes: Uint8Array,
  kind: "OGG" | "MP3",
): Promise<EncodedSound> {
  const refusal = `this is not an ${kind} file that can be played`;
  const { format } = await parseBuffer(
    bytes,
    { path: `.${kind}` },
    {
      duration: true,
      skipCovers: true,
    },
  ).catch(() => {
    throw new Error(`${refusal}. Export it again.`);
  });
  const { codec = "", duration = 0, sampleRate = 0, numberOfChannels: channels = 0 } = format;
  if (!/^(Vorbis|Opus|MPEG .* Layer 3)/.test(codec)) {
    throw new Error(`${refusal}${codec && `: it holds ${codec}`}. Export it as Ogg Vorbis or MP3.`);
  }
  if (!(duration > 0 && channels > 0)) throw new Error("the sound is empty, or cut off.");
  if (channels > 2) throw new Error(`it has ${channels} channels. Export it as stereo or mono.`);
  // Opus names the rate that it was made from, but always plays at this one.
  const sound = {
    bytes,
    seconds: duration,
    rate: codec === "Opus" ? 48_000 : sampleRate,
    channels,
  };
  checkSound(sound);
  return sound;
}
