import { Sprite } from "../../engine";
import type { ClassTable } from "../state/classes";
import { dataField, elements, isObject } from "../state/compare";
import { pack } from "../state/pack";
import { defineField, unpack } from "../state/unpack";
import { isDictionary, modelFinder } from "./templates";

/** An object of the running state, and its like in the states of the old and the new `init`. */
type Likes = [live: object, old: object, fresh: object, only?: Set<string>];

/**
 * Adds to `live` what `fresh`, the state of the new `init`, has and `old`, that of the old `init`,
 * had not. Comparing with `old` keeps what the game itself deleted from coming back. Returns a
 * field that was left out, because the items that should have it cannot be told from the others.
 */
export function fillIn(
  live: object,
  old: object,
  fresh: object,
  classes: ClassTable,
): string | undefined {
  const substitutes = new Map<object, object>();
  /** Fresh objects that are the like of several live ones. */
  const models = new Set<object>();
  const seen = new Set<object>();
  const additions: { likes: Likes; value: unknown; put: (copy: unknown) => void }[] = [];
  const queue: Likes[] = [];
  let doubtful: string | undefined;
  const visit = (a: unknown, b: unknown, c: unknown, only?: Set<string>): void => {
    if (!isObject(a) || !isObject(b) || !isObject(c) || seen.has(a)) return;
    if (new Set([a, b, c].map((like) => Object.getPrototypeOf(like))).size > 1) return;
    seen.add(a);
    if (substitutes.has(c)) models.add(c);
    else substitutes.set(c, a);
    queue.push([a, b, c, only]);
  };
  const visitItems = (items: Items, olds: Items, news: Items, keysHold: boolean): void => {
    const modelOf = modelFinder(new Map(olds), new Map(news), (field) => (doubtful ??= field));
    for (const [key, item] of items) {
      const model = modelOf(item, keysHold ? key : undefined);
      if (model) visit(item, model.old, model.fresh, model.only);
    }
  };

  visit(live, old, fresh);
  for (const likes of queue) {
    const [a, b, c, only] = likes;
    if (ArrayBuffer.isView(a) || a instanceof ArrayBuffer) continue;
    if (a instanceof Map && b instanceof Map && c instanceof Map) {
      for (const [key, value] of c) {
        if (isObject(key) || b.has(key) || a.has(key)) continue;
        additions.push({ likes, value, put: (copy) => a.set(key, copy) });
      }
      visitItems(a, b, c, true);
    } else if (a instanceof Array || a instanceof Set) {
      const [items, olds, news] = [a, b, c].map((list) => objectsIn(elements(list) as unknown[]));
      visitItems(items, olds, news, items.length === olds.length && items.length === news.length);
    } else {
      for (const key of Object.keys(c)) {
        const value = dataField(c, key);
        if (Object.hasOwn(b, key) || Object.hasOwn(a, key)) {
          visit(dataField(a, key), dataField(b, key), value);
        } else if (only?.has(key) ?? true) {
          additions.push({ likes, value, put: (copy) => defineField(a, key, copy) });
        }
      }
      if (a !== live && isDictionary(b)) visitItems(fieldsOf(a), fieldsOf(b), fieldsOf(c), true);
    }
  }

  // An added value may point at what the state had before. It must point at the live one.
  for (const { likes, value, put } of additions) {
    const [liveOwner, , freshOwner] = likes;
    const substitute = (object: object): object | undefined => {
      if (object === freshOwner) return liveOwner;
      return substitutes.get(object) ?? (object instanceof Sprite ? object : undefined);
    };
    const [copy] = unpack(pack([value], classes, substitute), classes) as unknown[];
    // Two new fields that share a value go on sharing it; the items of a list each get their own.
    if (isObject(value) && !models.has(freshOwner)) substitutes.set(value, copy as object);
    put(copy);
  }
  return doubtful;
}

type Items = Iterable<[key: unknown, item: unknown]>;

function objectsIn(list: unknown[]): [number, unknown][] {
  const objects: [number, unknown][] = [];
  list.forEach((item, index) => isObject(item) && objects.push([index, item]));
  return objects;
}

function fieldsOf(object: object): Items {
  return Object.keys(object).map((key) => [key, dataField(object, key)]);
}
