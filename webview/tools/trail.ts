import closeIcon from "@vscode/codicons/src/icons/close.svg";
import trailIcon from "@vscode/codicons/src/icons/git-commit.svg";
import type { Trail, TrailPath } from "../../extension/protocol/tools/values";
import { box, element, iconButton } from "../dom";
import { svg } from "./svg";
import type { ToolPage } from "./tool-page";

/** A dot marks every so many ticks, so that the gaps between the dots show the speed. */
const TICKS_PER_DOT = 6;
/** In pixels. A step from one cell of a grid to the next is shorter. */
const MIN_LEAP = 48;

type Picture = NonNullable<Trail["picture"]>;

/** Draws a thing's path over the picture. */
export function addTrail(page: ToolPage): void {
  const [name, note] = [element("code"), element("span", { className: "note" })];
  const legend = box(
    "legend",
    ...[
      ["past", "before"],
      ["future", "after"],
      ["guess", "if the keys stay as they are"],
      ["older", "before the edit"],
    ].map(([className, label]) => element("span", { className }, label)),
  );
  const root = box(
    "tool-row",
    box("grows", "Trail of", name, legend, note),
    iconButton("Hide the trail", closeIcon, () => page.run("showTrail", false)),
  );
  Object.assign(root, { id: "trail-row", hidden: true });
  const drawing = svg("svg", { id: "trail", "aria-hidden": "true" });
  page.shelf.append(root);
  page.overlay.append(drawing);
  page.addButton("Show Trail", trailIcon, () => page.run("showTrail"));
  page.onView("trail", (view) => {
    const picture = view?.picture;
    root.hidden = !view;
    legend.hidden = !picture;
    name.textContent = view?.name ?? "";
    note.textContent = view?.note ?? "";
    drawing.replaceChildren(...(picture ? draw(picture) : []));
    if (!picture) return;
    drawing.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
    drawing.style.width = `calc(${picture.width} * var(--pixel))`;
  });
}

function draw({ tick, end, path, older, box }: Picture): SVGElement[] {
  const part = (name: string, of: TrailPath, from: number, to: number): SVGElement => {
    const [line, dots] = outlines(of, from, to);
    // The dark edge keeps the line readable on any picture.
    const shapes = { edge: line, line, dots: name === "older" ? "" : dots };
    const paths = Object.entries(shapes).map(([kind, d]) => svg("path", { class: kind, d }));
    return svg("g", { class: name }, ...paths);
  };
  const parts = [
    ...older.map((each) => part("older", each, tick, Infinity)),
    part("guess", path, Math.max(tick, end), Infinity),
    part("past", path, -Infinity, tick),
    part("future", path, tick, end),
  ];
  const now = path.points[tick - path.firstTick];
  if (!now) return parts;
  const here = box
    ? svg("rect", { ...box, x: now.x + box.x, y: now.y + box.y, class: "here" })
    : svg("path", { class: "here", d: `M${now.x} ${now.y}h0` });
  return [...parts, here];
}

/** A step that is far longer than the steps around it is no way that the thing has gone, as when it respawns. */
function isLeap(points: TrailPath["points"], at: number): boolean {
  const [before, own, after] = [at - 1, at, at + 1].map((index) => {
    const [from, to] = [points[index - 1], points[index]];
    return from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
  });
  return own > MIN_LEAP && own > 4 * Math.max(before, after);
}

/** The line through the ticks from one to another, and the dots on it. */
function outlines({ firstTick, points }: TrailPath, from: number, to: number): [string, string] {
  let [line, dots, isDown] = ["", "", false];
  points.forEach((point, at) => {
    const tick = firstTick + at;
    if (!point || tick < from || tick > to) return void (isDown = false);
    const place = `${point.x.toFixed(2)} ${point.y.toFixed(2)}`;
    line += `${isDown && !isLeap(points, at) ? "L" : "M"}${place}`;
    if (tick % TICKS_PER_DOT === 0) dots += `M${place}h0`;
    isDown = true;
  });
  return [line, dots];
}
