import type { Baselines } from "./baselines";
import type { Change, Changes } from "./change";
import { lineage, type Named } from "./names";

/** Under a variable where ticks have changed this many objects, all is taken to be state, as in a physics world. */
const MANY_OBJECTS = 20;

/** What is needed of a module scope. */
interface Scope {
  own: Baselines;
  nameOf(value: unknown): Named | undefined;
  baselinesOf(value: unknown): Baselines | undefined;
  changesOf(objects: object[]): Changes;
}

type Keys = Map<object, Set<PropertyKey>>;

/**
 * Tells module data that only `draw` changes, which is a cache, from that which ticks change, which is state.
 * Comparing the whole scope around each draw would cost too much. So when a field has changed for the first time,
 * `sortChanges` runs the ticks since the last snapshot again without drawing, and sees whether it changes then too.
 */
export class DrawCaches {
  /**
   * Set once ticks and `draw` are known to write the same field, as with a dirty flag. A cache that was dropped might then
   * never be filled again, so snapshots keep the caches.
   */
  hasFlags: boolean;
  /** Set if they are too large for that. */
  areTooLarge = false;
  /** The module-level variables and the objects in them, which is where flags are kept. */
  private shallow: object[] | undefined;
  private readonly cached: Keys = new Map();
  private readonly ticked: Keys = new Map();
  private readonly tickedUnderRoot = new Map<Named, number>();

  constructor(
    private readonly scope: Scope,
    previous?: DrawCaches,
  ) {
    this.hasFlags = previous?.hasFlags ?? false;
  }

  get isEmpty(): boolean {
    return this.cached.size === 0;
  }

  get areKept(): boolean {
    return this.hasFlags && !this.areTooLarge;
  }

  /** The changed fields that are known neither as state nor as a cache. A library's are all state. */
  unsorted(changes: Changes): [object, PropertyKey][] {
    return [...changes].flatMap(([object, change]) => {
      const named = this.scope.nameOf(object)!;
      if (
        named.owner !== "game" ||
        (this.tickedUnderRoot.get(lineage(named).at(-1)!) ?? 0) >= MANY_OBJECTS
      )
        return [];
      const isSorted = (key: PropertyKey): boolean =>
        [this.ticked, this.cached].some((keys) => keys.get(object)?.has(key));
      return Reflect.ownKeys(change).flatMap((key): [object, PropertyKey][] =>
        isSorted(key) ? [] : [[object, key]],
      );
    });
  }

  /** Notes that ticks have made these changes, so that none of them is taken for a cache. */
  noteState(changes: Changes): void {
    for (const [object, change] of changes) {
      const named = this.scope.nameOf(object);
      if (named?.owner !== "game") continue;
      if (!this.ticked.has(object)) {
        const root = lineage(named).at(-1)!;
        this.tickedUnderRoot.set(root, (this.tickedUnderRoot.get(root) ?? 0) + 1);
      }
      for (const key of Reflect.ownKeys(change))
        if (!this.isCache(object, key)) add(this.ticked, object, key);
    }
  }

  isCache(object: object, key: PropertyKey): boolean {
    return !!this.cached.get(object)?.has(key);
  }

  noteCache(object: object, key: PropertyKey): void {
    add(this.cached, object, key);
  }

  /** Takes the caches out of changes. */
  leaveOut(changes: Changes): Changes {
    for (const [object, keys] of this.cached) {
      const change: Change = changes.get(object) ?? {};
      for (const key of keys) delete change[key];
      if (Reflect.ownKeys(change).length === 0) changes.delete(object);
    }
    return changes;
  }

  /** Runs a tick. A cache that it changes is a flag. */
  watchTick(tick: () => void): void {
    if (this.isEmpty) return tick();
    const watches = [...this.cached].flatMap(([object, keys]) =>
      Array.from(keys, (key) => ({
        object,
        key,
        isSame: this.scope.baselinesOf(object)!.watch(object, key),
      })),
    );
    try {
      tick();
    } finally {
      for (const { object, key, isSame } of watches) {
        if (isSame()) continue;
        this.hasFlags = true;
        add(this.ticked, object, key);
        if (this.cached.get(object)!.delete(key) && this.cached.get(object)!.size === 0)
          this.cached.delete(object);
      }
    }
  }

  /** Runs a draw. A flag that a tick sets and the next draw clears would never show in a snapshot. */
  watchDraw<Result>(draw: () => Result): Result {
    if (this.isEmpty || this.hasFlags) return draw();
    const { own } = this.scope;
    const isShallow = (object: object): boolean =>
      typeof object !== "function" && !own.placeOf(object).parent;
    const before = this.leaveOut(
      this.scope.changesOf((this.shallow ??= own.light.filter(isShallow))),
    );
    const result = draw();
    for (const [object, change] of before) {
      const after = own.diff(object) ?? {};
      this.hasFlags ||= Reflect.ownKeys(change).some((key) => !Object.hasOwn(after, key));
    }
    return result;
  }
}

function add(keys: Keys, object: object, key: PropertyKey): void {
  keys.set(object, (keys.get(object) ?? new Set<PropertyKey>()).add(key));
}
