import type { ToneEvent } from "../../extension/protocol/sounds";

/** Sounds beyond this many at once are dropped, not queued. */
const MAX_VOICES = 128;
/** Noise at a pitch takes a new random value this many times in each period. */
const NOISE_STEPS = 12;
/** Leaves room for several voices before the output clips. */
const HEADROOM = 0.4;

/** Owns the audio output, and makes the voices of tones and sample buffers. */
export class Synth {
  readonly context = new AudioContext();
  /** All sound passes through this, and its gain is the volume. */
  readonly master: GainNode;
  private readonly noise: AudioBuffer;
  private voices = 0;

  constructor(volume: number) {
    const { context } = this;
    const { sampleRate, destination } = context;
    this.master = new GainNode(context, { gain: volume });
    this.master
      .connect(new DynamicsCompressorNode(context, { threshold: -6 }))
      .connect(destination);
    this.noise = context.createBuffer(1, sampleRate, sampleRate);
    this.noise.copyToChannel(
      Float32Array.from({ length: sampleRate }, () => Math.random() * 2 - 1),
      0,
    );
  }

  tone(
    tone: ToneEvent,
    output: AudioNode = this.master,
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
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(peak, start + tone.attack * squeeze)
      .linearRampToValueAtTime(peak, end - tone.release * squeeze)
      .linearRampToValueAtTime(0, end);
    this.sound(source, envelope, output, start);
    source.stop(end);
  }

  samples(buffer: AudioBuffer, playbackRate: number, volume: number): void {
    if (this.voices >= MAX_VOICES) return;
    const source = new AudioBufferSourceNode(this.context, { buffer, playbackRate });
    this.sound(source, new GainNode(this.context, { gain: volume }), this.master, 0);
  }

  private sound(
    source: AudioScheduledSourceNode,
    gain: GainNode,
    output: AudioNode,
    at: number,
  ): void {
    this.voices++;
    source.onended = () => {
      this.voices--;
      gain.disconnect();
    };
    source.connect(gain).connect(output);
    source.start(at);
  }
}
