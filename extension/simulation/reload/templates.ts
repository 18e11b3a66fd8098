import { dataField, isObject } from "../state/compare";

/** The items of the old and the new `init` that a running item takes its new fields from. */
export interface Template {
  old: unknown;
  fresh: unknown;
  /** The fields that may be added, where not all may. */
  only?: Set<string>;
}

type Items = ReadonlyMap<unknown, unknown>;

/** Games tell the kinds of their plain objects apart by one of these. */
function tagOf(item: object): unknown {
  const tag = dataField(item, "kind") ?? dataField(item, "type");
  return isObject(tag) ? undefined : tag;
}

function isPlain(item: object): boolean {
  return Object.getPrototypeOf(item) === Object.prototype;
}

function sameKind(item: object, other: unknown): other is object {
  return (
    isObject(other) &&
    Object.getPrototypeOf(other) === Object.getPrototypeOf(item) &&
    (!isPlain(item) ||
      tagOf(other) === undefined ||
      tagOf(item) === undefined ||
      tagOf(other) === tagOf(item))
  );
}

/** Whether play could have turned `earlier` into `item`: it is of the same kind, and has all of its fields. */
function couldComeFrom(item: object, earlier: unknown): earlier is object {
  if (!sameKind(item, earlier)) return false;
  const isNamed = !isPlain(item) || tagOf(earlier) !== undefined;
  return isNamed || Object.keys(earlier).every((key) => Object.hasOwn(item, key));
}

/**
 * Finds the templates for a running collection's items among the items that the old and the new `init`
 * put in it. `onAmbiguous` gets a field that only some items of a kind should have, and so none is given.
 */
export function templateFinder(
  olds: Items,
  news: Items,
  onAmbiguous: (field: string) => void,
): (item: unknown, ownKey: unknown) => Template | undefined {
  const byKind = new Map<unknown, Map<string, Template | undefined>>();

  const commonTemplate = (item: object): Template | undefined => {
    const origins = [...olds.values()].filter((old) => couldComeFrom(item, old));
    const successors = [...news.values()].filter(
      (fresh): fresh is object =>
        isObject(fresh) && origins.length > 0 && couldComeFrom(fresh, origins[0]),
    );
    if (successors.length === 0) return undefined;
    const only = new Set<string>();
    for (const field of new Set(successors.flatMap(Object.keys))) {
      if (origins.some((old) => Object.hasOwn(old, field))) continue;
      if (successors.every((fresh) => Object.hasOwn(fresh, field))) only.add(field);
      else onAmbiguous(field);
    }
    return { old: origins[0], fresh: successors[0], only };
  };

  // `ownKey` is the item's key or index. It is undefined where items may have moved, so that it identifies none.
  return (item, ownKey) => {
    if (!isObject(item)) return undefined;
    const [old, fresh] = [olds.get(ownKey), news.get(ownKey)];
    if (couldComeFrom(item, old) && sameKind(item, fresh)) return { old, fresh };
    const prototype = Object.getPrototypeOf(item);
    const known = byKind.get(prototype) ?? new Map<string, Template | undefined>();
    const signature = isPlain(item) ? [String(tagOf(item)), ...Object.keys(item)].join() : "";
    if (!known.has(signature)) byKind.set(prototype, known.set(signature, commonTemplate(item)));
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
