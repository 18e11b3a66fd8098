import { dataField, elements, visibleKeys, isObject } from "./contents";
import { entryPath, fieldPath } from "./path";

/** Where two values differ. */
export interface Difference {
  path: string;
  before: unknown;
  after: unknown;
}

/**
 * The shallowest difference between two states, if there is one. Functions, symbols and
 * classes go by name, since each reload makes new ones.
 */
export function firstDifference(
  before: unknown,
  after: unknown,
  root: string,
  ignoreRemovedFields: boolean = false,
): Difference | undefined {
  const seen = new Map<object, Set<object>>();
  const queue: Pair[] = [{ before, after }];
  for (const pair of queue) {
    const { before: a, after: b } = pair;
    if (
      Object.is(a, b) ||
      (typeof a === typeof b && /function|symbol/.test(typeof a) && nameOf(a) === nameOf(b))
    )
      continue;
    if (!isObject(a) || !isObject(b) || a.constructor?.name !== b.constructor?.name) {
      return { path: pathOf(pair, root), before: a, after: b };
    }
    if (seen.get(a)?.has(b)) continue;
    seen.set(a, (seen.get(a) ?? new Set<object>()).add(b));
    const add = (key: unknown, x: unknown, y: unknown): void => {
      if (!Object.is(x, y)) queue.push({ before: x, after: y, parent: pair, key });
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
      const keys = new Set([...(ignoreRemovedFields ? [] : visibleKeys(a)), ...visibleKeys(b)]);
      for (const key of keys) add(key, dataField(a, key), dataField(b, key));
    }
  }
  return undefined;
}

function nameOf(value: unknown): string {
  return typeof value === "function" ? value.name : String(value);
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
    return parent?.before instanceof Map
      ? entryPath(path, key)
      : fieldPath(path, key as PropertyKey);
  }, root);
}
