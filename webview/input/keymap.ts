// Works out which keys press which actions on one page, and what a remap changes.
import { bindingsOf, DEFAULT_BINDINGS, type Bindings } from "../../extension/engine/input/bindings";
import {
  ACTIONS,
  isAction,
  isGamepadKey,
  type AnyKey,
  type PhysicalKey,
} from "../../extension/engine/input/keys";
import type { Stage } from "../../extension/protocol/frame";

/** The page's own player, and the one who may share their keyboard. */
export type Side = "first" | "second";

/** The actions to which the viewer has given other keys, in one game. `shared` has the first player's keys that apply only while two share the keyboard. */
export type Remaps = Record<Side | "shared", Bindings>;

export interface Keymap extends Record<Side, Bindings> {
  /** The actions that the game has named or read, which the Options sheet lists. */
  listed: AnyKey[];
  /** The keys that the game gives its actions. */
  defaults: Bindings;
  /** The first player's keys when they have the keyboard to themself. */
  alone: Bindings;
  /** The actions in `first` whose keys are not the game's. */
  changed: Bindings;
}

/** The second player steers with the arrows. If the first player cannot spare those, they steer with I, J, K and L. */
const ARROWS: PhysicalKey[] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const IJKL: PhysicalKey[] = ["KeyJ", "KeyL", "KeyI", "KeyK"];
/** The second player's other actions take these in turn. The first lie nearest the arrows. */
const SPARE_KEYS = [
  ..."Period Comma Slash KeyM KeyN Semicolon Quote BracketLeft BracketRight Minus Equal".split(" "),
  ...Array.from("POULKJIHBYG", (letter) => `Key${letter}`),
  ...Array.from("0987654321", (digit) => `Digit${digit}`),
  ...Array.from("0123456789", (digit) => `Numpad${digit}`),
] as PhysicalKey[];

export function onDevice(keys: Bindings[string], isGamepad: boolean): PhysicalKey[] {
  return keys.filter((key) => isGamepadKey(key) === isGamepad);
}

/** The viewer's remaps win over their settings, and those win over the game's keys. Unless `isShared`, `second` is empty. */
export function keymapOf(
  game: Pick<Stage, "actions" | "namedKeys" | "usedKeys">,
  settings: Bindings,
  remaps: Remaps,
  isShared: boolean,
): Keymap {
  const defaults = bindingsOf(game.actions);
  const used = game.usedKeys.filter((name) => isAction(name) && name in defaults);
  const listed = [
    ...new Set([...ACTIONS.slice(0, 4).filter((name) => used.includes(name)), ...used]),
  ];
  /** An action loses a key that was chosen for another. If that was its last, it gets the other's old key, or else a spare one. */
  const overlay = (base: Bindings, chosen: Bindings): Bindings => {
    const result = mapKeys(base, (keys, name) => chosen[name] ?? keys);
    for (const winner of listed.filter((name) => chosen[name])) {
      for (const key of chosen[winner].filter((each) => !base[winner].includes(each))) {
        const isGamepad = isGamepadKey(key);
        const busy = [game.usedKeys, ...listed.map((name) => result[name])].flat();
        const free = [...base[winner], ...SPARE_KEYS].filter((each) => !busy.includes(each));
        for (const loser of listed.filter((name) => !chosen[name] && result[name].includes(key))) {
          const left = result[loser].filter((each) => each !== key);
          const isBare = onDevice(left, isGamepad).length === 0;
          result[loser] = isBare ? [...onDevice(free, isGamepad).slice(0, 1), ...left] : left;
        }
      }
    }
    return result;
  };
  const alone = overlay(overlay(defaults, settings), remaps.first);
  const shared = mapKeys(remaps.shared, (keys, name) => [
    ...keys,
    ...onDevice(alone[name] ?? [], true),
  ]);
  const own = isShared ? overlay(alone, shared) : alone;
  const second = isShared ? secondKeys(game, own, listed, remaps.second) : {};
  const taken = Object.values(second).flat();
  const first = mapKeys(own, (keys) => keys.filter((key) => !taken.includes(key)));
  const changed = Object.entries(first).filter(([name, keys]) => `${keys}` !== `${defaults[name]}`);
  return { first, second, defaults, alone, listed, changed: Object.fromEntries(changed) };
}

/** The gamepad's button that opens the Options sheet. It is one that the game does not read, by its name or through an action. */
export function optionsButton({ first, listed }: Keymap, used: AnyKey[]): PhysicalKey | undefined {
  const busy = [used, ...listed.map((action) => first[action])].flat();
  return (["PadSelect", "PadRightStick"] as const).find((key) => !busy.includes(key));
}

function mapKeys(
  bindings: Bindings,
  change: (keys: Bindings[string], action: string) => Bindings[string],
): Bindings {
  return Object.fromEntries(
    Object.entries(bindings).map(([action, keys]) => [action, change(keys, action)]),
  );
}

/** Gives the second player a key for each action. It never takes the first player's last key for a listed action. */
function secondKeys(
  { actions, namedKeys, usedKeys }: Parameters<typeof keymapOf>[0],
  first: Bindings,
  listed: AnyKey[],
  chosen: Bindings,
): Bindings {
  const defaults = bindingsOf(actions);
  const taken = new Set<PhysicalKey>();
  const canSpare = (...wanted: PhysicalKey[]): boolean =>
    listed.every((action) => {
      const left = onDevice(first[action], false).filter((key) => !taken.has(key));
      return left.length === 0 || left.some((key) => !wanted.includes(key));
    });
  const take = (keys: Bindings[string]): PhysicalKey[] =>
    keys.filter((key) => canSpare(key) && taken.add(key));
  const second = mapKeys(first, (_, action) => take(chosen[action] ?? []));

  const reserved = [...taken];
  const steering = canSpare(...ARROWS) ? ARROWS : IJKL;
  const bound = [usedKeys, steering, ...Object.values(first)].flat();
  // Actions that share a key, such as jump and fire on Space, share one for the second player too.
  const standIns = new Map<string, PhysicalKey[]>();
  for (const action of new Set([...namedKeys, "fire", ...Object.keys(first)])) {
    if (!(action in first) || second[action].length > 0) continue;
    const own = [...onDevice(defaults[action], false), ...(DEFAULT_BINDINGS[action] ?? [])];
    second[action] = take(
      steering.filter((key, at) => own.includes(ARROWS[at]) && !reserved.includes(key)),
    );
    if (second[action].length > 0) continue;
    const main = own[0] ?? action;
    const spare = SPARE_KEYS.filter((key) => !taken.has(key) && !bound.includes(key));
    if (!standIns.has(main)) standIns.set(main, take(spare.slice(0, 1)));
    second[action] = standIns.get(main)!;
  }
  return second;
}

/** The other listed actions, of either player, that would lose `key` if it were given to this action. */
export function clashes(
  keymap: Keymap,
  side: Side,
  action: AnyKey,
  key: PhysicalKey,
): [Side, AnyKey][] {
  // A game may give two actions one key, and choosing that key again changes nothing for the other.
  const { defaults } = keymap;
  const mayShare = (other: AnyKey): boolean =>
    other === action ||
    (keymap[side][action].includes(key) &&
      defaults[other].some(
        (each) => isGamepadKey(each) === isGamepadKey(key) && defaults[action].includes(each),
      ));
  return (["first", "second"] as const).flatMap((each) =>
    keymap.listed
      .filter((other) => keymap[each][other]?.includes(key) && !(each === side && mayShare(other)))
      .map((other): [Side, AnyKey] => [each, other]),
  );
}

/**
 * Makes `key` an action's one key on that device. Another action that had the key loses it, and if it has no other, it
 * gets this action's old keys. Returns undefined if there are none to give, so that no action is ever left without a key.
 */
export function remap(
  keymap: Keymap,
  before: Remaps,
  side: Side,
  action: AnyKey,
  key: PhysicalKey,
): Remaps | undefined {
  const isGamepad = isGamepadKey(key);
  // The second player's keys are chosen around the first player's, and must not all move when one key changes.
  const fixed = Object.entries(keymap.second).filter(([name]) =>
    keymap.listed.includes(name as AnyKey),
  );
  const remaps = {
    first: { ...before.first },
    shared: { ...before.shared },
    second: { ...before.second, ...Object.fromEntries(fixed) },
  };
  const give = (to: Side, name: AnyKey, keys: PhysicalKey[]): void => {
    if (to === "second") remaps.second[name] = keys;
    else if (fixed.length > 0 && !isGamepad) remaps.shared[name] = keys;
    else remaps.first[name] = [...keys, ...onDevice(keymap.alone[name], !isGamepad)];
  };
  for (const [loser, name] of clashes(keymap, side, action, key)) {
    const [left, old] = [keymap[loser][name], keymap[side][action]].map((keys) =>
      onDevice(keys, isGamepad).filter((other) => other !== key),
    );
    if (left.length + old.length === 0) return undefined;
    give(loser, name, left.length > 0 ? left : old);
  }
  give(side, action, [key]);
  return remaps;
}
