import { Sprite, TileMap } from "../../engine";
import { asRerun } from "../game-call";
import type { Version } from "../history/timeline";
import type { LoadedGame } from "../loaded-game";
import { SOLO_PLAYER } from "../players";
import { Simulation } from "../simulation";
import { firstDifference, isObject, type Difference } from "../state/compare";
import { pack, type Snapshot } from "../state/pack";
import type { World } from "../world";
import { fillIn } from "./fill-in";

/** The version of a game that has just started, or has been resumed, and its snapshot. */
export function firstVersion({ game, world }: Simulation, snapshot: Snapshot): Version {
  const isInitial = world.tick === 0 && !game.code.join;
  const started = isInitial ? world : runInit(game, world).world;
  const initial = isInitial ? snapshot : pack(started, game.classes);
  return {
    game,
    initial,
    lastInit: initial,
    saved: [...world.saved],
    constant: findConstant(game, started, world.saved),
  };
}

/** Carries a running game's snapshot over to new code. `now` has the saved data as it really is. */
export function carryOver(
  running: Snapshot,
  now: Pick<World, "seed" | "saved">,
  from: Version,
  game: LoadedGame,
): { simulation: Simulation; version: Version } {
  const { saved = [] } = from;
  const { seed } = now;
  const fresh = runInit(game, { seed, saved: new Map(saved) }).world;
  const simulation = Simulation.restore(game, running);
  const initial = Simulation.restore(game, from.initial!);
  const [live, old] = [simulation.world, initial.world];

  let [known, source] = [old.state, fresh.state];
  if (JSON.stringify(saved) !== JSON.stringify([...now.saved])) {
    // A new field such as `best: saved.get("best", 0)` must get today's record, not the one that the run
    // began with. What the newer saved data alone adds to the state is not new code, so it counts as known.
    known = Simulation.restore(game, from.initial!).world.state;
    source = runInit(game, now).world.state;
    fillIn(known, fresh.state, source, game.classes);
  }
  const ambiguousField = fillIn(live.state, known, source, game.classes);
  fillIn(old.state, old.state, fresh.state, game.classes);
  for (const setting of ["size", "caption", "music"] as const) {
    if (!firstDifference(old[setting], fresh[setting], setting)) continue;
    for (const world of [live, old]) Object.assign(world, { [setting]: fresh[setting] });
  }

  // A restart is offered while init differs from the one that began the run. The offer names the latest edit.
  const last = Simulation.restore(game, from.lastInit!).world.state;
  fillIn(last, last, fresh.state, game.classes);
  const [sinceStart, sinceLast] = [old.state, last].map((before) =>
    firstDifference(before, fresh.state, "state", { ignoreRemovedFields: true }),
  );
  let restartReason =
    sinceStart &&
    (sinceLast ? describeChange(sinceLast) : (from.restartReason ?? describeChange(sinceStart)));
  if (ambiguousField)
    restartReason ??= `init now gives some items of a list the field ${ambiguousField}. They get it when you restart.`;

  const lastInit = pack(fresh, game.classes);
  const constant = findConstant(game, fresh, new Map(saved));
  return {
    simulation,
    version: { game, initial: initial.snapshot(), lastInit, saved, restartReason, constant },
  };
}

/** The path of a module-level object in the state. Only such an object is the very same in two runs of `init`. */
function findConstant(game: LoadedGame, first: World, saved: World["saved"]): string | undefined {
  // Under a debugger, a second run would stop at the breakpoints once more.
  if (game.plainCopy) return undefined;
  const second = runInit(game, { seed: first.seed, saved }).world;
  const isAsset = (object: object): boolean =>
    object instanceof Sprite ||
    object instanceof TileMap ||
    ArrayBuffer.isView(object) ||
    "rate" in object;
  const found = firstDifference(first.state, second.state, "state", {
    mustNotShare: (object) => !isAsset(object),
  });
  return found && found.before === found.after ? found.path : undefined;
}

/**
 * With the seed and the saved data of the first run, any difference comes from the code. One player
 * joins, to show what `join` now puts in the state.
 */
function runInit(game: LoadedGame, { seed, saved }: Pick<World, "seed" | "saved">): Simulation {
  return asRerun(() => Simulation.start(game, seed, [...saved], [SOLO_PLAYER]));
}

function describeChange({ path, before, after }: Difference): string {
  const short = (value: unknown): boolean => !isObject(value) && String(value).length <= 24;
  const show = (value: unknown): string => (typeof value === "string" ? `"${value}"` : `${value}`);
  const inPicture = /^(.*)\.pixels\[\d+\]$/.exec(path);
  const change =
    !inPicture && short(before) && short(after)
      ? `${path} = ${show(after)}, not ${show(before)}`
      : `a different ${inPicture?.[1] ?? path}`;
  return `init now gives ${change}. The running game keeps its own value until you restart it.`;
}
