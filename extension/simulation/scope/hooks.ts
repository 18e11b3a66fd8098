// What an instrumented script calls to show its variables. bundler/instrument writes the calls.
import { defineField, isPrivateKey } from "../state/contents";

type Read = () => unknown[];
type Write = (values: unknown[]) => void;

/** Variables that only the script itself can reach: a file's, or those that a closure captures. */
export class Variables {
  /** `labels` names them, with commas between. */
  constructor(
    readonly labels: string,
    private readonly readAll: Read,
    private readonly writeAll: Write,
  ) {}

  get names(): string[] {
    const names = this.labels ? this.labels.split(",") : [];
    return new Set(names).size === names.length
      ? names
      : names.map((name, at) => (names.indexOf(name) < at ? name + at : name));
  }

  /** It is empty if one of them has not been initialised, as after an early return. */
  read(): unknown[] {
    try {
      return this.readAll();
    } catch {
      return [];
    }
  }

  write(values: unknown[]): void {
    if (values.length > 0) this.writeAll(values);
  }
}

/** A module-level variable that functions assign to. */
export class Box {
  constructor(
    private readonly read: () => unknown,
    private readonly write: (value: unknown) => void,
  ) {}

  get value(): unknown {
    return this.read();
  }

  set value(value: unknown) {
    this.write(value);
  }
}

/** The module-level variables of one source file. */
export interface SourceFile {
  key: string;
  isLibrary: boolean;
  /** A label ends in "?" if its value may be another's to name, and in "=" for the box of a variable. */
  variables: Variables;
}

/** A class, or null for an object literal, and the fields that it makes. A field whose value is constant comes with that. */
export type Maker = [type: object | null, ...fields: Field[]];
export type Field = [key: PropertyKey, constant?: () => unknown];

/** What a script has told of itself. */
export interface ScriptParts {
  files: SourceFile[];
  /** False if none of the game's plain functions can be a class. */
  usesPrototypes?: boolean;
  /** Set once the script has run. */
  isLoaded?: boolean;
  makers: { isLibrary: boolean; list(): Maker[] }[];
}

/** A constructor that returns its argument lets a subclass give any object a private field. That is far quicker than a WeakMap. */
class Given {
  constructor(object: object) {
    return object;
  }
}

class Closure extends Given {
  readonly #variables: Variables;

  constructor(object: object, variables: Variables) {
    super(object);
    this.#variables = variables;
  }

  static variablesOf(object: object): Variables | undefined {
    return #variables in object ? object.#variables : undefined;
  }
}

/** What a function has captured, or what lies behind a proxy. */
export const { variablesOf } = Closure;

function closure<Made extends object>(made: Made, labels: string, read: Read, write: Write): Made {
  return new Closure(made, new Variables(labels, read, write)) as object as Made;
}

type AnyFunction = (...args: unknown[]) => unknown;

/** A native bound function hides its target, which a reload has to replace with the new code's. */
function bind(target: AnyFunction, self: unknown, first: unknown[]): AnyFunction {
  function bound(...rest: unknown[]): unknown {
    const all = [...first, ...rest];
    return new.target ? Reflect.construct(target, all) : Reflect.apply(target, self, all);
  }
  const write = (values: unknown[]): unknown =>
    ([target, self, first] = values as [AnyFunction, unknown, unknown[]]);
  return closure(bound, "bound,this,arguments", () => [target, self, first], write);
}

let lastThrow: { stack?: string } = {};

function noteThrow(): void {
  Error.captureStackTrace?.((lastThrow = {}), noteThrow);
}

/** The stack at the latest `throw` of something that may be no Error. */
export function lastThrowStack(): string {
  return lastThrow.stack ?? "";
}

/** The hooks for one script. */
export function hooksFor(parts: ScriptParts): object {
  // A file that is first required during play has no names. Snapshots find its variables here, as those of a closure.
  const lateFiles: object[] = [];
  return {
    noPrototypes: () => (parts.usesPrototypes = false),
    makers: (isLibrary: boolean, list: () => Maker[]) => parts.makers.push({ isLibrary, list }),
    hide: (object: object, key: symbol, value: unknown) => defineField(object, key, value, false),
    freeze(object: object): object {
      const keys = Reflect.ownKeys(object);
      if (!keys.some(isPrivateKey)) return Object.freeze(object);
      for (const key of keys)
        if (!isPrivateKey(key)) Reflect.defineProperty(object, key, { writable: false });
      return Object.seal(object);
    },
    closure,
    noteThrow,
    box: (read: () => unknown, write: (value: unknown) => void) => new Box(read, write),
    file(key: string, isLibrary: boolean, labels: string, read: Read, write: Write): void {
      if (parts.isLoaded) return void lateFiles.push(closure(() => {}, labels, read, write));
      if (parts.files.length === 0) {
        const variables = new Variables(
          "lateFiles",
          () => [lateFiles],
          () => {},
        );
        parts.files.push({ key: `${key}+`, isLibrary: true, variables });
      }
      parts.files.push({ key, isLibrary, variables: new Variables(labels, read, write) });
    },
    accessors(object: object, labels: string, read: Read, write: Write): object {
      for (const key of Reflect.ownKeys(object)) {
        const { get, set } = Object.getOwnPropertyDescriptor(object, key)!;
        for (const accessor of [get, set]) if (accessor) closure(accessor, labels, read, write);
      }
      return object;
    },
    bindable(target: AnyFunction | undefined): object | undefined {
      if (target?.bind !== Function.prototype.bind) return target;
      return { bind: (self: unknown, ...first: unknown[]) => bind(target, self, first) };
    },
    proxy: (target: object, handler: object) =>
      closure(
        new Proxy(target, handler),
        "target,handler",
        () => [target, handler],
        () => {},
      ),
  };
}
