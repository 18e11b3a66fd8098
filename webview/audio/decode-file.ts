import type { SoundFileInfo } from "../../extension/protocol/sounds";
import { withoutPadding } from "./mp3-padding";

/** Decodes a sound file. `bytes` cannot be used afterwards. */
export async function decodeFile(bytes: ArrayBuffer, info: SoundFileInfo): Promise<AudioBuffer> {
  const { rate, channels, seconds, isPadded, links } = info;
  // At the file's own rate no sample is changed, so the two ends of a loop meet without a click.
  const decoder = new OfflineAudioContext(1, 1, rate);
  if (!links) {
    const buffer = await decoder.decodeAudioData(bytes);
    return isPadded ? withoutPadding(buffer) : buffer;
  }
  // Browsers drop or garble the later streams of a chained OGG, so each is decoded alone.
  const length = Math.round(seconds * rate);
  const whole = new AudioBuffer({ length, sampleRate: rate, numberOfChannels: channels });
  let time = 0;
  for (const link of links) {
    const part = await decoder.decodeAudioData(bytes.slice(link.start, link.end));
    for (let channel = 0; channel < channels; channel++) {
      const samples = part.getChannelData(channel % part.numberOfChannels);
      whole.copyToChannel(samples, channel, Math.round(time * rate));
    }
    time += link.seconds;
  }
  return whole;
}
