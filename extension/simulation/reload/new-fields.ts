// Gives running objects the fields that an edit has added. An object that `init` made takes them from the new `init`, and any
// other from the constants of its class or literal:
//
//     old code   init: { key: true, foes: [foe(10), foe(20)] }             foe = (x) => ({ x })
//     running    { foes: [{ x: 27 }, { x: 99 }] }
//     new code   init: { key: true, foes: [foe(10), foe(20)], lives: 5 }   foe = (x) => ({ x, hp: 3, home: x })
//
// `lives` is new, so it is added. `key` is not: the game deleted it, and it must not come back. Say that the first running
// foe is `init`'s second, and that play has made the other. The first gets its own values, `hp: 3` and `home: 20`. The
// other gets `hp: 3`, which is a constant, and the author is told that it has no `home`.
import { classesOf } from "../scope/classes";
import { makeAt } from "../scope/compile-site";
import type { ModuleScope } from "../scope/module-scope";
import { stemOf } from "../scope/variables";
import type { WorldAndChanges } from "../simulation";
import { dataField, defineField, isObject, isReference, privateField } from "../state/contents";
import { elementsOf, entriesOf, kindOf } from "../state/kinds";
import { noteCopy, originOf } from "../state/origins";
import { pack } from "../state/pack";
import { keyLabel } from "../state/path";
import { unpack } from "../state/unpack";
import type { Affected } from "./concern";
import type { MakerEdits, NewValue } from "./makers";
import { Places } from "./places";

/** A world that has been unpacked, and all its objects. */
export interface Side {
  world: WorldAndChanges;
  objects: object[];
}

export interface Sources {
  /** What the old `init` and the new one give. The second is used up. */
  init?: [Side, Side];
  makers?: MakerEdits;
  /** Hears of the fields that could not be given. */
  affected?: Affected;
}

/** A #private field is there as soon as its class has it, and has no value yet. */
const has = (object: object, key: unknown): boolean =>
  object instanceof Map
    ? object.has(key)
    : Object.hasOwn(object, key as PropertyKey) ||
      privateField(object, key as PropertyKey)?.get(object) !== undefined;

export function addNewFields(
  running: Side,
  scope: ModuleScope,
  { init, makers, affected }: Sources,
): void {
  let places: Places | undefined;
  const placed = (): Places => (places ??= new Places(running.world, scope));
  const lacking = new Map<object, Map<unknown, string>>();
  const lacks = (object: object, key: unknown, why: string): unknown =>
    lacking.set(object, (lacking.get(object) ?? new Map()).set(key, why));

  const { models, successors } = init
    ? findModels(running, init, scope)
    : { models: [], successors: new Map() };
  /** For each object of the new `init`, the running one that references to it must lead to. */
  const counterparts = new Map(models.toReversed().map(({ object, after }) => [after, object]));
  const inherited = new Set(successors.values());
  // The running objects are listed before any of the new `init`'s is among them.
  const objects = makers && !makers.isEmpty ? [...placed().objects] : [];
  for (const { object, before, after, isSure } of models) {
    for (const [key, value] of entriesOf(after)) {
      if (has(before, key) || has(object, key) || (isReference(key) && !scope.nameOf(key)))
        continue;
      let isWhole = isSure && counterparts.get(after) === object;
      // A new field such as `boss: foes[2]` must lead to the running foe. If that is gone, a copy would be made up.
      const substitute = (each: object): object | undefined => {
        if (!counterparts.has(each) && inherited.has(each)) isWhole = false;
        return counterparts.get(each) ?? (isWhole ? undefined : each);
      };
      const packed =
        isWhole && isReference(value) && pack([value], scope, { substitute, isTemporary: true });
      let made = value;
      if (packed && isWhole) {
        const copy = unpack(packed, scope);
        copy.lock();
        copy.objects.forEach((each, id) => counterparts.set(packed.objects![id], each));
        [made] = copy.objects[0] as unknown[];
      }
      if (!isWhole) lacks(object, key, "its value in init does not fit the running game");
      else if (object instanceof Map) object.set(key, made);
      else defineField(object, key as PropertyKey, made);
    }
  }

  const sure = new Set(models.filter(({ isSure }) => isSure).map(({ object }) => object));
  for (const object of objects) {
    if (typeof object === "function" || sure.has(object) || kindOf(object).holds === "variables")
      continue;
    for (const { added } of makers!.editsFor(object, placed().homeOf(object))) {
      for (const [key, value] of added) {
        const made = has(object, key)
          ? undefined
          : typeof value === "string"
            ? value
            : make(value, object, scope);
        if (typeof made === "string") lacks(object, key, made);
        else if (made) defineField(object, key, made[0]);
      }
    }
  }

  for (const [object, keys] of affected ? lacking : []) {
    for (const [key, why] of keys) {
      const label = keyLabel(key as PropertyKey);
      const say = (paths: string): string =>
        `The new field ${label} is missing from ${paths}, since ${why}.`;
      if (!has(object, key) && !placed().isAbandoned(object))
        affected!.add(
          `new ${label}`,
          object,
          () => placed().pathOf(object),
          say,
          (each) => !has(each, key),
        );
    }
  }
}

/** The value of a constant, or the reason why it has none. A function may use `this` and its class, and nothing else around it. */
function make(
  { constant, part }: NewValue,
  object: object,
  { script }: ModuleScope,
): [unknown] | string {
  if (typeof constant === "string") return [script.evaluate(`(${constant})`)];
  const site = script.sitesOf(part.code.hash)[constant];
  if (!site) return "its value is a function that cannot be made alone";
  const classes = classesOf(Object.getPrototypeOf(object)).map(({ type }) => type);
  const values = site.info.captures.map((name) =>
    name === "this" && classes.length > 0
      ? object
      : classes.findLast((type) => stemOf(type.name) === stemOf(name)),
  );
  return values.every(Boolean)
    ? [makeAt(site, values).made]
    : "its value uses variables of the function that made each";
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
function findModels(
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
