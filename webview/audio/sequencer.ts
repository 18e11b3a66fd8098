import { parseTrack, type TrackNote } from "../../extension/engine/sound/notes";
import type { SongPiece } from "../../extension/protocol/sounds";
import type { Synth } from "./synth";

/** Notes are handed to the audio clock this far ahead, so a late display frame is not heard. */
const LOOKAHEAD_SECONDS = 0.2;

/** Plays the notes of one song. */
export class Sequencer {
  private notes: (TrackNote | undefined)[][] = [];
  private length = 0;
  /** The next step to hand over. */
  private step: number;
  private isBeginning = true;

  constructor(
    song: SongPiece,
    private readonly synth: Synth,
    private readonly output: AudioNode,
    firstStep: number,
  ) {
    this.setNotes(song);
    this.step = Math.floor(firstStep);
  }

  /** They count from the next step that is handed over. */
  setNotes({ tracks }: SongPiece): void {
    this.notes = tracks.map(({ notes }) => parseTrack(notes));
    this.length = Math.max(...this.notes.map(({ length }) => length));
  }

  /** `position` is the step that is being heard, with its fraction. The song may have other waves and volumes each time. */
  scheduleAhead({ tracks }: SongPiece, loop: boolean, position: number, stepSeconds: number): void {
    const now = this.output.context.currentTime;
    const end = Math.min(position + LOOKAHEAD_SECONDS / stepSeconds, loop ? Infinity : this.length);
    for (this.step = Math.max(this.step, Math.floor(position)); this.step < end; this.step++) {
      tracks.forEach(({ wave, volume }, index) => {
        const notes = this.notes[index];
        const at = this.step % notes.length;
        // Where it begins in the middle of a note, the rest of that is played.
        const from = this.isBeginning
          ? notes.findLastIndex((note, step) => note && step <= at)
          : at;
        const note = notes[from];
        if (!note) return;
        const start = (this.step - at + from - position) * stepSeconds;
        const duration =
          note.steps * stepSeconds * (wave === "noise" ? 0.5 : 0.95) + Math.min(start, 0);
        const release = duration * (wave === "noise" ? 0.9 : 0.4);
        const pitch = { fromHertz: note.hertz, toHertz: note.hertz };
        const envelope = { duration, attack: 0.005, release, delay: 0, volume };
        this.synth.tone(
          { type: "tone", wave, ...pitch, ...envelope },
          this.output,
          now + Math.max(start, 0),
        );
      });
      this.isBeginning = false;
    }
  }
}
