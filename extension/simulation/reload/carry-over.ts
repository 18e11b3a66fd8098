import type { Notice } from "../../protocol/host-messages";
import { repeated } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { SOLO_PLAYER } from "../players";
import { Simulation } from "../simulation";
import { firstDifference, isObject, type Difference } from "../state/compare";
import type { Snapshot } from "../state/pack";
import type { Version } from "../timeline";
import { fillIn } from "./fill-in";
import type { World } from "../world";

/** The version of a game that has just started, or has been resumed, and its snapshot. */
export function firstVersion({ game, world }: Simulation, snapshot: Snapshot): Version {
  const isInitial = world.tick === 0 && !game.code.join;
  return {
    game,
    initial: isInitial ? snapshot : runInit(game, world).snapshot(),
    saved: [...world.saved],
  };
}

interface CarriedOver {
  simulation: Simulation;
  version: Version;
  /** Set if the new `init` gives other values, which only a restart would show. */
  notice?: Notice;
}

/** Carries a running game's snapshot over to new code. */
export function carryOver(
  running: Snapshot,
  seed: number,
  from: Version,
  game: LoadedGame,
): CarriedOver {
  const { saved = [] } = from;
  const fresh = runInit(game, { seed, saved: new Map(saved) }).world;
  const simulation = Simulation.restore(game, running);
  const initial = Simulation.restore(game, from.initial!);
  const [live, old] = [simulation.world, initial.world];

  fillIn(live.state, old.state, fresh.state, game.classes);
  fillIn(old.state, old.state, fresh.state, game.classes);
  for (const setting of ["size", "caption", "music"] as const) {
    if (!firstDifference(old[setting], fresh[setting], setting)) continue;
    for (const world of [live, old]) Object.assign(world, { [setting]: fresh[setting] });
  }

  const changed = firstDifference(old.state, fresh.state, "state", { ignoreRemovedFields: true });
  return {
    simulation,
    version: { game, initial: initial.snapshot(), saved },
    notice: changed && { kind: "init", text: tell(changed), offersRestart: true },
  };
}

/**
 * With the seed and the saved data of the first run, any difference comes from the code. One player
 * joins, to show what `join` now puts in the state.
 */
function runInit(game: LoadedGame, { seed, saved }: Pick<World, "seed" | "saved">): Simulation {
  return repeated(() => Simulation.start(game, seed, [...saved], [SOLO_PLAYER]));
}

function tell({ path, before, after }: Difference): string {
  const short = (value: unknown): boolean => !isObject(value) && String(value).length <= 24;
  const show = (value: unknown): string => (typeof value === "string" ? `"${value}"` : `${value}`);
  const inPicture = /^(.*)\.pixels\[\d+\]$/.exec(path);
  const change =
    !inPicture && short(before) && short(after)
      ? `${path} = ${show(after)}, not ${show(before)}`
      : `a different ${inPicture?.[1] ?? path}`;
  return `init now gives ${change}. The running game keeps its own value until you restart it.`;
}
