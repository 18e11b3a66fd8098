import { isItemStep, placeOf } from "../scope/list-items";
import type { ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { bytesOf, dataField, elements, visibleKeys, isObject } from "./contents";
import { combine, hashBytes } from "./hash-bytes";
import { keyLabel } from "./path";

/** Deeper than this, as in a long chain, differences go unnoticed. */
const MAX_DEPTH = 500;
const [IN_CYCLE, FUNCTION] = [0x51ed270b, 0x2f693b49];

const number = new Float64Array(1);
const numberWords = new Int32Array(number.buffer);

function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = combine(hash, text.charCodeAt(i));
  return hash;
}

export type Hasher = (value: unknown) => number;

/**
 * Hashes the values of a state as it is now. It ignores the order of fields and whether equal objects are
 * shared. Replays store these hashes, so they must not change.
 *
 * Classes and functions count by name. So does what the state holds of the module scope, as long as play
 * has not changed it: editing a table or a picture alters a replay only where that alters the play.
 * With no scope, it is the hash of replays of format 1, which knows none of this.
 */
export function hasher(scope?: ModuleScope): Hasher {
  const known = new Map<object, number>();
  const textHashes = new Map<PropertyKey, number>();
  const hashKey = (key: PropertyKey): number => {
    if (!textHashes.has(key)) textHashes.set(key, hashText(keyLabel(key)));
    return textHashes.get(key)!;
  };

  const hashOf = (value: unknown, depth: number): number => {
    if (typeof value === "number" && !Number.isNaN(value)) {
      number[0] = value;
      return combine(combine(1, numberWords[0]), numberWords[1]);
    }
    if (typeof value === "function") return scope ? hashFunction(value) : FUNCTION;
    if (!isObject(value)) return hashText(typeof value + String(value));
    if (depth > MAX_DEPTH) return IN_CYCLE;
    let hash = known.get(value);
    if (hash === undefined) {
      known.set(value, IN_CYCLE);
      hash = hashNamed(value, depth + 1) ?? hashObject(value, depth + 1);
      const prototype = scope && Object.getPrototypeOf(value);
      if (prototype) hash = combine(hash, hashOf(prototype.constructor, depth));
      known.set(value, hash);
    }
    return hash;
  };

  /** The engine's own classes are called whatever its build has called them. */
  const hashFunction = (value: object): number => {
    if (!known.has(value)) {
      const named = scope!.nameOf(value);
      known.set(
        value,
        hashKey(named?.owner === "outside" ? describe(named) : `${dataField(value, "name")}`),
      );
    }
    return known.get(value)!;
  };

  const hashNamed = (object: object, depth: number): number | undefined => {
    const named = scope?.nameOf(object);
    if (!named) return undefined;
    return (hashKey(describe(named)) + hashChanges(named, depth)) | 0;
  };

  /** What play has changed in a named object and in those within it. It is 0 if that is nothing. */
  const hashChanges = (named: Named, depth: number): number => {
    if (named.owner !== "game" || depth > MAX_DEPTH) return 0;
    const found = named.baseline?.diff();
    const change = found && scope!.caches.leaveOut(named, found);
    let hash = change ? hashObject(change, depth) : 0;
    for (const child of named.children ?? []) {
      const within = hashChanges(child, depth + 1);
      if (within !== 0)
        hash =
          (hash +
            combine(within, hashKey(isItemStep(child.step) ? placeOf(child.step) : child.step))) |
          0;
    }
    return hash;
  };

  const hashObject = (object: object, depth: number): number => {
    if (ArrayBuffer.isView(object)) return hashBytes(bytesOf(object));
    if (object instanceof Date) return hashOf(object.getTime(), depth);
    const items = object instanceof Map ? [...object].flat() : elements(object);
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
