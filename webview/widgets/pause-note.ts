import type { Frame } from "../../extension/protocol/frame";
import { element } from "../dom";
import type { Presence } from "../input/presence";

type Moment = Pick<Frame, "tick" | "time">;

/** Says that the time bar has paused the game, and lets a click or Enter set it going again. */
export class PauseNote {
  private readonly heading = element("b");
  private readonly hint = element("span");
  readonly root = element("div", { id: "paused", hidden: true }, this.heading, this.hint);
  /** Whether playing on would drop recorded ticks. */
  private hasFuture = false;

  /** `area` holds the picture. */
  constructor(
    area: HTMLElement,
    private readonly presence: Presence,
    readonly play: () => void,
  ) {
    area.addEventListener(
      "pointerdown",
      ({ button }) => {
        // An author who only clicks back from the source must not lose the future by it.
        const onlyFocuses = this.hasFuture && !presence.isHere;
        if (!this.root.hidden && button === 0 && !onlyFocuses) play();
      },
      { capture: true },
    );

    const onKey = (event: KeyboardEvent): void => {
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      const hasOwnUse = (event.target as Element).closest("button, select, dialog");
      if (this.root.hidden || !event.code.endsWith("Enter") || isChord || hasOwnUse) return;
      event.stopPropagation();
      event.preventDefault();
      if (!event.repeat) play();
    };
    // This comes before the game's own listener, which so never hears of the press.
    window.addEventListener("keydown", onKey, { capture: true });
  }

  /** `moment` is undefined while the game is not paused from the time bar. */
  show(moment: Moment | undefined, fps: number, isTouch: boolean): void {
    this.root.hidden = !moment?.time;
    if (!moment?.time) return;
    const { end, isReplay, keepsFuture } = moment.time;
    const ticksAhead = end - moment.tick;
    this.hasFuture = ticksAhead > 0 && !isReplay && !keepsFuture;

    const act = isTouch ? "Tap" : "Click or press Enter";
    let [heading, hint] = ["Paused", `${act} to go on`];
    if (isReplay && ticksAhead === 0 && !keepsFuture) {
      [heading, hint] = ["End of the replay", `${act} to watch it again`];
    } else if (this.hasFuture) {
      const how = this.presence.isHere ? act : `${isTouch ? "Tap" : "Click"} twice`;
      heading = `Paused ${(ticksAhead / fps).toFixed(2)} s back`;
      hint = `${how} to play on from here and drop the rest`;
    }
    this.heading.textContent = heading;
    this.hint.textContent = hint;
  }
}
