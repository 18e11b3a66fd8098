// The objects that a script has made, as they were when it had run, and how they have changed since.
import { Sprite } from "../../engine";
import { dataField, defineField, describeField, isClass, isNative } from "../state/contents";
import { privateField, sameItems } from "../state/contents";
import { KINDS, kindOf, variablesOf, withItems, type Kind } from "../state/kinds";
import { BytesBaseline, type AssetSource } from "./bytes-baseline";
import { CONTENTS, FROZEN, REMOVED, removedKeys, type Change, type Changes } from "./change";
import { GameGenerator } from "./generators";
import type { Owner } from "./roots";
import type { Variables } from "./variables";

/** What objects have in common, so that each needs room only for its values. */
interface Layout {
  kind: Kind;
  keys: readonly PropertyKey[];
  prototype: object | null;
  owner: Owner;
  /** It is one of thousands, as in a large JSON file. Comparing it is then quicker, but overlooks a new field that is not enumerable. */
  isBulk: boolean;
  /** It is an ordinary function of the game's, or its unused `prototype`. A large game has thousands, so they are compared in that quick way too. */
  isBlank: boolean;
  isExtensible: boolean;
}

/** How an object was reached: by a step such as `.speed`, or as the item with an index. */
export type Step = string | number;

/** An object's entry has its layout, its parent, its step, and from here on the value of each field. Its items follow, if its kind has any. */
const FIELDS = 3;
/** Stands for the value of a getter, which is never run. */
const ACCESSOR = Symbol("accessor");
/** Listing an array's keys takes as long as making a string of each index, and few arrays have others. */
const MAX_WATCHED_LENGTH = 100;
const MAX_RECENT_LAYOUTS = 16;
const MAX_LIGHT_BYTES = 256 * 1024;
/** Roughly what an object takes here and in the game, and what each of its values does, by a heap snapshot. */
const [OBJECT_BYTES, VALUE_BYTES] = [120, 24];

/** Each object's entry is a stretch of one long list, which takes a fraction of the memory of an object for each. */
export class Baselines {
  /** Roughly the memory that the objects and their entries take. */
  bytes = 0;
  /** The variables here that can change, and so may be shared with closures that play makes. */
  readonly variables: Variables[] = [];
  /** The game's own objects, without bulk data. They are few enough to be compared in every tick. */
  readonly light: object[] = [];
  /** What no snapshot can look into. */
  readonly held: object[] = [];
  private readonly starts = new Map<unknown, number>();
  private entries: unknown[] = [];
  private readonly recent: Layout[] = [];

  constructor(
    private readonly sourceOf: (data: object) => AssetSource | undefined = () => undefined,
  ) {}

  get members(): Iterable<object> {
    return this.starts.keys() as Iterable<object>;
  }

  has(value: unknown): boolean {
    return this.starts.has(value);
  }

  placeOf(value: unknown): { parent: unknown; step: Step; owner: Owner } {
    const [layout, parent, step] = this.entries.slice(
      this.starts.get(value),
      this.starts.get(value)! + FIELDS,
    );
    return { parent, step: step as Step, owner: (layout as Layout).owner };
  }

  add(value: object, parent: unknown, step: Step, owner: Owner, isBulk: boolean): void {
    const { entries } = this;
    const kind = kindOf(value);
    // What lies behind a proxy, and what a closure has captured, is in an entry of its own.
    const isSolid = kind !== KINDS.Symbol && kind !== KINDS.Proxy;
    const frame = kind === KINDS.Generator && GameGenerator.frameOf(value as GameGenerator);
    if (frame) GameGenerator.withFrame(value as GameGenerator, frame.kept());
    const keys = this.keysOf(value, kind, owner, isBulk);
    const prototype = isSolid ? Object.getPrototypeOf(value) : null;
    const isExtensible = isSolid && Object.isExtensible(value);
    const isBlank = owner === "game" && isExtensible && this.isBlank(value, keys, parent, step);
    const layout = this.intern({ kind, keys, prototype, owner, isBulk, isBlank, isExtensible });
    const items = this.itemsFor(value, kind, parent);
    this.starts.set(value, entries.length);
    entries.push(layout, parent, step);
    for (const key of keys) {
      const field =
        kind === KINDS.Variables ? { value: read(value, layout, key) } : describeField(value, key)!;
      entries.push("value" in field ? field.value : ACCESSOR);
    }
    if (hasItems(kind)) entries.push(items);
    const size = items instanceof BytesBaseline ? items.bytes : VALUE_BYTES * (items?.length ?? 0);
    this.bytes += OBJECT_BYTES + VALUE_BYTES * keys.length + size;
    if (kind === KINDS.Variables && keys.some((_, at) => (value as Variables).isMutable(at)))
      this.variables.push(value as Variables);
    if (owner === "game" && !isBulk && size < MAX_LIGHT_BYTES) this.light.push(value);
    const isOpaque = kind === KINDS.Held && (typeof value !== "function" || isNative(value));
    if (isOpaque || (frame && !frame.isResumable)) this.held.push(value);
  }

  /** Call it once all has been added. A list that has grown has spare room at its end. */
  settle(): void {
    this.entries = this.entries.slice();
  }

  /** Visits what an object referred to, each with the step that leads there. */
  forEachChild(value: object, visit: (child: unknown, step: Step) => void): void {
    const [{ entries }, start] = [this, this.starts.get(value)!];
    const { kind, keys, prototype } = entries[start] as Layout;
    keys.forEach((key, at) => {
      const child = entries[start + FIELDS + at];
      if (typeof key === "symbol") visit(key, `k${stepTo(key)}`);
      if (child !== ACCESSOR) return visit(child, stepTo(key));
      const { get, set } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      visit(get, `g${stepTo(key)}`);
      visit(set, `s${stepTo(key)}`);
    });
    const items = this.itemsAt(start);
    if (Array.isArray(items)) items.forEach(visit);
    if (kind.holds === "numbers" && ArrayBuffer.isView(value)) visit(value.buffer, ".buffer");
    if (kind.holds === "numbers") return;
    if (typeof value === "function" && kind !== KINDS.Proxy) visit(value.prototype, ".prototype");
    const variables = kind.holds === "variables" && kind !== KINDS.Variables && variablesOf(value)!;
    if (variables && variables.names.length > 0) visit(variables, "(variables)");
    visit(prototype, "(prototype)");
  }

  keys(value: object): readonly PropertyKey[] {
    return (this.entries[this.starts.get(value)!] as Layout).keys;
  }

  /** The first value under a key of a change. Under `CONTENTS` that is a list of items, or a `BytesBaseline`. */
  first(value: object, key: PropertyKey): unknown {
    const start = this.starts.get(value)!;
    if (key === CONTENTS) return this.itemsAt(start);
    const at = this.keys(value).indexOf(key);
    return at < 0 ? undefined : this.entries[start + FIELDS + at];
  }

  /** Adds each object that differs from its baseline to `changes`, unless `other` has that object too. */
  findChanges(changes: Changes, other?: Baselines): Changes {
    this.starts.forEach((start, value) => {
      const change = this.diff(value as object, start);
      if (change && !other?.has(value)) changes.set(value as object, change);
    });
    return changes;
  }

  /** Undefined if the object is as it was. */
  diff(value: object, start: number = this.starts.get(value)!): Change | undefined {
    const { entries } = this;
    const [layout, items] = [entries[start] as Layout, this.itemsAt(start)];
    const { kind, keys, owner, isBulk } = layout;
    if (items instanceof BytesBaseline) return items.diff();
    if (layout.isBlank ? isStillBlank(value) : isBulk && this.isPlainlySame(value, start))
      return undefined;
    let change: Change | undefined;
    const note = (key: PropertyKey, now: unknown): void =>
      defineField((change ??= {}), key, now, true);
    const isVariables = kind === KINDS.Variables;
    const length = (items as unknown[] | undefined)?.length;
    const now = isVariables ? keys : this.keysOf(value, kind, owner, isBulk, length);
    const removed = sameItems(keys, now) ? undefined : removedKeys(keys, now);
    keys.forEach((key, at) => {
      const first = entries[start + FIELDS + at];
      if (first === ACCESSOR || removed?.has(key)) return;
      if (isVariables && !(value as Variables).isMutable(at)) return;
      const current = isVariables ? (value as Variables).get(at) : read(value, layout, key);
      if (!Object.is(current, first)) note(key, current);
    });
    if (removed) {
      const known = new Set(keys);
      if (removed.size > 0) note(REMOVED, [...removed]);
      for (const key of now)
        if (!known.has(key) || removed.has(key)) note(key, dataField(value, key));
    }
    const current = items ? (kind.items(value) as unknown[]) : undefined;
    if (current && !sameItems(items as unknown[], current))
      note(CONTENTS, withItems(kind, current));
    if (layout.isExtensible && !Object.isExtensible(value)) note(FROZEN, Object.isFrozen(value));
    return change;
  }

  /** Takes a change back. What has been frozen stays so. */
  undo(value: object, change: Change): void {
    const start = this.starts.get(value)!;
    const [layout, items] = [this.entries[start] as Layout, this.itemsAt(start)];
    if (items instanceof BytesBaseline) return items.reset();
    const { keys, kind } = layout;
    for (const key of Reflect.ownKeys(change)) {
      if (key === CONTENTS) kind.fill!(value, items as unknown[]);
      else if (keys.includes(key)) write(value, layout, key, this.first(value, key));
      else Reflect.deleteProperty(value, key);
    }
    if (!change[REMOVED]) return;
    keys.forEach((key, at) => {
      const first = this.entries[start + FIELDS + at];
      if (first !== ACCESSOR && Reflect.deleteProperty(value, key)) defineField(value, key, first);
    });
  }

  /** Makes all as it was, but for the objects that `other` has too. */
  reset(other?: Baselines): void {
    this.starts.forEach((start, value) => {
      const items = this.itemsAt(start);
      const change = items instanceof BytesBaseline ? {} : this.diff(value as object, start);
      if (change && !other?.has(value)) this.undo(value as object, change);
    });
  }

  /** Makes a change to an object that is as it was. */
  apply(value: object, change: Change): void {
    const start = this.starts.get(value)!;
    const [layout, items] = [this.entries[start] as Layout, this.itemsAt(start)];
    if (items instanceof BytesBaseline) return items.apply(change);
    for (const key of (change[REMOVED] ?? []) as PropertyKey[]) Reflect.deleteProperty(value, key);
    for (const key of Reflect.ownKeys(change)) {
      const now = change[key] as object;
      if (key === CONTENTS) layout.kind.fill?.(value, kindOf(now).items(now) as unknown[]);
      else if (key !== REMOVED && key !== FROZEN) write(value, layout, key, now);
    }
    if (FROZEN in change) (change[FROZEN] ? Object.freeze : Object.preventExtensions)(value);
  }

  /** Returns a test of whether what lies under a key of a change is still as it is now. */
  watch(value: object, key: PropertyKey): () => boolean {
    const start = this.starts.get(value)!;
    const [layout, items] = [this.entries[start] as Layout, this.itemsAt(start)];
    if (items instanceof BytesBaseline) return items.watch();
    const now = (): ArrayLike<unknown> => {
      if (key === CONTENTS) return layout.kind.items(value);
      return key === REMOVED ? layout.kind.keys(value) : [read(value, layout, key)];
    };
    const before = Array.from(now());
    return () => sameItems(before, now());
  }

  /** Whether every object has the prototype that it had. A change does not cover that. */
  hasFirstPrototypes(): boolean {
    for (const [value, start] of this.starts) {
      const { prototype } = this.entries[start] as Layout;
      if (prototype && prototype !== Object.getPrototypeOf(value)) return false;
    }
    return true;
  }

  /** A list, a `BytesBaseline`, or undefined. */
  private itemsAt(start: number): unknown {
    const { kind, keys } = this.entries[start] as Layout;
    return hasItems(kind) ? this.entries[start + FIELDS + keys.length] : undefined;
  }

  private isBlank(value: object, keys: Layout["keys"], parent: unknown, step: Step): boolean {
    if (typeof value === "function") return keys.length === 0 && !isClass(value);
    if (step !== ".prototype" || keys.length !== 1 || keys[0] !== "constructor") return false;
    const isPlain = Object.getPrototypeOf(value) === Object.prototype;
    return (
      isPlain && (this.entries[this.starts.get(parent)!] as Layout | undefined)?.isBlank === true
    );
  }

  /** A quick test for most of the objects in bulk data. */
  private isPlainlySame(value: object, start: number): boolean {
    const { entries } = this;
    const { kind, keys } = entries[start] as Layout;
    if (kind === KINDS.Array)
      return sameItems(this.itemsAt(start) as unknown[], value as unknown[]);
    if (kind !== KINDS.Object) return false;
    let at = 0;
    for (const key in value) {
      const first = entries[start + FIELDS + at];
      if (key !== keys[at++] || first === ACCESSOR || !Object.is((value as Change)[key], first))
        return false;
    }
    return at === keys.length;
  }

  /** `length` is the one that an array had at first. */
  private keysOf(
    value: object,
    kind: Kind,
    owner: Owner,
    isBulk: boolean,
    length?: number,
  ): readonly PropertyKey[] {
    if (kind === KINDS.Variables) return (value as Variables).names;
    if (owner === "outside" && (typeof value === "function" || value === Array.prototype))
      return Object.getOwnPropertyNames(value);
    const isPlainList = kind === KINDS.Array && Object.getPrototypeOf(value) === Array.prototype;
    const isLong =
      isPlainList && (isBulk || (length ?? (value as unknown[]).length) > MAX_WATCHED_LENGTH);
    return isLong ? [] : kind.keys(value);
  }

  private itemsFor(
    value: object,
    kind: Kind,
    parent: unknown,
  ): unknown[] | BytesBaseline | undefined {
    if (kind.holds !== "numbers")
      return kind.fill && ([] as unknown[]).concat(kind.items(value) as unknown[]);
    // The bytes belong to a typed array that spans its buffer, since that knows the size of an element.
    const data = value as ArrayBuffer | ArrayBufferView;
    const spans = (view: unknown): boolean =>
      ArrayBuffer.isView(view) && view.byteLength === view.buffer.byteLength;
    const hasBytes = ArrayBuffer.isView(data) ? spans(data) : !spans(parent);
    return hasBytes
      ? new BytesBaseline(data, parent instanceof Sprite, this.sourceOf(data))
      : undefined;
  }

  private intern(layout: Layout): Layout {
    const { kind, keys, prototype, owner, isBulk, isBlank, isExtensible } = layout;
    for (const known of this.recent) {
      const isAlike = known.kind === kind && known.prototype === prototype && known.owner === owner;
      if (
        isAlike &&
        known.isBulk === isBulk &&
        known.isBlank === isBlank &&
        known.isExtensible === isExtensible &&
        sameItems(known.keys, keys)
      )
        return known;
    }
    if (this.recent.unshift(layout) > MAX_RECENT_LAYOUTS) this.recent.pop();
    return layout;
  }
}

const steps = new Map<string, string>();

/** The step from an object to its field. Many objects have the same, so they share its text. */
export function stepTo(key: PropertyKey): string {
  if (typeof key !== "string") return typeof key === "symbol" ? `@${key.description}` : `.${key}`;
  if (steps.size > 1000) steps.clear();
  return steps.get(key) ?? steps.set(key, `.${key}`).get(key)!;
}

function hasItems(kind: Kind): boolean {
  return kind.holds === "numbers" || kind.fill !== undefined;
}

function isStillBlank(value: object): boolean {
  for (const _ in value) return false;
  return Object.isExtensible(value);
}

function read(value: object, { kind, keys }: Layout, key: PropertyKey): unknown {
  if (kind === KINDS.Variables) return (value as Variables).get(keys.indexOf(key));
  const own = typeof key === "symbol" && privateField(value, key);
  return own ? own.get(value) : (value as Change)[key];
}

function write(value: object, { kind, keys }: Layout, key: PropertyKey, now: unknown): void {
  if (kind === KINDS.Variables) (value as Variables).set(keys.indexOf(key), now);
  else if (Object.hasOwn(value, key)) Reflect.defineProperty(value, key, { value: now });
  else defineField(value, key, now);
}
