import type { PictureQueries } from "../protocol/tools/picture";
import type { Toolbox } from "./toolbox";

export function pictureTools(_toolbox: Toolbox): PictureQueries {
  return {};
}
