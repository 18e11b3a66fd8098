import type { SavedEntries } from "../../protocol/record";
import type { Moment } from "../history/rewind";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { Simulation, workOn, type WorldAndChanges } from "../simulation";
import type { Snapshot } from "../state/snapshot";
import { unpack } from "../state/unpack";
import { findEdits, findReshaped } from "./first-values";
import { assetFollower } from "./follow-assets";
import { findInitChanges, type Open } from "./init-changes";

/** The version of a game whose `init` has just run, before anyone has joined. */
export function firstVersion(simulation: Simulation): Version {
  const { game, world } = simulation;
  const initial = simulation.snapshot();
  return { game, initial, lastInit: initial, saved: [...world.saved] };
}

/**
 * Carries a running game over to new code, and gives a snapshot of the result. `running` is the game's
 * snapshot, from which it must be restored if this throws. `saved` is the saved data as it really is.
 */
export function carryOver(
  { simulation: old, version: from }: Moment,
  running: Snapshot,
  game: LoadedGame,
  saved: SavedEntries,
): Moment & { snapshot: Snapshot } {
  const { scope } = game;
  const { changes } = running.objects![0] as WorldAndChanges;
  const edits = findEdits(changes, from.game.scope, scope, from.firstValues);
  const reshaped = findReshaped(changes, from.game.scope, scope);

  const hasOtherAssets = from.game.assets.hashes !== game.assets.hashes;
  const follow = assetFollower();
  let assetProblem: string | undefined;
  const open: Open = (snapshot, inPlace = false) => {
    const unpacked = workOn(game, () => unpack(snapshot, scope, !inPlace));
    if (snapshot === running && (hasOtherAssets || from.assetProblem))
      assetProblem = follow(snapshot, unpacked);
    else if (snapshot !== running && snapshot.scope !== scope) follow(snapshot, unpacked);
    return { world: unpacked.objects[0] as WorldAndChanges, objects: unpacked.objects };
  };
  const { seed, players } = old.world;
  const now = { seed, saved, players: [...players.values()], hasOtherAssets };
  const { initial, lastInit, initReason, addTo } = findInitChanges(from, game, now, open);

  workOn(game, () => scope.reset());
  const live = open(running, true);
  const leftOut = addTo ? addTo(live) : from.leftOut;
  const simulation = Simulation.of(game, live.world);
  for (const { keep } of reshaped) keep?.();
  const unfilled =
    leftOut &&
    `The new field ${leftOut} has no one value for what is in the running game. It is added when you restart.`;
  const version: Version = {
    game,
    // The next reload tries again what was left out, or finds that the edit has been taken back.
    initial: leftOut ? from.initial : initial,
    lastInit,
    saved: from.saved,
    firstValues: edits.firstValues,
    initReason,
    leftOut,
    assetProblem,
    restartReason: assetProblem ?? reshaped[0]?.reason ?? edits.reason ?? initReason ?? unfilled,
  };
  // Names mean the same under the new code, so mostly the snapshot that was restored serves for the result too.
  const isUnaltered =
    !addTo &&
    !hasOtherAssets &&
    !from.assetProblem &&
    reshaped.length + scope.orphans.size + from.game.scope.orphans.size === 0;
  return { simulation, version, snapshot: isUnaltered ? running : simulation.snapshot() };
}
