import type { ModuleScope } from "../scope/module-scope";
import { describe } from "../scope/names";
import type { WorldAndChanges } from "../simulation";
import { isReference } from "../state/contents";
import { elementsOf, entriesOf, kindOf } from "../state/kinds";
import { entryPath, fieldPath } from "../state/path";

/** The objects that the game has made during a run, with where each is. The engine's own parts of the world are not among them. */
export class Places {
  /** An object with no parent has its whole path as its key. */
  private readonly found = new Map<object, { parent?: object; key: unknown }>();

  constructor({ state, changes, players }: WorldAndChanges, scope: ModuleScope) {
    const add = (value: unknown, key: unknown, parent?: object): void => {
      if (isReference(value) && !this.found.has(value) && !scope.nameOf(value))
        this.found.set(value, { parent, key });
    };
    add(state, "state");
    for (const { memory } of players.values()) add(memory, "memory");
    for (const [target, change] of changes)
      for (const key of Reflect.ownKeys(change))
        add(change[key], describe(scope.nameOf(target)!, key));
    for (const object of this.found.keys()) {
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
  }

  get objects(): Iterable<object> {
    return this.found.keys();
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

  /** The name of the field that holds an object, or that holds the collection which it is in. */
  homeOf(object: object): string {
    const place = this.found.get(object)!;
    const isItem =
      place.parent &&
      kindOf(place.parent).holds !== "nothing" &&
      kindOf(place.parent).holds !== "variables";
    return String((isItem ? this.found.get(place.parent!)! : place).key).replace(/.*\./, "");
  }
}
