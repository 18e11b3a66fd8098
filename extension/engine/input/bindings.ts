import {
  isBuiltInAction,
  isPhysicalKey,
  type Action,
  type AnyAction,
  type AnyKey,
  type PhysicalKey,
} from "./keys";

/** The keys of some actions. */
export type Bindings = Record<string, readonly PhysicalKey[]>;

/** A game's `actions`: each has keys, or is a new name for a built-in action. */
export type OwnActions = Record<string, readonly PhysicalKey[] | Action>;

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

/** The keys of all of a game's actions, before a player has changed any. A new name for a built-in action has no entry. */
export function bindingsOf(own: OwnActions): Bindings {
  const bindings = { ...DEFAULT_BINDINGS };
  for (const [name, keys] of Object.entries(own))
    if (typeof keys !== "string") bindings[name] = keys;
  return bindings;
}

/** With `drop: "fire"`, this turns "drop" into "fire", which is what travels and is recorded. Other names stay. */
export function resolveName(name: AnyKey, own: OwnActions): AnyKey {
  const meant = own[name];
  return typeof meant === "string" ? meant : name;
}

/** The reverse of `resolveName`: what the game calls an action. */
export function ownName(action: AnyKey, own: OwnActions): AnyKey {
  return (Object.keys(own).find((name) => own[name] === action) as AnyAction) ?? action;
}

/** Reads the built-in actions to which a user's settings give other keys. What is wrong in the settings is left out, and named. */
export function parseBindings(setting: object): { bindings: Bindings; problems: string[] } {
  const bindings: Bindings = {};
  const problems: string[] = [];
  for (const [name, keys] of Object.entries(setting)) {
    if (!isBuiltInAction(name))
      problems.push(
        `"${name}" is not a built-in action. Change a game's own actions in its Options.`,
      );
    else if (!Array.isArray(keys)) problems.push(`"${name}" needs a list of keys.`);
    else if (String(keys) !== String(DEFAULT_BINDINGS[name])) {
      bindings[name] = keys.filter((key) => {
        if (isPhysicalKey(key)) return true;
        problems.push(`${JSON.stringify(key)} in "${name}" is not a key code.`);
        return false;
      });
    }
  }
  return { bindings, problems };
}

/** Some keys that are down, and the actions that they are bound to. */
export function withActions(keys: readonly AnyKey[], bindings: Bindings): AnyKey[] {
  const all = [...keys];
  for (const action in bindings) {
    if (bindings[action].some((key) => keys.includes(key)) && !keys.includes(action as AnyAction))
      all.push(action as AnyAction);
  }
  return all;
}
