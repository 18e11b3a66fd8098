import { ACTIONS, KEYBOARD_KEYS, MOUSE_BUTTONS, PHYSICAL_KEYS } from "./keys";
import type { Action, Key, PhysicalKey } from "./keys";
import type { InputEvent } from "../../protocol/input-schemas";

export { isAction, KEYBOARD_KEYS, MOUSE_BUTTONS, PAD_BUTTONS } from "./keys";

export type Bindings = Record<Action, PhysicalKey[]>;

export const DEFAULT_BINDINGS: Bindings = {
  left: ["ArrowLeft", "KeyA", "PadLeft", "StickLeft"],
  right: ["ArrowRight", "KeyD", "PadRight", "StickRight"],
  up: ["ArrowUp", "KeyW", "PadUp", "StickUp"],
  down: ["ArrowDown", "KeyS", "PadDown", "StickDown"],
  a: ["KeyZ", "PadA"],
  b: ["KeyX", "PadB"],
  x: ["KeyC", "PadX"],
  y: ["KeyV", "PadY"],
  fire: ["Space", "PadRightTrigger"],
  start: ["Enter", "PadStart"],
  select: ["Backspace", "PadSelect"],
};

/** Reads bindings from a user's settings. What is wrong in them is left out, and named. */
export function parseBindings(setting: object): { bindings: Bindings; problems: string[] } {
  const bindings = { ...DEFAULT_BINDINGS };
  const problems: string[] = [];
  for (const [name, keys] of Object.entries(setting)) {
    const action = ACTIONS.find((known) => known === name);
    if (!action) problems.push(`"${name}" is not an action.`);
    else if (!Array.isArray(keys)) problems.push(`"${name}" needs a list of keys.`);
    else {
      bindings[action] = keys.filter((key) => {
        const known = PHYSICAL_KEYS.includes(key);
        if (!known) problems.push(`${JSON.stringify(key)} in "${name}" is not a key code.`);
        return known;
      });
    }
  }
  return { bindings, problems };
}

/** Some keys that are down, and the actions that they are bound to. */
export function withActions(keys: readonly Key[], bindings: Bindings): Key[] {
  const bound = ACTIONS.filter((action) => bindings[action].some((key) => keys.includes(key)));
  return [...keys, ...bound.filter((action) => !keys.includes(action))];
}

/** Turns presses into edge events, for the keys themselves and for the actions bound to them. */
export class KeyTracker {
  private readonly pressed = new Set<Key>();
  private down = new Set<Key>();

  constructor(
    private readonly emit: (event: InputEvent) => void,
    private bindings: Bindings = DEFAULT_BINDINGS,
  ) {}

  /** The keys and actions that are down. */
  get held(): Key[] {
    return [...this.down];
  }

  set(key: Key, down: boolean): void {
    if (down === this.pressed.has(key)) return;
    if (down) this.pressed.add(key);
    else this.pressed.delete(key);
    this.resolve();
  }

  /** For a loss of focus. A gamepad needs none, so a button that is held would count as pressed anew. */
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
