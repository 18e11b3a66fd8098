import { element } from "../dom";
import { controlItems } from "./controls-note";

/** Says that the game waits because it lacks the keys. The style sheet shows it. */
export class FocusNote {
  private readonly heading = element("b");
  private readonly hint = element("span");
  private readonly controls = element("span");
  readonly root = element("div", { id: "unfocused" }, this.heading, this.hint, this.controls);

  /** `wake` is what the player is to do, such as "Tap". */
  show(wake: string, hasBegun: boolean, controls: string = ""): void {
    this.heading.textContent = hasBegun ? "Paused" : `${wake} to play`;
    this.hint.textContent = hasBegun ? `${wake} to go on` : "";
    this.controls.replaceChildren(...controlItems(controls));
  }
}
