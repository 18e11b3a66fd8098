// An object's fields, with its #private ones, read and written without running any of the game's code.
import { MAP_SOURCE } from "../../engine/tiled/source";
import { privateFieldsOf, type PrivateField } from "../scope/classes";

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
  return withSymbols(names, object);
}

/** Adds the keys of an object's fields that are symbols or #private. */
export function withSymbols(names: string[], object: object): PropertyKey[] {
  const symbols = Object.getOwnPropertySymbols(object);
  const privates = privateFieldsOf(object);
  if (symbols.length + privates.length === 0) return names;
  return [...names, ...symbols, ...privates.map(({ key }) => key)];
}

/** The keys of an array that are not its indices. Names that are not enumerable are left out, since listing them takes five times as long. */
export function extraKeysOf(array: unknown[]): PropertyKey[] {
  const keys = Object.keys(array);
  return withSymbols(keys.slice(keys.findLastIndex((key) => /^\d+$/.test(key)) + 1), array);
}

export function isClass(value: object): boolean {
  return /^class\b(?!\s*\()/.test(Function.prototype.toString.call(value).slice(0, 8));
}

/** Whether a function is one of the language's own. */
export function isNative(value: unknown): boolean {
  return (
    typeof value === "function" &&
    /\[native code]\s*}$/.test(Function.prototype.toString.call(value).slice(-40))
  );
}

/** Whether a key is the symbol that stands for a #private name. */
export function isPrivateKey(key: unknown): key is symbol {
  return typeof key === "symbol" && !!key.description?.startsWith("#");
}

/** An object that lacks the #private field may have an ordinary one under its key, as a change does. */
export function privateField(object: object, key: PropertyKey): PrivateField | undefined {
  return isPrivateKey(key) ? privateFieldsOf(object).find((each) => each.key === key) : undefined;
}

/** The keys that a person would count as an object's fields: the enumerable ones, and the #private ones. */
export function visibleKeys(object: object): PropertyKey[] {
  const [symbols, privates] = [Object.getOwnPropertySymbols(object), privateFieldsOf(object)];
  if (symbols.length + privates.length === 0) return Object.keys(object);
  const counts = (key: symbol): boolean =>
    key !== MAP_SOURCE && Object.prototype.propertyIsEnumerable.call(object, key);
  return [...Object.keys(object), ...symbols.filter(counts), ...privates.map(({ key }) => key)];
}

export function describeField(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  const field = typeof key === "symbol" && privateField(object, key);
  if (!field) return Object.getOwnPropertyDescriptor(object, key);
  return { value: field.get(object), writable: true, enumerable: false, configurable: true };
}

/** A field's value, without running a getter. */
export function dataField(object: object, key: PropertyKey): unknown {
  return describeField(object, key)?.value;
}

/** Unlike an assignment, this runs no setter, and leaves a frozen object as it is. */
export function defineField(
  object: object,
  key: PropertyKey,
  value: unknown,
  enumerable: boolean = !isPrivateKey(key),
): void {
  const own = privateField(object, key);
  if (own) return own.set(object, value);
  const field = { value, writable: true, enumerable, configurable: true };
  // A field that is not configurable may still be writable.
  if (!Reflect.defineProperty(object, key, field)) Reflect.defineProperty(object, key, { value });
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

/** For keys, this is quicker than `sameItems`, which must tell NaN and -0. */
export function sameKeys(a: readonly PropertyKey[], b: readonly PropertyKey[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function sameItems(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
  return true;
}
