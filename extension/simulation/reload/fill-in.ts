import type { ModuleScope } from "../scope/module-scope";
import type { WorldAndChanges } from "../simulation";
import { dataField, defineField, isObject, isReference, itemsOf } from "../state/contents";
import { noteCopy, originOf } from "../state/origins";
import { pack } from "../state/pack";
import { keyLabel } from "../state/path";
import { unpack } from "../state/unpack";
import { constantFields } from "./made-fields";
import {
  couldComeFrom,
  hasKey,
  isDictionary,
  itemsIn,
  keysIn,
  sameClass,
  Template,
  valueIn,
  type NewField,
} from "./templates";

/** A world that has been unpacked, and all its objects. */
export interface Side {
  world: WorldAndChanges;
  objects: object[];
}

/**
 * Adds to the running state the fields that the new `init` has and the old `init` had not. It uses up `fresh`.
 *
 *     old init   { key: true, foes: [{ x: 10 }, { x: 20 }] }
 *     running    {            foes: [{ x: 27 }, { x: 99 }] }
 *     new init   { key: true, foes: [{ x: 10, hp: 3, home: 10 }, { x: 20, hp: 3, home: 20 }], lives: 5 }
 *
 * `lives` is new, so it is added. `key` is not: the game deleted it, and it must not come back. Say that the first
 * running foe is `init`'s second, and that play has made the other. The first gets its own
 * values, `hp: 3` and `home: 20`. The other gets `hp: 3`, which all foes share, but no `home`.
 *
 * Returns the name of a field that was left out like that.
 */
export function fillIn(
  running: Side,
  oldInit: Side,
  newInit: Side,
  scope: ModuleScope,
): string | undefined {
  // What `init` does to module-level variables is filled in like the state.
  const [live, old, fresh] = [running, oldInit, newInit].map(({ world: { state, changes } }) => ({
    state,
    changes,
  }));
  const { successors, listed } = pairUp(old, fresh, scope);
  const byOrigin = new Map<object, object>();
  for (const object of successors.keys()) byOrigin.set(originOf(object), object);
  /** For each object of the new `init`, the running one that references to it must lead to. */
  const counterparts = new Map<object, object>();
  const templates = new Map<object, Template>();
  const visit = (object: unknown, template: Template | undefined): void => {
    if (
      !template ||
      !sameClass(template.pairs[0][0], object) ||
      templates.has(object) ||
      scope.nameOf(object)
    )
      return;
    templates.set(object, template);
    const [, own] = template.pairs[0];
    if (template.isOwn && !counterparts.has(own)) counterparts.set(own, object);
  };
  const ownTemplate = (before: object | undefined): Template | undefined => {
    const after = before && successors.get(before);
    return after && new Template([[before, after]], true);
  };

  visit(live, ownTemplate(old));
  for (const object of running.objects) visit(object, ownTemplate(byOrigin.get(originOf(object))));
  const additions: [owner: object, field: NewField][] = [];
  for (const [object, template] of templates) {
    for (const field of template.newFields) {
      const isForeignKey = isReference(field.key) && !scope.nameOf(field.key);
      if (!isForeignKey && !hasKey(object, field.key)) additions.push([object, field]);
    }
    for (const key of keysIn(object)) {
      const value = valueIn(object, key);
      const child = isObject(value) && !templates.has(value) ? template.child(key) : undefined;
      // A field such as `target` may point at any item of a list, so it does not say which this is.
      if (child && !listed.has(child.pairs[0][0])) visit(value, child);
    }
    const [[before]] = template.pairs;
    const isCollection =
      object !== live.state && object !== live.changes && (itemsOf(object) || isDictionary(before));
    const strangers = isCollection ? itemsIn(object).filter((item) => !templates.has(item)) : [];
    const byId = strangers.length > 0 && template.isOwn ? itemsById(before) : undefined;
    for (const item of strangers) {
      const namesake = byId?.get(dataField(item, "id"));
      visit(item, (couldComeFrom(item, namesake) && ownTemplate(namesake)) || template.like(item));
    }
  }

  // Putting an object of the new `init` into the state changes it, so the copies of it come first. Only what
  // an item shares with the rest of the state, as with `team: teams.red`, must be in place before those.
  const models = new Set(
    additions
      .filter(([, field]) => field.needsCopy)
      .map(([owner]) => templates.get(owner)!.pairs[0][1]),
  );
  const turnOf = ([owner, field]: (typeof additions)[0]): number =>
    field.needsCopy ? 1 : models.has(templates.get(owner)!.pairs[0][1]) ? 2 : 0;
  additions.sort((a, b) => turnOf(a) - turnOf(b));
  const isConstant = constantFields(scope);
  /** One object of `init`'s says what another should get only if that is a constant, or if the two are still alike. */
  const isEvident = (owner: object, key: unknown): boolean => {
    const { pairs } = templates.get(owner)!;
    const [[before]] = pairs;
    if (pairs.length > 1 || originOf(owner) === originOf(before) || owner instanceof Map)
      return true;
    return wholes.has(owner) || isConstant(key) || keepsValues(before, owner);
  };
  const wholes = new Set([live.state, ...live.changes.values()]);
  const inherited = new Set(successors.values());
  let leftOut: string | undefined;
  for (const [owner, { key, value, isCertain, needsCopy }] of additions) {
    const model = templates.get(owner)!.pairs[0][1];
    let isWhole = isCertain && isEvident(owner, key);
    // A new field such as `boss: foes[2]` must lead to the running foe. If that is gone, a copy would be made up.
    const substitute = (object: object): object | undefined => {
      const found = object === model ? owner : counterparts.get(object);
      if (!found && inherited.has(object)) isWhole = false;
      return found ?? (isWhole ? undefined : object);
    };
    let made = value;
    if (isWhole && isReference(value)) {
      const packed = pack([value], scope, { substitute, isTemporary: true });
      // A copy would share its closures with the original.
      isWhole &&= !(needsCopy && packed.obstacle);
      const copies = isWhole ? unpack(packed, scope, needsCopy).objects : [[]];
      [made] = copies[0] as unknown[];
      if (!needsCopy) copies.forEach((copy, id) => counterparts.set(packed.objects![id], copy));
    }
    if (!isWhole) leftOut ??= keyLabel(key as PropertyKey);
    else if (owner instanceof Map) owner.set(key, made);
    else defineField(owner, key as PropertyKey, made);
  }
  return leftOut;
}

/** Makes the objects of a world that has been made again count as copies of those of the first. */
export function inheritOrigins(again: Side, first: Side, scope: ModuleScope): void {
  const { successors } = pairUp(first.world, again.world, scope);
  for (const [original, copy] of successors) noteCopy(copy, original);
}

/** For each object of the old `init`, the one that the new `init` makes in its place; and those that are items of lists. */
function pairUp(
  old: object,
  fresh: object,
  scope: ModuleScope,
): { successors: Map<object, object>; listed: Set<unknown> } {
  const listed = new Set<unknown>();
  const successors = new Map([[old, fresh]]);
  const add = (before: unknown, after: unknown): void => {
    if (
      !isObject(before) ||
      !sameClass(before, after) ||
      successors.has(before) ||
      scope.nameOf(before)
    )
      return;
    successors.set(before, after);
  };
  for (const [before, after] of successors) {
    for (const key of keysIn(before)) add(valueIn(before, key), valueIn(after, key));
    if (!(before instanceof Array || before instanceof Set)) continue;
    // A place in a list says which item this is only if the edit has left that item's values alone.
    const others = itemsOf(after)!;
    itemsOf(before)!.forEach((item, at) => {
      if (isObject(item)) listed.add(item);
      if (keepsValues(item, others[at])) add(item, others[at]);
    });
  }
  return { successors, listed };
}

function keepsValues(before: unknown, after: unknown): boolean {
  if (!isObject(before) || !isObject(after)) return false;
  for (const key of keysIn(before)) {
    const value = valueIn(before, key);
    if (!isReference(value) && hasKey(after, key) && !Object.is(value, valueIn(after, key)))
      return false;
  }
  return true;
}

/** What `join` makes has no origin, but mostly has its player's id. */
function itemsById(collection: object): Map<unknown, object | undefined> {
  const byId = new Map<unknown, object | undefined>([[undefined, undefined]]);
  for (const item of itemsIn(collection)) {
    const id = dataField(item, "id");
    byId.set(id, byId.has(id) ? undefined : item);
  }
  return byId;
}
