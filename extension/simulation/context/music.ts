import type { MusicOptions, Song, Sound, SoundFile } from "../../engine";
import { parseTrack } from "../../engine/sound/notes";
import { elapsedAt, placeIn, volumeAt, type Playback } from "../../engine/sound/playback";
import { WAVES } from "../../engine/sound/sound";
import * as limits from "../../protocol/limits";
import type { Music, SongPiece } from "../../protocol/sounds";
import { checkChoice, checkRange, checkWhole, show } from "../checks";
import type { TickScope } from "../world";
import { fileOf, toVolume } from "./sound-checks";

type MusicControls = Pick<
  Sound,
  "music" | "pauseMusic" | "resumeMusic" | "stopMusic" | "musicTime"
>;

/** Music is part of the world, and these only change that. */
export function createMusic(scope: TickScope): MusicControls {
  const toTicks = (name: string, seconds: number): number =>
    checkRange(`Music's ${name}, in seconds,`, seconds, 0, limits.MAX_SOUND_FILE_SECONDS) *
    scope.world.clock.fps;
  const elapsed = (music: Music): number =>
    elapsedAt(music, scope.world.tick, scope.world.clock.fps);
  const fadeFrom = (from: number, seconds: number = 0): Playback["fade"] => {
    const { tick } = scope.world;
    return seconds === 0
      ? undefined
      : { from, startTick: tick, endTick: tick + toTicks("fade", seconds) };
  };

  /** Goes on from where `old` is, with the settings of `next`. */
  const goOn = (old: Music, next: Music, fade: number | undefined): Music => {
    const { tick, clock } = scope.world;
    const stretch = "tracks" in old ? (next as SongPiece).stepSeconds / old.stepSeconds : 1;
    const loopsAlike = old.loop === next.loop && old.loopStart === next.loopStart;
    const seconds = (loopsAlike ? elapsed(old) : musicTimeIn(scope)!) * stretch;
    return {
      ...next,
      startTick:
        stretch === 1 && loopsAlike && !old.isPaused ? old.startTick : tick - seconds * clock.fps,
      endTick: undefined,
      isPaused: undefined,
      fade:
        old.volume === next.volume && !old.isPaused
          ? old.fade
          : fadeFrom(volumeAt(old, tick), fade),
    };
  };

  const end = (music: Music, seconds: number | undefined, isPaused: boolean): Music => {
    const { tick } = scope.world;
    const fade = fadeFrom(volumeAt(music, tick), seconds);
    return { ...music, fade, endTick: fade?.endTick ?? tick, isPaused };
  };

  return {
    music(piece, options: MusicOptions = {}) {
      const { world } = scope;
      const { loop = true, volume = 1, start = 0, loopStart = 0, fade } = options;
      const old = world.music;
      const pathOf = (value: unknown): string[] | undefined => scope.game.scope.pathOf(value);
      const file = fileOf(scope, piece);
      if (file)
        checkRange("Music's loopStart, in seconds,", loopStart, 0, (piece as SoundFile).duration);
      else if (loopStart !== 0)
        throw new Error("Only a sound file has a loopStart. A song's tracks loop by themselves.");
      const next: Music = {
        ...(file ? { file } : toSong(piece as Song)),
        volume: toVolume(volume),
        loop: Boolean(loop),
        loopStart,
        startTick: world.tick - toTicks("start", start),
        fade: fadeFrom(0, fade),
      };
      const isSame =
        old && identityOf(old) === identityOf(next) && musicTimeIn(scope) !== undefined;
      world.music = isSame ? goOn(old, next, fade) : next;
      // A game may play a song with settings of its own, as in `{ ...song, tempo }`.
      world.song = file
        ? undefined
        : (pathOf(piece) ?? pathOf((piece as Song).tracks)?.slice(0, -1));
    },
    pauseMusic({ fade } = {}) {
      const { world } = scope;
      if (world.music && world.music.endTick === undefined)
        world.music = end(world.music, fade, true);
    },
    resumeMusic({ fade } = {}) {
      const { world } = scope;
      if (world.music?.isPaused) world.music = goOn(world.music, world.music, fade);
    },
    stopMusic({ fade } = {}) {
      const { world } = scope;
      const { music } = world;
      if (!music || !fade || music.isPaused) world.music = null;
      else if (music.endTick === undefined) world.music = end(music, fade, false);
    },
    get musicTime() {
      return musicTimeIn(scope);
    },
  };
}

export function musicTimeIn({
  world,
  game,
}: Pick<TickScope, "world" | "game">): number | undefined {
  const { music, tick, clock } = world;
  if (!music || (music.endTick !== undefined && !music.isPaused)) return undefined;
  const length =
    "file" in music ? game.assets.sounds.get(music.file)?.info.seconds : lengthOf(music);
  return length ? placeIn(music, elapsedAt(music, tick, clock.fps), length) : undefined;
}

function identityOf(music: Music): string {
  return "file" in music ? music.file : music.tracks.map(({ notes }) => notes).join("\0");
}

/** A game may ask for its song in every tick, so the notes are not read each time. */
const stepCounts = new Map<string, number>();

function stepsIn(notes: string): number {
  if (stepCounts.size > 64 * limits.MAX_TRACKS) stepCounts.clear();
  return stepCounts.get(notes) ?? stepCounts.set(notes, parseTrack(notes).length).get(notes)!;
}

/** A song is as long as its longest track. */
function lengthOf({ stepSeconds, tracks }: SongPiece): number {
  return stepSeconds * Math.max(...tracks.map(({ notes }) => stepsIn(notes)));
}

export function toSong(song: Song): SongPiece {
  if (!Array.isArray(song?.tracks)) {
    throw new TypeError(
      `Music is an imported sound file, or a song with tracks, not ${show(song)}.`,
    );
  }
  const { tempo = 120, stepsPerBeat = 2, tracks } = song;
  checkRange("A song's tempo", tempo, limits.MIN_TEMPO, limits.MAX_TEMPO);
  checkWhole("A song's stepsPerBeat", stepsPerBeat, 1, limits.MAX_STEPS_PER_BEAT);
  checkWhole("The number of tracks", tracks.length, 1, limits.MAX_TRACKS);
  return {
    stepSeconds: 60 / tempo / stepsPerBeat,
    tracks: song.tracks.map(({ notes, wave = "square", volume = 0.3 }) => {
      checkWhole("The number of steps in a track", stepsIn(notes), 1, limits.MAX_TRACK_STEPS);
      return { notes, wave: checkChoice("A wave", wave, WAVES), volume: toVolume(volume) };
    }),
  };
}
