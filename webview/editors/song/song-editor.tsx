import type { VNode } from "preact";
import type { ToEditor } from "../../../extension/editing/messages";
import type { Song, Track } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { WAVES } from "../../../extension/engine/sound/sound";
import * as limits from "../../../extension/protocol/limits";
import { ActionButton, type Action } from "../shell/actions";
import { Choice, NumberField, Section, Slider, TextField } from "../shell/fields";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { barOf, lengthOf, notesOf, PITCHES, stepsIn, withLength, withNotes } from "./notes";
import { PianoRoll, rowsOf } from "./piano-roll";
import { changeTrack, NotePen } from "./pen";
import { SongPlayer } from "./player";

const STEP_PIXELS = [6, 8, 12, 16, 22, 30, 40];

export class SongEditor implements Editor {
  private chosen = 0;
  private zoom = STEP_PIXELS.indexOf(22);
  /** Tracks that are not heard in the editor. The file does not know of that. */
  private muted = new Set<number>();
  private heard: { from: Song; muted: Set<number>; song: Song } | undefined;
  private readonly player = new SongPlayer(() => this.audible());
  private readonly pen: NotePen;

  constructor(private readonly store: Store<Song>) {
    this.pen = new NotePen(store, this.player);
  }

  receive({ type }: ToEditor): void {
    if (type === "hidden") this.player.stop();
  }

  render(): Parts {
    const { store, player, current } = this;
    const song = store.content;
    const { tempo = 120, stepsPerBeat = 2, tracks } = song;
    const [length, bar, isDisabled] = [lengthOf(song), barOf(song), store.isLocked];
    const zoomBy = (steps: number) => () =>
      (this.zoom = clamp(this.zoom + steps, 0, STEP_PIXELS.length - 1));
    const transpose = (label: string, key: string, icon: Action["icon"], by: number): Action => ({
      label,
      key,
      icon,
      isDisabled,
      hint: "With Shift, by an octave.",
      run: () => this.transpose(by),
    });
    const set = (label: string, fields: Partial<Song>): void =>
      store.edit(label, (old) => ({ ...old, ...fields }));
    return {
      toolbar: [
        [
          player.isPlaying
            ? { label: "Stop", icon: "stop", key: "Space", run: () => player.stop() }
            : { label: "Play", icon: "play", key: "Space", run: () => player.play() },
          { label: "Back to the Start", icon: "toStart", key: "Home", run: () => player.seek(0) },
        ],
        [
          <NumberField
            label="Tempo"
            hint="Beats a minute"
            isFraction
            value={tempo}
            min={limits.MIN_TEMPO}
            max={limits.MAX_TEMPO}
            onChange={(to) => set("Tempo", { tempo: to })}
          />,
          <NumberField
            label="Steps"
            hint="Steps in a beat"
            value={stepsPerBeat}
            min={1}
            max={limits.MAX_STEPS_PER_BEAT}
            onChange={(to) => set("Steps in a Beat", { stepsPerBeat: to })}
          />,
          <NumberField
            label="Bars"
            value={Math.ceil(length / bar)}
            min={1}
            max={Math.floor(limits.MAX_TRACK_STEPS / bar)}
            onChange={(to) => this.setLength(to * bar, false)}
          />,
          {
            label: "Double",
            icon: "copy",
            key: "Shift+D",
            hint: "Repeats the song, so that you can vary its second half.",
            isDisabled: isDisabled || 2 * length > limits.MAX_TRACK_STEPS,
            run: () => this.setLength(2 * length, true),
          },
        ],
        [
          transpose("Transpose the Track Up", "ArrowUp", "up", 1),
          transpose("Transpose the Track Down", "ArrowDown", "down", -1),
          { label: "Zoom Out", icon: "zoomOut", key: "-", run: zoomBy(-1) },
          { label: "Zoom In", icon: "zoomIn", key: "+", run: zoomBy(1) },
        ],
      ],
      shortcuts: [
        transpose("Octave Up", "Shift+ArrowUp", "up", 12),
        transpose("Octave Down", "Shift+ArrowDown", "down", -12),
        { label: "Mute", key: "M", run: () => this.mute(current) },
        ...tracks.map((_, at) => ({
          label: "Track",
          key: String(at + 1),
          run: () => (this.chosen = at),
        })),
      ],
      main: (
        <PianoRoll
          song={song}
          current={current}
          player={player}
          redraw={store.redraw}
          rows={rowsOf(store.base.tracks[current] ?? tracks[current])}
          stepPixels={STEP_PIXELS[this.zoom]}
          onPress={(at, { button }) => this.pen.press(at, button, current, STEP_PIXELS[this.zoom])}
        />
      ),
      side: [this.trackList(), this.trackSettings()],
      status: [
        <span>{`${((length * 60) / tempo / stepsPerBeat).toFixed(1)} s`}</span>,
        <span>Click to add or remove a note. Drag it, or its end.</span>,
      ],
    };
  }

  private get current(): number {
    return Math.min(this.chosen, this.store.content.tracks.length - 1);
  }

  private get track(): Track {
    return this.store.content.tracks[this.current];
  }

  private audible(): Song | undefined {
    const { heard, muted } = this;
    const from = this.store.content;
    if (!from) return undefined;
    if (heard?.from === from && heard.muted === muted) return heard.song;
    const tracks = from.tracks.map((track, at) =>
      muted.has(at) ? { ...track, volume: 0 } : track,
    );
    return (this.heard = { from, muted, song: { ...from, tracks } }).song;
  }

  private mute(index: number): void {
    this.muted = new Set(this.muted);
    if (!this.muted.delete(index)) this.muted.add(index);
  }

  private trackList(): VNode {
    const { store, current } = this;
    const song = store.content;
    const { tracks } = song;
    const replace = (label: string, to: Track[], chosen: number): void => {
      [this.chosen, this.muted] = [chosen, new Set()];
      store.edit(label, (old) => ({ ...old, tracks: to }));
    };
    const blank = withLength(
      { name: `Track ${tracks.length + 1}`, wave: "square", volume: 0.2, notes: "." },
      lengthOf(song),
      barOf(song),
      false,
    );
    const actions: Action[] = [
      {
        label: "Add Track",
        icon: "add",
        isDisabled: store.isLocked || tracks.length >= limits.MAX_TRACKS,
        run: () => replace("Add Track", [...tracks, blank], tracks.length),
      },
      {
        label: "Delete Track",
        icon: "trash",
        isDisabled: store.isLocked || tracks.length < 2,
        run: () => replace("Delete Track", tracks.toSpliced(current, 1), current),
      },
    ];
    return (
      <Section title="Tracks" actions={actions}>
        <ul class="list">
          {tracks.map(({ name, wave = "square" }, at) => {
            const [label, isMuted] = [
              name || (wave === "noise" ? "drums" : wave),
              this.muted.has(at),
            ];
            const hint = "Only here in the editor. M mutes the chosen track.";
            return (
              <li aria-current={at === current}>
                <span class={`dot voice-${at}`} />
                <button
                  class="name"
                  title={`${label} (${at + 1})`}
                  onClick={() => (this.chosen = at)}
                >
                  {label}
                </button>
                <ActionButton
                  action={{
                    label: `${isMuted ? "Unmute" : "Mute"} ${label}`,
                    hint,
                    icon: isMuted ? "muted" : "audible",
                    run: () => this.mute(at),
                  }}
                />
              </li>
            );
          })}
        </ul>
      </Section>
    );
  }

  private trackSettings(): VNode {
    const { store, track } = this;
    const { name = "", wave = "square", volume = 0.3 } = track;
    const set = (label: string, change: (old: Track) => Track): void => {
      changeTrack(store, this.current, change);
      store.commit(label);
    };
    return (
      <Section title="Track" isDisabled={store.isLocked}>
        <TextField
          label="Name"
          value={name}
          onChange={(to) => set("Rename Track", (old) => ({ ...old, name: to }))}
        />
        <Choice
          label="Sound"
          value={wave}
          choices={WAVES}
          names={{ noise: "drums" }}
          onChange={(to) => set("Wave", (old) => ({ ...old, wave: to }))}
        />
        <Slider
          label="Volume"
          min={0}
          max={1}
          step={0.01}
          value={volume}
          text={`${Math.round(volume * 100)}%`}
          onChange={(to) =>
            changeTrack(this.store, this.current, (old) => ({ ...old, volume: to }))
          }
          onEnd={() => store.commit("Volume")}
          onCancel={() => store.cancel()}
        />
        <NumberField
          label="Loop"
          hint="The steps after which this track repeats"
          min={1}
          max={limits.MAX_TRACK_STEPS}
          value={stepsIn(track)}
          onChange={(to) =>
            this.resize("Loop", (song) =>
              song.tracks.with(
                this.current,
                withLength(song.tracks[this.current], to, barOf(song), true),
              ),
            )
          }
        />
      </Section>
    );
  }

  /** A track that loops within the song keeps its own length. */
  private setLength(length: number, repeats: boolean): void {
    this.resize(repeats ? "Double" : "Bars", (song) =>
      song.tracks.map((track) =>
        stepsIn(track) < Math.min(lengthOf(song), length)
          ? track
          : withLength(track, length, barOf(song), repeats),
      ),
    );
  }

  private resize(label: string, change: (song: Song) => Track[]): void {
    this.store.edit(label, (song) => ({ ...song, tracks: change(song) }));
  }

  private transpose(semitones: number): void {
    const notes = notesOf(this.track).map((note) => ({ ...note, pitch: note.pitch + semitones }));
    if (notes.some(({ pitch }) => pitch < 0 || pitch >= PITCHES)) return;
    changeTrack(this.store, this.current, (track) => withNotes(track, notes));
    this.store.commit("Transpose");
  }
}
