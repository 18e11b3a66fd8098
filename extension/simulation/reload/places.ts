import type { Changes } from "../scope/change";
import type { ModuleScope } from "../scope/module-scope";
import { describe, lineage } from "../scope/names";
import { boxOf } from "../scope/roots";
import type { WorldAndChanges } from "../simulation";
import { isReference } from "../state/contents";
import { elementsOf, entriesOf, kindOf } from "../state/kinds";
import { entryPath, fieldPath } from "../state/path";

/** Whether an object belongs to the first value of a variable that play has given another, as in `foes = foes.filter(isAlive)`. */
export function isReplaced(target: object, changes: Changes, scope: ModuleScope): boolean {
  const root = scope.roots.get(lineage(scope.nameOf(target)!).at(-1)!.step);
  return !!root?.isAssigned && changes.has(scope.roots.get(boxOf(root).step)!.value as object);
}

/** The objects that the game has made during a run, with where each is. The engine's own parts of the world are not among them. */
export class Places {
  /** An object with no parent has its whole path as its key. */
  private readonly found = new Map<object, { parent?: object; key: unknown }>();
  private readonly memories: Set<object>;

  /** The objects that only a replaced value leads to. The game cannot reach them, so the author is not told of them. */
  private readonly abandoned: Set<object>;

  constructor({ state, changes, players }: WorldAndChanges, scope: ModuleScope) {
    const replaced = new Set(
      [...changes.keys()].filter((each) => isReplaced(each, changes, scope)),
    );
    const queue: object[] = [];
    const add = (value: unknown, key: unknown, parent?: object): void => {
      if (!isReference(value) || this.found.has(value)) return;
      if (replaced.delete(value)) addChange(value);
      else if (!scope.nameOf(value)) {
        this.found.set(value, { parent, key });
        queue.push(value);
      }
    };
    const addChange = (target: object): void => {
      const change = changes.get(target)!;
      for (const key of Reflect.ownKeys(change))
        add(change[key], describe(scope.nameOf(target)!, key));
    };
    /** Gives the objects that it has gone through. */
    const addChildren = (): object[] => {
      for (const object of queue) {
        const kind = kindOf(object);
        const items = kind.isWeak
          ? kind.items(object)
          : kind.holds === "list"
            ? elementsOf(object, kind)!
            : [];
        Array.prototype.forEach.call(items, (item, at) => add(item, at, object));
        for (const [key, value] of entriesOf(object, kind)) {
          add(value, key, object);
          add(key, "…", object);
        }
      }
      return queue.splice(0);
    };
    add(state, "state");
    this.memories = new Set(Array.from(players.values(), ({ memory }) => memory));
    for (const memory of this.memories) add(memory, "memory");
    for (const target of changes.keys()) if (!replaced.has(target)) addChange(target);
    addChildren();
    replaced.forEach(addChange);
    this.abandoned = new Set(addChildren());
  }

  get objects(): Iterable<object> {
    return this.found.keys();
  }

  isAbandoned(object: object): boolean {
    return this.abandoned.has(object);
  }

  pathOf(object: object): string {
    const steps: { parent?: object; key: unknown }[] = [];
    for (let at: object | undefined = object; at; at = steps.at(-1)!.parent)
      steps.push(this.found.get(at)!);
    return steps.reduceRight(
      (path, { parent, key }) =>
        !parent
          ? `${key}`
          : parent instanceof Map
            ? entryPath(path, key)
            : fieldPath(path, key as PropertyKey),
      "",
    );
  }

  /** The name of the field that holds an object, or that holds the collection which it is in. A part of the engine's, such as a bot's memory, has none. */
  homeOf(object: object): string | undefined {
    const place = this.found.get(object);
    if (!place || this.memories.has(object)) return undefined;
    const isItem =
      place.parent &&
      kindOf(place.parent).holds !== "nothing" &&
      kindOf(place.parent).holds !== "variables";
    return String((isItem ? this.found.get(place.parent!)! : place).key).replace(/.*\./, "");
  }
}
