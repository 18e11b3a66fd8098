import { Sprite } from "../../engine";
import type { ClassTable } from "../state/classes";
import { dataField, elements, isObject } from "../state/compare";
import { pack } from "../state/pack";
import { defineField, unpack } from "../state/unpack";
import { isDictionary, templateFinder } from "./templates";

/** One object in three states: the running one, the old `init`'s and the new `init`'s. */
interface Counterparts {
  live: object;
  old: object;
  fresh: object;
  /** The fields that may be added to it, where not all may. */
  only?: Set<string>;
}

type Items = Iterable<[key: unknown, item: unknown]>;

/**
 * Adds to the running state the fields that the new `init` has and the old `init` had not.
 *
 *     old init   { key: true, foes: [{ x: 10 }] }
 *     running    {            foes: [{ x: 37 }, { x: 52 }] }
 *     new init   { key: true, foes: [{ x: 10, hp: 3 }], lives: 5 }
 *     result     {            foes: [{ x: 37, hp: 3 }, { x: 52, hp: 3 }], lives: 5 }
 *
 * `lives` is new, so it is added. `key` is not: the game deleted it, and it must not come back. Both running
 * foes have the old foe's shape, so the new foe is the template for both, and each gets `hp`.
 *
 * Returns a field that was left out because only some items should have it, and it is not clear which.
 */
export function fillIn(
  liveState: object,
  oldState: object,
  freshState: object,
  classes: ClassTable,
): string | undefined {
  /** For each object of the new `init`, the running one that references to it should lead to. */
  const substitutes = new Map<object, object>();
  /** Objects from the new `init` that serve as the template for more than one running object. */
  const sharedTemplates = new Set<object>();
  const seen = new Set<object>();
  const additions: { owner: Counterparts; value: unknown; put: (copy: unknown) => void }[] = [];
  const queue: Counterparts[] = [];
  let ambiguousField: string | undefined;
  const visit = (live: unknown, old: unknown, fresh: unknown, only?: Set<string>): void => {
    if (!isObject(live) || !isObject(old) || !isObject(fresh) || seen.has(live)) return;
    if (new Set([live, old, fresh].map((each) => Object.getPrototypeOf(each))).size > 1) return;
    seen.add(live);
    if (substitutes.has(fresh)) sharedTemplates.add(fresh);
    else substitutes.set(fresh, live);
    queue.push({ live, old, fresh, only });
  };
  const visitItems = (items: Items, olds: Items, news: Items, matchByKey: boolean): void => {
    const find = templateFinder(
      new Map(olds),
      new Map(news),
      (field) => (ambiguousField ??= field),
    );
    for (const [key, item] of items) {
      const template = find(item, matchByKey ? key : undefined);
      if (template) visit(item, template.old, template.fresh, template.only);
    }
  };

  visit(liveState, oldState, freshState);
  for (const owner of queue) {
    const { live, old, fresh, only } = owner;
    if (ArrayBuffer.isView(live) || live instanceof ArrayBuffer) continue;
    if (live instanceof Map && old instanceof Map && fresh instanceof Map) {
      for (const [key, value] of fresh) {
        if (isObject(key) || old.has(key) || live.has(key)) continue;
        additions.push({ owner, value, put: (copy) => live.set(key, copy) });
      }
      visitItems(live, old, fresh, true);
    } else if (live instanceof Array || live instanceof Set) {
      const [items, olds, news] = [live, old, fresh].map(objectsIn);
      // An index says which item this is only while no item has come or gone.
      visitItems(items, olds, news, items.length === olds.length && items.length === news.length);
    } else {
      for (const key of Object.keys(fresh)) {
        const value = dataField(fresh, key);
        if (Object.hasOwn(old, key) || Object.hasOwn(live, key)) {
          visit(dataField(live, key), dataField(old, key), value);
        } else if (only?.has(key) ?? true) {
          additions.push({ owner, value, put: (copy) => defineField(live, key, copy) });
        }
      }
      if (live === liveState || !isDictionary(old)) continue;
      visitItems(fieldsOf(live), fieldsOf(old), fieldsOf(fresh), true);
    }
  }

  // A new field such as `target: hero` must lead to the running hero, not to a copy of the new init's.
  for (const { owner, value, put } of additions) {
    const substitute = (object: object): object | undefined => {
      if (object === owner.fresh) return owner.live;
      return substitutes.get(object) ?? (object instanceof Sprite ? object : undefined);
    };
    const [copy] = unpack(pack([value], classes, substitute), classes) as unknown[];
    // Two new fields that share a value go on sharing it, but the items of a list each get their own.
    if (isObject(value) && !sharedTemplates.has(owner.fresh))
      substitutes.set(value, copy as object);
    put(copy);
  }
  return ambiguousField;
}

function objectsIn(list: object): [number, unknown][] {
  const objects: [number, unknown][] = [];
  (elements(list) as unknown[]).forEach(
    (item, index) => isObject(item) && objects.push([index, item]),
  );
  return objects;
}

function fieldsOf(object: object): Items {
  return Object.keys(object).map((key) => [key, dataField(object, key)]);
}
