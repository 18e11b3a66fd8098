import { firstDifference } from "../state/compare";
import { dataField, visibleKeys, isObject, itemsOf } from "../state/contents";

/** An object of the old `init`, and what the new one makes in its place. */
export type Pair = [old: object, fresh: object];

/** A field that the new `init` gives and the old one did not. */
export interface NewField {
  key: unknown;
  value: unknown;
  /** False if the objects that it was found in do not all have it, or have it with different values. */
  isCertain: boolean;
  /** Whether each running object that takes it must get a copy, as with `path: []`. */
  needsCopy: boolean;
}

/**
 * What a running object takes its new fields from. That is one pair where it is known which of `init`'s
 * objects the running one is, and otherwise all the pairs that it may be like.
 */
export class Template {
  private fields: NewField[] | undefined;
  private children: Map<unknown, Template | undefined> | undefined;
  private kinds: Map<unknown, Map<string, Template | undefined>> | undefined;

  /** `isOwn` says that the first pair is this object's and no other's. */
  constructor(
    readonly pairs: Pair[],
    readonly isOwn: boolean,
  ) {}

  get newFields(): NewField[] {
    if (this.fields) return this.fields;
    const keys = new Set<unknown>();
    for (const [, fresh] of this.pairs) for (const key of keysIn(fresh)) keys.add(key);
    for (const [old] of this.pairs) for (const key of keysIn(old)) keys.delete(key);
    return (this.fields = Array.from(keys, (key) => {
      const values = this.pairs.map(([, fresh]) => valueIn(fresh, key));
      const isCertain = this.pairs.every(
        ([, fresh], at) =>
          hasKey(fresh, key) && (at === 0 || !firstDifference(values[0], values[at], "")),
      );
      return {
        key,
        value: values[0],
        isCertain,
        needsCopy: !this.isOwn && (values.length < 2 || values[0] !== values[1]),
      };
    }));
  }

  /** The template for what lies under a key. */
  child(key: unknown): Template | undefined {
    const make = (): Template | undefined => {
      const pairs = this.pairs.map((pair) => pair.map((side) => valueIn(side, key)));
      const areObjects = pairs.every(([old, fresh]) => isObject(old) && sameClass(old, fresh));
      return areObjects ? new Template(pairs as Pair[], this.isOwn) : undefined;
    };
    if (this.isOwn) return make();
    this.children ??= new Map();
    if (!this.children.has(key)) this.children.set(key, make());
    return this.children.get(key);
  }

  /** The template for an item of this collection, where nothing says which of `init`'s it is. */
  like(item: object): Template | undefined {
    const prototype = Object.getPrototypeOf(item);
    const known =
      (this.kinds ??= new Map()).get(prototype) ?? new Map<string, Template | undefined>();
    const signature = isPlain(item) ? [String(tagOf(item)), ...Object.keys(item)].join() : "";
    if (!known.has(signature)) {
      const [olds, news] = [0, 1].map((side) => this.pairs.flatMap((pair) => itemsIn(pair[side])));
      const origins = olds.filter((old) => couldComeFrom(item, old));
      const successors = news.filter(
        (fresh) => origins.length > 0 && couldComeFrom(fresh, origins[0]),
      );
      const pairs = successors.map((fresh, at): Pair => [origins[at] ?? origins[0], fresh]);
      this.kinds.set(
        prototype,
        known.set(signature, pairs.length > 0 ? new Template(pairs, false) : undefined),
      );
    }
    return known.get(signature);
  }
}

/** The keys under which an object or a Map holds things. A list has none. */
export function keysIn(object: object): Iterable<unknown> {
  if (object instanceof Map) return object.keys();
  return Array.isArray(object) || ArrayBuffer.isView(object) ? [] : visibleKeys(object);
}

export function hasKey(object: object, key: unknown): boolean {
  return object instanceof Map ? object.has(key) : Object.hasOwn(object, key as PropertyKey);
}

export function valueIn(object: object, key: unknown): unknown {
  return object instanceof Map ? object.get(key) : dataField(object, key as PropertyKey);
}

/** The objects in a list, a Set, a Map, or an object that serves as a dictionary. */
export function itemsIn(object: object): object[] {
  const items = object instanceof Map ? [...object.values()] : itemsOf(object);
  return (items ?? Array.from(keysIn(object), (key) => valueIn(object, key))).filter(isObject);
}

/** Games tell the kinds of their plain objects apart by one of these. */
function tagOf(item: object): unknown {
  return dataField(item, "kind") ?? dataField(item, "type");
}

function isPlain(item: object): boolean {
  return Object.getPrototypeOf(item) === Object.prototype;
}

export function sameClass(item: object, other: unknown): other is object {
  return isObject(other) && Object.getPrototypeOf(other) === Object.getPrototypeOf(item);
}

function sameKind(item: object, other: unknown): other is object {
  if (!sameClass(item, other)) return false;
  const tags = isPlain(item) ? [tagOf(item), tagOf(other)] : [];
  return tags.some((tag) => tag === undefined || isObject(tag)) || tags[0] === tags[1];
}

/** Whether play could have turned `earlier` into `item`: it is of the same kind, and has all of its fields. */
export function couldComeFrom(item: object, earlier: unknown): earlier is object {
  if (!sameKind(item, earlier)) return false;
  const tag = tagOf(earlier);
  const isNamed = !isPlain(item) || (tag !== undefined && !isObject(tag));
  return isNamed || Object.keys(earlier).every((key) => Object.hasOwn(item, key));
}

/** Whether an object's fields all hold objects of one shape, as in `players[id]`. */
export function isDictionary(object: object): boolean {
  let shape: string | undefined;
  const hasShape = (key: string): boolean => {
    const value = dataField(object, key);
    if (!isObject(value) || ArrayBuffer.isView(value) || Array.isArray(value)) return false;
    const own = Object.keys(value).join();
    return own === (shape ??= own);
  };
  return isPlain(object) && Object.keys(object).every(hasShape) && shape !== undefined;
}
