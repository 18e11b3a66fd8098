import { elapsedAt, placeIn, volumeAt } from "../../extension/engine/sound/playback";
import type { Music } from "../../extension/protocol/sounds";
import { Sequencer } from "./sequencer";
import type { SoundFiles } from "./sound-files";
import { GLIDE_SECONDS, type Synth } from "./synth";

/** Music that is nearer than this to where it should be is left alone, and one that should be this far in starts at its beginning. */
const TOLERANCE_SECONDS = 0.15;

/** The game's time, as its last frame had it. `speed` is that of the time bar. */
export interface GameTime {
  tick: number;
  fps: number;
  speed: number;
}

/** A piece that is being heard. Its `position` is in steps for a song, and in seconds for a file. */
interface Playing {
  music: Music;
  identity: string;
  gain: GainNode;
  volume: number;
  player: Sequencer | AudioBufferSourceNode;
  position: number;
  /** The audio clock's time at that position, and how far the piece moves in a second. */
  time: number;
  rate: number;
}

/**
 * Keeps the music that is heard in step with the game's. It follows the audio clock, and is moved only when the
 * game's time has jumped. So a game that merely runs slowly does not make it stutter.
 */
export class MusicPlayer {
  private playing: Playing | undefined;
  /** Pieces on their way out, each with the time at which it is silent. */
  private readonly fading = new Map<Playing, number>();

  constructor(
    private readonly synth: Synth,
    private readonly files: SoundFiles,
    private readonly output: AudioNode,
  ) {}

  follow(music: Music | null, { tick, fps, speed }: GameTime, mayHaveJumped: boolean): void {
    const now = this.synth.context.currentTime;
    for (const [playing, end] of this.fading) {
      this.advance(playing);
      if (now < end) continue;
      if (playing.player instanceof AudioBufferSourceNode) playing.player.stop();
      playing.gain.disconnect();
      this.fading.delete(playing);
    }
    const identity = music && tick < (music.endTick ?? Infinity) ? this.identify(music) : undefined;
    // A piece that fades in takes the last one's place gradually.
    if (identity !== this.playing?.identity)
      this.stop(Math.max(((music?.fade?.endTick ?? 0) - tick) / fps / speed, 0));
    if (!music || !identity) return;

    const unit = "tracks" in music ? music.stepSeconds : 1;
    const [elapsed, rate, volume] = [
      elapsedAt(music, tick, fps),
      speed / unit,
      volumeAt(music, tick),
    ];
    if (this.playing) this.advance(this.playing);
    if (
      mayHaveJumped &&
      this.playing &&
      Math.abs(this.playing.position * unit - elapsed) > TOLERANCE_SECONDS
    )
      this.stop(0);
    if (!this.playing) {
      const seconds = elapsed < TOLERANCE_SECONDS ? 0 : elapsed;
      const started = this.start(music, seconds, volume);
      if (!started) return;
      this.playing = {
        ...started,
        music,
        identity,
        volume,
        position: seconds / unit,
        time: now,
        rate,
      };
      this.advance(this.playing);
    }
    const { player, gain } = this.playing;
    if (volume !== this.playing.volume) gain.gain.setTargetAtTime(volume, now, GLIDE_SECONDS);
    if (player instanceof AudioBufferSourceNode && player.playbackRate.value !== rate)
      player.playbackRate.value = rate;
    Object.assign(this.playing, { music, volume, rate });
  }

  /** What must stay the same for a piece to go on unbroken. An edited file has another hash. */
  private identify(music: Music): string {
    const piece =
      "file" in music
        ? this.files.infoOf(music.file)?.hash
        : music.tracks.map(({ notes }) => notes);
    return JSON.stringify([piece, music.loop, music.loopStart]);
  }

  /** Undefined for a file that has ended, or is not ready. */
  private start(
    music: Music,
    seconds: number,
    volume: number,
  ): Pick<Playing, "gain" | "player"> | undefined {
    const { context } = this.synth;
    const connected = (): GainNode => {
      const gain = new GainNode(context, { gain: volume });
      gain.connect(this.output);
      return gain;
    };
    if ("tracks" in music) {
      const gain = connected();
      return { gain, player: new Sequencer(music, this.synth, gain, seconds / music.stepSeconds) };
    }
    const buffer = this.files.bufferOf(music.file);
    const offset = buffer && placeIn(music, seconds, this.files.infoOf(music.file)!.seconds);
    if (offset === undefined) return undefined;
    const { loop, loopStart } = music;
    const player = new AudioBufferSourceNode(context, {
      buffer,
      loop,
      loopStart,
      loopEnd: buffer!.duration,
    });
    const gain = player.connect(connected()) as GainNode;
    player.start(0, offset);
    return { gain, player };
  }

  private stop(fadeSeconds: number): void {
    const { playing } = this;
    if (!playing) return;
    const now = this.synth.context.currentTime;
    const end = now + fadeSeconds + GLIDE_SECONDS;
    playing.gain.gain
      .cancelScheduledValues(0)
      .setValueAtTime(playing.volume, now)
      .linearRampToValueAtTime(0, end);
    this.fading.set(playing, end);
    this.playing = undefined;
  }

  /** Moves a piece's position on to now, and hands a song's next notes to the audio clock. */
  private advance(playing: Playing): void {
    const now = this.synth.context.currentTime;
    const { music, player, rate, time } = playing;
    Object.assign(playing, { position: playing.position + (now - time) * rate, time: now });
    if ("tracks" in music)
      (player as Sequencer).scheduleAhead(music, music.loop, playing.position, 1 / rate);
  }
}
