import type { TuningQueries } from "../protocol/tools/tuning";
import type { Toolbox } from "./toolbox";

export function tuningTools(_toolbox: Toolbox): TuningQueries {
  return {};
}
