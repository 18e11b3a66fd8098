// A track's text as notes, and back. Words that have not changed stay as they were written, and so do the gaps between them.
import type { Song, Track } from "../../../extension/engine";
import { parseTrack } from "../../../extension/engine/sound/notes";

/** `pitch` counts semitones from C0. */
export interface Note {
  step: number;
  steps: number;
  pitch: number;
}

export const PITCHES = 9 * 12;
export const BEATS_IN_BAR = 4;
const A4 = 57;
const NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const WORD = /[^\s|]+/g;

/** Cb0 and B#8 lie just outside the octaves that can be written. */
export const nameOf = (pitch: number): string =>
  pitch < 0 ? "Cb0" : pitch >= PITCHES ? "B#8" : NAMES[pitch % 12] + Math.floor(pitch / 12);
export const hertzOf = (pitch: number): number => 440 * 2 ** ((pitch - A4) / 12);

export const stepsIn = ({ notes }: Track): number => notes.match(WORD)?.length ?? 0;
export const lengthOf = ({ tracks }: Song): number => Math.max(...tracks.map(stepsIn));
export const barOf = ({ stepsPerBeat = 2 }: Song): number => stepsPerBeat * BEATS_IN_BAR;

export function notesOf({ notes }: Track): Note[] {
  return parseTrack(notes).flatMap((note, step) =>
    note
      ? { step, steps: note.steps, pitch: Math.round(A4 + 12 * Math.log2(note.hertz / 440)) }
      : [],
  );
}

function wordsOf(notes: Note[], length: number): string[] {
  const words = new Array<string>(length).fill(".");
  for (const { step, steps, pitch } of notes)
    if (step < length) words.fill("-", step, step + steps)[step] = nameOf(pitch);
  return words;
}

export function withNotes(track: Track, notes: Note[]): Track {
  const [before, after] = [notesOf(track), notes].map((each) => wordsOf(each, stepsIn(track)));
  let at = -1;
  // A "-" after a rest is a rest too, until a note comes before it.
  const isKept = (word: string): boolean =>
    before[at] === after[at] &&
    !(word === "-" && after[at] === "." && after[at - 1] !== before[at - 1]);
  return {
    ...track,
    notes: track.notes.replace(WORD, (word) => {
      at++;
      return isKept(word) ? word : after[at];
    }),
  };
}

/** A track of another length is written anew, with a "|" between its bars. With `repeats` it grows by its own notes, and otherwise by rests. */
export function withLength(track: Track, length: number, bar: number, repeats: boolean): Track {
  const words = track.notes.match(WORD) ?? [];
  if (words.length === length) return track;
  const wordAt = (at: number): string => {
    const word = repeats ? words[at % words.length] : (words[at] ?? ".");
    return word === "-" && at % words.length === 0 ? "." : word;
  };
  return {
    ...track,
    notes: Array.from(
      { length },
      (_, at) => (at > 0 && at % bar === 0 ? "| " : "") + wordAt(at),
    ).join(" "),
  };
}

/** A track plays one note at a time, so the others give way: one that begins before it ends early, and one within it goes. */
export function putNote(notes: Note[], note: Note): Note[] {
  const others = notes.flatMap((other) => {
    if (other.step < note.step)
      return { ...other, steps: Math.min(other.steps, note.step - other.step) };
    return other.step < note.step + note.steps ? [] : other;
  });
  return [...others, note].sort((a, b) => a.step - b.step);
}
