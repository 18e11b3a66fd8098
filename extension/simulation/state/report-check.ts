import type { ReportCheck } from "../../protocol/report";
import { workOn, type Simulation } from "../simulation";
import { hasher } from "./hash";
import { combine } from "./hash-bytes";

/** An export leaves out unused variables and bundles packages in another way, so no name of the module scope counts here. */
export function reportCheck({ game, world }: Simulation): ReportCheck {
  const hash = workOn(game, () => hasher(game.scope, () => "")(world.state));
  return { tick: world.tick, hash: combine(hash, world.random.position) >>> 0 };
}
