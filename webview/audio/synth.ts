import type { ToneEvent } from "../../extension/protocol/sounds";

/** Sounds beyond this many at once are dropped, not queued. */
const MAX_VOICES = 128;
/** Noise at a pitch takes a new random value this many times in each period. */
const NOISE_STEPS = 12;
/** Leaves room for several voices before the output clips. */
const HEADROOM = 0.4;
/** A change of volume is spread over about this long, or it would click. */
export const GLIDE_SECONDS = 0.008;

/** One sound that is playing. */
interface Voice {
  name: string | undefined;
  source: AudioScheduledSourceNode;
  gain: GainNode;
}

/** Makes the voices of tones and sample buffers. */
export class Synth {
  private readonly noise: AudioBuffer;
  /** Those of effects, which go straight to `output`, and the number of all. */
  private readonly effects = new Set<Voice>();
  private voices = 0;

  constructor(
    readonly context: BaseAudioContext,
    readonly output: AudioNode,
  ) {
    const { sampleRate } = context;
    this.noise = context.createBuffer(1, sampleRate, sampleRate);
    this.noise.copyToChannel(
      Float32Array.from({ length: sampleRate }, () => Math.random() * 2 - 1),
      0,
    );
  }

  tone(
    tone: ToneEvent,
    output: AudioNode = this.output,
    at: number = this.context.currentTime,
  ): void {
    if (this.voices >= MAX_VOICES || tone.duration <= 0) return;
    const { context } = this;
    const start = at + tone.delay;
    const end = start + tone.duration;

    const source =
      tone.wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: this.noise, loop: true })
        : new OscillatorNode(context, { type: tone.wave });
    const [pitch, perHertz] =
      source instanceof OscillatorNode
        ? [source.frequency, 1]
        : [source.playbackRate, NOISE_STEPS / context.sampleRate];
    pitch.setValueAtTime(tone.fromHertz * perHertz, start);
    pitch.exponentialRampToValueAtTime(tone.toHertz * perHertz, end);

    const squeeze = Math.min(1, tone.duration / (tone.attack + tone.release));
    const peak = tone.volume * HEADROOM;
    const gain = new GainNode(context, { gain: 0 });
    gain.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(peak, start + tone.attack * squeeze)
      .linearRampToValueAtTime(peak, end - tone.release * squeeze)
      .linearRampToValueAtTime(0, end);
    this.sound({ name: tone.name, source, gain }, tone.pan, output, start);
    source.stop(end);
  }

  samples(
    buffer: AudioBuffer,
    playbackRate: number,
    { name, pan, volume }: Pick<ToneEvent, "name" | "pan" | "volume">,
  ): void {
    if (this.voices >= MAX_VOICES) return;
    const source = new AudioBufferSourceNode(this.context, { buffer, playbackRate });
    this.sound(
      { name, source, gain: new GainNode(this.context, { gain: volume }) },
      pan,
      this.output,
      0,
    );
  }

  /** Ends the effects of one name, or all of them. */
  stop(name?: string): void {
    const now = this.context.currentTime;
    for (const voice of this.effects) {
      if ((name ?? voice.name) !== voice.name) continue;
      const { gain } = voice.gain;
      const { value } = gain;
      gain
        .cancelScheduledValues(0)
        .setValueAtTime(value, now)
        .linearRampToValueAtTime(0, now + GLIDE_SECONDS);
      voice.source.stop(now + GLIDE_SECONDS);
      this.effects.delete(voice);
    }
  }

  private sound(voice: Voice, pan: number | undefined, output: AudioNode, at: number): void {
    const { source, gain } = voice;
    const last = pan ? gain.connect(panner(this.context, pan)) : gain;
    this.voices++;
    if (output === this.output) this.effects.add(voice);
    source.onended = () => {
      this.voices--;
      this.effects.delete(voice);
      last.disconnect();
    };
    source.connect(gain);
    last.connect(output);
    source.start(at);
  }
}

/** It takes a mono sound as stereo, or that would be softer in the middle than with no pan at all. */
export function panner(context: BaseAudioContext, pan: number): StereoPannerNode {
  return new StereoPannerNode(context, { pan, channelCount: 2, channelCountMode: "explicit" });
}

/** From 16-bit little-endian values. Undefined if there are none. */
export function pcmToBuffer(pcm: Uint8Array, rate: number): AudioBuffer | undefined {
  if (pcm.length < 2) return undefined;
  const values = new Int16Array(pcm.slice().buffer, 0, pcm.length >> 1);
  const buffer = new AudioBuffer({ length: values.length, sampleRate: rate });
  buffer.copyToChannel(
    Float32Array.from(values, (value) => value / 32767),
    0,
  );
  return buffer;
}
