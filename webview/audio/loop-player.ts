import type { Loop, ToneEvent } from "../../extension/protocol/sounds";
import type { SoundFiles } from "./sound-files";
import { GLIDE_SECONDS, panner, pcmToBuffer, Synth } from "./synth";

const RENDER_RATE = 44_100;

interface Voice {
  source: AudioBufferSourceNode;
  gain: GainNode;
  pan: StereoPannerNode;
  settings?: Loop;
}

/** Keeps the effects that loop going, as the game lists them. */
export class LoopPlayer {
  private loops: Loop[] = [];
  /** By a loop's `sound`: a file's name, or a buffer once it has been made. */
  private sources = new Map<string, { file?: string; buffer?: AudioBuffer }>();
  private readonly voices = new Map<string, Voice>();

  constructor(private readonly files: SoundFiles) {}

  take(loops: Loop[]): void {
    const earlier = this.sources;
    this.loops = loops;
    this.sources = new Map();
    for (const { sound, source } of loops) {
      if (this.sources.has(sound)) continue;
      const made: { file?: string; buffer?: AudioBuffer } = earlier.get(sound) ?? {};
      this.sources.set(sound, made);
      if (!source || earlier.has(sound)) continue;
      if ("file" in source) made.file = source.file;
      else if ("pcm" in source) made.buffer = pcmToBuffer(source.pcm, source.rate);
      else void render(source.tones).then((buffer) => (made.buffer = buffer));
    }
  }

  keepGoing({ context, output }: Synth): void {
    const now = context.currentTime;
    const wanted = new Map(this.loops.map((loop) => [`${loop.to} ${loop.name}`, loop]));
    for (const [key, { source, gain, pan }] of this.voices) {
      if (wanted.has(key) && this.bufferOf(wanted.get(key)!) === source.buffer) continue;
      gain.gain.setTargetAtTime(0, now, GLIDE_SECONDS);
      source.onended = () => pan.disconnect();
      source.stop(now + 5 * GLIDE_SECONDS);
      this.voices.delete(key);
    }
    for (const [key, loop] of wanted) {
      const buffer = this.bufferOf(loop);
      if (buffer && !this.voices.has(key)) {
        const source = new AudioBufferSourceNode(context, {
          buffer,
          loop: true,
          playbackRate: loop.speed,
        });
        const [gain, pan] = [
          new GainNode(context, { gain: loop.volume }),
          panner(context, loop.pan),
        ];
        source.connect(gain).connect(pan).connect(output);
        source.start();
        this.voices.set(key, { source, gain, pan, settings: loop });
      }
      const voice = this.voices.get(key);
      if (!voice || voice.settings === loop) continue;
      voice.settings = loop;
      voice.gain.gain.setTargetAtTime(loop.volume, now, GLIDE_SECONDS);
      voice.pan.pan.setTargetAtTime(loop.pan, now, GLIDE_SECONDS);
      voice.source.playbackRate.setTargetAtTime(loop.speed, now, GLIDE_SECONDS);
    }
  }

  private bufferOf({ sound }: Loop): AudioBuffer | undefined {
    const { file, buffer } = this.sources.get(sound)!;
    return file === undefined ? buffer : this.files.bufferOf(file);
  }
}

function render(tones: ToneEvent[]): Promise<AudioBuffer> {
  const seconds = Math.max(0.01, ...tones.map(({ delay, duration }) => delay + duration));
  const context = new OfflineAudioContext(1, Math.ceil(seconds * RENDER_RATE), RENDER_RATE);
  const synth = new Synth(context, context.destination);
  for (const tone of tones) synth.tone(tone);
  return context.startRendering();
}
