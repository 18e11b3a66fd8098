import type { Song, Track } from "../../../extension/engine";
import { toSong } from "../../../extension/simulation/context/music";
import { toTone } from "../../../extension/simulation/context/sound-checks";
import { Sequencer } from "../../audio/sequencer";
import { GLIDE_SECONDS } from "../../audio/synth";
import { speaker } from "../shell/audio";
import { hertzOf } from "./notes";

const SCHEDULE_MS = 25;
const AUDITION_SECONDS = 0.25;

/** Loops a song as a game would, and takes each edit of it as it goes. */
export class SongPlayer {
  /** The step that it had reached at `since`, with all its loops. */
  private step = 0;
  private playing:
    { since: number; stepSeconds: number; output: GainNode; timer: number } | undefined;

  /** `song` is asked again and again. */
  constructor(private readonly song: () => Song | undefined) {}

  get isPlaying(): boolean {
    return this.playing !== undefined;
  }

  get position(): number {
    const { step, playing } = this;
    return playing
      ? step + (playing.output.context.currentTime - playing.since) / playing.stepSeconds
      : step;
  }

  play(): void {
    const synth = speaker();
    const output = new GainNode(synth.context);
    output.connect(synth.output);
    let song = this.song()!;
    let piece = toSong(song);
    const sequencer = new Sequencer(piece, synth, output, this.step);
    const schedule = (): void => {
      const latest = this.song();
      if (!latest) return this.stop();
      if (latest !== song) sequencer.setNotes((piece = toSong((song = latest))));
      this.step = this.position;
      Object.assign(this.playing!, {
        since: synth.context.currentTime,
        stepSeconds: piece.stepSeconds,
      });
      sequencer.scheduleAhead(piece, true, this.step, piece.stepSeconds);
    };
    this.playing = {
      since: synth.context.currentTime,
      stepSeconds: piece.stepSeconds,
      output,
      timer: window.setInterval(schedule, SCHEDULE_MS),
    };
    schedule();
  }

  stop(): void {
    if (!this.playing) return;
    const { output, timer } = this.playing;
    this.step = Math.floor(this.position);
    this.playing = undefined;
    clearInterval(timer);
    output.gain.setTargetAtTime(0, output.context.currentTime, GLIDE_SECONDS);
  }

  seek(step: number): void {
    const { isPlaying } = this;
    this.stop();
    this.step = step;
    if (isPlaying) this.play();
  }

  /** Lets one note of a track be heard. */
  audition({ wave, volume = 0.3 }: Track, pitch: number): void {
    const synth = speaker();
    const duration = wave === "noise" ? AUDITION_SECONDS / 2 : AUDITION_SECONDS;
    synth.stop();
    synth.tone(toTone({ wave, volume, pitch: hertzOf(pitch), duration, release: duration * 0.8 }));
  }
}
