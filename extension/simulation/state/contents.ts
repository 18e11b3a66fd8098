// What an object holds: its fields, and the items of a built-in collection.
import { MAP_SOURCE } from "../../engine/tiled/source";
import { WEAK_KINDS, weakKeys } from "./weak-collections";

/** Every class has these. */
const CLASS_KEYS = new Set(["name", "length", "prototype"]);

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Whether a value has an identity and fields, as objects and functions have. */
export function isReference(value: unknown): value is object {
  return isObject(value) || typeof value === "function";
}

/** The keys of an object's own fields. It is not for arrays. */
export function keysOf(object: object): PropertyKey[] {
  let names: string[];
  if (typeof object !== "function") names = Object.getOwnPropertyNames(object);
  // Listing all of a function's keys is slow, and a script may have thousands of functions.
  else if (!isClass(object)) return Object.keys(object);
  else names = Object.getOwnPropertyNames(object).filter((key) => !CLASS_KEYS.has(key));
  const symbols = Object.getOwnPropertySymbols(object);
  return symbols.length > 0 ? [...names, ...symbols] : names;
}

export function isClass(value: object): boolean {
  return Function.prototype.toString.call(value).startsWith("class");
}

/** Whether a function is one of the language's own. */
export function isNative(value: unknown): boolean {
  return (
    typeof value === "function" &&
    /\[native code]\s*}$/.test(Function.prototype.toString.call(value).slice(-40))
  );
}

/** Whether a key is the symbol that a #private name has become. */
export function isPrivateKey(key: unknown): key is symbol {
  return typeof key === "symbol" && !!key.description?.startsWith("#");
}

/** The keys that a person would count as an object's fields: the enumerable ones, and the #private ones. */
export function visibleKeys(object: object): PropertyKey[] {
  const symbols = Object.getOwnPropertySymbols(object);
  if (symbols.length === 0) return Object.keys(object);
  const counts = (key: symbol): boolean =>
    key !== MAP_SOURCE &&
    (Object.prototype.propertyIsEnumerable.call(object, key) || isPrivateKey(key));
  return [...Object.keys(object), ...symbols.filter(counts)];
}

/** A field's value, without running a getter. */
export function dataField(object: object, key: PropertyKey): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}

/** Unlike an assignment, this runs no setter, and leaves a frozen object as it is. */
export function defineField(
  object: object,
  key: PropertyKey,
  value: unknown,
  enumerable: boolean = !isPrivateKey(key),
): void {
  const field = { value, writable: true, enumerable, configurable: true };
  // A field that is not configurable may still be writable.
  if (!Reflect.defineProperty(object, key, field)) Reflect.defineProperty(object, key, { value });
}

/** The contents of an array, a Set, a typed array or a buffer. */
export function elements(object: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(object)) return object;
  if (object instanceof Set) return [...Set.prototype.values.call(object)];
  if (object instanceof ArrayBuffer || object instanceof DataView) return bytesOf(object);
  return ArrayBuffer.isView(object) ? (object as Uint8Array) : undefined;
}

export function bytesOf(data: ArrayBuffer | ArrayBufferView): Uint8Array {
  return data instanceof ArrayBuffer
    ? new Uint8Array(data)
    : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/** The prototype of a class that extends Map passes for a Map, but is none. */
export function isPrototype(object: object): boolean {
  return (
    Object.hasOwn(object, "constructor") &&
    (dataField(object, "constructor") as () => void)?.prototype === object
  );
}

/** The built-in classes whose instances have items besides their fields. */
export const COLLECTIONS = { Array, Map, Set, Date, ...WEAK_KINDS };

/**
 * A collection's items as a list, in which a map's keys and values take turns. An array is its own list.
 * A subclass may override any method, so they are taken from the built-in.
 */
export function itemsOf(object: object): unknown[] | undefined {
  if (Array.isArray(object)) return object;
  if (typeof object === "function" || isPrototype(object)) return undefined;
  const items: unknown[] = [];
  if (object instanceof Map)
    Map.prototype.forEach.call(object, (value, key) => items.push(key, value));
  else if (object instanceof Set) Set.prototype.forEach.call(object, (value) => items.push(value));
  else if (object instanceof Date) items.push(object.getTime());
  else if (object instanceof WEAK_KINDS.WeakSet) return weakKeys(object);
  else if (object instanceof WEAK_KINDS.WeakMap) {
    for (const key of weakKeys(object))
      items.push(key, WEAK_KINDS.WeakMap.prototype.get.call(object, key));
  } else return undefined;
  return items;
}

/** Replaces a collection's items. */
export function setItems(object: object, items: unknown[]): void {
  if (object instanceof Date) return void object.setTime(items[0] as number);
  if (Array.isArray(object)) {
    object.length = 0;
    // Unlike a loop over the length, this leaves the holes of a sparse array.
    items.forEach((item, index) => (object[index] = item));
    object.length = items.length;
    return;
  }
  const builtIn = Object.values(COLLECTIONS).find((type) => object instanceof type)!.prototype;
  const { clear, set, add, delete: remove } = builtIn as Map<unknown, unknown> & Set<unknown>;
  if (clear) clear.call(object);
  else for (const key of weakKeys(object)) remove.call(object, key);
  if (set) for (let at = 0; at < items.length; at += 2) set.call(object, items[at], items[at + 1]);
  else for (const item of items) add.call(object, item);
}

/** A new collection of the same built-in class, with the same items. */
export function copyItems(object: object): object {
  if (Array.isArray(object)) return ([] as unknown[]).concat(object);
  const Type = Object.values(COLLECTIONS).find(
    (type) => object instanceof type,
  ) as new () => object;
  const copy = new Type();
  setItems(copy, itemsOf(object)!);
  return copy;
}

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
  return true;
}
