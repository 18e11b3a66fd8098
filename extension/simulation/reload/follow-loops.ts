// A loop is a copy of the effect that a game once asked for. This brings the author's edits of that effect to it.
// Otherwise the old one would play on beside the new, and `stop` would no longer find it.
import type { Loop } from "../../protocol/sounds";
import { identify, sourceOf, type Source } from "../context/playable";
import type { LoadedGame } from "../loaded-game";
import { dataField, isObject } from "../state/contents";
import type { World } from "../world";

type Heard = Pick<Loop, "name" | "sound" | "source">;

/** Returns whether a loop has changed. */
export function followLoops(world: World, from: LoadedGame, to: LoadedGame): boolean {
  const before = world.loops;
  if (before.every(({ source }) => !source || "file" in source)) return false;
  for (const named of from.scope.members) {
    const old = heardIn(from, named.value);
    if (!old || !before.some(({ sound }) => sound === old.sound)) continue;
    const edited = heardIn(to, to.scope.counterpart(named, from.scope)?.value);
    if (!edited || edited.sound === old.sound) continue;
    world.loops = world.loops.map((loop, at) =>
      before[at].sound === old.sound
        ? { ...loop, ...edited, name: loop.name === old.name ? edited.name : loop.name }
        : loop,
    );
  }
  return world.loops !== before;
}

function heardIn(game: LoadedGame, value: unknown): Heard | undefined {
  if (!isObject(value) || !(dataField(value, "tones") ?? dataField(value, "rate")))
    return undefined;
  try {
    const playable = identify({ game }, value as Source);
    return { name: playable.name, sound: playable.id, source: sourceOf(playable) };
  } catch {
    // It is no sound, or has a mistake that is reported when the game plays it.
    return undefined;
  }
}
