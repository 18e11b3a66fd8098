import type { PlayerInfo, SavedEntries } from "../../protocol/record";
import { asRerun } from "../game-call";
import { GameError } from "../game-error";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { describe } from "../scope/names";
import { readWorld, Simulation, workOn, type WorldAndChanges } from "../simulation";
import { firstDifference, type Difference } from "../state/compare";
import { isReference } from "../state/contents";
import { pack } from "../state/pack";
import { sameData, type Snapshot } from "../state/snapshot";
import { unpack } from "../state/unpack";
import { fillIn } from "./fill-in";
import { findEdits, findReshaped } from "./first-values";
import { assetFollower } from "./follow-assets";

/** The version of a game whose `init` has just run, before anyone has joined. */
export function firstVersion(simulation: Simulation): Version {
  const { game, world } = simulation;
  const initial = simulation.snapshot({ givesOrigins: true });
  return { game, initial, lastInit: initial, saved: [...world.saved] };
}

/** A world that has been unpacked or made under the new code, and all its objects. */
interface Side {
  world: WorldAndChanges;
  objects: object[];
}

/**
 * Carries a running game over to new code. `running` is its snapshot, and `saved` the saved data as it really is.
 * If this throws, the running game must be restored.
 */
export function carryOver(
  { world: { seed, players }, game: oldGame }: Simulation,
  running: Snapshot,
  from: Version,
  game: LoadedGame,
  saved: SavedEntries,
): { simulation: Simulation; version: Version } {
  const { scope } = game;
  const joined = game.code.join ? [...players.values()] : [];
  const changes = workOn(oldGame, () => oldGame.scope.changes());
  const { firstValues, reason: editedValue } = findEdits(
    changes,
    oldGame.scope,
    scope,
    from.firstValues,
  );
  const reshaped = findReshaped(changes, oldGame.scope, scope);
  const follow = assetFollower();
  const hasOtherAssets =
    String(Object.keys(oldGame.assets.deflated)) !== String(Object.keys(game.assets.deflated));
  let assetProblem: string | undefined;
  const open = (snapshot: Snapshot, asCopy: boolean = true): Side => {
    const unpacked = workOn(game, () => unpack(snapshot, scope, asCopy));
    if (snapshot.scope !== scope && (hasOtherAssets || snapshot !== running || from.assetProblem)) {
      assetProblem = follow(snapshot, unpacked);
    }
    return { world: unpacked.objects[0] as WorldAndChanges, objects: unpacked.objects };
  };

  // With the seed and the saved data that the run began with, any difference comes from the code.
  const lastInit = runInit(game, seed, from.saved!, []);
  const isSameInit = sameData(lastInit, from.lastInit!) && !hasOtherAssets;
  let { initial, initReason } = from;
  let addFields: (live: Side) => string | undefined = () => from.leftOut;
  // The running objects stem from the old init's, which these now stand for.
  if (isSameInit) lastInit.origins = from.lastInit!.origins;
  if (isSameInit && initial === from.lastInit) initial = lastInit;
  if (!isSameInit || joined.length > 0) {
    const known = joinedTo(oldGame, initial!, joined);
    const fresh = joined.length > 0 ? runInit(game, seed, from.saved!, joined) : lastInit;
    // A new field such as `best: saved.get("best", 0)` must get today's record, not the one that the run began with.
    const today =
      JSON.stringify(saved) === JSON.stringify(from.saved)
        ? fresh
        : runInit(game, seed, saved, joined);
    const compared = compareInits(from, lastInit, open, game);
    ({ initial, initReason } = compared);
    if (joined.length > 0)
      initReason ??= describeChange(
        "join",
        findChange(filled(open(known), open(fresh), game), open(fresh).world, game),
      );

    addFields = (live) => {
      const old = open(known);
      // What the newer saved data alone adds to the state is not new code, so it counts as known.
      if (today !== fresh)
        fillIn(rootOf(old), old.objects, rootOf(open(fresh)), rootOf(open(today)), scope);
      const source = open(today, false);
      for (const setting of compared.settings)
        Object.assign(live.world, { [setting]: source.world[setting] });
      return fillIn(rootOf(live), live.objects, rootOf(old), rootOf(source), scope);
    };
  }

  return workOn(game, () => {
    scope.reset();
    assetProblem = undefined;
    const live = open(running, false);
    const problem = assetProblem;
    const leftOut = addFields(live);
    const simulation = Simulation.of(game, live.world);
    for (const { keep } of reshaped) keep?.();
    // The next reload tries again what was left out, or finds that the edit has been taken back.
    if (leftOut) initial = from.initial;
    const restartReason =
      problem ??
      reshaped[0]?.reason ??
      editedValue ??
      initReason ??
      (leftOut &&
        `The new field ${leftOut} has no one value for what is in the running game. It is added when you restart.`);
    const version = {
      game,
      initial,
      lastInit,
      saved: from.saved,
      firstValues,
      initReason,
      leftOut,
      assetProblem: problem,
      restartReason,
    };
    return { simulation, version };
  });
}

function runInit(
  game: LoadedGame,
  seed: number,
  saved: SavedEntries,
  players: PlayerInfo[],
): Snapshot {
  return asRerun(() =>
    Simulation.init(game, seed, saved).join(players).snapshot({ givesOrigins: true }),
  );
}

/** What the old `join` makes of the players who are really there. */
function joinedTo(game: LoadedGame, initial: Snapshot, players: PlayerInfo[]): Snapshot {
  if (players.length === 0 || !game.code.join) return initial;
  try {
    workOn(game, () => game.scope.reset());
    return asRerun(() => Simulation.of(game, readWorld(game, initial)).join(players).snapshot());
  } catch (error) {
    // The reload may be the fix for this very error.
    if (error instanceof GameError) return initial;
    throw error;
  }
}

function rootOf({ world: { state, changes } }: Side): { state: object; changes: object } {
  return { state, changes };
}

/** Gives an older `init`'s world the fields that are new in `fresh`. */
function filled(old: Side, fresh: Side, game: LoadedGame): WorldAndChanges {
  workOn(game, () => fillIn(rootOf(old), old.objects, rootOf(old), rootOf(fresh), game.scope));
  return old.world;
}

const SETTINGS = ["size", "caption", "music"] as const;

/** A restart is offered while `init` differs from the one that began the run. The offer names the latest edit. */
function compareInits(
  from: Version,
  lastInit: Snapshot,
  open: (snapshot: Snapshot) => Side,
  game: LoadedGame,
): Pick<Version, "initial" | "initReason"> & { settings: (typeof SETTINGS)[number][] } {
  const fresh = open(lastInit).world;
  const first = filled(open(from.initial!), open(lastInit), game);
  const settings = SETTINGS.filter((setting) =>
    firstDifference(first[setting], fresh[setting], setting),
  );
  for (const setting of settings) Object.assign(first, { [setting]: fresh[setting] });
  const sinceStart = findChange(first, fresh, game);
  const sinceLast =
    sinceStart && from.initial !== from.lastInit
      ? findChange(filled(open(from.lastInit!), open(lastInit), game), fresh, game)
      : sinceStart;
  const initReason =
    sinceStart &&
    (describeChange("init", sinceLast) ?? from.initReason ?? describeChange("init", sinceStart));
  return { initial: workOn(game, () => pack(first, game.scope)), initReason, settings };
}

/** The first difference in the state, or else in what is done to the game's own module-level variables. */
function findChange(
  before: WorldAndChanges,
  after: WorldAndChanges,
  { scope }: LoadedGame,
): Difference | undefined {
  let found = firstDifference(before.state, after.state, "state", true);
  for (const [target, change] of after.changes) {
    const named = scope.nameOf(target)!;
    for (const key of named.owner === "game" ? Reflect.ownKeys(change) : []) {
      found ??= firstDifference(
        before.changes.get(target)?.[key],
        change[key],
        describe(named, key),
        true,
      );
    }
  }
  return found;
}

function describeChange(part: string, difference: Difference | undefined): string | undefined {
  if (!difference) return undefined;
  const { path, before, after } = difference;
  const short = (value: unknown): boolean => !isReference(value) && String(value).length <= 24;
  const show = (value: unknown): string =>
    typeof value === "string" ? `"${value}"` : String(value);
  const inGrid = /^(.*)\.(data|tiles|flips)\[\d+\]$/.exec(path);
  const change =
    !inGrid && short(before) && short(after)
      ? `${path} = ${show(after)}, not ${show(before)}`
      : `a different ${inGrid?.[1] ?? path}`;
  return `${part} now gives ${change}. The running game keeps its own value until you restart it.`;
}
