import type { Song, Track } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import type { Drag } from "../shell/drag";
import type { Store } from "../shell/store";
import { notesOf, putNote, stepsIn, withNotes, type Note } from "./notes";
import type { Spot } from "./piano-roll";
import type { SongPlayer } from "./player";

/** A press this near to a note's end, in pixels, changes its length. */
const HANDLE = 6;

/** Previews a change of one track. */
export function changeTrack(
  store: Store<Song>,
  index: number,
  change: (track: Track) => Track,
): void {
  store.preview((song) => ({
    ...song,
    tracks: song.tracks.map((track, at) => (at === index ? change(track) : track)),
  }));
}

/** What a press in the piano roll does: it adds, moves, stretches and removes notes. */
export class NotePen {
  /** How long the next note is: as long as the last. */
  private noteSteps = 1;

  constructor(
    private readonly store: Store<Song>,
    private readonly player: SongPlayer,
  ) {}

  press(at: Spot, button: number, current: number, stepPixels: number): Drag<Spot> | undefined {
    const { store, player } = this;
    const track = store.content.tracks[current];
    if (button === 1 || store.isLocked) return undefined;
    const length = stepsIn(track);
    // A repeat of the track stands for the track itself.
    const start = Math.floor(at.step / length) * length;
    const stepOf = (spot: Spot): number => clamp(Math.floor(spot.step - start), 0, length - 1);
    let notes = notesOf(track);
    const noteAt = (spot: Spot): Note | undefined =>
      notes.find(
        ({ step, steps, pitch }) =>
          pitch === spot.pitch && step <= stepOf(spot) && stepOf(spot) < step + steps,
      );
    const show = (shown: Note[]): void =>
      changeTrack(store, current, (old) => withNotes(old, shown));
    const finish = { end: () => store.commit("Notes"), cancel: () => store.cancel() };
    const hit = noteAt(at);

    if (button === 2)
      return {
        ...finish,
        move: (to) => show((notes = notes.filter((note) => note !== noteAt(to)))),
      };
    const step = stepOf(at);
    const isDrums = track.wave === "noise";
    const resizes =
      !hit ||
      (start + hit.step + hit.steps - at.step) * stepPixels <= Math.min(HANDLE, stepPixels / 2);
    if (isDrums && (!hit || (hit.steps === 1 && !resizes))) {
      // Drums seldom need a length, so a drag lays a row of them, between those that are there.
      if (!hit) player.audition(track, at.pitch);
      const drumAt = (step: number, pitch: number = at.pitch): Note => ({ step, steps: 1, pitch });
      const isFree = (drum: Note): boolean =>
        !notes.some((note) => note.step <= drum.step && drum.step < note.step + note.steps);
      const row = (to: number): Note[] =>
        Array.from({ length: Math.abs(to - step) + 1 }, (_, n) => drumAt(Math.min(step, to) + n));
      let way: "along" | "across" | undefined;
      return {
        ...finish,
        move: (to) => {
          if (stepOf(to) !== step) way ??= "along";
          else if (hit && to.pitch !== at.pitch) way ??= "across";
          if (way === "along") show(row(stepOf(to)).filter(isFree).reduce(putNote, notes));
          else show(putNote(notes, drumAt(step, way && to.pitch)));
        },
        end: () => {
          if (hit && !way) show(notes.filter((note) => note !== hit));
          finish.end();
        },
      };
    }

    const room = (notes.find((note) => note.step > step)?.step ?? length) - step;
    const first = hit ?? { step, steps: Math.min(this.noteSteps, room), pitch: at.pitch };
    const others = notes.filter((note) => note !== hit);
    // A drum that is stretched stops at the next one.
    const last = isDrums ? step + room - 1 : Infinity;
    let [note, hasMoved] = [first, false];
    if (!hit) player.audition(track, at.pitch);
    return {
      ...finish,
      move: (to) => {
        hasMoved ||= stepOf(to) !== step || (!resizes && to.pitch !== at.pitch);
        if (!resizes && to.pitch !== note.pitch) player.audition(track, to.pitch);
        if (hasMoved && resizes)
          note = { ...first, steps: Math.max(Math.min(stepOf(to), last) - first.step + 1, 1) };
        else if (hasMoved)
          note = {
            ...first,
            step: clamp(first.step + stepOf(to) - step, 0, length - first.steps),
            pitch: to.pitch,
          };
        show(putNote(others, note));
      },
      end: () => {
        if (hit && !hasMoved) show(others);
        else this.noteSteps = note.steps;
        finish.end();
      },
    };
  }
}
