import { addBookmark } from "./bookmark";
import { addLoop } from "./loop";
import { addSliders } from "./sliders";
import { addStaleNote } from "./stale-note";
import type { ToolPage } from "./tool-page";

export function addTuningTools(page: ToolPage): void {
  addSliders(page);
  addLoop(page);
  addBookmark(page);
  addStaleNote(page);
}
