// Reads and writes #private fields, which only code inside their class can reach, and makes instances that have them.
import { ANY_ARGUMENTS, whileAsking, withRecipe, type Recipe } from "./closures";
import type { Site } from "./script";

type AnyClass = (new (...args: unknown[]) => object) & { prototype: object };

export interface PrivateField {
  /** What snapshots call it, such as `Symbol.for("#hp of class Foe")`. */
  key: symbol;
  has(object: object): boolean;
  get(object: object): unknown;
  set(object: object, value: unknown): void;
}

/** A method, or the prototype, of a class that play may have made. It comes with its class, when that is made again. */
export type Member = [
  type: object,
  isStatic: boolean,
  key?: PropertyKey,
  part?: "value" | "get" | "set",
];

/** By a class and by its prototype. */
const classes = new WeakMap<object, { type: AnyClass; recipe: Recipe }>();
const members = new WeakMap<object, Member>();
const fieldLists = new WeakMap<object, PrivateField[]>();

export function privateKey(name: string, { name: className, owner }: Site["info"]): symbol {
  return Symbol.for(`${name} of class ${className || owner}`);
}

/** A class calls this as soon as it has its methods. */
export function noteClass(type: AnyClass, recipe: Recipe): void {
  withRecipe(type, recipe);
  for (const holder of [type, type.prototype]) classes.set(holder, { type, recipe });
  if (type.name.startsWith("__fp")) Object.defineProperty(type, "name", { value: "" });
  if (!recipe.site!.info.isLocal) return;
  members.set(type.prototype, [type, false]);
  for (const holder of [type, type.prototype]) {
    for (const key of Reflect.ownKeys(holder)) {
      const field = Object.getOwnPropertyDescriptor(holder, key)!;
      for (const part of ["value", "get", "set"] as const) {
        if (typeof field[part] === "function" && field[part] !== type)
          members.set(field[part], [type, holder === type, key, part]);
      }
    }
  }
}

export function memberOf(value: object): Member | undefined {
  return members.get(value);
}

/** Undefined if an edit has removed the method. */
export function findMember([type, isStatic, key, part]: Member): object {
  const holder = isStatic ? type : (type as AnyClass).prototype;
  return key === undefined ? holder : Object.getOwnPropertyDescriptor(holder, key)?.[part!];
}

/** The classes that an object with this prototype is an instance of, base first. */
export function classesOf(prototype: object | null): { type: AnyClass; recipe: Recipe }[] {
  const found = [];
  for (let at = prototype; at; at = Object.getPrototypeOf(at))
    if (classes.has(at) && typeof at !== "function") found.unshift(classes.get(at)!);
  return found;
}

/** The #private fields of an instance, or the static ones of a class. */
export function privateFieldsOf(object: object): PrivateField[] {
  const isClass = typeof object === "function";
  const holder: object | null = isClass ? object : Object.getPrototypeOf(object);
  if (!holder || holder === Object.prototype || (isClass && !classes.has(holder))) return [];
  let fields = fieldLists.get(holder);
  if (!fields) {
    fields = [];
    for (const { recipe } of isClass ? [classes.get(holder)!] : classesOf(holder)) {
      const { info } = recipe.site!;
      for (const name of info.privates?.[isClass ? "statics" : "fields"] ?? []) {
        let key = privateKey(name, info);
        // A subclass may be named like its base.
        while (fields.some((other) => other.key === key)) key = Symbol.for(`${key.description}'`);
        const access = `({has:(o)=>${name} in o,get:(o)=>o.${name},set(o,v){o.${name}=v}})`;
        fields.push({ key, ...(recipe.evaluate!(access) as Omit<PrivateField, "key">) });
      }
    }
    fieldLists.set(holder, fields);
  }
  return fields.length === 0 ? fields : fields.filter(({ has }) => has(object));
}

/**
 * Returns a function that makes an instance with its #private members, and runs none of its classes' code. That function
 * is given the plain object to start from. Undefined if the classes have no such members.
 */
export function blankMaker(prototype: object | null): ((plain: object) => object) | undefined {
  const branded = classesOf(prototype).filter(
    ({ recipe }) => recipe.site!.info.privates?.isBranded,
  );
  if (branded.length === 0) return undefined;
  const withPrototype = Object.assign(function () {}, { prototype });
  const give = (object: object, { type }: (typeof branded)[0]): object => {
    const base = Object.getPrototypeOf(type);
    if (base === Function.prototype) return Reflect.construct(type, ANY_ARGUMENTS, withPrototype);
    // A subclass puts its members on whatever `super()` returns.
    Object.setPrototypeOf(type, function () {
      return object;
    });
    try {
      return new type(...ANY_ARGUMENTS);
    } finally {
      Object.setPrototypeOf(type, base);
    }
  };
  return (plain) => whileAsking({}, () => branded.reduce(give, plain));
}
