import { isFieldKey, type Changes } from "../scope/change";
import type { Frame } from "../scope/generators";
import type { ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { bytesOf, dataField, isReference, visibleKeys } from "./contents";
import { combine, hashBytes, hashNumber, hashText } from "./hash-bytes";
import { KINDS, kindOf } from "./kinds";
import { keyLabel } from "./path";

/** Deeper than this, as in a long chain, differences go unnoticed. */
const MAX_DEPTH = 500;
const IN_CYCLE = 0x51ed270b;

export type Hasher = (value: unknown) => number;

/**
 * Hashes values as they are now. It ignores the order of fields and whether equal objects are shared. Replays store these
 * hashes, so they must not change.
 *
 * What the module scope has counts by its name, and a closure by its variables. So editing a table, a picture or a
 * function alters a replay only where that alters the play.
 */
export function hasher(scope: ModuleScope, nameOf: (named: Named) => string = describe): Hasher {
  const known = new Map<object, number>();
  const textHashes = new Map<PropertyKey, number>();
  const hashKey = (key: PropertyKey): number =>
    textHashes.get(key) ?? textHashes.set(key, hashText(keyLabel(key))).get(key)!;

  const hashOf = (value: unknown, depth: number): number => {
    if (typeof value === "number" && !Number.isNaN(value)) return hashNumber(value);
    if (!isReference(value)) return hashText(typeof value + String(value));
    if (depth > MAX_DEPTH) return IN_CYCLE;
    let hash = known.get(value);
    if (hash === undefined) {
      known.set(value, IN_CYCLE);
      const named = scope.nameOf(value);
      known.set(value, (hash = named ? hashText(nameOf(named)) : hashObject(value, depth + 1)));
    }
    return hash;
  };

  const hashObject = (object: object, depth: number): number => {
    const kind = kindOf(object);
    let hash = hashKey(kind.name);
    // What a weak collection holds depends on the garbage collector.
    if (kind === KINDS.Held || kind.isWeak) return hash;
    if (kind.holds === "numbers") return combine(hash, hashBytes(bytesOf(object as ArrayBuffer)));
    if (kind === KINDS.Frame) hash = combine(hash, (object as Frame).place);
    const prototype = kind.prototype && Object.getPrototypeOf(object);
    if (prototype !== kind.prototype) hash = combine(hash, hashOf(prototype, depth));
    // A closure lists its variables in the order in which it uses them, which an edit may change.
    const add =
      kind.holds === "variables"
        ? (sum: unknown, item: unknown): number => ((sum as number) + hashOf(item, depth)) | 0
        : (sum: unknown, item: unknown): number => combine(sum as number, hashOf(item, depth));
    // Unlike a loop over the length, this skips the holes of a sparse array.
    if (kind !== KINDS.Object)
      hash = Array.prototype.reduce.call(kind.items(object), add, hash) as number;
    if (kind !== KINDS.Object && kind.holds !== "nothing" && kind !== KINDS.Error) return hash;
    for (const key of visibleKeys(object))
      hash = (hash + combine(combine(hashKey(key), hashOf(dataField(object, key), depth)), 1)) | 0;
    return hash;
  };

  return (value) => hashOf(value, 0) >>> 0;
}

/** Each field that play has changed in the module scope, by its name, with its value. */
export function changedFields(
  changes: Changes,
  scope: ModuleScope,
): [name: string, value: unknown][] {
  return [...changes].flatMap(([target, change]) =>
    Reflect.ownKeys(change).map((key): [string, unknown] => [
      describe(scope.nameOf(target)!, isFieldKey(key) ? key : undefined),
      change[key],
    ]),
  );
}

/** It is 0 if nothing has changed. */
export function hashChanges(changes: Changes, scope: ModuleScope, hash: Hasher): number {
  const add = (sum: number, [name, value]: [string, unknown]): number =>
    (sum + combine(hashText(name), hash(value))) | 0;
  return changedFields(changes, scope).reduce(add, 0);
}
