// The hash that replays had before they covered the module scope. Users have stored these hashes, so this must never change.
import type { LoadedGame } from "../../../simulation/loaded-game";
import { recipeOf } from "../../../simulation/scope/closures";
import { GameGenerator } from "../../../simulation/scope/generators";
import { isItemStep, placeOf } from "../../../simulation/scope/list-items";
import { describe, lineage, type Named } from "../../../simulation/scope/names";
import { bytesOf, dataField, isObject, visibleKeys } from "../../../simulation/state/contents";
import type { Hasher } from "../../../simulation/state/hash";
import { combine, hashBytes, hashNumber, hashText } from "../../../simulation/state/hash-bytes";
import { keyLabel } from "../../../simulation/state/path";

const MAX_DEPTH = 500;
const [IN_CYCLE, FUNCTION] = [0x51ed270b, 0x2f693b49];
/** Every generator had the hash of this one. */
const GENERATOR = (function* () {})();

/**
 * It ignores the order of fields and whether equal objects are shared. Classes and functions count by name. So does what the
 * state holds of the module scope, with what play has changed in that. Format 1 knows nothing of names and classes.
 */
export function oldHasher(game: LoadedGame): Hasher {
  const scope = game.origin.isFormat1 ? undefined : game.scope;
  const known = new Map<object, number>();
  const hashKey = (key: PropertyKey): number => hashText(keyLabel(key));
  let changed: ReturnType<typeof findChanged> | undefined;

  const hashOf = (value: unknown, depth: number): number => {
    if (typeof value === "number" && !Number.isNaN(value)) return hashNumber(value);
    if (typeof value === "function") return scope ? hashFunction(value) : FUNCTION;
    if (!isObject(value)) return hashText(typeof value + String(value));
    if (depth > MAX_DEPTH) return IN_CYCLE;
    let hash = known.get(value);
    if (hash === undefined) {
      known.set(value, IN_CYCLE);
      const named = scope?.nameOf(value);
      const object = value instanceof GameGenerator ? GENERATOR : value;
      hash = named
        ? (hashKey(describe(named)) + hashChanges(named, depth + 1)) | 0
        : hashObject(object, depth + 1);
      const prototype = scope && Object.getPrototypeOf(object);
      if (prototype) hash = combine(hash, hashOf(prototype.constructor, depth));
      known.set(value, hash);
    }
    return hash;
  };

  const hashFunction = (value: object): number => {
    const named = scope!.nameOf(value);
    if (named?.owner === "outside") return hashKey(describe(named));
    return hashKey(recipeOf(value)?.kind === "Bound" ? "bound" : `${dataField(value, "name")}`);
  };

  /** What play has changed in a named object and in those within it. It is 0 if that is nothing. */
  const hashChanges = (named: Named, depth: number): number => {
    if (named.owner !== "game" || depth > MAX_DEPTH) return 0;
    const { changes, children } = (changed ??= findChanged(game));
    const change = changes.get(named.value);
    let hash = change ? hashObject(change, depth) : 0;
    for (const child of children.get(named) ?? []) {
      const within = hashChanges(child, depth + 1);
      const step = isItemStep(child.step) ? `[${placeOf(child.step)}]` : child.step;
      if (within !== 0) hash = (hash + combine(within, hashKey(step))) | 0;
    }
    return hash;
  };

  const hashObject = (object: object, depth: number): number => {
    if (ArrayBuffer.isView(object)) return hashBytes(bytesOf(object));
    if (object instanceof Date) return hashOf(object.getTime(), depth);
    const items = itemsOf(object);
    if (items) {
      // Unlike a loop over the length, this skips the holes of a sparse array.
      const add = (hash: unknown, item: unknown): number =>
        combine(hash as number, hashOf(item, depth));
      return Array.prototype.reduce.call(items, add, items.length) as number;
    }
    let sum = 0;
    for (const key of scope ? visibleKeys(object) : Object.keys(object).sort()) {
      const value = hashOf(dataField(object, key), depth);
      sum = scope
        ? (sum + combine(combine(hashKey(key), value), 1)) | 0
        : combine(combine(sum, hashKey(key)), value);
    }
    return sum;
  };

  return (value) => hashOf(value, 0) >>> 0;
}

function itemsOf(object: object): ArrayLike<unknown> | undefined {
  if (object instanceof Map) return [...object].flat();
  if (object instanceof Set) return [...Set.prototype.values.call(object)];
  return object instanceof ArrayBuffer
    ? bytesOf(object)
    : Array.isArray(object)
      ? object
      : undefined;
}

/** The changes to the module scope, and for each name those below it that lead to a change. */
function findChanged({ scope }: LoadedGame): {
  changes: Map<object, object>;
  children: Map<Named | undefined, Set<Named>>;
} {
  const [changes, children] = [scope.changes(), new Map<Named | undefined, Set<Named>>()];
  for (const named of [...changes.keys()].flatMap((object) => lineage(scope.nameOf(object)!)))
    children.set(named.parent, (children.get(named.parent) ?? new Set<Named>()).add(named));
  return { changes, children };
}
