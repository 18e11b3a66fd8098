// The rewind tools. Only a game process has them, so an export carries none of this.
import type { ToolQueries } from "../protocol/tools";
import { pictureTools } from "./picture-tools";
import type { Toolbox } from "./toolbox";
import { tuningTools } from "./tuning-tools";
import { valueTools } from "./values-tools";

export function toolQueries(toolbox: Toolbox): ToolQueries {
  return {
    ...valueTools(toolbox),
    ...pictureTools(toolbox),
    ...tuningTools(toolbox),
  };
}
