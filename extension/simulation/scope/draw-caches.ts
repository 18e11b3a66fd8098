import type { Change } from "./baseline";
import type { Named } from "./names";

/** Under a variable where ticks have changed this many objects, all is taken to be state, as in a physics world. */
const MANY_OBJECTS = 20;

/**
 * Tells module data that only `draw` changes, which is a cache, from that which ticks change, which is state.
 * Comparing the scope around each draw would cost too much. So when a field has changed for the first time,
 * the session runs the ticks since its last snapshot again without drawing, and sees whether it changes then too.
 */
export class DrawCaches {
  private readonly cached = new Map<Named, Set<PropertyKey>>();
  private readonly ticked = new Map<Named, Set<PropertyKey>>();
  private readonly tickedUnderRoot = new Map<Named, number>();

  get isEmpty(): boolean {
    return this.cached.size === 0;
  }

  /** The fields of a change, less its caches, that are not known to be state. A library's are all state. */
  unsorted(named: Named, change: Change): PropertyKey[] {
    if (named.owner !== "game" || (this.tickedUnderRoot.get(rootOf(named)) ?? 0) >= MANY_OBJECTS)
      return [];
    return Reflect.ownKeys(change).filter((key) => !this.ticked.get(named)?.has(key));
  }

  noteState(named: Named, keys: PropertyKey[]): void {
    if (named.owner !== "game" || keys.length === 0) return;
    if (!this.ticked.has(named)) {
      const root = rootOf(named);
      this.ticked.set(named, new Set());
      this.tickedUnderRoot.set(root, (this.tickedUnderRoot.get(root) ?? 0) + 1);
    }
    for (const key of keys) {
      this.ticked.get(named)!.add(key);
      if (this.cached.get(named)?.delete(key) && this.cached.get(named)!.size === 0)
        this.cached.delete(named);
    }
  }

  noteCache(named: Named, keys: PropertyKey[]): void {
    if (keys.length > 0)
      this.cached.set(named, new Set([...(this.cached.get(named) ?? []), ...keys]));
  }

  /** Takes the caches out of a change. Undefined if nothing is left. */
  leaveOut(named: Named, change: Change): Change | undefined {
    const keys = this.cached.get(named);
    if (!keys) return change;
    for (const key of keys) delete change[key];
    return Reflect.ownKeys(change).length > 0 ? change : undefined;
  }

  /** Runs a tick. A cache that it changes turns out to be state after all. */
  watch(tick: () => void): void {
    if (this.isEmpty) return tick();
    const watches = [...this.cached].flatMap(([named, keys]) =>
      Array.from(keys, (key) => ({ named, key, isSame: named.baseline!.watch(key) })),
    );
    try {
      tick();
    } finally {
      for (const { named, key, isSame } of watches) if (!isSame()) this.noteState(named, [key]);
    }
  }
}

function rootOf(named: Named): Named {
  while (named.parent) named = named.parent;
  return named;
}
