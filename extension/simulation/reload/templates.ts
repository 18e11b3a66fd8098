import { dataField, isObject } from "../state/compare";

/** What an item of a collection takes its new fields from. */
export interface Model {
  old: unknown;
  fresh: unknown;
  /** The fields that may be added, where not all may. */
  only?: Set<string>;
}

type Items = ReadonlyMap<unknown, unknown>;

/** Games tell the sorts of their plain objects apart by one of these. */
function tagOf(item: object): unknown {
  const tag = dataField(item, "kind") ?? dataField(item, "type");
  return isObject(tag) ? undefined : tag;
}

function isPlain(item: object): boolean {
  return Object.getPrototypeOf(item) === Object.prototype;
}

function sameSort(item: object, other: unknown): other is object {
  return (
    isObject(other) &&
    Object.getPrototypeOf(other) === Object.getPrototypeOf(item) &&
    (!isPlain(item) ||
      tagOf(other) === undefined ||
      tagOf(item) === undefined ||
      tagOf(other) === tagOf(item))
  );
}

/** Whether `item` is what `earlier` may have become: of its sort, and with all of its fields. */
function grewFrom(item: object, earlier: unknown): earlier is object {
  if (!sameSort(item, earlier)) return false;
  const isNamed = !isPlain(item) || tagOf(earlier) !== undefined;
  return isNamed || Object.keys(earlier).every((key) => Object.hasOwn(item, key));
}

/**
 * Finds the models for a running collection's items among the items that the old and the new `init`
 * put in it. `onDoubt` gets a field that only some items of a sort should have, and so none is given.
 */
export function modelFinder(
  olds: Items,
  news: Items,
  onDoubt: (field: string) => void,
): (item: unknown, ownKey: unknown) => Model | undefined {
  const bySort = new Map<unknown, Map<string, Model | undefined>>();

  const commonModel = (item: object): Model | undefined => {
    const alike = [...olds.values()].filter((old) => grewFrom(item, old));
    const successors = [...news.values()].filter(
      (fresh): fresh is object => isObject(fresh) && alike.length > 0 && grewFrom(fresh, alike[0]),
    );
    if (successors.length === 0) return undefined;
    const only = new Set<string>();
    for (const field of new Set(successors.flatMap(Object.keys))) {
      if (alike.some((old) => Object.hasOwn(old, field))) continue;
      if (successors.every((fresh) => Object.hasOwn(fresh, field))) only.add(field);
      else onDoubt(field);
    }
    return { old: alike[0], fresh: successors[0], only };
  };

  // `ownKey` is undefined for an item whose place says nothing about which one it is.
  return (item, ownKey) => {
    if (!isObject(item)) return undefined;
    const [old, fresh] = [olds.get(ownKey), news.get(ownKey)];
    if (grewFrom(item, old) && sameSort(item, fresh)) return { old, fresh };
    const prototype = Object.getPrototypeOf(item);
    const known = bySort.get(prototype) ?? new Map<string, Model | undefined>();
    const signature = isPlain(item) ? [String(tagOf(item)), ...Object.keys(item)].join() : "";
    if (!known.has(signature)) bySort.set(prototype, known.set(signature, commonModel(item)));
    return known.get(signature);
  };
}

/** Whether an object's fields all hold objects of one shape, as in `players[id]`. */
export function isDictionary(object: object): boolean {
  const shapeOf = (key: string): string | undefined => {
    const value = dataField(object, key);
    return isObject(value) && !ArrayBuffer.isView(value) && !Array.isArray(value)
      ? Object.keys(value).join()
      : undefined;
  };
  const shapes = new Set(Object.keys(object).map(shapeOf));
  return isPlain(object) && shapes.size === 1 && !shapes.has(undefined);
}
