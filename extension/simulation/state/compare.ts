import { entryPath, fieldPath } from "./path";

/** Where two values differ. */
export interface Difference {
  path: string;
  before: unknown;
  after: unknown;
}

interface CompareOptions {
  ignoreRemovedFields?: boolean;
  /** Makes it a difference that both states hold the very same object. */
  mustNotShare?(object: object): boolean;
}

/**
 * The shallowest difference between two states, if there is one. Functions count as equal, and
 * classes go by name, since each reload makes new ones.
 */
export function firstDifference(
  before: unknown,
  after: unknown,
  root: string,
  { ignoreRemovedFields = false, mustNotShare }: CompareOptions = {},
): Difference | undefined {
  const seen = new Map<object, Set<object>>();
  const queue: Pair[] = [{ before, after }];
  for (const pair of queue) {
    const { before: a, after: b } = pair;
    if (a === b && isObject(a) && mustNotShare?.(a))
      return { path: pathOf(pair, root), before: a, after: b };
    if (Object.is(a, b) || (typeof a === "function" && typeof b === "function")) continue;
    if (!isObject(a) || !isObject(b) || a.constructor?.name !== b.constructor?.name) {
      return { path: pathOf(pair, root), before: a, after: b };
    }
    if (seen.get(a)?.has(b)) continue;
    seen.set(a, (seen.get(a) ?? new Set<object>()).add(b));
    const add = (key: unknown, x: unknown, y: unknown): void => {
      if (!Object.is(x, y) || (mustNotShare && isObject(x)))
        queue.push({ before: x, after: y, parent: pair, key });
    };
    if (a instanceof Map && b instanceof Map) {
      add(SIZE, a.size, b.size);
      const others = [...b];
      let index = 0;
      for (const [key, value] of a) {
        if (!isObject(key)) add(key, value, b.get(key));
        else add(key, [key, value], others[index]);
        index++;
      }
      continue;
    }
    const [x, y] = [elements(a), elements(b)];
    if (x && y) {
      if (x.length !== y.length) add(a instanceof Set ? SIZE : "length", x.length, y.length);
      else {
        for (let i = 0; i < x.length; i++) {
          add(i, x[i], y[i]);
          if (ArrayBuffer.isView(x) && !Object.is(x[i], y[i])) break;
        }
      }
    } else if (a instanceof Date) add("time", Number(a), Number(b));
    else {
      const keys = new Set([...(ignoreRemovedFields ? [] : Object.keys(a)), ...Object.keys(b)]);
      for (const key of keys) add(key, dataField(a, key), dataField(b, key));
    }
  }
  return undefined;
}

const SIZE = Symbol("size");

interface Pair {
  before: unknown;
  after: unknown;
  parent?: Pair;
  key?: unknown;
}

function pathOf(pair: Pair, root: string): string {
  const steps: Pair[] = [];
  for (let step = pair; step.parent; step = step.parent) steps.push(step);
  return steps.reduceRight((path, { parent, key }) => {
    if (key === SIZE) return `${path}.size`;
    return parent?.before instanceof Map ? entryPath(path, key) : fieldPath(path, key as string);
  }, root);
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** A field's value, without running a getter. */
export function dataField(object: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

/** The contents of an array, a Set, a typed array or a buffer. */
export function elements(object: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(object)) return object;
  if (object instanceof Set) return [...object];
  if (object instanceof ArrayBuffer) return new Uint8Array(object);
  if (object instanceof DataView) {
    return new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
  }
  return ArrayBuffer.isView(object) ? (object as Uint8Array) : undefined;
}
