// Tells of what running objects have from the old code, and the new code has no place for.
import { TOKEN } from "../../protocol/instrumented";
import { describe } from "../scope/names";
import type { WorldAndChanges } from "../simulation";
import { dataField, privateField } from "../state/contents";
import { elementsOf, entriesOf, kindOf } from "../state/kinds";
import { fieldPath, keyLabel } from "../state/path";
import { preview } from "../state/show";
import type { Affected, Concern } from "./concern";
import { changedConstants } from "./constants";
import type { Edit } from "./edit";
import type { MakerEdits } from "./makers";
import { Places } from "./places";
import { keysIn } from "./renamed-fields";

/**
 * Deleting a field loses nothing that the code could want. But a name may have come with the same save, which may be where
 * the value was meant to go. A field that has become a method or a getter is deleted, since it would hide that.
 */
export function findStranded(
  world: WorldAndChanges,
  { source, to }: Edit,
  makers: MakerEdits,
  affected: Affected,
): void {
  const gone = source.goneFields;
  if (makers.isEmpty && gone.size === 0) return;
  const mayHaveMoved = makers.addsFields || source.hasNewNames;
  const places = new Places(world, to);
  for (const object of places.objects) {
    if (places.isAbandoned(object)) continue;
    const [keys, prototype] = [keysIn(object), Object.getPrototypeOf(object)];
    const edits = makers.editsFor(object, places.homeOf(object));
    const type = edits.find(({ replacedBy }) => replacedBy)?.replacedBy;
    if (type) {
      const say = (paths: string): string =>
        `The code now has new ${type}() where it had a literal. The plain objects that this literal made stay as they are: ${paths}.`;
      affected.add(`class ${type}`, object, () => places.pathOf(object), say, isAnything);
    }
    for (const [key, [was, now]] of edits.flatMap(({ retyped }) => [...retyped])) {
      const valueIn = (each: object): unknown =>
        privateField(each, key)?.get(each) ?? dataField(each, key);
      const isOld = (each: object): boolean => {
        const type = typeOf(valueIn(each));
        return was ? type === was : !!type && type !== now;
      };
      const say = (paths: string): string =>
        `${keyLabel(key)} now starts as ${now === "object" ? "an" : "a"} ${now}, but is still ${preview(valueIn(object))} in ${paths}.`;
      if (isOld(object))
        affected.add(
          `type ${keyLabel(key)} ${now}`,
          object,
          () => places.pathOf(object),
          say,
          isOld,
        );
    }
    for (const key of keys) {
      const name = keyLabel(key);
      const isRemoved = edits.some(({ removed }) => removed.includes(name));
      // What the game has only read, it has not put there.
      const isUnused = gone.has(name) && makers.gives(name);
      if (!isRemoved && !isUnused) continue;
      const value = dataField(object, key);
      const hides = isRemoved && key in prototype;
      if (hides) Reflect.deleteProperty(object, key);
      if (hides ? typeof value === "function" : !mayHaveMoved) continue;
      const loss = `which was ${preview(value)}. No other name has taken that value.`;
      affected.add(
        `gone ${name}`,
        object,
        () => fieldPath(places.pathOf(object), key),
        (paths) => `The code no longer ${isUnused ? "uses" : "has"} ${paths}, ${loss}`,
        (each) => hides || Object.hasOwn(each, key),
      );
    }
  }
}

const isAnything = (): boolean => true;

function typeOf(value: unknown): string | undefined {
  return Array.isArray(value)
    ? "list"
    : value === null || value === undefined
      ? undefined
      : typeof value;
}

/** Tells of each string that the game has stored, such as its mode, and that the code tests for in other words now. */
export function findOldStrings(world: WorldAndChanges, edit: Edit): Concern[] {
  const { source, to } = edit;
  const renames: Map<unknown, unknown> = source.stringRenames();
  for (const { before, now } of changedConstants(edit))
    if (typeof before === "string") renames.set(before, now);
  if (renames.size === 0) return [];
  const itemsOf = (object: object): Iterable<[unknown, unknown]> =>
    kindOf(object).holds === "list"
      ? (elementsOf(object) as unknown[]).entries()
      : entriesOf(object);
  // A key counts as stored, as in `flags[name]`, unless the code has a field of that name.
  const fields = new Set(
    [...renames.keys()].filter((text) => source.fresh.mentions(TOKEN.field + text)),
  );
  const textsOf = (object: object, [key, value]: unknown[]): unknown[] =>
    fields.has(key) && !(object instanceof Map) ? [value] : [key, value];
  const paths = new Map<unknown, string>();
  const look = (object: object, pathOf: (key: PropertyKey) => string): void => {
    for (const entry of itemsOf(object))
      for (const text of textsOf(object, entry).filter(
        (each) => renames.has(each) && !paths.has(each),
      ))
        paths.set(text, pathOf(entry[0] as PropertyKey));
  };
  const places = new Places(world, to);
  for (const [target, change] of world.changes)
    look(change, (key) => describe(to.nameOf(target)!, key));
  for (const object of places.objects)
    if (!places.isAbandoned(object)) look(object, (key) => fieldPath(places.pathOf(object), key));
  return Array.from(paths, ([text, path]) => ({
    text: `The code now says ${preview(renames.get(text))} where it said ${preview(text)}, but ${path} has the old text.`,
    holds: (objects) =>
      objects.some((object) =>
        [...itemsOf(object)].some((entry) => textsOf(object, entry).includes(text)),
      ),
  }));
}
