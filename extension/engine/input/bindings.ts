import { ACTIONS, PHYSICAL_KEYS, type Action, type Key, type PhysicalKey } from "./keys";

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
