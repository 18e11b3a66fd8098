import type { ValueQueries } from "../protocol/tools/values";
import type { Toolbox } from "./toolbox";

export function valueTools(_toolbox: Toolbox): ValueQueries {
  return {};
}
