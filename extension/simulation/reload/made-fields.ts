// Gives the objects that play has made the fields that are new in the class or the literal which made them.
import type { Field, Maker } from "../scope/hooks";
import type { ModuleScope } from "../scope/module-scope";
import { defineField, isObject } from "../state/contents";
import { keyLabel } from "../state/path";

function makersOf({ parts }: ModuleScope, withLibraries: boolean): Maker[] {
  return parts.makers.flatMap(({ isLibrary, list }) => (isLibrary && !withLibraries ? [] : list()));
}

/**
 * Returns a test of whether the game's code gives a field a constant wherever it makes it, as with `hp: 3`. Then one
 * object's value is right for another, which that of `homeX: x` is not. Nothing is known of a game with no script.
 */
export function constantFields(scope: ModuleScope): (key: unknown) => boolean {
  const constant = new Map<unknown, boolean>();
  for (const [, ...fields] of makersOf(scope, false)) {
    for (const [key, value] of fields) constant.set(key, !!value && constant.get(key) !== false);
  }
  return (key) => scope.parts.files.length === 0 || constant.get(key) === true;
}

/** What a reload must add to running objects. Undefined if no class or literal has other fields than it had. */
export function findMadeFields(
  old: ModuleScope,
  scope: ModuleScope,
): ((objects: object[]) => string | undefined) | undefined {
  const [before, after] = [old, scope].map((each) => makersOf(each, true));
  const signatureOf = ([, ...fields]: Maker): string => fields.map(([key]) => keyLabel(key)).join();
  const lacking = ([, ...fields]: Maker, [, ...known]: Maker): Field[] =>
    fields.filter(([key]) => !known.some(([other]) => keyLabel(other) === keyLabel(key)));

  const byClass = new Map<unknown, Field[]>();
  for (const maker of before) {
    const named = old.nameOf(maker[0]);
    const type = named && (scope.counterpart(named, old)?.value as (() => void) | undefined);
    const edited = type && after.find(([other]) => other === type);
    if (edited && signatureOf(edited) !== signatureOf(maker))
      byClass.set(type.prototype, lacking(edited, maker));
  }

  // A literal has no name. If no literal has its fields any more, one that has those and others is its edit.
  const [olds, news] = [before, after].map((all) => all.filter(([type]) => !type));
  const [oldSignatures, newSignatures] = [olds, news].map((all) => new Set(all.map(signatureOf)));
  const appeared = news.filter((maker) => !oldSignatures.has(signatureOf(maker)));
  const bySignature = new Map<string, Field[]>();
  for (const maker of olds) {
    if (newSignatures.has(signatureOf(maker)) || bySignature.has(signatureOf(maker))) continue;
    const edits = appeared
      .filter((other) => lacking(maker, other).length === 0)
      .map((edit) => lacking(edit, maker));
    const isAgreed = ([key, value]: Field): boolean =>
      edits.every((edit) => edit.some((field) => field[0] === key && `${field[1]}` === `${value}`));
    bySignature.set(
      signatureOf(maker),
      edits.flat().map((field) => (isAgreed(field) ? field : [field[0]])),
    );
  }
  if (byClass.size + bySignature.size === 0) return undefined;

  const fieldsFor = (object: object): Field[] => {
    const fields: Field[] = [];
    for (let at = Object.getPrototypeOf(object); at; at = Object.getPrototypeOf(at))
      fields.push(...(byClass.get(at) ?? []));
    if (Object.getPrototypeOf(object) !== Object.prototype) return fields;
    // Play may have added fields to it, which come last.
    for (const keys = Object.keys(object); keys.length > 0; keys.pop()) {
      if (oldSignatures.has(keys.join())) return bySignature.get(keys.join()) ?? [];
    }
    return [];
  };
  return (objects) => {
    let leftOut: string | undefined;
    for (const object of objects.filter(isObject)) {
      for (const [key, constant] of fieldsFor(object)) {
        if (Object.hasOwn(object, key) || key === "...") continue;
        if (constant) defineField(object, key, constant());
        else leftOut ??= keyLabel(key);
      }
    }
    return leftOut;
  };
}
