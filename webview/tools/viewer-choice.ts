import { listViewers, type Viewer } from "../../extension/protocol/tools/replay";
import { element } from "../dom";
import type { ToolPage } from "./tool-page";

/** Adds the list that says as whom a replay is watched. */
export function addViewerChoice(page: ToolPage): void {
  const list = element("select", { id: "viewer", title: "Watch as", ariaLabel: "Watch as" });
  let viewers: Viewer[] = [];
  list.onchange = () => page.run("watchAs", { viewer: viewers[list.selectedIndex] });
  page.onView("viewers", (choice) => {
    if (!choice) return list.remove();
    const offered = listViewers(choice);
    viewers = offered.map(([, viewer]) => viewer);
    // The options are kept, since a player may come or go while the list is open.
    list.length = offered.length;
    for (const [at, [label]] of offered.entries()) list.options[at].text = label;
    list.selectedIndex = viewers.indexOf(choice.chosen);
    if (!list.isConnected) page.presenter.toolbar.root.querySelector("#restart")!.before(list);
  });
}
