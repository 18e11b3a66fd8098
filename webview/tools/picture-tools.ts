import profileIcon from "@vscode/codicons/src/icons/flame.svg";
import { addDebugDrawing } from "./debug-drawing";
import { PixelPicker } from "./pixel-picker";
import { addSlowTicks } from "./slow-ticks";
import type { ToolPage } from "./tool-page";

export function addPictureTools(page: ToolPage): void {
  new PixelPicker(page);
  addDebugDrawing(page);
  addSlowTicks(page);
  page.addButton("Profile This Tick", profileIcon, () => page.run("profileTick"));
}
