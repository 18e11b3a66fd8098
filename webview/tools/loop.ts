import loopIcon from "@vscode/codicons/src/icons/sync.svg";
import type { LoopStretch } from "../../extension/protocol/tools/tuning";
import { box, button, element } from "../dom";
import type { ToolPage } from "./tool-page";

/** The button of Loop, its stretch on the time bar, and a row that moves its ends and leaves it. */
export function addLoop(page: ToolPage): void {
  const toggle = page.addButton("Loop", loopIcon, () => page.run("loop"));
  const band = element("div", { id: "loop-band" });
  const text = element("span");
  const markButton = (label: string, end: keyof LoopStretch): HTMLElement =>
    Object.assign(
      button(label, () => page.run("markLoop", end), "secondary"),
      { title: "Go to a moment with the time bar, and then press this" },
    );
  const row = box(
    "tuning-row",
    text,
    markButton("Start Here", "from"),
    markButton("End Here", "to"),
    button("Stop Loop", () => page.run("loop")),
  );

  toggle.ariaPressed = "false";
  page.onView("loop", (stretch) => {
    toggle.ariaPressed = String(!!stretch);
    if (!stretch) return [band, row].forEach((part) => part.remove());
    const seconds = (stretch.to - stretch.from) / stretch.fps;
    text.textContent = `Looping ${seconds.toFixed(2)} s of input`;
    page.mark(band, stretch.from, stretch.to);
    page.marks.prepend(band);
    page.followHistory();
    if (!row.isConnected) page.shelf.prepend(row);
  });
}
