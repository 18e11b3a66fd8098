// Pairs the objects of a running game with those that the old `init` and the new one make in their places.
import { recipeOf } from "../scope/closures";
import type { Frame } from "../scope/generators";
import type { ModuleScope } from "../scope/module-scope";
import type { Site } from "../scope/script";
import { SharedVariable } from "../scope/variables";
import type { WorldAndChanges } from "../simulation";
import { dataField, describeField, isObject, isReference } from "../state/contents";
import { elementsOf, entriesOf, kindOf, KINDS, variablesOf } from "../state/kinds";
import { noteCopy, originOf } from "../state/origins";
import type { StandIn } from "../state/pack";

/** A world that has been unpacked, and all its objects. */
export interface Side {
  world: WorldAndChanges;
  objects: object[];
}

/** A class may declare a field and give it no value. Such a field is still to be given any `value` but undefined. */
export function has(object: object, key: unknown, value: unknown = true): boolean {
  if (object instanceof Map) return object.has(key);
  const field = describeField(object, key as PropertyKey);
  const isOfClass =
    Object.getPrototypeOf(object) !== Object.prototype && Object.getPrototypeOf(object) !== null;
  return (
    !!field &&
    (!isOfClass || value === undefined || !("value" in field) || field.value !== undefined)
  );
}

interface Model {
  object: object;
  /** What the old `init` and the new one have in its place. */
  before: object;
  after: object;
  /** Whether the running object is that very one, or has all its values still. */
  isSure: boolean;
}

/** Finds the running objects that stand where one of `init`'s did. Those that are sure come first. */
export function findModels(
  running: Side,
  init: [Side, Side],
  scope: ModuleScope,
): { models: Model[]; successors: Map<object, object> } {
  // What `init` does to module-level variables is filled in like the state.
  const [live, old, fresh] = [running, ...init].map(({ world: { state, changes } }) => ({
    state,
    changes,
  }));
  const { successors, listed } = pairUp(old, fresh, scope);
  const byOrigin = new Map(Array.from(successors.keys(), (object) => [originOf(object), object]));
  const wholes = new Set([live, live.state, live.changes, ...live.changes.values()]);
  const models = new Map<object, Model>();
  const visit = (object: unknown, before: unknown): void => {
    const after = successors.get(before as object);
    if (!after || !sameClass(after, object) || models.has(object) || scope.nameOf(object)) return;
    const isSure =
      wholes.has(object) ||
      object instanceof Map ||
      originOf(object) === originOf(before as object) ||
      keepsValues(before, object);
    models.set(object, { object, before: before as object, after, isSure });
  };

  visit(live, old);
  for (const object of running.objects)
    if (isObject(object)) visit(object, byOrigin.get(originOf(object)));
  for (const { object, before } of models.values()) {
    const olds = new Map(entriesOf(before));
    // A field such as `target` may point at any item of a list, so it does not say which this is.
    for (const [key, value] of entriesOf(object))
      if (!listed.has(olds.get(key))) visit(value, olds.get(key));
    // What `join` makes has no origin, but mostly has its player's id.
    const byId = new Map(itemsIn(before).map((item) => [dataField(item, "id"), item]));
    if (byId.size === itemsIn(before).length && !byId.has(undefined))
      for (const item of itemsIn(object)) visit(item, byId.get(dataField(item, "id")));
  }
  return {
    models: [...models.values()].sort((a, b) => Number(b.isSure) - Number(a.isSure)),
    successors,
  };
}

/**
 * A new method of a factory's object must share the variables of the closures that are running. This goes through the running
 * objects and `init`'s side by side, and pairs the variables of their closures. It adds what those hold to `counterparts`.
 */
export function pairVariables(models: Model[], counterparts: Map<object, object>): StandIn[] {
  const standIns: StandIn[] = [];
  const pairs = new Map<object, object>(models.map(({ after, object }) => [after, object]));
  const pair = (fresh: unknown, live: unknown, isSure: boolean): void => {
    if (!isReference(fresh) || !isReference(live) || fresh === live || pairs.has(fresh)) return;
    if (kindOf(fresh) !== kindOf(live) || siteOf(fresh) !== siteOf(live)) return;
    pairs.set(fresh, live);
    if (isSure && !counterparts.has(fresh)) counterparts.set(fresh, live);
  };
  for (const [fresh, live] of pairs) {
    const site = siteOf(fresh);
    const [own, other] = [fresh, live].map((each) => variablesOf(frameOf(each) ?? each));
    for (let at = 0; site && site === siteOf(live) && at < site.info.captures.length; at++) {
      if (own!.isMutable(at)) standIns.push([own!, at, new SharedVariable().standFor(other!, at)]);
      else pair(own!.get(at), other!.get(at), true);
    }
    if (site) continue;
    const items = listOf(live);
    listOf(fresh).forEach((item, at) => pair(item, items[at], false));
    const values = new Map(entriesOf(live));
    for (const [key, value] of entriesOf(fresh)) {
      const [ours, theirs] = [accessorsOf(fresh, key), accessorsOf(live, key)];
      ours?.forEach((accessor, at) => pair(accessor, theirs?.[at], false));
      pair(value, values.get(key), typeof value === "function");
    }
  }
  return standIns;
}

const frameOf = (value: object): Frame | undefined =>
  kindOf(value) === KINDS.Generator ? (KINDS.Generator.items(value)[0] as Frame) : undefined;

const siteOf = (value: object): Site | undefined => (frameOf(value) ?? recipeOf(value))?.site;

/** The getter and the setter of a field that has them. */
export function accessorsOf(object: object, key: unknown): unknown[] | undefined {
  const field = object instanceof Map ? undefined : describeField(object, key as PropertyKey);
  return field && !("value" in field) ? [field.get, field.set] : undefined;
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
      isObject(before) &&
      sameClass(before, after) &&
      !successors.has(before) &&
      !scope.nameOf(before)
    )
      successors.set(before, after);
  };
  for (const [before, after] of successors) {
    const news = new Map(entriesOf(after));
    for (const [key, value] of entriesOf(before)) add(value, news.get(key));
    // A place in a list says which item this is only if the edit has left that item's values alone.
    const others = listOf(after);
    listOf(before).forEach((item, at) => {
      if (isObject(item)) listed.add(item);
      if (keepsValues(item, others[at])) add(item, others[at]);
    });
  }
  return { successors, listed };
}

function listOf(object: object): unknown[] {
  return kindOf(object).holds === "list" ? (elementsOf(object) as unknown[]) : [];
}

function itemsIn(object: object): object[] {
  return listOf(object).filter(isObject);
}

function sameClass(item: object, other: unknown): other is object {
  return isObject(other) && Object.getPrototypeOf(other) === Object.getPrototypeOf(item);
}

function keepsValues(before: unknown, after: unknown): boolean {
  if (!isObject(before) || !isObject(after)) return false;
  const now = new Map(entriesOf(after));
  return entriesOf(before).every(
    ([key, value]) =>
      isReference(value) || !has(before, key) || !now.has(key) || Object.is(value, now.get(key)),
  );
}
