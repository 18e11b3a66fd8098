import { parseTrack, type TrackNote } from "../../extension/engine/sound/notes";
import type { Music } from "../../extension/protocol/frame";
import type { Synth } from "./synth";

/** Notes are handed to the audio clock this far ahead, so a late display frame is not heard. */
const LOOKAHEAD_SECONDS = 0.2;

/** Loops one song. */
export class Sequencer {
  private readonly notes: (TrackNote | undefined)[][];
  private readonly output: GainNode;
  private step = 0;
  private stepAt = 0;

  constructor(
    private music: Music,
    private readonly synth: Synth,
  ) {
    this.notes = music.tracks.map(({ notes }) => parseTrack(notes));
    this.output = new GainNode(synth.context);
    this.output.connect(synth.master);
  }

  /** Takes on the tempo, waves and volumes of the same song. Returns false for another song. */
  adapt(music: Music): boolean {
    const notesOf = ({ tracks }: Music): string => tracks.map(({ notes }) => notes).join("/");
    if (notesOf(music) !== notesOf(this.music)) return false;
    this.music = music;
    return true;
  }

  scheduleAhead(): void {
    const now = this.output.context.currentTime;
    const { stepSeconds, tracks } = this.music;
    this.stepAt = Math.max(this.stepAt, now);
    for (; this.stepAt < now + LOOKAHEAD_SECONDS; this.stepAt += stepSeconds, this.step++) {
      tracks.forEach(({ wave, volume }, index) => {
        const note = this.notes[index][this.step % this.notes[index].length];
        if (!note) return;
        const duration = note.steps * stepSeconds * (wave === "noise" ? 0.5 : 0.95);
        const release = duration * (wave === "noise" ? 0.9 : 0.4);
        const pitch = { fromHertz: note.hertz, toHertz: note.hertz };
        const envelope = { duration, attack: 0.005, release, delay: 0, volume };
        this.synth.tone({ type: "tone", wave, ...pitch, ...envelope }, this.output, this.stepAt);
      });
    }
  }

  stop(): void {
    this.output.disconnect();
  }
}
