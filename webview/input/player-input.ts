import { DEFAULT_BINDINGS, type Bindings } from "../../extension/engine/input/bindings";
import { mainKeysOf } from "../../extension/engine/input/key-names";
import type { InputEvent, Pull } from "../../extension/protocol/input-schemas";
import type { Display } from "../display";
import { EventBuffer } from "./event-buffer";
import { gamepadPoller } from "./gamepad";
import { KeyTracker } from "./key-tracker";
import { captureKeyboard } from "./keyboard";
import { captureMouse } from "./mouse";

/** Gathers the player's keyboard, mouse and gamepad into events for the next pull. */
export class PlayerInput {
  /** Whether the game has yet to hear which keys its help should name. */
  owesMainKeys = false;
  // The browser's event that is being handled knows when it really happened. A gamepad has none.
  private readonly push = (event: InputEvent): void =>
    this.events.push(event, window.event?.timeStamp ?? performance.now());
  private readonly keys = new KeyTracker(this.push);
  /** Gamepads have no events, so this is called at each display frame. */
  readonly poll = gamepadPoller(this.keys, this.push);
  private readonly events = new EventBuffer(() => ({ type: "held", keys: this.keys.held }));
  private mainKeys = mainKeysOf(DEFAULT_BINDINGS);
  private running = false;

  /** `area` takes the mouse, and has the focus while keys go to the game. */
  constructor(area: HTMLElement, display: Display) {
    captureKeyboard(area, this.keys);
    captureMouse(area, display, this.keys, this.push, () => this.running);
  }

  rebind(bindings: Bindings): void {
    this.keys.rebind(bindings);
    this.mainKeys = mainKeysOf(bindings);
    this.owesMainKeys = true;
  }

  /** Taps made while the game stood still are not played when it goes on. */
  setRunning(running: boolean, ticksPerSecond: number): void {
    if (running && !this.running) this.events.sendAllAgain();
    this.running = running;
    this.events.ticksPerSecond = ticksPerSecond;
  }

  /** For a game that knows nothing of this player yet. */
  sendAllAgain(): void {
    this.events.sendAllAgain();
    this.owesMainKeys = true;
  }

  /** The input's part of a pull. */
  take(): Pick<Pull, "events" | "mainKeys"> {
    if (this.running) this.poll();
    const events = this.running ? this.events.take() : [];
    if (!this.owesMainKeys) return { events };
    this.owesMainKeys = false;
    return { events, mainKeys: this.mainKeys };
  }
}
