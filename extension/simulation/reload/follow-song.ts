// Music is a copy of the song that a game once asked for. This brings the author's edits of that song to it.
import type { Song } from "../../engine";
import { elapsedAt } from "../../engine/sound/playback";
import type { SongPiece } from "../../protocol/sounds";
import { toSong } from "../context/music";
import type { ModuleScope } from "../scope/module-scope";
import { dataField } from "../state/contents";
import type { World } from "../world";

/** The music goes on at the same step. Returns whether it has changed. */
export function followSong(world: World, from: ModuleScope, to: ModuleScope): boolean {
  const { music, tick, clock } = world;
  if (!music || !("tracks" in music)) return false;
  const playing = JSON.stringify(music.tracks);
  for (const named of from.members) {
    const old = pieceOf(named.value);
    if (!old || JSON.stringify(old.tracks) !== playing) continue;
    const edited = pieceOf(to.counterpart(named, from)?.value);
    if (!edited || JSON.stringify(edited) === JSON.stringify(old)) continue;
    // The game may be playing it at a tempo of its own.
    const stretch = edited.stepSeconds / old.stepSeconds;
    const played = elapsedAt(music, tick, clock.fps) * clock.fps;
    world.music = {
      ...music,
      tracks: edited.tracks,
      stepSeconds:
        music.stepSeconds === old.stepSeconds ? edited.stepSeconds : music.stepSeconds * stretch,
      startTick: music.startTick + played * (1 - stretch),
    };
    return true;
  }
  return false;
}

function pieceOf(value: unknown): SongPiece | undefined {
  if (typeof value !== "object" || !value || !Array.isArray(dataField(value, "tracks")))
    return undefined;
  try {
    return toSong(value as Song);
  } catch {
    // It is no song, or has a mistake that is reported when the game plays it.
    return undefined;
  }
}
