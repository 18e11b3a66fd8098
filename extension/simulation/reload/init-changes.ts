// Finds out what an edit has changed in `init` and `join`, by running them under the old code and the new.
import type { PlayerInfo, SavedEntries } from "../../protocol/record";
import { asRerun } from "../game-call";
import { withoutBreakpoints } from "../history/rewind";
import type { LoadedGame } from "../loaded-game";
import { describe } from "../scope/names";
import { Simulation, workOn, type WorldAndChanges } from "../simulation";
import { differences, firstDifference, type Difference } from "../state/compare";
import { dataField, isReference } from "../state/contents";
import { pack } from "../state/pack";
import { preview } from "../state/show";
import { sameData, type Snapshot } from "../state/snapshot";
import type { Concern } from "./concern";
import type { MakerEdits } from "./makers";
import type { InitMemory } from "./memory";
import { inheritOrigins, type Side } from "./models";
import { addNewFields } from "./new-fields";

export interface Opener {
  /** Unpacks a snapshot under the new code. Unless it is asked to, it changes no object that exists. */
  open(snapshot: Snapshot, inPlace?: boolean): Side;
  /** The same snapshot, as one of the new code. */
  carry(snapshot: Snapshot): Snapshot;
  makers: MakerEdits;
}

export interface InitChanges {
  memory: InitMemory;
  /** Brings the new settings to the running game, and gives what the old `init` and the new one make. Absent if nothing can be new. */
  prepare?(live: Side): [Side, Side];
}

const SETTINGS = ["size", "caption", "music", "song", "loops"] as const;
/** An edit of a level or of a seed changes hundreds of values. */
const MAX_REASONS = 4;

/** `now` has the saved data as it really is, the players who are really there, and by name the old first value of each variable that play has changed. */
export function findInitChanges(
  from: InitMemory,
  [oldGame, game]: LoadedGame[],
  now: {
    seed: number;
    saved: SavedEntries;
    players: PlayerInfo[];
    mustCompare: boolean;
    changed: Map<string, unknown>;
  },
  { open, carry, makers }: Opener,
): InitChanges {
  const players = game.code.join ? now.players : [];
  const run = (code: LoadedGame, saved: SavedEntries, joining: PlayerInfo[]): Snapshot =>
    asRerun(() => Simulation.init(code, now.seed, saved).join(joining).snapshot());
  const rerunOld = (): Snapshot | undefined => {
    try {
      const snapshot = run(withoutBreakpoints(oldGame), from.saved, players);
      // The copy without breakpoints has a scope of its own, and an edit goes by that of the real code.
      return oldGame.plainCopy ? Simulation.restore(oldGame, snapshot).snapshot() : snapshot;
    } catch {
      // The reload may be the fix for this very error.
      return undefined;
    }
  };
  const fill = (live: Side, old: Side, fresh: Side, edits?: MakerEdits): void =>
    workOn(game, () => addNewFields(live, game.scope, { init: [old, fresh], makers: edits }));
  /** An older world, with the fields that are new in a later one. */
  const filled = (older: Snapshot, later: Snapshot): WorldAndChanges => {
    const side = open(older);
    fill(side, side, open(later), makers);
    return side.world;
  };

  // With the seed and the saved data that the run began with, any difference comes from the code.
  const lastInit = run(game, from.saved, []);
  const joined = players.length > 0 ? run(game, from.saved, players) : lastInit;
  const oldJoined = players.length > 0 ? rerunOld() : undefined;
  const isSame =
    sameData(lastInit, from.lastInit) &&
    (players.length === 0 || sameData(joined, oldJoined ?? from.lastInit));
  const memory = { ...from, lastInit, joined: from.joined && carry(from.joined) };
  if (isSame && !now.mustCompare) return { memory: { ...memory, initial: carry(from.initial) } };

  // A restart is offered while init differs from the one that began the run. The offer names the latest edits first.
  const [first, fresh] = [filled(from.initial, lastInit), open(lastInit).world];
  const settings = SETTINGS.filter((name) => firstDifference(first[name], fresh[name], name));
  const firstMusic = { music: first.music, song: first.music, loops: first.loops };
  for (const name of settings) Object.assign(first, { [name]: fresh[name] });
  const sinceStart = [
    ...findChanges(first, fresh, game),
    ...findOverruled(open(from.initial).world, fresh, now.changed, game),
  ];
  const latest = new Set(
    sinceStart.length > 1
      ? findChanges(filled(from.lastInit, lastInit), fresh, game).map(({ path }) => path)
      : [],
  );
  sinceStart.sort((a, b) => Number(latest.has(b.path)) - Number(latest.has(a.path)));
  const known = oldJoined ?? from.initial;
  const inJoin =
    players.length > 0 &&
    sinceStart.length === 0 &&
    !(memory.joined && sameData(joined, memory.joined))
      ? findChanges(filled(known, joined), open(joined).world, game)
      : [];
  // A new field such as `best: saved.get("best", 0)` must get today's record, not the one that the run began with.
  const today =
    JSON.stringify(now.saved) === JSON.stringify(from.saved)
      ? joined
      : run(game, now.saved, players);
  const reasons = [...describeChanges("init", sinceStart), ...describeChanges("join", inJoin)];
  return {
    memory: { ...memory, initial: workOn(game, () => pack(first, game.scope)), reasons },
    prepare(live) {
      const old = open(known);
      for (const model of oldJoined ? [from.initial, from.joined] : [])
        if (model) inheritOrigins(old, open(model), game.scope);
      // What the newer saved data alone adds to the state is not new code, so it counts as known.
      if (today !== joined) fill(old, open(joined), open(today));
      const source = open(today, true);
      // Once play has gone on to other sounds, an edit of the first ones must not bring those back.
      const hasMovedOn = (name: string): boolean =>
        name in firstMusic &&
        !!firstDifference(
          name === "loops" ? live.world.loops : live.world.music,
          firstMusic[name as "music"],
          name,
        );
      for (const name of settings.filter((each) => !hasMovedOn(each)))
        Object.assign(live.world, { [name]: source.world[name] });
      return [old, source];
    },
  };
}

/** The first differences in the state, and in what is done to the game's own module-level variables. */
function findChanges(
  before: WorldAndChanges,
  after: WorldAndChanges,
  { scope }: LoadedGame,
): Difference[] {
  const roots: [unknown, unknown, string][] = [[before.state, after.state, "state"]];
  for (const [target, change] of after.changes) {
    const named = scope.nameOf(target)!;
    for (const key of named.owner === "game" ? Reflect.ownKeys(change) : [])
      roots.push([before.changes.get(target)?.[key], change[key], describe(named, key)]);
  }
  const found: Difference[] = [];
  for (const root of roots)
    for (const difference of differences(...root, true))
      if (found.push(difference) > 10 * MAX_REASONS) return found;
  return found;
}

/** The module-level variables that `init` sets now and did not before, but that play has set too, so that they keep their values. */
function findOverruled(
  before: WorldAndChanges,
  after: WorldAndChanges,
  changed: Map<string, unknown>,
  { scope }: LoadedGame,
): Difference[] {
  return [...after.changes].flatMap(([target, change]) => {
    const path = describe(scope.nameOf(target)!, "");
    const isNew = "" in change && !before.changes.has(target) && changed.has(path);
    return (isNew && firstDifference(changed.get(path), change[""], path)) || [];
  });
}

function describeChanges(part: string, all: Difference[]): Concern[] {
  const isShort = (value: unknown): boolean =>
    (!isReference(value) || value instanceof RegExp) && String(value).length <= 24;
  const changes = new Set(
    all.map(({ path, before, after }) => {
      const inGrid = /^(.*)\.(data|tiles|flips)(\[\d+\]|\.length)$/.exec(path);
      const isPlain = !inGrid && isShort(before) && isShort(after);
      return isPlain
        ? `${path} = ${preview(after)}, not ${preview(before)}`
        : `a different ${inGrid?.[1] ?? path}`;
    }),
  );
  const listed =
    [...changes].slice(0, MAX_REASONS).join("; ") +
    (changes.size > MAX_REASONS ? "; and more" : "");
  const kept = changes.size > 1 ? "values" : "value";
  const text = `${part} now gives ${listed}. The running game keeps its own ${kept} until you restart it.`;
  const isPlain = ({ path, keys, after }: Difference): boolean =>
    /^state\b/.test(path) && ![...keys, after].some(isReference);
  const holds = all.every(isPlain)
    ? lacksAny(all.map(({ keys, after }) => [keys, after]))
    : undefined;
  return listed ? [{ text, holds, settles: true }] : [];
}

/** Tests whether the state still lacks any of these values. The game may take them by itself, as when it starts a new round. */
function lacksAny(values: [keys: unknown[], value: unknown][]): Concern["holds"] {
  const step = (owner: unknown, key: unknown): unknown =>
    owner instanceof Map
      ? owner.get(key)
      : isReference(owner)
        ? dataField(owner, key as PropertyKey)
        : undefined;
  return ([world]) =>
    values.some(
      ([keys, value]) => !Object.is(keys.reduce(step, (world as WorldAndChanges).state), value),
    );
}
