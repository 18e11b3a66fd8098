// An object of the module scope as it was when the script had run, and how it has changed since.
import {
  copyItems,
  dataField,
  defineField,
  isReference,
  itemsOf,
  keysOf,
  sameItems,
  setItems,
} from "../state/contents";
import { Box, Variables, variablesOf } from "./hooks";
import { itemStep } from "./list-items";

/** In a change, the new items of a collection, or the patch for a typed array. */
export const CONTENTS = Symbol.for("framepull.contents");
/** In a change, the keys of the fields that are to be deleted before any is set. */
export const REMOVED = Symbol.for("framepull.removed");

/** The fields of one object that differ from its baseline, with their values. */
export type Change = Record<PropertyKey, unknown>;

export interface Baseline {
  /** Roughly the memory that it takes. */
  readonly bytes: number;
  /** What the object referred to, each by the step that leads there. */
  children(): [step: string, value: unknown][];
  /** The first value under a key of a change. */
  first(key: PropertyKey): unknown;
  /** Undefined if the object is as it was. */
  diff(): Change | undefined;
  reset(): void;
  /** Makes a change to the object, which must be as it was. */
  apply(change: Change): void;
  /** Returns a test of whether what lies under a key of a change is still as it is now. */
  watch(key: PropertyKey): () => boolean;
}

/** Stands for the value of a getter, which is never run. */
const ACCESSOR = Symbol("accessor");

const MAX_WATCHED_LENGTH = 100;

/** The step from an object to its field. */
export function stepTo(key: PropertyKey): string {
  return typeof key === "symbol" ? `@${key.description}` : `.${key}`;
}

/** The baseline of an object, a function or a collection. */
export class ObjectBaseline implements Baseline {
  private readonly keys: PropertyKey[];
  private readonly values: unknown[];
  private readonly items: unknown[] | undefined;
  /** These go by what the items held when they were named. */
  private itemSteps: string[] | undefined;
  private readonly watchesKeys: boolean;

  /** With `isBulk` it is one of thousands, as in a large JSON file. Comparing it is then quicker, but overlooks a new field that is not enumerable. */
  constructor(
    private readonly object: object,
    private readonly isBulk: boolean = false,
  ) {
    // Listing an array's keys takes as long as making a string of each index, and few arrays have others.
    this.watchesKeys =
      !Array.isArray(object) ||
      Object.getPrototypeOf(object) !== Array.prototype ||
      (!isBulk && object.length <= MAX_WATCHED_LENGTH);
    this.keys = this.readKeys();
    this.values = this.keys.map((key) => {
      const field = Object.getOwnPropertyDescriptor(object, key)!;
      return "value" in field ? field.value : ACCESSOR;
    });
    const items = itemsOf(object);
    this.items = items && (copyItems(items) as unknown[]);
  }

  /** With the object itself and its name, by a heap snapshot. */
  get bytes(): number {
    return 500 + 32 * (this.keys.length + (this.items?.length ?? 0));
  }

  children(): [string, unknown][] {
    const { object, keys, values, items = [] } = this;
    const children: [string, unknown][] = [];
    keys.forEach((key, index) => {
      const step = stepTo(key);
      if (typeof key === "symbol") children.push([`k${step}`, key]);
      if (values[index] !== ACCESSOR) return children.push([step, values[index]]);
      const { get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      // These need names only to lead to what they have captured.
      if (get && variablesOf(get)) children.push([`g${step}`, get]);
      if (set && variablesOf(set)) children.push([`s${step}`, set]);
    });
    items.forEach((item, at) => {
      if (!isReference(item) && typeof item !== "symbol") return;
      const key = object instanceof Map && at % 2 === 1 ? items[at - 1] : undefined;
      const hasPlainKey = typeof key === "string" || typeof key === "number";
      children.push([
        hasPlainKey
          ? `=${JSON.stringify(key)}`
          : ((this.itemSteps ??= [])[at] ??= itemStep(at, item)),
        item,
      ]);
    });
    if (typeof object === "function")
      children.push([".prototype", object.prototype], ["(variables)", variablesOf(object)]);
    children.push(["(prototype)", Object.getPrototypeOf(object)]);
    return children;
  }

  first(key: PropertyKey): unknown {
    return key === CONTENTS ? this.items : this.values[this.keys.indexOf(key)];
  }

  diff(): Change | undefined {
    const { keys, values, items } = this;
    const object = this.object as Change;
    if (
      this.isBulk &&
      (!this.watchesKeys
        ? sameItems(items!, this.object as unknown[])
        : !items && this.hasFirstFields())
    )
      return undefined;
    const now = this.readKeys();
    let change: Change | undefined;
    const note = (key: PropertyKey, value: unknown): void =>
      defineField((change ??= {}), key, value, true);
    const removed = sameItems(keys, now) ? undefined : removedKeys(keys, now);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      if (values[at] === ACCESSOR || removed?.has(key)) continue;
      if (!Object.is(object[key], values[at])) note(key, object[key]);
    }
    if (removed) {
      const known = new Set(keys);
      if (removed.size > 0) note(REMOVED, [...removed]);
      for (const key of now)
        if (!known.has(key) || removed.has(key)) note(key, dataField(object, key));
    }
    if (items && !sameItems(items, itemsOf(object)!)) note(CONTENTS, copyItems(object));
    return change;
  }

  reset(): void {
    const change = this.diff();
    if (!change) return;
    const { object, keys, values } = this;
    const first = new Map(keys.map((key, index) => [key, values[index]]));
    for (const key of Reflect.ownKeys(change)) {
      if (key === CONTENTS) setItems(object, this.items!);
      else if (first.has(key)) this.set(key, first.get(key));
      else Reflect.deleteProperty(object, key);
    }
    if (!change[REMOVED]) return;
    for (const [key, value] of first) {
      if (value !== ACCESSOR && Reflect.deleteProperty(object, key))
        defineField(object, key, value);
    }
  }

  apply(change: Change): void {
    for (const key of (change[REMOVED] ?? []) as PropertyKey[])
      Reflect.deleteProperty(this.object, key);
    for (const key of Reflect.ownKeys(change)) {
      if (key === CONTENTS) setItems(this.object, itemsOf(change[key] as object)!);
      else if (key !== REMOVED) this.set(key, change[key]);
    }
  }

  watch(key: PropertyKey): () => boolean {
    const read = (): unknown[] => {
      if (key === CONTENTS) return itemsOf(this.object)!;
      return key === REMOVED ? this.readKeys() : [(this.object as Change)[key]];
    };
    const before = read().slice();
    return () => sameItems(before, read());
  }

  private hasFirstFields(): boolean {
    const { keys, values } = this;
    const object = this.object as Change;
    let at = 0;
    for (const key in object) {
      if (key !== keys[at] || values[at] === ACCESSOR || !Object.is(object[key], values[at++]))
        return false;
    }
    return at === keys.length;
  }

  private readKeys(): PropertyKey[] {
    const { object } = this;
    if (!Array.isArray(object)) return keysOf(object);
    const keys = this.watchesKeys ? Object.keys(object) : [];
    return keys.slice(keys.findLastIndex((key) => /^\d+$/.test(key)) + 1);
  }

  private set(key: PropertyKey, value: unknown): void {
    if (Object.hasOwn(this.object, key)) Reflect.defineProperty(this.object, key, { value });
    else defineField(this.object, key, value);
  }
}

/** A field that was deleted and set again counts too: it has moved to the end, which a loop over the keys would notice. */
function removedKeys(before: PropertyKey[], now: PropertyKey[]): Set<PropertyKey> {
  const places = new Map(now.map((key, index) => [key, index]));
  const isOrdered = (key: PropertyKey): boolean => typeof key === "string" && !/^\d+$/.test(key);
  let next = now.findIndex(isOrdered);
  const stays = (key: PropertyKey): boolean =>
    isOrdered(key) ? places.get(key) === next && ++next > 0 : places.has(key);
  return new Set(before.filter((key) => !stays(key)));
}

/** The baseline of a module-level variable, or of the variables that a closure has captured. */
export class VariablesBaseline implements Baseline {
  readonly bytes = 200;
  private readonly names: string[];
  private readonly values: unknown[];

  constructor(private readonly source: Variables | Box) {
    this.names = source instanceof Box ? [""] : source.names;
    this.values = this.read();
  }

  /** A box has none, since its variable is a root of its own. */
  children(): [string, unknown][] {
    if (this.source instanceof Box) return [];
    return this.names.map((name, index) => [stepTo(name), this.values[index]]);
  }

  first(key: PropertyKey): unknown {
    return this.values[this.names.indexOf(key as string)];
  }

  diff(): Change | undefined {
    const now = this.read();
    let change: Change | undefined;
    for (let at = 0; at < this.names.length; at++) {
      if (!Object.is(now[at], this.values[at])) (change ??= {})[this.names[at]] = now[at];
    }
    return change;
  }

  reset(): void {
    if (this.diff()) this.write((name) => this.first(name));
  }

  apply(change: Change): void {
    this.write((name, value) => (Object.hasOwn(change, name) ? change[name] : value));
  }

  watch(key: PropertyKey): () => boolean {
    const at = this.names.indexOf(key as string);
    const before = this.read()[at];
    return () => Object.is(before, this.read()[at]);
  }

  private read(): unknown[] {
    return this.source instanceof Box ? [this.source.value] : this.source.read();
  }

  private write(choose: (name: string, value: unknown) => unknown): void {
    const { source, names } = this;
    const values = this.read().map((value, at) => choose(names[at], value));
    if (source instanceof Box) source.value = values[0];
    else source.write(values);
  }
}
