// The difference between two values. What an editor edits is JSON with Uint32Arrays in it, and is never changed in
// place. One patch serves a stroke on its way to the game, a second view of the same file, undo and redo.

type Path = (string | number)[];

type Change = { path: Path } & (
  | { kind: "value"; before?: unknown; after?: unknown }
  | { kind: "items"; start: number; before: unknown[]; after: unknown[] }
  | { kind: "cells"; at: Uint32Array; before: Uint32Array; after: Uint32Array }
);

export type Patch = Change[];

/** A changed cell takes three times the room in a patch, so from this share on the whole array is smaller. */
const MAX_CHANGED_SHARE = 1 / 3;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  !ArrayBuffer.isView(value);

export function diff(before: unknown, after: unknown, path: Path = []): Patch {
  if (before === after) return [];
  if (
    before instanceof Uint32Array &&
    after instanceof Uint32Array &&
    before.length === after.length
  ) {
    const at = changedCells(before, after);
    if (at?.length === 0) return [];
    if (at) {
      const [from, to] = [before, after].map((cells) => at.map((index) => cells[index]));
      return [{ kind: "cells", path, at, before: from, after: to }];
    }
  } else if (Array.isArray(before) && Array.isArray(after)) {
    if (before.length === after.length)
      return before.flatMap((item, at) => diff(item, after[at], [...path, at]));
    const shorter = Math.min(before.length, after.length);
    let [start, kept] = [0, 0];
    while (start < shorter && isSame(before[start], after[start])) start++;
    while (start + kept < shorter && isSame(before.at(-1 - kept), after.at(-1 - kept))) kept++;
    const [from, to] = [before, after].map((items) => items.slice(start, items.length - kept));
    return [{ kind: "items", path, start, before: from, after: to }];
  } else if (isRecord(before) && isRecord(after)) {
    const own = (record: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(record, key) ? record[key] : undefined;
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      diff(own(before, key), own(after, key), [...path, key]),
    );
  }
  return [{ kind: "value", path, before, after }];
}

export function isSame(a: unknown, b: unknown): boolean {
  return diff(a, b).length === 0;
}

function changedCells(before: Uint32Array, after: Uint32Array): Uint32Array | undefined {
  const most = Math.max(before.length * MAX_CHANGED_SHARE, 64);
  const changed: number[] = [];
  for (let at = 0; at < before.length; at++) {
    if (before[at] !== after[at] && changed.push(at) > most) return undefined;
  }
  return Uint32Array.from(changed);
}

export function invert(patch: Patch): Patch {
  return patch
    .map((change) => ({ ...change, before: change.after, after: change.before }) as Change)
    .reverse();
}

/** Throws if the value lacks a part that the patch is about. */
export function apply<Value>(value: Value, patch: Patch): Value {
  return patch.reduce(
    (whole, change) => update(whole, change.path, (part) => changed(part, change)),
    value,
  );
}

function changed(part: unknown, change: Change): unknown {
  if (change.kind === "value") return change.after;
  if (change.kind === "items")
    return (part as unknown[]).toSpliced(change.start, change.before.length, ...change.after);
  const cells = (part as Uint32Array).slice();
  change.at.forEach((at, index) => (cells[at] = change.after[index]));
  return cells;
}

/** A copy in which the part at `path` is what `change` makes of it. A field that becomes undefined is left out. */
export function update<Value, Part>(
  value: Value,
  path: Path,
  change: (part: Part) => unknown,
): Value {
  if (path.length === 0) return change(value as unknown as Part) as Value;
  const [key, ...rest] = path;
  const part = update((value as Record<string, unknown>)[key], rest, change);
  if (Array.isArray(value)) return value.with(key as number, part) as Value;
  const copy = { ...value, [key]: part };
  if (part === undefined) delete copy[key];
  return copy;
}

/** A copy with some other fields. One that is given as undefined is left out. */
export function withFields<Part extends object>(part: Part, fields: Partial<Part>): Part {
  return Object.entries(fields).reduce((last, [key, to]) => update(last, [key], () => to), part);
}
