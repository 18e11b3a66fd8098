import { withoutBreakpoints } from "../simulation/history/rewind";
import { Simulation } from "../simulation/simulation";
import type { Toolbox } from "./toolbox";

/** Lends `work` a function that makes a new copy of the moment that is shown, with what its `draw` has cached. */
export function withShownCopies<Result>(
  toolbox: Toolbox,
  work: (copy: () => Simulation) => Result,
): Result {
  const { simulation } = toolbox.session;
  const snapshot = simulation.snapshot({ isTemporary: true });
  const copy = (): Simulation => Simulation.restore(withoutBreakpoints(simulation.game), snapshot);
  return toolbox.aside(() => toolbox.solo.seat.withOwnKeys(() => work(copy)));
}
