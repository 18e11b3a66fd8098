/** In a change, a collection with the new items, or the patch for a typed array. */
export const CONTENTS = Symbol.for("framepull.contents");
/** In a change, the keys of the fields that are to be deleted before any is set. */
export const REMOVED = Symbol.for("framepull.removed");
/** In a change, true if the object has been frozen, and false if it has only been closed to new fields. */
export const FROZEN = Symbol.for("framepull.frozen");

/** The fields of one object of the module scope that differ from its baseline, with their values. */
export type Change = Record<PropertyKey, unknown>;

/** What play has changed in the module scope, by the object that it has changed. */
export type Changes = Map<object, Change>;

/** Whether a key of a change stands for a field. */
export function isFieldKey(key: PropertyKey): boolean {
  return key !== CONTENTS && key !== REMOVED && key !== FROZEN;
}

/** A field that was deleted and set again counts too: it has moved to the end, which a loop over the keys would notice. */
export function removedKeys(
  before: readonly PropertyKey[],
  now: readonly PropertyKey[],
): Set<PropertyKey> {
  const places = new Map(now.map((key, index) => [key, index]));
  const isOrdered = (key: PropertyKey): boolean => typeof key === "string" && !/^\d+$/.test(key);
  let next = now.findIndex(isOrdered);
  const stays = (key: PropertyKey): boolean =>
    isOrdered(key) ? places.get(key) === next && ++next > 0 : places.has(key);
  return new Set(before.filter((key) => !stays(key)));
}
