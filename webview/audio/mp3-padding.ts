/** An encoder puts this many samples before the sound, and up to about this many after it. */
const [DELAY, MAX_PADDING] = [1105, 1728];

/** Takes off the silence that an MP3's encoder has added, which would be a gap in a loop. It is for a file that does not say how much that is. */
export function withoutPadding(buffer: AudioBuffer): AudioBuffer {
  const { length, sampleRate, numberOfChannels } = buffer;
  if (length < 4 * MAX_PADDING) return buffer;
  const channels = Array.from({ length: numberOfChannels }, (_, at) => buffer.getChannelData(at));
  const levels = Array.from({ length: 2 * MAX_PADDING }, (_, back) =>
    Math.max(...channels.map((samples) => Math.abs(samples[length - 1 - back]))),
  );
  const faint = Math.max(...levels) / 10;
  const padding = levels.findIndex((level, back) => level > faint || back === MAX_PADDING);
  const trimmed = new AudioBuffer({
    length: length - DELAY - padding,
    sampleRate,
    numberOfChannels,
  });
  channels.forEach((samples, at) => trimmed.copyToChannel(samples.subarray(DELAY), at));
  return trimmed;
}
