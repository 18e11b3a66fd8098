// A replay keeps the hashes of the state's parts now and then, so that a divergence can be given a path.
import type { Outline } from "../../protocol/jobs";
import type { ModuleScope } from "../scope/module-scope";
import { isObject } from "./contents";
import type { Hasher } from "./hash";
import { entriesOf } from "./kinds";
import { entryPath, fieldPath } from "./path";

const MAX_PARTS = 120;
/** Few bits keep a replay small, and an outline gives only a hint. */
const HASH_BITS = 0xfff;
/** One long list must not use up all the parts. */
const MAX_ITEMS = 24;
const MAX_PATH_LENGTH = 200;

/** The parts nearest to the roots, breadth first. The first root is the state. */
export function outline(
  roots: [path: string, value: unknown][],
  hash: Hasher,
  scope: ModuleScope,
): Outline {
  const parts = roots.slice(0, MAX_PARTS / 2);
  for (const [path, value] of parts) {
    if (parts.length >= MAX_PARTS) break;
    if (!isObject(value) || (path !== "state" && scope.nameOf(value))) continue;
    const isMap = value instanceof Map;
    const entries = Array.isArray(value)
      ? Object.entries(value.slice(0, MAX_ITEMS))
      : entriesOf(value);
    for (const [key, item] of entries.slice(0, isMap ? MAX_ITEMS : MAX_PARTS))
      parts.push([isMap ? entryPath(path, key) : fieldPath(path, key as PropertyKey), item]);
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
