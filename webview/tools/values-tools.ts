import { addPauseWhen } from "./pause-when";
import type { ToolPage } from "./tool-page";
import { addTrail } from "./trail";
import { addValueGraph } from "./value-graph";

export function addValueTools(page: ToolPage): void {
  addValueGraph(page);
  addPauseWhen(page);
  addTrail(page);
}
