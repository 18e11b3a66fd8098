import backIcon from "@vscode/codicons/src/icons/chevron-left.svg";
import forwardIcon from "@vscode/codicons/src/icons/chevron-right.svg";
import pauseIcon from "@vscode/codicons/src/icons/debug-pause.svg";
import playIcon from "@vscode/codicons/src/icons/play.svg";
import type { Frame } from "../../extension/protocol/frame";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { element, iconButton, setIcon } from "../dom";

const SPEEDS = [
  [0.25, "¼×"],
  [0.5, "½×"],
  [1, "1×"],
  [2, "2×"],
  [4, "4×"],
] as const;

/** A slider that follows every frame would cost a layout in each. */
const REFRESH_TICKS = 10;

/** Pause, steps, speed, and a slider over the game's past. */
export class TimeBar {
  readonly root = element("div", { id: "time", hidden: true });
  readonly toggle: HTMLButtonElement;
  readonly slider = element("input", { id: "slider", type: "range", ariaLabel: "Time" });
  private readonly position = element("span", { id: "position" });
  private readonly speeds = element("select", { id: "speed", title: "Speed", ariaLabel: "Speed" });
  private shownTick = -Infinity;
  private paused = false;
  /** Until this seek is answered, frames that answer earlier ones must not move the slider back. */
  private seekTarget: number | undefined;

  constructor(send: (message: FromPresenter) => void, speed: number, onSpeed: () => void) {
    const { slider, speeds } = this;
    const toggle = (): void => send({ type: "time", action: "toggle" });
    this.toggle = iconButton("Pause", pauseIcon, toggle);
    Object.assign(this.toggle, { id: "toggle", hidden: true });
    speeds.append(
      ...SPEEDS.map(([value, label]) => new Option(label, String(value), false, value === speed)),
    );
    const markSpeed = (): boolean => this.root.classList.toggle("in-use", this.speed !== 1);
    markSpeed();
    let byPointer = false;
    speeds.onpointerdown = speeds.onkeydown = ({ type }: Event) =>
      void (byPointer = type === "pointerdown");
    speeds.onchange = () => {
      markSpeed();
      // The arrow keys that follow a click are for the game.
      if (byPointer) speeds.blur();
      onSpeed();
    };
    slider.oninput = () => send({ type: "seek", tick: (this.seekTarget = slider.valueAsNumber) });
    slider.onkeydown = ({ code, repeat }) => void (code === "Space" && !repeat && toggle());
    this.root.append(
      iconButton("One tick back", backIcon, () => send({ type: "time", action: "back" })),
      iconButton("One tick forward", forwardIcon, () => send({ type: "time", action: "forward" })),
      slider,
      this.position,
      speeds,
    );
  }

  get speed(): number {
    return Number(this.speeds.value);
  }

  /** While the game `hasFailed`, the button sets it going too. */
  show(frame: Pick<Frame, "tick" | "time"> | undefined, fps: number, hasFailed: boolean): void {
    this.root.hidden = this.toggle.hidden = !frame?.time;
    if (!frame?.time || frame.time.seekTarget === this.seekTarget) this.seekTarget = undefined;
    if (!frame?.time) return;
    const { tick, time } = frame;
    const paused = time.paused || hasFailed;
    if (!paused && !this.paused && Math.abs(tick - this.shownTick) < REFRESH_TICKS) return;
    [this.shownTick, this.paused] = [tick, paused];
    setIcon(this.toggle, paused ? "Play" : "Pause", paused ? playIcon : pauseIcon);
    Object.assign(this.slider, { min: time.first, max: time.end, value: this.seekTarget ?? tick });
    this.root.classList.toggle("replay", time.isReplay);
    const seconds = (ticks: number): string => `${(ticks / fps).toFixed(2)} s`;
    const behind = tick < time.end ? `−${seconds(time.end - tick)}` : "now";
    this.position.textContent = time.isReplay ? seconds(tick - time.first) : behind;
    this.position.title = this.slider.ariaValueText = `Tick ${tick}`;
  }
}
