import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Song, Track } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { follow, type Drag } from "../shell/drag";
import {
  barOf,
  BEATS_IN_BAR,
  lengthOf,
  nameOf,
  notesOf,
  PITCHES,
  stepsIn,
  type Note,
} from "./notes";
import type { SongPlayer } from "./player";

/** The pitches at which noise sounds like these. */
const DRUMS = new Map([
  [96, "Hi-hat"],
  [78, "Clap"],
  [60, "Snare"],
  [43, "Tom"],
  [24, "Kick"],
]);
const [ROW_PIXELS, DRUM_ROW_PIXELS, KEYS_PIXELS] = [14, 30, 48];

/** A place in the roll. `step` has its fraction. */
export interface Spot {
  step: number;
  pitch: number;
}

/** The pitch of each row, from the top. A drum track has rows only for the drums, and for what else it uses. */
export function rowsOf(track: Track): number[] {
  const usual = track.wave === "noise" ? DRUMS.keys() : Array(PITCHES).keys();
  return [...new Set([...usual, ...notesOf(track).map(({ pitch }) => pitch)])].sort(
    (a, b) => b - a,
  );
}

interface RollProps {
  song: Song;
  current: number;
  rows: number[];
  stepPixels: number;
  player: SongPlayer;
  onPress(at: Spot, event: PointerEvent): Drag<Spot> | undefined;
  redraw(): void;
}

export function PianoRoll({
  song,
  current,
  rows,
  stepPixels,
  player,
  onPress,
  redraw,
}: RollProps): VNode {
  const [scroller, playhead] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const track = song.tracks[current];
  const isDrums = track.wave === "noise";
  const rowPixels = isDrums ? DRUM_ROW_PIXELS : ROW_PIXELS;
  const [length, bar] = [lengthOf(song), barOf(song)];
  const rowOf = new Map(rows.map((pitch, row) => [pitch, row]));

  useLayoutEffect(() => {
    const pitches = notesOf(track).map(({ pitch }) => pitch);
    const usual = track.wave === "triangle" ? 36 : 55;
    const middle = pitches.length > 0 ? (Math.min(...pitches) + Math.max(...pitches)) / 2 : usual;
    scroller.current!.scrollTop = isDrums
      ? 0
      : (rows[0] - middle + 1) * rowPixels - scroller.current!.clientHeight / 2;
  }, [current, isDrums]);

  useEffect(() => {
    let frame = 0;
    const move = (): void => {
      const [view, x] = [scroller.current!, (player.position % length) * stepPixels];
      playhead.current!.style.transform = `translateX(${x}px)`;
      // The page turns with the playhead, but never under the pointer.
      const isOutside = x < view.scrollLeft || x > view.scrollLeft + view.clientWidth - KEYS_PIXELS;
      if (player.isPlaying && isOutside && !view.matches(":hover")) view.scrollLeft = x;
      if (player.isPlaying) frame = requestAnimationFrame(move);
    };
    move();
    return () => cancelAnimationFrame(frame);
  });

  const locate = ({ offsetX, offsetY }: PointerEvent): Spot => ({
    step: offsetX / stepPixels,
    pitch: rows[clamp(Math.floor(offsetY / rowPixels), 0, rows.length - 1)],
  });
  const press = (event: PointerEvent): void => {
    const drag = onPress(locate(event), event);
    if (drag) follow(event, drag, locate, redraw);
  };
  const seek = ({ offsetX }: PointerEvent): void => {
    player.seek(clamp(Math.floor(offsetX / stepPixels), 0, length - 1));
    redraw();
  };

  /** A track that is shorter than the song repeats. */
  const notesIn = (each: Track, index: number): VNode[] => {
    const own = stepsIn(each);
    const draw = ({ step, steps, pitch }: Note, start: number): VNode => (
      <div
        class={`note voice-${index} ${index !== current ? "other" : start > 0 ? "repeat" : ""}`}
        style={{
          left: (start + step) * stepPixels,
          top: rowOf.get(pitch)! * rowPixels,
          width: Math.min(steps, length - start - step) * stepPixels - 1,
        }}
      >
        {index === current && !isDrums && steps * stepPixels >= 20 && nameOf(pitch)}
      </div>
    );
    const notes = notesOf(each).filter(({ pitch }) => rowOf.has(pitch));
    return Array.from({ length: Math.ceil(length / own) }, (_, loop) =>
      notes.filter(({ step }) => loop * own + step < length).map((note) => draw(note, loop * own)),
    ).flat();
  };
  const others = song.tracks.flatMap((each, index) =>
    index === current || isDrums || each.wave === "noise" ? [] : notesIn(each, index),
  );
  const sizes = {
    "--row": `${rowPixels}px`,
    "--step": `${stepPixels}px`,
    "--beat": `${(bar / BEATS_IN_BAR) * stepPixels}px`,
    "--bar": `${bar * stepPixels}px`,
  };
  const isBlack = (pitch: number): boolean => !isDrums && nameOf(pitch).includes("#");
  return (
    <div ref={scroller} class="roll" style={sizes}>
      <div class="corner" />
      <div
        class="ruler"
        title="Click to play from there."
        style={{ width: length * stepPixels }}
        onPointerDown={seek}
      >
        {Array.from({ length: Math.ceil(length / bar) }, (_, at) => (
          <span>{at + 1}</span>
        ))}
      </div>
      <div class={isDrums ? "keys drums" : "keys"}>
        {rows.map((pitch) => (
          <div
            class={isBlack(pitch) ? "black" : ""}
            data-note={nameOf(pitch)}
            onPointerDown={() => player.audition(track, pitch)}
          >
            {isDrums ? (DRUMS.get(pitch) ?? nameOf(pitch)) : !isBlack(pitch) && nameOf(pitch)}
          </div>
        ))}
      </div>
      <div
        class="lanes"
        role="img"
        aria-label="The notes"
        style={{ width: length * stepPixels }}
        onPointerDown={press}
        onContextMenu={(event) => event.preventDefault()}
      >
        {rows.map((pitch, row) => (
          <div class={(isDrums ? row % 2 : isBlack(pitch)) ? "lane black" : "lane"} />
        ))}
        {others}
        {notesIn(track, current)}
        <div ref={playhead} key="playhead" class="playhead" />
      </div>
    </div>
  );
}
