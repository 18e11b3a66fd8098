import { MAX_SAMPLE_RATE, MAX_SOUND_FILE_SECONDS, MIN_SAMPLE_RATE } from "../../protocol/limits";
import type { SoundFileInfo } from "../../protocol/sounds";

/** A sound in a form that browsers decode. */
export interface EncodedSound extends Omit<SoundFileInfo, "file" | "hash" | "bytes"> {
  bytes: Buffer;
}

export function checkSound({ seconds, rate, channels }: Omit<EncodedSound, "bytes">): void {
  if (!(rate >= MIN_SAMPLE_RATE && rate <= MAX_SAMPLE_RATE)) {
    throw new Error(
      `its rate is ${rate} Hz, and must be from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE}.`,
    );
  }
  if (channels > 2) throw new Error(`it has ${channels} channels. Export it as stereo or mono.`);
  if (!(seconds > 0 && channels > 0)) throw new Error("the sound is empty.");
  // An MP3 is padded to whole frames.
  if (seconds > MAX_SOUND_FILE_SECONDS + 0.5) {
    const minutes = `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
    throw new Error(
      `it lasts ${minutes}, and the limit is ${MAX_SOUND_FILE_SECONDS / 60} minutes.`,
    );
  }
}

/** Whether the bytes have this ASCII text at an offset. */
export function hasText(bytes: Buffer, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++)
    if (bytes[at + index] !== text.charCodeAt(index)) return false;
  return true;
}
