import {
  DEFAULT_BINDINGS,
  withActions,
  type Bindings,
} from "../../extension/engine/input/bindings";
import { type AnyKey, KEYBOARD_KEYS, MOUSE_BUTTONS } from "../../extension/engine/input/keys";
import type { InputEvent } from "../../extension/protocol/input-schemas";

/** Turns presses into edge events, for the keys themselves and for the actions bound to them. */
export class KeyTracker {
  private readonly pressed = new Set<AnyKey>();
  private down = new Set<AnyKey>();
  private bindings = DEFAULT_BINDINGS;

  constructor(private readonly emit: (event: InputEvent) => void) {}

  /** The keys and actions that are down. */
  get held(): AnyKey[] {
    return [...this.down];
  }

  set(key: AnyKey, down: boolean): void {
    if (down === this.pressed.has(key)) return;
    if (down) this.pressed.add(key);
    else this.pressed.delete(key);
    this.resolve();
  }

  /** For a loss of focus. Gamepad buttons stay down, or the next poll would take a held one for a new press. */
  releaseKeyboardAndMouse(): void {
    for (const key of [...KEYBOARD_KEYS, ...MOUSE_BUTTONS]) this.pressed.delete(key);
    this.resolve();
  }

  rebind(bindings: Bindings): void {
    this.bindings = bindings;
    this.resolve();
  }

  private resolve(): void {
    const before = this.down;
    this.down = new Set(withActions([...this.pressed], this.bindings));
    for (const key of before) if (!this.down.has(key)) this.emit({ type: "up", key });
    for (const key of this.down) if (!before.has(key)) this.emit({ type: "down", key });
  }
}
