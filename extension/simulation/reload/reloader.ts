import type { SessionMessage } from "../../protocol/game-messages";
import type { SavedEntries } from "../../protocol/record";
import { repeated } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { SOLO_PLAYER } from "../players";
import { Simulation } from "../simulation";
import { firstDifference, isObject, type Difference } from "../state/compare";
import type { Snapshot } from "../state/pack";
import { fillIn } from "./fill-in";

/** Carries a running game's state over to new code. */
export class Reloader {
  private readonly saved: SavedEntries;
  /** What `init` gave when the game started, with the fields that reloads have added since. */
  private initial: Snapshot;

  /** `simulation` has just started, or has been resumed. */
  constructor(simulation: Simulation) {
    this.saved = [...simulation.world.saved];
    const started = simulation.world.tick === 0 && !simulation.game.code.join;
    this.initial = (started ? simulation : this.runInit(simulation, simulation.game)).snapshot();
  }

  /** Returns a new simulation. The running one is left as it is. */
  reload(running: Simulation, game: LoadedGame, send: (note: SessionMessage) => void): Simulation {
    const fresh = this.runInit(running, game).world;
    const reloaded = Simulation.restore(game, running.snapshot());
    const initial = Simulation.restore(game, this.initial);
    const [live, old] = [reloaded.world, initial.world];

    fillIn(live.state, old.state, fresh.state, game.classes);
    fillIn(old.state, old.state, fresh.state, game.classes);
    for (const setting of ["size", "caption", "music"] as const) {
      if (!firstDifference(old[setting], fresh[setting], setting)) continue;
      for (const world of [live, old]) Object.assign(world, { [setting]: fresh[setting] });
    }
    this.initial = initial.snapshot();

    const changed = firstDifference(old.state, fresh.state, "state", { ignoreRemovedFields: true });
    if (!changed) send({ type: "withdraw", kind: "init" });
    else
      send({ type: "notice", notice: { kind: "init", text: tell(changed), offersRestart: true } });
    return reloaded;
  }

  /**
   * With the seed and the saved data of the first run, any difference comes from the code.
   * One player joins, to show what `join` now puts in the state.
   */
  private runInit({ world }: Simulation, game: LoadedGame): Simulation {
    return repeated(() => Simulation.start(game, world.seed, this.saved, [SOLO_PLAYER]));
  }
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
