import pickIcon from "@vscode/codicons/src/icons/inspect.svg";
import { clamp, type Point } from "../../extension/engine/geometry";
import type { PickAction, PictureViews } from "../../extension/protocol/tools/picture";
import { element } from "../dom";
import { PickList } from "./pick-list";
import type { ToolPage } from "./tool-page";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const STEP_WITH_SHIFT = 8;

/** Lets the author choose a pixel of the paused picture. Meanwhile it takes the clicks and keys that would resume the game. */
export class PixelPicker {
  private readonly cursor = element("i");
  /** As a button, it keeps Enter from resuming the game. */
  private readonly surface = element(
    "button",
    { id: "pick", ariaLabel: "Pixel. The arrow keys move it, and Enter opens its line." },
    this.cursor,
  );
  private readonly list: PickList;
  private readonly toggle: HTMLButtonElement;
  private readonly area: HTMLElement;
  /** The chosen pixel, while the tool is open. */
  private point: Point | undefined;
  /** One question is under way at a time. It is "stale" once the pixel or the picture has changed since it was asked. */
  private question: "none" | "asked" | "stale" = "none";

  constructor(private readonly page: ToolPage) {
    const { surface } = this;
    const { display, paintListeners } = page.presenter;
    this.area = page.overlay.closest("#area")!;
    this.list = new PickList(display.canvas, (action) => this.act(action));
    this.toggle = page.addButton("Pick Pixel", pickIcon, () =>
      this.point ? this.act("close") : page.run("pickPixel"),
    );
    this.toggle.ariaPressed = "false";
    page.onView("pick", (view) => this.show(view));
    page.onMoment(({ paused }) => this.point && (paused ? this.ask() : this.act("close")));
    paintListeners.push(({ picture }) => picture && this.point && this.list.magnify(this.point));

    const follow = (event: PointerEvent): void =>
      this.moveTo(display.toGame(event.clientX, event.clientY));
    const onPress = (event: PointerEvent): void => {
      if (!this.point || !this.area.contains(event.target as Node)) return;
      event.stopPropagation();
      if (event.button !== 0 || !surface.contains(event.target as Node)) return;
      surface.setPointerCapture(event.pointerId);
      follow(event);
    };
    // This comes before the listener that resumes the game.
    window.addEventListener("pointerdown", onPress, { capture: true });
    surface.onpointermove = (event) => surface.hasPointerCapture(event.pointerId) && follow(event);
    surface.onkeydown = (event) => this.onKey(event);
    this.area.addEventListener("focus", () => this.point && surface.focus());
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // The game would keep Tab for itself.
    if (event.key === "Tab") return event.stopPropagation();
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? STEP_WITH_SHIFT : 1;
    const { x, y } = this.point!;
    if (arrow) this.moveTo({ x: x + step * arrow.x, y: y + step * arrow.y });
    else if (event.key === "Enter") this.act({ call: 0, place: 0 });
    else if (event.key === "Escape") this.act("close");
    else return;
    // The game must not get these keys when it goes on.
    event.stopPropagation();
    event.preventDefault();
  }

  private moveTo(to: Point | undefined): void {
    if (!to || !this.point) return;
    const { width, height } = this.page.presenter.display.canvas;
    const point = { x: clamp(to.x, 0, width - 1), y: clamp(to.y, 0, height - 1) };
    if (point.x === this.point.x && point.y === this.point.y) return;
    this.place(point);
    this.ask();
  }

  private place({ x, y }: Point): void {
    this.point = { x, y };
    this.cursor.style.setProperty("--x", String(x));
    this.cursor.style.setProperty("--y", String(y));
    this.list.magnify(this.point);
  }

  private ask(): void {
    if (this.question === "none") this.act({ at: this.point! });
    this.question = this.question === "none" ? "asked" : "stale";
  }

  private act(action: PickAction): void {
    this.page.run("pickPixel", action);
    if (action === "close") this.show(undefined);
  }

  private show(view: PictureViews["pick"] | undefined): void {
    const { surface, list, area, page } = this;
    const isStale = this.question === "stale";
    this.question = "none";
    this.toggle.ariaPressed = String(!!view);
    // Tab must pass over the area while that hands its focus on.
    area.tabIndex = view ? -1 : 0;
    if (!view) {
      const hadFocus = [surface, list.root].some((part) => part.contains(document.activeElement));
      this.point = undefined;
      surface.remove();
      list.root.remove();
      if (hadFocus && document.hasFocus()) area.focus();
      return;
    }
    if (!this.point) {
      page.overlay.append(surface);
      page.shelf.prepend(list.root);
    }
    list.show(view);
    if (isStale) this.ask();
    else this.place(view);
    if (view.takesFocus && document.hasFocus()) surface.focus();
  }
}
