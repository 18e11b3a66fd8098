import { ownName, resolveName, type OwnActions } from "../../engine/input/bindings";
import {
  ACTIONS,
  isAction,
  isBuiltInAction,
  isPhysicalKey,
  KEYS,
  MAX_ACTION_LENGTH,
  MAX_OWN_ACTIONS,
  PHYSICAL_KEYS,
  type AnyKey,
  type PhysicalKey,
} from "../../engine/input/keys";
import { show } from "../checks";

/** Checks a game's `actions`, and returns a copy. */
export function checkActions(actions: unknown = {}): OwnActions {
  if (typeof actions !== "object" || actions === null || Array.isArray(actions))
    throw new TypeError('actions must be an object, such as { jump: ["Space", "PadA"] }.');
  const entries = Object.entries(actions);
  if (entries.length > MAX_OWN_ACTIONS)
    throw new RangeError(`A game may have ${MAX_OWN_ACTIONS} actions, not ${entries.length}.`);
  const own: OwnActions = {};
  for (const [name, keys] of entries) {
    if (!isAction(name)) {
      const why =
        name in Object.prototype
          ? "JavaScript uses that name"
          : `a name has up to ${MAX_ACTION_LENGTH} letters, digits and underscores, and begins with a small letter`;
      throw new Error(`An action cannot be called ${show(name)}: ${why}.`);
    }
    if (Array.isArray(keys))
      own[name] = [...new Set<unknown>(keys)].map((key) => checkBound(name, key));
    else if (!isBuiltInAction(keys) || isBuiltInAction(name))
      throw new TypeError(
        `The action "${name}" needs a list of keys, such as ["Space", "PadA"], not ${show(keys)}.`,
      );
    else if (ownName(keys, own) !== keys)
      throw new Error(
        `"${ownName(keys, own)}" and "${name}" are both names for "${keys}". Keep one.`,
      );
    else own[name] = keys;
  }
  return own;
}

function checkBound(action: string, key: unknown): PhysicalKey {
  if (isPhysicalKey(key)) return key;
  const hint =
    suggestion(key, PHYSICAL_KEYS) ??
    (isBuiltInAction(key)
      ? `To give that built-in action a new name, write ${action}: "${key}", with no brackets.`
      : 'Use a key code such as "Space", "KeyZ" or "PadA".');
  throw new Error(`The action "${action}" lists ${show(key)}, which is no key. ${hint}`);
}

/** Whether a name is a physical key or one of the game's actions. */
export function hasKey(name: string, own: OwnActions): name is AnyKey {
  return isPhysicalKey(name) || isBuiltInAction(name) || Object.hasOwn(own, name);
}

/** Returns the key or action that a game means by `name`, or throws an error that suggests the right name. */
export function checkKey(name: string, own: OwnActions): AnyKey {
  if (hasKey(name, own)) return resolveName(name, own);
  const names = Object.keys(own);
  const hint =
    suggestion(name, [...names, ...KEYS]) ??
    `Use a key code such as "ArrowLeft" or "KeyZ", or one of the game's actions: ${[...new Set([...names, ...ACTIONS])].join(", ")}. ` +
      "A game adds its own with `actions` in defineGame.";
  throw new Error(`There is no key or action called ${show(name)}. ${hint}`);
}

function suggestion(name: unknown, known: readonly string[]): string | undefined {
  const wanted = String(name).toLowerCase();
  const near = known.find((key) =>
    ["", "key", "digit"].some((prefix) => key.toLowerCase() === prefix + wanted),
  );
  return near && `Did you mean "${near}"?`;
}
