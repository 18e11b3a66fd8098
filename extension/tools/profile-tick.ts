import { Session as Inspector, type Profiler } from "node:inspector";
import type { TickRecord } from "../protocol/record";
import type { TickProfile } from "../protocol/tools/picture";
import { viewersOf } from "../runtime/viewers";
import { GameError } from "../simulation/game-error";
import type { Simulation } from "../simulation/simulation";
import { foldProfile } from "./fold-profile";
import { placesSince } from "./script-places";
import { withShownCopies } from "./shown-copies";
import type { Toolbox } from "./toolbox";

const SAMPLE_MICROSECONDS = 100;
/** The tick is run again and again for this long. */
const PROFILE_MS = 1000;

/** Profiles the `draw` and the `update` that get the shown tick as their `tick`. */
export function profileTick(toolbox: Toolbox): TickProfile {
  const { session, solo, past, platform } = toolbox;
  solo.pauseAt(session.tick);
  const { tick, simulation } = session;
  const record = session.recordsSince(tick)[0] ?? past.record(tick);
  let runs = 0;
  const profile = withShownCopies(toolbox, (copy) => {
    try {
      // The first run compiles what has not run yet.
      runProfiledTick(copy(), record);
      return sample(() => {
        const untilMs = platform.nowMs() + PROFILE_MS;
        for (; runs === 0 || platform.nowMs() < untilMs; runs++) runProfiledTick(copy(), record);
      });
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      throw new Error(`Tick ${tick} cannot be profiled, because its ${error.part} throws.`, {
        cause: error,
      });
    }
  });
  const calls = foldProfile(profile, {
    root: runProfiledTick.name,
    runs,
    script: simulation.game.scope.script,
    toNewest: placesSince(session, tick),
  });
  return { tick, runs, calls };
}

/** Only the samples within this function count, and not those of restoring the state. */
function runProfiledTick(simulation: Simulation, record: TickRecord): void {
  for (const viewer of viewersOf(simulation)) simulation.draw(viewer);
  simulation.step(record);
}

/** An inspector session within the process opens no port, and answers at once. */
function sample(work: () => void): Profiler.Profile {
  const inspector = new Inspector();
  inspector.connect();
  try {
    inspector.post("Profiler.enable");
    inspector.post("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
    inspector.post("Profiler.start");
    work();
    let profile: Profiler.Profile | undefined;
    inspector.post(
      "Profiler.stop",
      (error, result) => (profile = error ? undefined : result.profile),
    );
    if (!profile) throw new Error("The profiler of the game's process gave no profile.");
    return profile;
  } finally {
    inspector.disconnect();
  }
}
