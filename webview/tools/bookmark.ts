import bookmarkIcon from "@vscode/codicons/src/icons/bookmark.svg";
import closeIcon from "@vscode/codicons/src/icons/close.svg";
import { box, button, element, iconButton } from "../dom";
import type { ToolPage } from "./tool-page";

/** The button of Bookmark, its flag on the time bar, and a row with both kinds of restart. */
export function addBookmark(page: ToolPage): void {
  page.addButton("Bookmark", bookmarkIcon, () => page.run("bookmark"));
  const flag = element("div", { id: "bookmark-flag" });
  const text = element("span");
  const row = box(
    "tuning-row",
    text,
    button("Go There", () => page.send({ type: "restart" }), "secondary"),
    button("Restart from the Start", () => page.run("restartFromStart"), "secondary"),
    iconButton("Remove bookmark", closeIcon, () => page.run("removeBookmark")),
  );

  page.mark(flag, 0);
  // A moment that is not in this history has its flag at the left end.
  page.onView("bookmarkTick", (tick = 0) => page.mark(flag, tick));
  page.onView("bookmark", (bookmark) => {
    if (!bookmark) return [flag, row].forEach((part) => part.remove());
    text.textContent = `Restart goes to ${bookmark.seconds.toFixed(1)} s into the run`;
    page.marks.append(flag);
    page.followHistory();
    if (!row.isConnected) page.shelf.prepend(row);
  });
}
