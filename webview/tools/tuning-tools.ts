import { addSliders } from "./sliders";
import type { ToolPage } from "./tool-page";

export function addTuningTools(page: ToolPage): void {
  addSliders(page);
}
