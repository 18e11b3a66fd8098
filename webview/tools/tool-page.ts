import type { Frame } from "../../extension/protocol/frame";
import type { FromPresenter, ToPresenter } from "../../extension/protocol/presenter-messages";
import type { ToolView, ToolViews } from "../../extension/protocol/tools";
import { element, iconButton } from "../dom";
import type { Presenter } from "../presenter";

/** The tick that is shown, and the history around it. */
export type Moment = NonNullable<Frame["time"]> & { tick: number; fps: number };

/** The parts of a panel's page that the rewind tools draw in, and their way to the extension. */
export class ToolPage {
  /** Lies over the picture, and takes no clicks. `--pixel` is the size of a game pixel there. */
  readonly overlay = element("div", { id: "overlay" });
  /** Holds the tools that are open, under the picture. */
  readonly shelf = element("div", { id: "shelf" });
  /** The row of the tools' buttons. Only a game with source files has it. */
  readonly buttons = element("div", {
    id: "tools",
    role: "toolbar",
    ariaLabel: "Tools",
    hidden: true,
  });
  /** Lies just above the time bar. `--from` and `--across` are the left end and the width of the slider's track. */
  readonly lane = element("div", { id: "lane" });
  /** Lies over the slider's track. `mark` puts things there. */
  readonly marks = element("div", { id: "marks" });
  moment: Moment | undefined;
  private readonly views = new Map<keyof ToolViews, (view: never) => void>();
  private readonly momentListeners: ((moment: Moment) => void)[] = [];
  private fps = 60;

  constructor(
    readonly presenter: Presenter,
    readonly send: (message: FromPresenter) => void,
  ) {
    const { display, time, toolbar } = presenter;
    display.canvas.parentElement!.append(this.overlay);
    toolbar.root.before(this.shelf, this.buttons, this.lane);
    time.slider.after(this.marks);
    const observer = new ResizeObserver(() => this.followSlider());
    for (const part of [time.slider, toolbar.root]) observer.observe(part);
  }

  /** Runs one of the tools' commands on this panel's game. */
  run(name: string, ...args: unknown[]): void {
    this.send({ type: "tool", name, args });
  }

  addButton(label: string, svg: string, onClick: () => void): HTMLButtonElement {
    return this.buttons.appendChild(iconButton(label, svg, onClick));
  }

  /** Gives an element of `marks` its place on the slider: a tick, or the ticks from one to another. */
  mark(target: HTMLElement, tick: number, lastTick: number = tick): void {
    target.style.setProperty("--tick", String(tick));
    target.style.setProperty("--last-tick", String(lastTick));
  }

  /** `show` gets undefined when the view is taken away. */
  onView<Name extends keyof ToolViews>(
    name: Name,
    show: (view: ToolViews[Name] | undefined) => void,
  ): void {
    this.views.set(name, show);
  }

  /** `listener` is called at each frame, so it must do next to nothing while its tool is closed. */
  onMoment(listener: (moment: Moment) => void): void {
    this.momentListeners.push(listener);
  }

  receive(message: ToPresenter | ToolView): void {
    if (message.type === "view") return this.showView(message);
    this.presenter.receive(message);
    if (message.type === "settings") this.buttons.hidden = message.restartOnSave === undefined;
    if (message.type !== "frame" || !message.time) return;
    this.fps = message.stage?.fps ?? this.fps;
    this.moment = { ...message.time, tick: message.tick, fps: this.fps };
    if (this.marks.childElementCount > 0) this.followHistory();
    for (const listener of this.momentListeners) listener(this.moment);
  }

  /** The slider's ends move less often than frames come, and the marks move with them. */
  followHistory(): void {
    const { min, max } = this.presenter.time.slider;
    this.marks.style.setProperty("--first", min);
    this.marks.style.setProperty("--end", max);
  }

  private showView({ name, view }: ToolView): void {
    const openTools = (): Element[] =>
      [...this.shelf.children].filter((tool) => !tool.hasAttribute("hidden"));
    const [before, focused] = [openTools(), document.activeElement];
    const hadFocus = [this.shelf, this.lane].some((part) => part.contains(focused));
    for (const [each, show] of this.views) if (each === (name ?? each)) show(view as never);
    openTools()
      .find((tool) => !before.includes(tool))
      ?.scrollIntoView({ block: "nearest" });
    // With the focus nowhere, the next Enter would play on and drop the future.
    if (!view && hadFocus && !focused!.checkVisibility()) this.presenter.time.slider.focus();
  }

  private followSlider(): void {
    const { slider } = this.presenter.time;
    const { left, width } = slider.getBoundingClientRect();
    // The middle of the thumb stays this far from the slider's ends.
    const inset = 6;
    const parent = this.marks.offsetParent?.getBoundingClientRect().left ?? 0;
    this.lane.style.setProperty("--from", `${left + inset}px`);
    this.lane.style.setProperty("--across", `${width - 2 * inset}px`);
    Object.assign(this.marks.style, {
      left: `${left + inset - parent}px`,
      width: `${width - 2 * inset}px`,
    });
  }
}
