// A game's WeakMap and WeakSet. Unlike the native ones they can list their keys, so snapshots can hold them.

const references = new WeakMap<object, { keys: WeakRef<object>[]; pruneAt: number }>();

/** The keys that are still alive. */
export function weakKeys(collection: object): object[] {
  const known = references.get(collection);
  if (!known) return [];
  const { has } =
    collection instanceof WEAK_KINDS.WeakMap
      ? WEAK_KINDS.WeakMap.prototype
      : WEAK_KINDS.WeakSet.prototype;
  const alive = new Map(known.keys.map((reference) => [reference.deref()!, reference]));
  for (const key of alive.keys()) if (!has.call(collection, key)) alive.delete(key);
  known.keys = [...alive.values()];
  known.pruneAt = 2 * alive.size + 100;
  return [...alive.keys()];
}

function note(collection: object, key: object): void {
  if (!references.has(collection)) references.set(collection, { keys: [], pruneAt: 100 });
  const known = references.get(collection)!;
  if (known.keys.push(new WeakRef(key)) > known.pruneAt) weakKeys(collection);
}

export const WEAK_KINDS = {
  WeakMap: class extends WeakMap<object, unknown> {
    override set(key: object, value: unknown): this {
      const isNew = !super.has(key);
      super.set(key, value);
      if (isNew) note(this, key);
      return this;
    }
  },
  WeakSet: class extends WeakSet<object> {
    override add(key: object): this {
      const isNew = !super.has(key);
      super.add(key);
      if (isNew) note(this, key);
      return this;
    }
  },
};
