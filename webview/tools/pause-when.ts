import closeIcon from "@vscode/codicons/src/icons/close.svg";
import conditionIcon from "@vscode/codicons/src/icons/debug-line-by-line.svg";
import againIcon from "@vscode/codicons/src/icons/debug-continue.svg";
import { box, element, iconButton } from "../dom";
import type { ToolPage } from "./tool-page";

/** Says what Pause When is looking for, or has found. */
export function addPauseWhen(page: ToolPage): void {
  const [words, expression] = [element("span"), element("code")];
  const note = element("span", { className: "note" });
  const again = iconButton("Find the next time", againIcon, () => page.run("pauseWhen", "again"));
  const root = box(
    "tool-row",
    element("div", { className: "grows", role: "status" }, words, expression, note),
    again,
    iconButton("Close Pause When", closeIcon, () => page.run("pauseWhen", false)),
  );
  Object.assign(root, { id: "pause-when", hidden: true });
  page.shelf.append(root);
  page.addButton("Pause When", conditionIcon, () => page.run("pauseWhen"));
  page.onView("pauseWhen", (view) => {
    root.hidden = !view;
    if (!view) return;
    expression.textContent = view.expression;
    words.textContent = {
      searching: "Looking through the history for",
      waiting: "Not in the history. The game will pause when",
      never: "Not in this replay:",
      found: `Found at tick ${view.tick}:`,
    }[view.state];
    note.textContent = view.note ?? "";
    again.disabled = view.state !== "found";
  });
}
