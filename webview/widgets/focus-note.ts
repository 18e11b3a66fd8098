import type { Device } from "../../extension/engine";
import { element } from "../dom";

/** Says that the game waits because it lacks the keys. The style sheet shows it. */
export class FocusNote {
  private readonly heading = element("b");
  private readonly hint = element("span");
  readonly root = element("div", { id: "unfocused" }, this.heading, this.hint);

  /** A game that has not begun, as in a frame on someone's page, has its `controls` here. */
  show(device: Device, hasBegun: boolean, controls: string = ""): void {
    const verb = device === "touch" ? "Tap" : "Click";
    this.heading.textContent = hasBegun ? "Paused" : `${verb} to play`;
    this.hint.textContent = hasBegun ? `${verb} to go on` : controls;
  }
}
