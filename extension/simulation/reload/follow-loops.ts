// A loop is a copy of the effect that a game once asked for. This brings the author's edits of that effect to it.
// Otherwise the old one would play on beside the new, and `stop` would no longer find it.
import type { Loop } from "../../protocol/sounds";
import { identify, sourceOf, type Source } from "../context/playable";
import type { LoadedGame } from "../loaded-game";
import type { Simulation } from "../simulation";
import { dataField, isObject } from "../state/contents";
import type { HeldLoop } from "../world";

type Heard = Pick<Loop, "name" | "sound" | "source">;

/** Call it while `from` has the changes that play has made. The function that it returns tells whether it has changed a loop. */
export function loopFollower({ game: from, world }: Simulation): (next: Simulation) => boolean {
  const find = ({ effect }: HeldLoop): unknown => effect && from.scope.at(effect)?.value;
  const before = new Map(world.loops.map(find).map((value) => [value, heardIn(from, value)]));

  return ({ game, world }) => {
    const follow = (loop: HeldLoop): HeldLoop => {
      const named = from.scope.nameOf(find(loop));
      if (!loop.effect || !named) {
        // An effect that is written out in the call is known only by its tones, which an edit changes.
        const mayBeEdited = !loop.hasOwnName && loop.askedAt === world.tick - 1;
        return mayBeEdited ? { ...loop, mayBeEdited } : loop;
      }
      // A file that has been renamed is found by what it holds.
      const { value } =
        game.scope.counterpart(named, from.scope) ??
        game.scope.members.find(({ value }) => heardIn(game, value)?.sound === loop.sound) ??
        {};
      const [old, now] = [before.get(named.value), heardIn(game, value)];
      const edited = now && (now.sound !== old?.sound || now.name !== old.name) ? now : loop;
      const effect = game.scope.pathOf(value);
      if (edited === loop && String(effect) === String(loop.effect)) return loop;
      return { ...loop, ...edited, effect, name: loop.hasOwnName ? loop.name : edited.name };
    };
    const { loops } = world;
    world.loops = loops.map(follow);
    return world.loops.some((loop, at) => loop !== loops[at]);
  };
}

function heardIn(game: LoadedGame, value: unknown): Heard | undefined {
  if (!isObject(value) || !["tones", "rate", "file"].some((field) => dataField(value, field)))
    return undefined;
  try {
    const playable = identify({ game }, value as Source);
    return { name: playable.name, sound: playable.id, source: sourceOf(playable) };
  } catch {
    // It is no sound, or has a mistake that is reported when the game plays it.
    return undefined;
  }
}
