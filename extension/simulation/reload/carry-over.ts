import type { PlayerInfo, SavedEntries } from "../../protocol/record";
import type { Moment } from "../history/rewind";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { Simulation, workOn, type WorldAndChanges } from "../simulation";
import type { Snapshot } from "../state/snapshot";
import { unpack } from "../state/unpack";
import { findEdits, findReshaped } from "./first-values";
import { assetFollower } from "./follow-assets";
import { loopFollower } from "./follow-loops";
import { followSong } from "./follow-song";
import { findInitChanges, type Open } from "./init-changes";
import { findMadeFields } from "./made-fields";

/** Lets the first players into a game whose `init` has just run, and gives its version. */
export function firstVersion(simulation: Simulation, players: PlayerInfo[]): Version {
  const { game, world } = simulation;
  const [initial, saved] = [simulation.snapshot(), [...world.saved]];
  simulation.join(players);
  return {
    game,
    initial,
    lastInit: initial,
    saved,
    joined: game.code.join && simulation.snapshot(),
  };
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
  const followLoops = loopFollower(old);
  const { changes } = running.objects![0] as WorldAndChanges;
  const edits = findEdits(changes, from.game.scope, scope, from.firstValues);
  const reshaped = findReshaped(changes, from.game.scope, scope);

  const addMade = workOn(game, () => findMadeFields(from.game.scope, scope));

  const hasOtherAssets = from.game.assets.outline !== game.assets.outline;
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
  const hasNewSong = followSong(live.world, from.game.scope, scope);
  const leftOutOfInit = addTo?.(live);
  const simulation = Simulation.of(game, live.world);
  const hasNewLoops = followLoops(simulation);
  const leftOutOfPlay = workOn(game, () => addMade?.(live.objects));
  const leftOut = addTo || addMade ? (leftOutOfInit ?? leftOutOfPlay) : from.leftOut;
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
    joined: from.joined,
    firstValues: edits.firstValues,
    initReason,
    leftOut,
    assetProblem,
    restartReason: assetProblem ?? reshaped[0]?.reason ?? edits.reason ?? initReason ?? unfilled,
  };
  // Names mean the same under the new code, so mostly the snapshot that was restored serves for the result too.
  const oddities =
    reshaped.length +
    scope.orphans.size +
    from.game.scope.orphans.size +
    scope.renamesFrom(from.game.scope).size;
  const isUnaltered =
    !hasNewSong &&
    !hasNewLoops &&
    !addTo &&
    !addMade &&
    !hasOtherAssets &&
    !from.assetProblem &&
    oddities === 0;
  return { simulation, version, snapshot: isUnaltered ? running : simulation.snapshot() };
}
