// The kinds of value. Snapshots, baselines, hashes, comparisons and views of the state all go by this one table.
import { together, tween, wait } from "../../engine";
import { forgetNotesIn } from "../../engine/graphics/sheet-notes";
import { findMember, type Member, memberOf } from "../scope/classes";
import { bind, GameProxy, recipeOf } from "../scope/closures";
import { Cursor, Frame, GameGenerator, heldNumber } from "../scope/generators";
import { SharedVariable, Variables } from "../scope/variables";
import {
  bytesOf,
  dataField,
  extraKeysOf,
  isNative,
  isObject,
  isPrototype,
  keysOf,
  visibleKeys,
} from "./contents";
import { VIEW_KINDS } from "./packed-format";
import { WEAK_KINDS, weakKeys } from "./weak-collections";

export interface Kind<Value = object> {
  name: string;
  /**
   * What its items are to someone who looks at it: a list, keys and values in turn, numbers in a buffer, named variables, the
   * parts of one value such as a date, or nothing to be seen.
   */
  holds: "list" | "pairs" | "numbers" | "variables" | "parts" | "nothing";
  /** The keys of its fields. */
  keys(value: Value): PropertyKey[];
  /** What it holds besides its fields. */
  items(value: Value): ArrayLike<unknown>;
  /** Makes one with no fields. It may ask for those items that cannot be filled in later. */
  make(item: (at: number) => never, count: number): Value;
  /** Replaces the items of one that `make` has made. Without this they never change. */
  fill?(value: Value, items: unknown[]): void;
  /** The prototype that `make` gives. Absent where that is not the value's to choose. */
  prototype?: object | null;
  /** Set where `make` needs none of the items. */
  isFilledLater?: true;
  /** Set where an item counts only while something else holds its key. */
  isWeak?: true;
}

type Entry<Value> = Partial<Kind<Value>> & Pick<Kind<Value>, "holds" | "make">;

const NO_ITEMS: unknown[] = [];
const entry = <Value>(parts: Entry<Value>): Kind =>
  ({ name: "", keys: keysOf, items: () => NO_ITEMS, ...parts }) as Kind;
const noKeys = (): PropertyKey[] => [];

/** A subclass may override any method, so they are taken from the built-in. */
function collection(type: new () => object, holds: "list" | "pairs", isWeak?: true): Kind {
  const { clear, set, add, get, forEach, delete: remove } = type.prototype;
  return entry<object>({
    holds,
    isWeak,
    isFilledLater: true,
    make: () => new type(),
    items(value) {
      const items: unknown[] = [];
      const note = (item: unknown, key: unknown): number =>
        set ? items.push(key, item) : items.push(key);
      if (!isWeak) forEach.call(value, note);
      else for (const key of weakKeys(value)) note(get?.call(value, key), key);
      return items;
    },
    fill(value, items) {
      if (!isWeak) clear.call(value);
      else for (const key of weakKeys(value)) remove.call(value, key);
      if (set)
        for (let at = 0; at < items.length; at += 2) set.call(value, items[at], items[at + 1]);
      else for (const item of items) add.call(value, item);
    },
  });
}

function fillList(list: unknown[], items: unknown[]): void {
  list.length = 0;
  // Unlike a loop over the length, this leaves the holes of a sparse array.
  items.forEach((item, index) => (list[index] = item));
  list.length = items.length;
}

function view(Type: new (buffer: ArrayBuffer, offset: number, length: number) => object): Kind {
  return entry<Uint8Array>({
    holds: "numbers",
    keys: noKeys,
    items: (value) => [value.buffer, value.byteOffset, value.length ?? value.byteLength],
    make(item) {
      if (!((item(0) as unknown) instanceof ArrayBuffer))
        throw new Error("A typed array has no buffer.");
      return new Type(item(0), item(1), item(2)) as Uint8Array;
    },
  });
}

const withVariables = <Value extends object>(parts: Omit<Entry<Value>, "holds">): Kind =>
  entry<Value>({ holds: "variables", items: (value) => variablesOf(value)!.values, ...parts });

/** `unpack` makes these from their sites, or has the very same one. */
const cannotBeMade = (): never => {
  throw new Error("It holds what cannot be made here.");
};

const TABLE = {
  Object: entry({ holds: "nothing", isFilledLater: true, make: () => ({}) }),
  /** An object with no prototype. */
  Bare: entry({ holds: "nothing", isFilledLater: true, make: () => Object.create(null) }),
  Array: entry<unknown[]>({
    holds: "list",
    isFilledLater: true,
    keys: extraKeysOf,
    items: (list) => list,
    make: () => [],
    fill: fillList,
  }),
  Arguments: entry<unknown[]>({
    holds: "list",
    isFilledLater: true,
    keys: noKeys,
    items: (list) => Array.from(list),
    make: () => new Function('"use strict"; return arguments')(),
    fill: fillList,
  }),
  Map: collection(Map, "pairs"),
  Set: collection(Set, "list"),
  WeakMap: collection(WEAK_KINDS.WeakMap, "pairs", true),
  WeakSet: collection(WEAK_KINDS.WeakSet, "list", true),
  Date: entry<Date>({
    holds: "parts",
    items: (date) => [String(date.getTime())],
    make: () => new Date(0),
    fill: (date, [time]) => date.setTime(Number(time)),
  }),
  RegExp: entry<RegExp>({
    holds: "parts",
    items: ({ source, flags }) => [source, flags],
    make: (item) => new RegExp(String(item(0)), String(item(1))),
  }),
  /** Its stack is left out, since that holds the paths of one machine. */
  Error: entry<Error>({
    holds: "parts",
    keys: (error) => keysOf(error).filter((key) => key !== "stack"),
    items: (error) => [dataField(error, "message")],
    make: () => new Error(),
  }),
  ArrayBuffer: entry<ArrayBuffer>({
    holds: "numbers",
    keys: noKeys,
    items: (buffer) => [bytesOf(buffer)],
    make: (item) => new ArrayBuffer((item(0) as Uint8Array).length),
    fill(buffer, [bytes]) {
      bytesOf(buffer).set(bytes as Uint8Array);
      forgetNotesIn(buffer);
    },
  }),
  ...(Object.fromEntries(
    Object.entries(VIEW_KINDS).map(([name, type]) => [name, view(type)]),
  ) as Record<keyof typeof VIEW_KINDS, Kind>),
  /** One that play has made. */
  Symbol: entry<symbol>({
    holds: "parts",
    keys: noKeys,
    items: ({ description }) => [description],
    make: (item) => Symbol(item(0)),
  }),
  /** A function or a class that a script may make more than once. */
  Closure: withVariables({ make: cannotBeMade }),
  /** A method or the prototype of such a class. Only a snapshot tells it from any other function or object. */
  Member: entry<object>({
    holds: "nothing",
    items: (value) => memberOf(value)!,
    make: (item, count) =>
      findMember(Array.from({ length: count }, (_, at) => item(at)) as unknown as Member),
  }),
  Bound: withVariables({
    make: (item, count) =>
      bind.call(item(0), item(1), ...Array.from({ length: count - 2 }, (_, at) => item(at + 2))),
  }),
  Proxy: withVariables({ keys: noKeys, make: (item) => new GameProxy(item(0), item(1)) }),
  Generator: entry<GameGenerator>({
    holds: "parts",
    isFilledLater: true,
    items: (generator) => [GameGenerator.frameOf(generator)],
    make: () => new GameGenerator(),
    fill: (generator, [frame]) => GameGenerator.withFrame(generator, frame as Frame | undefined),
  }),
  Frame: withVariables<Frame>({ keys: noKeys, make: cannotBeMade }),
  Cursor: entry<Cursor>({
    holds: "parts",
    isFilledLater: true,
    items: (cursor) => cursor.place,
    make: () => new Cursor(),
    fill: (cursor, place) => (cursor.place = place as Cursor["place"]),
  }),
  /** A variable that can change. Closures that share it refer to the same one of these. */
  Variable: entry<SharedVariable>({
    holds: "parts",
    keys: noKeys,
    items: ({ value }) => [value],
    make: () => new SharedVariable(),
    fill: (variable, [value]) => (variable.value = value),
  }),
  /** The variables of a module, or of a closure that the module scope has. */
  Variables: withVariables({ keys: noKeys, make: cannotBeMade }),
  /** What has parts that cannot be seen, such as a promise, and any function that has no site. */
  Held: entry<object>({
    holds: "nothing",
    isFilledLater: true,
    keys: (value) => (typeof value === "function" ? keysOf(value) : Object.keys(value)),
    make: cannotBeMade,
  }),
};

export type KindName = keyof typeof TABLE;
export const KINDS: Record<KindName, Kind> = TABLE;
for (const [name, kind] of Object.entries(KINDS)) kind.name = name;

/** The kinds that go by an object's class. */
const CLASSES = Object.entries({
  ...{ Map, Set, Date, RegExp, Error, ArrayBuffer, ...WEAK_KINDS, ...VIEW_KINDS },
  ...{ Generator: GameGenerator, Frame, Cursor, Variable: SharedVariable, Variables },
} satisfies Partial<Record<KindName, unknown>>);

for (const [name, { prototype }] of [
  ...CLASSES,
  ...Object.entries({ Object, Array, Arguments: Object }),
])
  KINDS[name as KindName].prototype = prototype;

const byPrototype = new WeakMap<object, Kind>();

export function kindOf(value: object | symbol): Kind {
  if (typeof value === "symbol") return KINDS.Symbol;
  const recipe = recipeOf(value);
  if (recipe) return KINDS[recipe.kind];
  if (typeof value === "function") return KINDS.Held;
  if (Array.isArray(value)) return KINDS.Array;
  const prototype: object | null = Object.getPrototypeOf(value);
  if (!prototype) return KINDS.Bare;
  if (prototype === Object.prototype)
    return "callee" in value && tagOf(value) === "Arguments" ? KINDS.Arguments : KINDS.Object;
  let kind = byPrototype.get(prototype);
  if (kind === KINDS.Object || value === globalThis || isPrototype(value)) return KINDS.Object;
  if (!kind) {
    const [name] = CLASSES.find(([, type]) => value instanceof type) ?? [
      hasNativeParts(value) ? "Held" : "Object",
    ];
    byPrototype.set(prototype, (kind = KINDS[name as KindName]));
  }
  return kind;
}

/** The word in `[object Promise]`. */
export function tagOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Native objects tell themselves by their tag. A game's own class may have one too. */
function hasNativeParts(object: object): boolean {
  const tag = tagOf(object);
  if (tag === "Object") return false;
  let holder: object | null = object;
  while (holder && !Object.hasOwn(holder, Symbol.toStringTag))
    holder = Object.getPrototypeOf(holder);
  const type = holder && dataField(holder, "constructor");
  if (typeof type === "function") return isNative(type) || type === Reflect.get(globalThis, tag);
  return !holder || /(Generator|Iterator|Helper)$/.test(tag);
}

/** For a kind that holds variables. */
export function variablesOf(value: object): Variables | undefined {
  const recipe = recipeOf(value);
  if (recipe) return recipe.variables;
  return value instanceof Frame ? value.variables : value instanceof Variables ? value : undefined;
}

/** The items of a list or a Set, or the numbers of a typed array or a buffer. */
export function elementsOf(
  value: object,
  kind: Kind = kindOf(value),
): ArrayLike<unknown> | undefined {
  if (kind.holds === "list") return kind.isWeak ? NO_ITEMS : kind.items(value);
  if (kind.holds !== "numbers") return undefined;
  return "length" in value ? (value as Uint8Array) : bytesOf(value as ArrayBuffer);
}

/**
 * What a person would say that a value holds, besides any elements: a Map's values by their keys, and otherwise the fields
 * and the variables. A generator shows those of its frame.
 */
export function entriesOf(
  value: object,
  kind: Kind = kindOf(value),
): [key: unknown, value: unknown][] {
  if (kind.isWeak || kind.holds === "numbers" || kind.holds === "list") return [];
  const inner = kind === KINDS.Generator && (kind.items(value)[0] as object | undefined);
  if (inner) {
    return entriesOf(inner)
      .map(([name, each]): [unknown, unknown] => [shownName(name as string, each), each])
      .filter(([name]) => name);
  }
  if (kind.holds === "pairs") return [...Map.prototype.entries.call(value)];
  const { names = [], values = [] } = kind.holds === "variables" ? variablesOf(value)! : {};
  const keys = kind.keys === noKeys ? [] : visibleKeys(value);
  return [
    ...names.map((name, at): [unknown, unknown] => [name, values[at]]),
    ...keys.map((key): [unknown, unknown] => [key, dataField(value, key)]),
  ];
}

const ENGINE_SCRIPTS = Object.entries({ "wait()": wait, "tween()": tween, "together()": together });

/** Of the values that a frame holds with no name, the author knows only a generator that it is running, as in `wait()`. */
export function shownName(name: string, value: unknown): string | undefined {
  if (heldNumber(name) === undefined) return name;
  const frame = value instanceof GameGenerator ? GameGenerator.frameOf(value) : undefined;
  if (frame) return `${frame.site.info.name}()`;
  return ENGINE_SCRIPTS.find(([, script]) => value instanceof script)?.[0];
}

/** What a proxy stands for, through any number of proxies. Its traps are the game's code, and may change things. */
export function behindProxy<Value>(value: Value): Value {
  const recipe = isObject(value) && recipeOf(value);
  return recipe && recipe.kind === "Proxy" ? behindProxy(recipe.variables.get(0) as Value) : value;
}

/** A new value of a kind that is filled later, with these items. */
export function withItems(kind: Kind, items: unknown[]): object {
  const value = kind.make(cannotBeMade, 0);
  kind.fill!(value, items);
  return value;
}
