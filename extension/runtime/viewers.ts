// Who is watching a game outside a match. The panel, the rewind tools and the command line all draw for these.
import type { Origin } from "../protocol/record";
import { SOLO_PLAYER } from "../simulation/players";
import type { Simulation } from "../simulation/simulation";

/** The player as whom a replay is watched, or null for a watcher. A run has one origin object, through all its reloads. */
export const chosenViewers = new WeakMap<Origin, number | null>();

/**
 * People on one couch share a picture, unless the game gives each a view of their own. Undefined stands for a watcher.
 *
 * A game may count on its viewer having joined. So while a chosen player is not in the game, the first person who is
 * takes their place, and while the game is empty nobody is watching.
 */
export function viewersOf({ game, world }: Simulation): (number | undefined)[] {
  const chosen = chosenViewers.get(game.origin);
  if (chosen === null) return [undefined];
  const people = [...world.players.values()].filter(({ isBot }) => !isBot).map(({ id }) => id);
  if (chosen === undefined && game.code.view && people.length > 1) return people;
  const wanted = chosen ?? SOLO_PLAYER.id;
  return world.players.has(wanted) ? [wanted] : [...people, ...world.players.keys()].slice(0, 1);
}
