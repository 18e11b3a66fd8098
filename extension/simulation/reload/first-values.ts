// What play has changed in the module scope outlasts a reload. This tells the author where that hides an edit, or cannot be done.
import { BytesBaseline } from "../scope/bytes-baseline";
import { CONTENTS, isFieldKey, type Changes } from "../scope/change";
import type { ModuleScope } from "../scope/module-scope";
import { describe, lineage, type Named } from "../scope/names";
import { readRootStep } from "../scope/roots";
import { Variables } from "../scope/variables";
import { dataField, isObject, isReference } from "../state/contents";
import { preview } from "../state/show";
import type { Edit } from "./edit";
import type { FirstValues } from "./memory";
import { isReplaced } from "./places";

const MAX_DEPTH = 8;

/** `changes` are the old scope's. `known` has what earlier reloads found. */
export function compareFirstValues(
  changes: Changes,
  edit: Edit,
  known?: FirstValues,
): { values: FirstValues; reasons: string[] } {
  const { from, to } = edit;
  const [edited, lost, reasons] = [
    new Map<string, string>(),
    new Map<string, string>(),
    [] as string[],
  ];
  /** Gives what the run began with, if that is no longer what the code says. */
  const firstIfEdited = (name: string, before: string, now: string): string | undefined => {
    const first = known?.edited.get(name) ?? before;
    return first === now ? undefined : edited.set(name, first).get(name);
  };

  for (const [name, value] of known?.lost ?? []) {
    if (![...to.roots.keys()].some((step) => step.startsWith(`${name}@`))) lost.set(name, value);
    else
      reasons.push(
        `${name} was missing from an earlier save, so it has lost its value, which was ${value}.`,
      );
  }
  for (const [target, change] of changes) {
    const before = from.nameOf(target)!;
    const after = before.owner === "game" && to.counterpart(before, edit);
    for (const key of before.owner === "game" ? Reflect.ownKeys(change) : []) {
      const keys = after ? to.baselinesOf(after.value)?.keys(after.value) : undefined;
      const own = after ? edit.keyAfter(before, key, after) : key;
      const wasDeclared =
        before.value instanceof Variables || from.baselinesOf(target)!.keys(target).includes(key);
      if (!after || (wasDeclared && !keys?.includes(own))) {
        if (isReplaced(target, changes, from)) continue;
        const [name, value] = [
          describe(before, key),
          preview(isFieldKey(key) ? change[key] : target),
        ];
        if (!before.parent && !after) lost.set(name, value);
        reasons.push(
          `The code no longer has ${name}, which was ${value}. No other name has taken that value.`,
        );
      } else if (
        !(from.first(target, CONTENTS) instanceof BytesBaseline) &&
        (isFieldKey(key) || key === CONTENTS)
      ) {
        const [name, now] = [describe(after, own), firstValue(after, own, to)];
        const root = key === "" && !before.parent && from.roots.get(before.step.replace("=@", "@"));
        const heir = root && !edit.roots.has(root.step) && edit.inPlaceOf(root);
        if (heir && !from.roots.has(heir.step))
          reasons.push(
            `The new ${readRootStep(heir.step).name} stands where ${name} stood, but starts anew. The code still has ${name}, which keeps the value ${preview(change[key])}.`,
          );
        const first = firstIfEdited(name, firstValue(before, key, from, edit), now);
        if (first === undefined) continue;
        const isShort = [first, now].every((text) => text.length <= 24 && !/^[[{]/.test(text));
        const what = isShort ? `starts as ${now}, not ${first}` : "starts with another value";
        reasons.push(
          `${name} now ${what}. The running game keeps its own value until you restart it.`,
        );
      }
    }
  }

  for (const [name, before, now, numbers] of enumMembers(edit)) {
    const first = firstIfEdited(name, `${before}`, `${now}`);
    const meaning = first && dataField(numbers, first);
    if (first)
      reasons.push(
        `${name} is ${now} now, and was ${first}. Where the game has stored it, ${first} stays${meaning ? `, and means ${meaning}` : ""}.`,
      );
  }
  for (const [named, key] of changes.size > 0 ? libraryCounts(edit) : []) {
    const { library } = to.roots.get(lineage(named).at(-1)!.step)!;
    const older = from.counterpart(named, {
      from: to,
      stepsFor: () => [],
      mayHaveRenamed: () => false,
    });
    const [before, now] = [older && from.first(older.value, key), to.first(named.value, key)];
    const first =
      Number.isInteger(before) &&
      Number.isInteger(now) &&
      firstIfEdited(`${library} ${describe(named, key)}`, `${before}`, `${now}`);
    if (!first || reasons.some((reason) => reason.includes(` ${library} `))) continue;
    reasons.push(
      `The top level now has ${library} make other things than it did (its ${describe(named, key)} is ${now}, not ${first}). ` +
        "What the running game has stored in that package may no longer fit them.",
    );
  }
  return { values: { edited, lost }, reasons: [...new Set(reasons)] };
}

/** Each member of a numeric enum that both versions have: its name, its old number, its new one, and the new enum. */
function* enumMembers(edit: Edit): Generator<[string, number, number, object]> {
  const { from, to } = edit;
  for (const { value, owner } of from.script.roots) {
    const [key, number] =
      (owner === "game" &&
        isObject(value) &&
        !Array.isArray(value) &&
        from.firstFields(value).at(-1)) ||
      [];
    const named =
      typeof number === "number" &&
      from.first(value as object, `${number}`) === key &&
      from.nameOf(value);
    const after = named && to.counterpart(named, edit);
    for (const [member, before] of after ? from.firstFields(named.value) : []) {
      const own = edit.keyAfter(named as Named, member, after as Named);
      const now = to.first((after as Named).value, own);
      if (typeof before === "number" && typeof now === "number")
        yield [describe(after as Named, own), before, now, (after as Named).value];
    }
  }
}

/** The fields of a package that the game's top level may have counted up, as by defining a kind of component that gets the next id. */
function* libraryCounts({ from, to }: Edit): Generator<[Named, PropertyKey]> {
  const isShared = (object: object): boolean => to.shared.some((each) => each.has(object));
  const boxes = [...to.script.roots].flatMap(({ value, owner }) =>
    owner === "library" && value instanceof Variables ? [value] : [],
  );
  for (const object of new Set([...boxes, ...from.changedAtLoad, ...to.changedAtLoad])) {
    const named = (object instanceof Variables || isShared(object)) && to.nameOf(object);
    if (!named || named.owner !== "library" || to.orphans.has(object)) continue;
    for (const key of to.baselinesOf(object)!.keys(object)) yield [named, key];
  }
}

/** A text that tells apart the values which a script may give a field. With `edit`, names are those that they have after it. */
function firstValue(owner: Named, key: PropertyKey, scope: ModuleScope, edit?: Edit): string {
  /** An object that goes by another name counts by that. One that is only here, as in `let hero = { x: 0 }`, counts by what it holds. */
  const summarize = (value: unknown, holder: Named | undefined, depth: number): string => {
    const named = scope.nameOf(value);
    if (!isReference(value) || !named) return preview(value);
    const isOnlyHere =
      holder &&
      (named.parent ? named.parent === holder : named.step === holder.step.replace("=@", "@"));
    if (!isOnlyHere || typeof value === "function" || depth > MAX_DEPTH)
      return describe(edit?.to.counterpart(named, edit) ?? named);
    const fields = scope.firstFields(value).map(([, child]) => summarize(child, named, depth + 1));
    return `{${Array.isArray(value) ? fields : fields.sort()}}`;
  };
  const value = scope.first(owner.value, key);
  // The items of a list take their own edits. What counts here is which items there are.
  if (key !== CONTENTS) return summarize(value, owner, 0);
  return `[${((value ?? []) as unknown[]).map((item) => summarize(item, undefined, 0))}]`;
}
