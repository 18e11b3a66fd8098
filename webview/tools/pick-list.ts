import closeIcon from "@vscode/codicons/src/icons/close.svg";
import type { Point } from "../../extension/engine/geometry";
import type { PickAction, PictureViews } from "../../extension/protocol/tools/picture";
import { box, button, element, iconButton } from "../dom";

type View = PictureViews["pick"];

/** The magnifier shows this many pixels on each side of the chosen one. */
const REACH = 5;
const SIDE = 2 * REACH + 1;

/** The calls that painted the picked pixel, beside a magnifier. */
export class PickList {
  readonly root = element("section", { id: "picked", ariaLabel: "Picked pixel" });
  private readonly magnifier = element("canvas", { width: SIDE, height: SIDE });
  private readonly heading = element("b");
  private readonly calls = element("ol", { ariaLabel: "Calls that painted it, top first" });
  private shownJson = "";

  constructor(
    private readonly picture: HTMLCanvasElement,
    private readonly act: (action: PickAction) => void,
  ) {
    const hint = element("span", {}, "Click the picture, or use the arrow keys");
    const close = iconButton("Close Pick Pixel", closeIcon, () => act("close"));
    const header = element("header", {}, this.heading, hint, close);
    this.root.append(header, box("magnifier", this.magnifier), this.calls);
  }

  magnify({ x, y }: Point): void {
    const context = this.magnifier.getContext("2d")!;
    context.clearRect(0, 0, SIDE, SIDE);
    if (this.picture.width > 0) context.drawImage(this.picture, REACH - x, REACH - y);
  }

  show({ x, y, calls, note }: View): void {
    this.heading.textContent = `Pixel ${x}, ${y}`;
    // A list that is made anew loses the focus and its scrolling.
    const json = JSON.stringify([calls, note]);
    if (json === this.shownJson) return;
    this.shownJson = json;
    this.calls.replaceChildren(
      ...(note ? [element("li", { className: "note" }, note)] : []),
      ...calls.map((call, index) => this.row(call, index)),
    );
    this.calls.scrollTop = 0;
  }

  private row(call: View["calls"][number], index: number): HTMLElement {
    const { text, places, color, mix, isCovered, depth } = call;
    const hex = color === undefined ? "transparent" : `#${color.toString(16).padStart(6, "0")}`;
    const swatch = element("i", { title: `After this call: ${hex}` });
    swatch.style.background = hex;
    const tags = [mix, isCovered && "covered"].flatMap((tag) =>
      tag ? element("small", {}, tag) : [],
    );
    const links = places.flatMap(({ name, file, line, isChanged }, place) => {
      const where = `${file.split(/[\\/]/).at(-1)}:${line}${isChanged ? ", since edited" : ""}`;
      const link = button(name ? `${name} (${where})` : where, () => {}, "link");
      link.title = `${file}:${line}`;
      link.dataset.place = String(place);
      return place > 0 ? [" ← ", link] : link;
    });
    const row = element(
      "li",
      {},
      swatch,
      element("code", {}, text),
      ...tags,
      box("places", ...links),
    );
    row.classList.toggle("covered", isCovered);
    row.style.setProperty("--depth", String(depth));
    row.onclick = ({ target }) =>
      this.act({ call: index, place: Number((target as HTMLElement).dataset.place ?? 0) });
    return row;
  }
}
