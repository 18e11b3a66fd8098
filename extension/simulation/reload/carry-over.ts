// Carries a running game over to new code. docs/architecture.md works through an example.
import type { PlayerInfo, SavedEntries } from "../../protocol/record";
import type { Moment } from "../history/rewind";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { describe } from "../scope/names";
import { Simulation, workOn, type WorldAndChanges } from "../simulation";
import { pack } from "../state/pack";
import { preview } from "../state/show";
import { heldBytes, type Snapshot } from "../state/snapshot";
import { rebase, unpack, type UnpackOptions } from "../state/unpack";
import { Affected } from "./concern";
import { Edit } from "./edit";
import { compareFirstValues } from "./first-values";
import { findReshaped, MapFollower } from "./follow-maps";
import { soundFollower } from "./follow-sounds";
import { findInitChanges } from "./init-changes";
import { findOldStrings, findStranded } from "./left-behind";
import { MakerEdits } from "./makers";
import type { ReloadMemory } from "./memory";
import type { Side } from "./models";
import { addNewFields } from "./new-fields";
import { Places } from "./places";
import { renameChanged, renameFields } from "./renamed-fields";

/** Lets the first players into a game whose `init` has just run, and gives its version. */
export function firstVersion(simulation: Simulation, players: PlayerInfo[]): Version {
  const { game, world } = simulation;
  const [initial, saved] = [simulation.snapshot(), [...world.saved]];
  simulation.join(players);
  const init = {
    initial,
    lastInit: initial,
    saved,
    joined: game.code.join && simulation.snapshot(),
    reasons: [],
  };
  return { game, memory: { init, concerns: [] }, initBytes: 2 * heldBytes(initial) };
}

/**
 * Gives the game under new code, and a snapshot of that. `running` is the game's snapshot, from which it must be restored
 * if this throws. `saved` is the saved data as it really is.
 */
export function carryOver(
  { simulation: old, version: from }: Moment,
  running: Snapshot,
  game: LoadedGame,
  saved: SavedEntries,
): Moment & { snapshot: Snapshot } {
  const { scope } = game;
  const known = from.memory!;
  const { changes } = running.objects![0] as WorldAndChanges;
  const edit = new Edit(from.game.scope, scope);
  const makers = new MakerEdits(edit, known.unfilledSince ?? edit.from.script, known.retired);
  const maps = new MapFollower(edit);
  // These read the old scope as play has left it, which running `init` is about to undo.
  const sounds = soundFollower(old, edit);
  const firstValues = compareFirstValues(changes, edit, known.firstValues);
  const reshaped = findReshaped(changes, edit);

  const hasOtherAssets = from.game.assets.outline !== game.assets.outline || !!known.hasMapProblem;
  const hasOtherMaps = (snapshot: Snapshot): boolean =>
    hasOtherAssets || maps.hasEditedText(snapshot.objects ?? []);
  const [unplaced, unfilled, mapProblems, dropped] = [
    new Affected(),
    new Affected(),
    new Affected(),
    new Set<string>(),
  ];
  const onDropped: UnpackOptions["onDropped"] = (name, value, { info }) =>
    dropped.add(
      `The running ${info.name || "function"} no longer has ${name}, which was ${preview(value)}. Its new variables start anew.`,
    );

  let isAltered = false;
  const open = (snapshot: Snapshot, inPlace: boolean = false): Side & { lock(): void } =>
    workOn(game, () => {
      const [isRunning, isOld] = [snapshot === running, snapshot.scope !== scope];
      const followsMaps = isOld && hasOtherMaps(snapshot);
      const unpacked = unpack(snapshot, scope, {
        asCopy: !inPlace,
        edit,
        onDropped: isRunning ? onDropped : undefined,
      });
      const world = unpacked.objects[0] as WorldAndChanges;
      if (followsMaps) maps.follow(snapshot, unpacked, isRunning ? mapProblems : undefined);
      if (isOld && edit.keys.size > 0)
        renameFields(new Places(world, scope), edit, makers, isRunning ? unplaced : undefined);
      (isOld ? unpacked.named : []).forEach((after, at) => {
        const change = world.changes.get(after.value);
        if (change && renameChanged(change, snapshot.named![at], after, edit))
          isAltered ||= isRunning;
      });
      return { ...unpacked, world };
    });
  const asItIs = (snapshot: Snapshot): Snapshot | undefined =>
    edit.keys.size > 0 || hasOtherMaps(snapshot)
      ? undefined
      : workOn(game, () => rebase(snapshot, scope, edit));
  const carry = (snapshot: Snapshot): Snapshot =>
    asItIs(snapshot) ?? workOn(game, () => pack(open(snapshot).world, scope));

  const { seed, players } = old.world;
  const mustCompare = hasOtherAssets || !!known.unfilledSince;
  const changed = new Map<string, unknown>();
  for (const target of changes.keys()) {
    const named = edit.from.nameOf(target)!;
    if (named.owner === "game" && !named.parent)
      changed.set(describe(named, ""), edit.from.first(target, ""));
  }
  const now = { seed, saved, players: [...players.values()], mustCompare, changed };
  const init = findInitChanges(known.init, [from.game, game], now, { open, carry, makers });
  const unaltered = asItIs(running);
  isAltered ||= !unaltered || !!init.prepare || !makers.isEmpty || reshaped.length > 0;

  workOn(game, () => scope.reset());
  const live = open(running, true);
  if (sounds.song(live.world, game)) isAltered = true;
  const sources = { init: init.prepare?.(live), makers, affected: unfilled };
  const oldStrings = workOn(game, () => {
    findStranded(live.world, edit, makers, unplaced);
    addNewFields(live, scope, sources);
    live.lock();
    return findOldStrings(live.world, edit);
  });
  const simulation = Simulation.of(game, live.world);
  if (sounds.loops(simulation)) isAltered = true;
  for (const { keep } of reshaped) keep?.();

  const texts = [...reshaped.map(({ reason }) => reason), ...dropped];
  const memory: ReloadMemory = {
    init: unfilled.isEmpty ? init.memory : { ...init.memory, initial: carry(known.init.initial) },
    firstValues: firstValues.values,
    unfilledSince: unfilled.isEmpty ? undefined : (known.unfilledSince ?? edit.from.script),
    retired: makers.retired,
    hasMapProblem: !mapProblems.isEmpty,
    concerns: [
      ...new Map(
        [
          ...mapProblems.concerns,
          ...texts.map((text) => ({ text })),
          ...firstValues.concerns,
          ...init.memory.reasons,
        ].map((each) => [each.text, each]),
      ).values(),
      ...unplaced.concerns,
      ...unfilled.concerns,
      ...oldStrings,
    ],
  };
  const version = {
    game,
    memory,
    initBytes: heldBytes(memory.init.lastInit) * (init.prepare ? 2 : 1),
  };
  // Names mean the same under the new code, so mostly the snapshot that was restored serves for the result too.
  return {
    simulation,
    version,
    snapshot: isAltered ? simulation.snapshot() : { ...unaltered!, objects: live.objects },
  };
}
