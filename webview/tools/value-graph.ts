import previousIcon from "@vscode/codicons/src/icons/arrow-left.svg";
import nextIcon from "@vscode/codicons/src/icons/arrow-right.svg";
import closeIcon from "@vscode/codicons/src/icons/close.svg";
import setIcon from "@vscode/codicons/src/icons/edit.svg";
import graphIcon from "@vscode/codicons/src/icons/graph-line.svg";
import type { Graph, ValueViews } from "../../extension/protocol/tools/values";
import { box, button, element, iconButton } from "../dom";
import { svg } from "./svg";
import type { ToolPage } from "./tool-page";

/** A value's name, its graph along the time bar, and the lines that made its last change. */
export function addValueGraph(page: ToolPage): void {
  const [name, text] = [element("code"), element("output", { ariaLive: "off" })];
  const set = iconButton("Set Value", setIcon, () => page.run("setValue"));
  const change = element("div", { id: "change", role: "status" });
  const [high, low, cursor] = [box("high"), box("low"), box("cursor")];
  const line = svg("path");
  const drawing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line);
  const plot = element("div", { id: "plot", role: "img" }, drawing, cursor, high, low);
  const head = box(
    "tool-row",
    iconButton("Go to Previous Change", previousIcon, () => page.run("previousChange")),
    iconButton("Go to Next Change", nextIcon, () => page.run("nextChange")),
    set,
    box("grows", name, text, change),
    iconButton("Close the graph", closeIcon, () => page.run("showGraph", false)),
  );
  const root = element("div", { id: "graph", hidden: true }, head, plot);
  page.lane.append(root);
  page.addButton("Show Graph", graphIcon, () => page.run("showGraph"));

  let graph: Graph | undefined;
  let changeTick: number | undefined;
  const followMoment = (): void => {
    const { moment } = page;
    if (!graph || !moment) return;
    const share = (moment.tick - graph.first) / Math.max(1, graph.end - graph.first);
    cursor.style.left = `${100 * Math.min(1, share)}%`;
    change.hidden = moment.tick !== changeTick;
  };
  page.onMoment(followMoment);
  plot.onpointerdown = plot.onpointermove = (event) => {
    if (!graph || event.buttons !== 1) return;
    plot.setPointerCapture(event.pointerId);
    const { left, width } = plot.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
    page.send({ type: "seek", tick: Math.round(graph.first + share * (graph.end - graph.first)) });
  };

  page.onView("value", (view) => {
    root.hidden = !view;
    name.textContent = view?.name ?? "";
    text.textContent = view?.text ?? "";
    set.hidden = !view?.canSet;
    plot.ariaLabel = `The graph of ${view?.name}`;
  });
  page.onView("graph", (view) => {
    graph = view;
    line.setAttribute("d", view ? outlineOf(view) : "");
    [low.textContent, high.textContent] = view?.range ?? ["", ""];
    followMoment();
  });
  page.onView("change", (view) => {
    changeTick = view?.tick;
    change.replaceChildren(...(view ? describeChange(page, view) : []));
    followMoment();
  });
}

/** A value holds until it changes, so the line goes in steps. */
function outlineOf({ bars }: Graph): string {
  const step = 1 / Math.max(1, bars.length - 1);
  return bars
    .map((bar, at) => {
      if (!bar) return "";
      const last = bars[at - 1];
      const [x, y1, y2] = [at * step, ...(last && last[0] > bar[0] ? bar.toReversed() : bar)];
      return `${last ? `H${x}V` : `M${x} `}${1 - y1}V${1 - y2}`;
    })
    .join("");
}

function describeChange(page: ToolPage, { text, writes }: ValueViews["change"]): Node[] {
  const rows = writes.flatMap(({ value, places }, write) => {
    const links = places.flatMap(({ label }, call) => [
      call > 0 ? " from " : " in ",
      button(label, () => page.run("openWrite", write, call), "place"),
    ]);
    return links.length > 0 ? element("span", {}, writes.length > 1 ? value : "", ...links) : [];
  });
  return [element("span", {}, text), ...rows];
}
