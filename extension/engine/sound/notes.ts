const SEMITONES_FROM_A: Record<string, number> = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

/** The frequency of a note such as "F#3". */
export function noteToHertz(note: string): number {
  const match = /^([A-G])([#b]?)([0-8])$/.exec(note);
  if (!match) throw new Error(`"${note}" is not a note. Notes look like "C4", "F#3" and "Bb5".`);
  const [, letter, accidental, octave] = match;
  const shift = accidental === "#" ? 1 : accidental === "b" ? -1 : 0;
  return 440 * 2 ** (Number(octave) - 4 + (SEMITONES_FROM_A[letter] + shift) / 12);
}

/** A note that starts at a step of a track. */
export interface TrackNote {
  hertz: number;
  steps: number;
}

/** One entry for each step of a track: the note that starts there, if any. */
export function parseTrack(notes: string): (TrackNote | undefined)[] {
  let sounding: TrackNote | undefined;
  return (notes.match(/[^\s|]+/g) ?? []).map((word) => {
    if (word === "-") {
      if (sounding) sounding.steps++;
      return undefined;
    }
    sounding = word === "." ? undefined : { hertz: noteToHertz(word), steps: 1 };
    return sounding;
  });
}
