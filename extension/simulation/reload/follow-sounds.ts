// The music and the loops are copies of what the game once asked for, and know the path of that in the module scope. This brings
// the author's edits to them. Otherwise an old effect would play on beside the new, and `stop` would no longer find it.
import type { Song } from "../../engine";
import { elapsedAt } from "../../engine/sound/playback";
import type { Loop, SongPiece } from "../../protocol/sounds";
import { toSong } from "../context/music";
import { identify, sourceOf, type Source } from "../context/playable";
import type { LoadedGame } from "../loaded-game";
import type { Simulation } from "../simulation";
import { firstDifference } from "../state/compare";
import type { HeldLoop, World } from "../world";
import type { Edit } from "./edit";

/** How one sort of sound is read from its source. */
type Read<Heard> = (value: unknown, game: LoadedGame) => Heard;
/** What a source gives before the edit and after it, and its new path. */
type Followed<Heard> = { before?: Heard; after?: Heard; path?: string[] };

const readSong: Read<SongPiece> = (value) => toSong(value as Song);
const readEffect: Read<Pick<Loop, "name" | "sound" | "source">> = (value, game) => {
  const playable = identify({ game }, value as Source);
  return { name: playable.name, sound: playable.id, source: sourceOf(playable) };
};

/** Each of the two tells whether it has changed anything. */
interface SoundFollower {
  song(world: World, game: LoadedGame): boolean;
  /** An effect may have changes of play's own, so this is for a simulation that has got those back. */
  loops(next: Simulation): boolean;
}

/** Call it while the old scope has the changes that play has made. */
export function soundFollower({ game: from, world }: Simulation, edit: Edit): SoundFollower {
  const follow = <Heard>(
    path: string[] | undefined,
    read: Read<Heard>,
  ): ((game: LoadedGame) => Followed<Heard>) => {
    const hear = (value: unknown, game: LoadedGame): Heard | undefined => {
      try {
        return value === undefined ? undefined : read(value, game);
      } catch {
        // It has a mistake, which is reported when the game plays it.
        return undefined;
      }
    };
    const named = path && from.scope.at(path);
    const before = hear(named?.value, from);
    return (game) => {
      const value = named && game.scope.counterpart(named, edit)?.value;
      return { before, after: hear(value, game), path: game.scope.pathOf(value) };
    };
  };
  const song = follow(world.song, readSong);
  const effects = new Map(
    world.loops.map(({ effect }) => [`${effect}`, follow(effect, readEffect)]),
  );

  const followLoop = (loop: HeldLoop, { game, world }: Simulation): HeldLoop => {
    const { before, after, path } = effects.get(`${loop.effect}`)?.(game) ?? {};
    // An effect that is written out in the call is known only by its tones, which an edit changes.
    if (!path)
      return !loop.hasOwnName && loop.askedAt === world.tick - 1
        ? { ...loop, mayBeEdited: true }
        : loop;
    const edited = after && firstDifference(before, after, "") ? after : loop;
    return { ...loop, ...edited, effect: path, name: loop.hasOwnName ? loop.name : edited.name };
  };

  return {
    song(world, game) {
      const was = [world.music, world.song];
      followSong(world, song(game));
      return !!firstDifference(was, [world.music, world.song], "");
    },
    loops(next) {
      const { loops } = next.world;
      next.world.loops = loops.map((loop) => followLoop(loop, next));
      return !!firstDifference(loops, next.world.loops, "");
    },
  };
}

/** The music goes on at the same step. */
function followSong(world: World, { before, after, path }: Followed<SongPiece>): void {
  const { music, tick, clock } = world;
  if (!before || !music || !("tracks" in music)) return;
  world.song = path;
  if (
    !after ||
    !firstDifference(before, after, "") ||
    firstDifference(before.tracks, music.tracks, "")
  )
    return;
  // The game may be playing it at a tempo of its own.
  const stretch = after.stepSeconds / before.stepSeconds;
  const played = elapsedAt(music, tick, clock.fps) * clock.fps;
  world.music = {
    ...music,
    tracks: after.tracks,
    stepSeconds:
      music.stepSeconds === before.stepSeconds ? after.stepSeconds : music.stepSeconds * stretch,
    startTick: music.startTick + played * (1 - stretch),
  };
}
