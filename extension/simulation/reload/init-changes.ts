// Finds out what an edit has changed in `init` and `join`, by running them under the old code and the new.
import type { PlayerInfo, SavedEntries } from "../../protocol/record";
import { asRerun } from "../game-call";
import { withoutBreakpoints } from "../history/rewind";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { describe } from "../scope/names";
import { Simulation, workOn, type WorldAndChanges } from "../simulation";
import { firstDifference, type Difference } from "../state/compare";
import { isReference } from "../state/contents";
import { pack } from "../state/pack";
import { sameData, type Snapshot } from "../state/snapshot";
import { fillIn, inheritOrigins, type Side } from "./fill-in";

/** Unpacks a snapshot under the new code. Unless it is asked to, it changes no object that exists. */
export type Open = (snapshot: Snapshot, inPlace?: boolean) => Side;

export interface InitChanges extends Pick<Version, "initial" | "lastInit" | "initReason"> {
  /** Adds what is new to the running game, and returns a field that it had to leave out. Absent if nothing can be new. */
  addTo?(live: Side): string | undefined;
}

const SETTINGS = ["size", "caption", "music", "loops"] as const;

/** `now` has the saved data as it really is, and the players who are really there. */
export function findInitChanges(
  from: Version,
  game: LoadedGame,
  now: { seed: number; saved: SavedEntries; players: PlayerInfo[]; hasOtherAssets: boolean },
  open: Open,
): InitChanges {
  const players = game.code.join ? now.players : [];
  const run = (code: LoadedGame, saved: SavedEntries, joining: PlayerInfo[]): Snapshot =>
    asRerun(() => Simulation.init(code, now.seed, saved).join(joining).snapshot());
  const rerunOld = (): Snapshot | undefined => {
    try {
      return run(withoutBreakpoints(from.game), from.saved!, players);
    } catch {
      // The reload may be the fix for this very error.
      return undefined;
    }
  };
  const fill = (live: Side, old: Side, fresh: Side): string | undefined =>
    workOn(game, () => fillIn(live, old, fresh, game.scope));
  /** An older world, with the fields that are new in a later one. */
  const filled = (older: Snapshot, later: Snapshot): WorldAndChanges => {
    const side = open(older);
    fill(side, side, open(later));
    return side.world;
  };

  // With the seed and the saved data that the run began with, any difference comes from the code.
  const lastInit = run(game, from.saved!, []);
  const joined = players.length > 0 ? run(game, from.saved!, players) : lastInit;
  const oldJoined = players.length > 0 ? rerunOld() : undefined;
  const isSame =
    sameData(lastInit, from.lastInit!) &&
    (players.length === 0 || sameData(joined, oldJoined ?? from.lastInit!));
  if (isSame && !now.hasOtherAssets) return from;

  // A restart is offered while init differs from the one that began the run. The offer names the latest edit.
  const [first, fresh] = [filled(from.initial!, lastInit), open(lastInit).world];
  const settings = SETTINGS.filter((name) => firstDifference(first[name], fresh[name], name));
  const firstSounds: Partial<WorldAndChanges> = { music: first.music, loops: first.loops };
  for (const name of settings) Object.assign(first, { [name]: fresh[name] });
  const sinceStart = describeChange("init", first, fresh, game);
  const sinceLast =
    sinceStart && describeChange("init", filled(from.lastInit!, lastInit), fresh, game);

  const known = oldJoined ?? from.initial!;
  const inJoin =
    players.length > 0
      ? describeChange("join", filled(known, joined), open(joined).world, game)
      : undefined;
  // A new field such as `best: saved.get("best", 0)` must get today's record, not the one that the run began with.
  const today =
    JSON.stringify(now.saved) === JSON.stringify(from.saved)
      ? joined
      : run(game, now.saved, players);
  return {
    initial: workOn(game, () => pack(first, game.scope)),
    lastInit,
    initReason: (sinceStart && (sinceLast ?? from.initReason ?? sinceStart)) ?? inJoin,
    addTo(live) {
      const old = open(known);
      if (oldJoined)
        for (const model of [from.initial!, from.joined])
          if (model) inheritOrigins(old, open(model), game.scope);
      // What the newer saved data alone adds to the state is not new code, so it counts as known.
      if (today !== joined) fill(old, open(joined), open(today));
      const source = open(today, true);
      for (const name of settings) {
        // Once play has gone on to other sounds, an edit of the first ones must not bring those back.
        if (name in firstSounds && firstDifference(live.world[name], firstSounds[name], name))
          continue;
        Object.assign(live.world, { [name]: source.world[name] });
      }
      return fill(live, old, source);
    },
  };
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

function describeChange(
  part: string,
  old: WorldAndChanges,
  fresh: WorldAndChanges,
  game: LoadedGame,
): string | undefined {
  const difference = findChange(old, fresh, game);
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
