// Finds out which changes to the module scope only `draw` has made, by running the last ticks again without it.
import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import type { TickRecord } from "../../protocol/record";
import { readGlobals } from "../globals/game-globals";
import type { Changes } from "../scope/change";
import { workOn, type Simulation } from "../simulation";
import { sameItems } from "../state/contents";
import { hasher } from "../state/hash";
import type { Snapshot } from "../state/snapshot";
import { unreadableIn } from "../state/unreadable";
import { rerun } from "./rewind";

const TOO_LARGE =
  `What draw has cached is larger than the ${MAX_SNAPSHOT_BYTES / MB} MB that a snapshot can hold, so a save or a rewind empties it. ` +
  "If a flag says when to draw it again, let that flag start as true, and change it only in draw.";

/** A snapshot of a simulation that may have been drawn, without what only `draw` has changed. `records` lead to it from `from`. */
export function sortedSnapshot(
  simulation: Simulation,
  from: Snapshot,
  records: () => TickRecord[],
): Snapshot {
  const { game } = simulation;
  const { caches } = game.scope;
  const changes = workOn(game, () => game.scope.changes());
  const isCurrent = !sortChanges(simulation, from, records, changes);
  try {
    return simulation.snapshot({ previous: from }, isCurrent ? changes : undefined);
  } catch (error) {
    if (!caches.areKept || caches.isEmpty) throw error;
    caches.areTooLarge = true;
    const snapshot = simulation.snapshot({ previous: from });
    snapshot.troubles!.push({ text: TOO_LARGE, why: TOO_LARGE });
    return snapshot;
  }
}

/** That is needed only when something has changed for the first time. Returns whether any ticks were run again. */
export function sortChanges(
  simulation: Simulation,
  from: Snapshot,
  records: () => TickRecord[],
  changes: Changes = workOn(simulation.game, () => simulation.game.scope.changes()),
): boolean {
  const { game, hasDrawn } = simulation;
  const { position } = simulation.world.random;
  const { scope } = game;
  const { caches } = scope;
  const unsorted = caches.unsorted(changes);
  simulation.hasDrawn = false;
  if (unsorted.length === 0) return false;
  if (!hasDrawn || !canRunAgain(simulation)) {
    caches.hasFlags ||= hasDrawn;
    caches.noteState(changes);
    return false;
  }

  const hashesOf = (some: Changes): Map<object, Map<PropertyKey, number>> => {
    const hash = hasher(scope);
    const own = [...some].filter(([object]) => scope.nameOf(object)!.owner === "game");
    return new Map(
      own.map(([object, change]) => [
        object,
        new Map(Reflect.ownKeys(change).map((key) => [key, hash(change[key])])),
      ]),
    );
  };
  const drawn = { state: simulation.stateHash, fields: workOn(game, () => hashesOf(changes)) };
  const ticked = simulation.aside(() => {
    try {
      const again = rerun(game, from, records());
      const isOnCourse = again.world.random.position === position;
      return (
        isOnCourse && {
          state: again.stateHash,
          fields: workOn(game, () => hashesOf(scope.changes())),
        }
      );
    } catch {
      return false;
    }
  });
  // If the ticks go otherwise without draw, they depend on it, and nothing is safe to drop.
  for (const [object, key] of ticked ? unsorted : [])
    if (!(ticked as typeof drawn).fields.get(object)?.has(key)) caches.noteCache(object, key);
  caches.noteState(changes);
  const isTouchedByDraw = ([object, hashes]: [object, Map<PropertyKey, number>]): boolean =>
    [...hashes].some(
      ([key, hash]) => drawn.fields.get(object)?.get(key) !== hash && !caches.isCache(object, key),
    );
  caches.hasFlags ||=
    !ticked || ticked.state !== drawn.state || [...ticked.fields].some(isTouchedByDraw);
  return true;
}

/** Running ticks again would do twice whatever they do to things that a restore does not bring back. */
function canRunAgain(simulation: Simulation): boolean {
  const { scope, globals } = simulation.game;
  if (unreadableIn(scope).length > 0 || !sameItems(globals, readGlobals())) return false;
  return simulation.snapshot({ isTemporary: true }).troubles!.every(({ isLeftOver }) => isLeftOver);
}
