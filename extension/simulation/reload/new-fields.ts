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
import { describe } from "../scope/names";
import { stemOf } from "../scope/variables";
import type { WorldAndChanges } from "../simulation";
import { defineField, isReference } from "../state/contents";
import { entriesOf, kindOf } from "../state/kinds";
import { pack, type StandIn } from "../state/pack";
import { keyLabel } from "../state/path";
import type { Snapshot } from "../state/snapshot";
import { unpack } from "../state/unpack";
import type { Affected, Concern } from "./concern";
import type { MakerEdits, NewValue } from "./makers";
import { accessorsOf, findModels, has, pairVariables, type Side } from "./models";
import { Places } from "./places";

export interface Sources {
  /** What the old `init` and the new one give. The second is used up. */
  init?: [Side, Side];
  makers?: MakerEdits;
  /** Hears of the fields that could not be given. */
  affected?: Affected;
}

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
  let variables: StandIn[] | undefined;
  const gifts: { object: object; key: unknown; value: unknown; isAccessor: boolean }[] = [];
  let isWhole = true;
  // A new field such as `boss: foes[2]` must lead to the running foe. If that is gone, a copy would be made up.
  const substitute = (each: object): object | undefined => {
    if (!counterparts.has(each) && inherited.has(each)) isWhole = false;
    return counterparts.get(each) ?? (isWhole ? undefined : each);
  };
  const copyOf = (value: unknown): Snapshot =>
    pack([value], scope, {
      substitute,
      variables: (variables ??= pairVariables(models, counterparts)),
      isTemporary: true,
    });
  for (const { object, before, after, isSure } of models) {
    for (const [key, data] of entriesOf(after)) {
      const accessors = data === undefined ? accessorsOf(after, key) : undefined;
      const value = accessors ?? data;
      if (
        has(before, key, value) ||
        has(object, key, value) ||
        (isReference(key) && !scope.nameOf(key))
      )
        continue;
      isWhole = isSure && counterparts.get(after) === object;
      isWhole &&= !(affected && makers?.isOutdated(object, placed().homeOf(object), key, before));
      if (isWhole && isReference(value)) copyOf(value);
      if (isWhole) gifts.push({ object, key, value, isAccessor: !!accessors });
      else if (value !== undefined)
        lacks(object, key, "its value in init does not fit the running game");
    }
  }
  // One copy of all the values keeps what they share. Their closures are made anew, so that they capture the running objects.
  isWhole = true;
  const copy =
    gifts.length > 0
      ? unpack({ ...copyOf(gifts.map(({ value }) => value)), isRebased: true }, scope)
      : undefined;
  copy?.lock();
  gifts.forEach(({ object, key, isAccessor }, at) => {
    const made = (copy!.objects[1] as unknown[])[at];
    const [get, set] = (isAccessor ? made : []) as (() => unknown)[];
    if (object instanceof Map) object.set(key, made);
    else if (isAccessor)
      Reflect.defineProperty(object, key as PropertyKey, {
        get,
        set,
        enumerable: true,
        configurable: true,
      });
    else defineField(object, key as PropertyKey, made);
  });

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

  const { changes } = running.world;
  const owners = new Map<object, object>(
    Array.from(changes, ([target, change]) => [change, target]),
  );
  for (const [object, keys] of affected ? lacking : []) {
    const owner = owners.get(object);
    for (const [key, why] of keys) {
      // The world has only a record of what has changed in the module scope, and that is made anew for each snapshot.
      if (owner || object === changes) {
        const [target, field] = owner ? [owner, key as PropertyKey] : [key as object, undefined];
        affected!.addConcern(unsetInModule(describe(scope.nameOf(target)!, field), target, field));
        continue;
      }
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

function unsetInModule(name: string, target: object, key: PropertyKey | undefined): Concern {
  return {
    text: `init now sets ${name}, but to a value that does not fit the running game, so it stays as it is.`,
    holds([world]) {
      const change = (world as WorldAndChanges).changes.get(target);
      return !change || (key !== undefined && !Object.hasOwn(change, key));
    },
  };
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
