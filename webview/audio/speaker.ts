import type { Music, SamplesEvent, SoundEvent } from "../../extension/protocol/frame";
import { Sequencer } from "./sequencer";
import { Synth } from "./synth";

interface Output {
  context: AudioContext;
  master: GainNode;
  synth: Synth;
}

/** Plays a game's sounds as they arrive. What cannot be played now is dropped, so none is late. */
export class Speaker {
  private output: Output | undefined;
  private sequencer: Sequencer | undefined;
  private music: Music | null = null;
  private readonly slots = new Map<number, Uint8Array>();
  private readonly buffers = new WeakMap<Uint8Array, AudioBuffer>();
  private volume = 0;

  /** At 0 the audio clock stops, which holds the music in its place and costs no CPU. */
  setVolume(volume: number): void {
    if (volume === this.volume) return;
    this.volume = volume;
    if (!this.output) return;
    this.output.master.gain.value = volume;
    void (volume > 0 ? this.output.context.resume() : this.output.context.suspend());
  }

  setMusic(music: Music | null): void {
    this.music = music;
    if (music && this.sequencer?.adapt(music)) return;
    this.sequencer?.stop();
    this.sequencer = undefined;
  }

  play(sound: SoundEvent): void {
    if (sound.type === "samples" && sound.pcm) this.slots.set(sound.slot, sound.pcm);
    const output = this.open();
    if (!output) return;
    if (sound.type === "tone") return output.synth.tone(sound, output.master);
    const buffer = this.bufferFor(sound);
    if (!buffer) return;
    const playbackRate = (sound.speed * sound.rate) / buffer.sampleRate;
    output.synth.samples(buffer, playbackRate, sound.volume, output.master);
  }

  /** Called at each display frame. */
  keepMusicGoing(): void {
    const output = this.music && this.open();
    if (!this.music || !output) return;
    this.sequencer ??= new Sequencer(this.music, output.synth, output.master);
    this.sequencer.scheduleAhead();
  }

  /** Browsers allow sound only after the first key press or click in the page. */
  private open(): Output | undefined {
    if (this.volume === 0 || !navigator.userActivation.hasBeenActive) return undefined;
    if (!this.output) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: this.volume });
      master
        .connect(new DynamicsCompressorNode(context, { threshold: -6 }))
        .connect(context.destination);
      this.output = { context, master, synth: new Synth(context) };
    }
    return this.output;
  }

  private bufferFor({ slot, rate }: SamplesEvent): AudioBuffer | undefined {
    const pcm = this.slots.get(slot);
    if (!pcm || pcm.length < 2) return undefined;
    let buffer = this.buffers.get(pcm);
    if (!buffer) {
      const values = new Int16Array(pcm.slice().buffer, 0, pcm.length >> 1);
      buffer = new AudioBuffer({ length: values.length, sampleRate: rate });
      buffer.copyToChannel(
        Float32Array.from(values, (value) => value / 32767),
        0,
      );
      this.buffers.set(pcm, buffer);
    }
    return buffer;
  }
}
