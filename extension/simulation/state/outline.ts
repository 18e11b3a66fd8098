// A replay keeps the hashes of the state's parts now and then, so that a divergence can be given a path.
import type { Outline } from "../../protocol/jobs";
import type { ModuleScope } from "../scope/module-scope";
import { dataField, visibleKeys, isObject } from "./contents";
import type { Hasher } from "./hash";
import { entryPath, fieldPath } from "./path";

const MAX_PARTS = 120;
/** Few bits keep a replay small, and an outline gives only a hint. */
const HASH_BITS = 0xfff;
/** One long list must not use up all the parts. */
const MAX_ITEMS = 24;
const MAX_PATH_LENGTH = 200;

/** The parts nearest to the root, breadth first. */
export function outline(state: object, hash: Hasher, scope: ModuleScope): Outline {
  const parts: [path: string, value: unknown][] = [["state", state]];
  for (const [path, value] of parts) {
    if (parts.length >= MAX_PARTS) break;
    if (!isObject(value) || ArrayBuffer.isView(value) || (value !== state && scope.nameOf(value)))
      continue;
    if (value instanceof Map) {
      for (const [key, item] of [...value].slice(0, MAX_ITEMS))
        parts.push([entryPath(path, key), item]);
    } else {
      const keys = Array.isArray(value)
        ? Object.keys(value.slice(0, MAX_ITEMS))
        : visibleKeys(value);
      for (const key of keys.slice(0, MAX_PARTS))
        parts.push([fieldPath(path, key), dataField(value, key)]);
    }
  }
  return parts
    .slice(0, MAX_PARTS)
    .filter(([path]) => path.length <= MAX_PATH_LENGTH)
    .map(([path, value]) => [path, hash(value) & HASH_BITS]);
}

/** Follows the first part that differs down to the smallest one. */
export function differingPath(recorded: Outline, now: Outline): string | undefined {
  const [before, after] = [new Map(recorded), new Map(now)];
  let found: string | undefined;
  for (const path of new Set([...after.keys(), ...before.keys()])) {
    const isWithin =
      found === undefined || [".", "["].some((mark) => path.startsWith(found + mark));
    // A part that only one side lists may have been cut off from the other.
    const isKnown =
      (after.has(path) || now.length < MAX_PARTS) &&
      (before.has(path) || recorded.length < MAX_PARTS);
    if (isWithin && isKnown && before.get(path) !== after.get(path)) found = path;
  }
  return found;
}
