import type { Music, SamplesEvent, SoundEvent } from "../../extension/protocol/frame";
import { Sequencer } from "./sequencer";
import { Synth } from "./synth";

/** Plays a game's sounds as they arrive. What cannot be played now is dropped, so none is late. */
export class Speaker {
  private synth: Synth | undefined;
  private sequencer: Sequencer | undefined;
  private music: Music | null = null;
  private readonly slots = new Map<number, Uint8Array>();
  private readonly buffers = new WeakMap<Uint8Array, AudioBuffer>();
  private volume = 0;

  /** At 0 the audio clock stops, which holds the music in its place and costs no CPU. */
  setVolume(volume: number): void {
    if (volume === this.volume) return;
    this.volume = volume;
    if (!this.synth) return;
    this.synth.master.gain.value = volume;
    void (volume > 0 ? this.synth.context.resume() : this.synth.context.suspend());
  }

  setMusic(music: Music | null): void {
    this.music = music;
    if (music && this.sequencer?.adapt(music)) return;
    this.sequencer?.stop();
    this.sequencer = undefined;
  }

  play(sound: SoundEvent): void {
    if (sound.type === "samples" && sound.pcm) this.slots.set(sound.slot, sound.pcm);
    const synth = this.open();
    if (!synth) return;
    if (sound.type === "tone") return synth.tone(sound);
    const buffer = this.bufferFor(sound);
    if (!buffer) return;
    const playbackRate = (sound.speed * sound.rate) / buffer.sampleRate;
    synth.samples(buffer, playbackRate, sound.volume);
  }

  /** Called at each display frame. */
  keepMusicGoing(): void {
    const synth = this.music && this.open();
    if (!this.music || !synth) return;
    this.sequencer ??= new Sequencer(this.music, synth);
    this.sequencer.scheduleAhead();
  }

  /** Safari lets sound start only while a key press or a touch is being handled. */
  unlock(): void {
    const context = this.open()?.context;
    if (context && context.state !== "running") void context.resume();
  }

  /** Browsers allow sound only after the first key press or click in the page. */
  private open(): Synth | undefined {
    if (this.volume === 0 || !navigator.userActivation.hasBeenActive) return undefined;
    return (this.synth ??= new Synth(this.volume));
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
