import type { InputEvent } from "../../extension/protocol/input-schemas";
import { EventBuffer } from "./event-buffer";
import { KeyTracker } from "./key-tracker";

/** One player's input on its way to the game. */
export class Channel {
  // The browser's event that is being handled knows when it really happened. A gamepad has none.
  readonly push = (event: InputEvent): void =>
    this.events.push(event, window.event?.timeStamp ?? performance.now());
  readonly keys = new KeyTracker(this.push);
  readonly events = new EventBuffer(() => ({ type: "held", keys: this.keys.held }));
}
