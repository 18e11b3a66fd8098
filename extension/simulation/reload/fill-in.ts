import { Sprite } from "../../engine";
import type { ClassTable } from "../state/classes";
import { dataField, elements, isObject } from "../state/compare";
import { pack } from "../state/pack";
import { defineField, unpack } from "../state/unpack";

/** An object of the running state, and its like in the states of the old and the new `init`. */
type Likes = [live: object, old: object, fresh: object];

/**
 * Adds to `live` what `fresh`, the state of the new `init`, has and `old`, that of the old `init`,
 * had not. Comparing with `old` keeps what the game itself deleted from coming back.
 */
export function fillIn(live: object, old: object, fresh: object, classes: ClassTable): void {
  const standIns = new Map<object, object>();
  /** Fresh objects that are the like of several live ones. */
  const models = new Set<object>();
  const seen = new Set<object>();
  const additions: { likes: Likes; value: unknown; put: (copy: unknown) => void }[] = [];
  const queue: Likes[] = [];
  const visit = (...likes: unknown[]): void => {
    if (!likes.every(isObject) || seen.has(likes[0])) return;
    if (new Set(likes.map((like) => Object.getPrototypeOf(like))).size > 1) return;
    const [a, b, c] = likes;
    seen.add(a);
    if (standIns.has(c)) models.add(c);
    else standIns.set(c, a);
    queue.push([a, b, c]);
  };

  visit(live, old, fresh);
  for (const likes of queue) {
    const [a, b, c] = likes;
    if (ArrayBuffer.isView(a) || a instanceof ArrayBuffer) continue;
    if (a instanceof Map && b instanceof Map && c instanceof Map) {
      for (const [key, value] of c) {
        if (isObject(key) || b.has(key) || a.has(key)) continue;
        additions.push({ likes, value, put: (copy) => a.set(key, copy) });
      }
      for (const [key, value] of a) {
        visit(value, likeOf(value, b.get(key), b), likeOf(value, c.get(key), c));
      }
    } else if (a instanceof Array || a instanceof Set) {
      const [olds, news] = [elements(b) as unknown[], elements(c) as unknown[]];
      (elements(a) as unknown[]).forEach((value, index) => {
        visit(value, likeOf(value, olds[index], olds), likeOf(value, news[index], news));
      });
    } else {
      for (const key of Object.keys(c)) {
        const value = dataField(c, key);
        if (Object.hasOwn(b, key) || Object.hasOwn(a, key)) {
          visit(dataField(a, key), dataField(b, key), value);
        } else additions.push({ likes, value, put: (copy) => defineField(a, key, copy) });
      }
    }
  }

  // An added value may point at what the state had before. It must point at the live one.
  for (const { likes, value, put } of additions) {
    const [liveOwner, , freshOwner] = likes;
    const standIn = (object: object): object | undefined => {
      if (object === freshOwner) return liveOwner;
      return standIns.get(object) ?? (object instanceof Sprite ? object : undefined);
    };
    const [copy] = unpack(pack([value], classes, standIn), classes) as unknown[];
    // Two new fields that share a value go on sharing it; the items of a list each get their own.
    if (isObject(value) && !models.has(freshOwner)) standIns.set(value, copy as object);
    put(copy);
  }
}

/** The model for an item: the one at its own place, or else the first of its class. */
function likeOf(
  item: unknown,
  atSamePlace: unknown,
  all: { values(): Iterable<unknown> },
): unknown {
  if (!isObject(item)) return undefined;
  const isLike = (other: unknown): boolean =>
    isObject(other) && Object.getPrototypeOf(other) === Object.getPrototypeOf(item);
  if (isLike(atSamePlace)) return atSamePlace;
  for (const other of all.values()) if (isLike(other)) return other;
  return undefined;
}
