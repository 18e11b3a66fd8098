// What play has changed in the module scope outlasts a reload. This tells the author where that hides an edit, or cannot be done.
import { BytesBaseline } from "../scope/bytes-baseline";
import { CONTENTS, isFieldKey, type Changes } from "../scope/change";
import type { ModuleScope } from "../scope/module-scope";
import { isItemStep } from "../scope/list-items";
import { describe, lineage, type Named } from "../scope/names";
import { readRootStep } from "../scope/roots";
import { Variables } from "../scope/variables";
import type { WorldAndChanges } from "../simulation";
import { isReference } from "../state/contents";
import { preview } from "../state/show";
import type { Concern } from "./concern";
import { changedConstants, whileStored } from "./constants";
import type { Edit } from "./edit";
import type { FirstValues } from "./memory";
import { isReplaced } from "./places";

const MAX_DEPTH = 8;
const MAX_PARTS_NAMED = 3;

/** `changes` are the old scope's. `known` has what earlier reloads found. */
export function compareFirstValues(
  changes: Changes,
  edit: Edit,
  known?: FirstValues,
): { values: FirstValues; concerns: Concern[] } {
  const { from, to } = edit;
  const [edited, lost, reasons] = [
    new Map<string, string>(),
    new Map<string, string>(),
    [] as string[],
  ];
  const concerns: Concern[] = [];
  /** By the name of a module-level variable, what there is to say of its parts. */
  const byRoot = new Map<string, Concern[]>();
  const tell = (named: Named, concern: Concern): void => {
    const root = describe(lineage(named).at(-1)!);
    (byRoot.get(root) ?? byRoot.set(root, []).get(root)!).push(concern);
  };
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
        const isStillDeclared =
          !before.parent && !after && to.roots.has(before.step.replace("=@", "@"));
        const item = !after && lineage(before).find(({ step }) => isItemStep(step));
        if (!before.parent && !after && !isStillDeclared) lost.set(name, value);
        const text = isStillDeclared
          ? `${describe(before)} is another kind of value now, so it starts anew. It was ${preview(target)}.`
          : item
            ? `The save has changed or removed the item that was ${describe(item)}, so ${name} has lost its value, which was ${value}.`
            : `The code no longer has ${name}, which was ${value}. No other name has taken that value.`;
        tell(before, { text });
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
        // A declaration with no value leaves the first value to `init`.
        if (first === undefined || now === "undefined") continue;
        const isShort = [first, now].every((text) => text.length <= 24 && !/^[[{]/.test(text));
        const what = isShort ? `starts as ${now}, not ${first}` : "starts with another value";
        const text = `${name} now ${what}. The running game keeps its own value until you restart it.`;
        tell(before, whileChanged(text, after.value, own));
      }
    }
  }

  for (const constant of changedConstants(edit, (name) => !!known?.edited.has(`const ${name}`))) {
    const { name, before, now } = constant;
    // left-behind.ts looks for stored strings.
    if (typeof before === "string" && !known?.edited.has(`const ${name}`)) continue;
    const first = firstIfEdited(`const ${name}`, preview(before), preview(now));
    if (first) concerns.push(whileStored(constant, Number(first)));
  }
  reasons.push(...findRerolled(edit));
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
  const parts = [...byRoot].flatMap(([root, all]) => shortened(root, all));
  return {
    values: { edited, lost },
    concerns: [...parts, ...concerns, ...reasons.map((text) => ({ text }))],
  };
}

/** One edit of a list may concern each of its hundreds of items. */
function shortened(root: string, all: Concern[]): Concern[] {
  const rest = all.slice(MAX_PARTS_NAMED);
  if (rest.length <= 1) return all;
  const text = `The same goes for ${rest.length} more values in ${root}.`;
  const holds: Concern["holds"] = (objects) => rest.some((each) => each.holds?.(objects) ?? true);
  return [...all.slice(0, MAX_PARTS_NAMED), { text, holds, settles: true }];
}

/** A variable or a field that the game has set to its new first value has no change, and no longer hides the edit. */
function whileChanged(text: string, target: object, key: PropertyKey): Concern {
  return {
    text,
    settles: true,
    holds: ([world]) => Object.hasOwn((world as WorldAndChanges).changes.get(target) ?? {}, key),
  };
}

/** The top level draws from one stream of random numbers. So a statement gets other numbers if the draws before it have changed. */
function findRerolled({ from, to }: Edit): string[] {
  const [before, now] = [from.script.draws, to.script.draws];
  const names = [...now.keys()].filter(
    (name) => before.has(name) && before.get(name) !== now.get(name),
  );
  if (names.length === 0) return [];
  return [
    `The top level draws its random numbers in another order now, so these have other values: ${names.join(", ")}. ` +
      "A save keeps random values that init has put into the state.",
  ];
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
