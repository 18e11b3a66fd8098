import { recipeOf } from "../scope/closures";
import type { Frame } from "../scope/generators";
import { isReference, sameItems } from "./contents";
import { behindProxy, elementsOf, entriesOf, KINDS, kindOf } from "./kinds";
import { entryPath, fieldPath } from "./path";

/** Where two values differ. */
export interface Difference {
  path: string;
  /** The keys along that path. */
  keys: unknown[];
  before: unknown;
  after: unknown;
}

interface Pair {
  before: unknown;
  after: unknown;
  parent?: Pair;
  key?: unknown;
}

const SIZE = Symbol("size");

export function firstDifference(...values: Parameters<typeof differences>): Difference | undefined {
  return differences(...values).next().value ?? undefined;
}

/** The differences between two states, shallowest first. Symbols, classes and functions with no site go by name. */
export function* differences(
  before: unknown,
  after: unknown,
  root: string,
  ignoreRemovedFields: boolean = false,
): Generator<Difference, void> {
  const seen = new Map<object, Set<object>>();
  const queue: Pair[] = [{ before, after }];
  for (const pair of queue) {
    const [a, b] = [behindProxy(pair.before), behindProxy(pair.after)];
    if (Object.is(a, b) || (typeof a === "symbol" && String(a) === String(b))) continue;
    if (!isReference(a) || !isReference(b) || !isSameSort(a, b)) {
      yield { ...pathOf(pair, root), before: a, after: b };
      continue;
    }
    if (seen.get(a)?.has(b)) continue;
    seen.set(a, (seen.get(a) ?? new Set<object>()).add(b));
    const add = (key: unknown, x: unknown, y: unknown): void => {
      if (!Object.is(x, y)) queue.push({ before: x, after: y, parent: pair, key });
    };
    const [x, y] = [elementsOf(a), elementsOf(b)];
    if (x && y && x.length !== y.length)
      add(a instanceof Set ? SIZE : "length", x.length, y.length);
    else if (x && y) {
      for (let i = 0; i < x.length; i++) {
        add(i, x[i], y[i]);
        if (ArrayBuffer.isView(x) && !Object.is(x[i], y[i])) break;
      }
    } else if (a instanceof Map && b instanceof Map) {
      add(SIZE, a.size, b.size);
      const others = [...b];
      [...a].forEach(([key, value], at) =>
        isReference(key) ? add(key, [key, value], others[at]) : add(key, value, b.get(key)),
      );
    } else {
      const [olds, news] = [new Map(entriesOf(a)), new Map(entriesOf(b))];
      for (const key of ignoreRemovedFields
        ? news.keys()
        : new Set([...olds.keys(), ...news.keys()]))
        add(key, olds.get(key), news.get(key));
    }
  }
}

/** Whether two values are alike, but for their fields, elements and variables. */
function isSameSort(a: object, b: object): boolean {
  const kind = kindOf(a);
  if (kind !== kindOf(b)) return false;
  if (kind === KINDS.Generator) {
    const [x, y] = [a, b].map((each) => kind.items(each)[0] as Frame | undefined);
    return x?.site.id === y?.site.id && x?.place === y?.place;
  }
  if (kind === KINDS.Closure) return recipeOf(a)!.site!.id === recipeOf(b)!.site!.id;
  if (typeof a === "function") return a.name === (b as () => void).name;
  if (kind === KINDS.Cursor) return kind.items(a)[2] === kind.items(b)[2];
  const isSameClass = a.constructor?.name === b.constructor?.name;
  return isSameClass && (kind.holds !== "parts" || sameItems(kind.items(a), kind.items(b)));
}

function pathOf(pair: Pair, root: string): Pick<Difference, "path" | "keys"> {
  const steps: Pair[] = [];
  for (let step = pair; step.parent; step = step.parent) steps.push(step);
  const path = steps.reduceRight((path, { parent, key }) => {
    if (key === SIZE) return `${path}.size`;
    return parent?.before instanceof Map
      ? entryPath(path, key)
      : fieldPath(path, key as PropertyKey);
  }, root);
  return { path, keys: steps.map(({ key }) => key).reverse() };
}
