import { KeyTracker, type Bindings } from "../../extension/protocol/bindings";
import { MAX_EVENTS_PER_PULL } from "../../extension/protocol/limits";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import type { Display } from "../display";
import { GamepadPoller } from "./gamepad";
import { captureKeyboard } from "./keyboard";
import { captureMouse } from "./mouse";

/** Gathers the player's keyboard, mouse and gamepad into events for the next pull. */
export class PlayerInput {
  private events: InputEvent[] = [];
  private readonly latest = new Map<"move" | "pad", InputEvent>();
  private readonly keys = new KeyTracker((event) => this.push(event));
  private readonly gamepad = new GamepadPoller(this.keys, (event) => this.push(event));
  private running = false;

  /** `area` takes the mouse, and has the focus while keys go to the game. */
  constructor(area: HTMLElement, display: Display) {
    captureKeyboard(area, this.keys);
    captureMouse(
      area,
      display,
      this.keys,
      (event) => this.push(event),
      () => this.running,
    );
  }

  rebind(bindings: Bindings): void {
    this.keys.rebind(bindings);
  }

  /** Taps made while the game stood still are not played when it goes on. */
  setRunning(running: boolean): void {
    if (running && !this.running) this.restate();
    this.running = running;
  }

  /** Replaces the waiting events with how things stand now. */
  restate(): void {
    this.events = [{ type: "held", keys: this.keys.held }, ...this.latest.values()];
  }

  /** Gamepads have no events, so this is called at each display frame. */
  poll(): void {
    this.gamepad.poll();
  }

  take(): InputEvent[] {
    this.poll();
    return this.events.splice(0);
  }

  private push(event: InputEvent): void {
    const last = this.events.at(-1);
    if (event.type === "move" || event.type === "pad") {
      this.latest.set(event.type, event);
      if (last?.type === event.type) this.events.pop();
    }
    if (this.events.push(event) > MAX_EVENTS_PER_PULL) this.restate();
  }
}
