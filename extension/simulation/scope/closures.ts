// Finds what lies behind a function or a proxy. bundler/instrument/sites.ts has the other half.
import { ASK } from "../../protocol/instrumented";
import type { Evaluate, Script, Site } from "./script";
import { Variables, type Access } from "./variables";

/** How a value was made, with all that is needed to make it again. */
export interface Recipe {
  kind: "Closure" | "Bound" | "Proxy";
  variables: Variables;
  /** For a closure or a class. */
  site?: Site;
  /** For a class with #private members, runs code that can use them. */
  evaluate?: Evaluate;
}

/** A constructor that returns its argument lets a subclass give any object a private field. That is far quicker than a WeakMap. */
export class Given {
  constructor(object: object) {
    return object;
  }
}

class Noted extends Given {
  readonly #recipe: Recipe;

  constructor(object: object, recipe: Recipe) {
    super(object);
    this.#recipe = recipe;
  }

  static recipeOf(object: object): Recipe | undefined {
    return #recipe in object ? object.#recipe : undefined;
  }
}

/** A class that has been given a field, and then its name, makes its instances several times more slowly. */
const classRecipes = new WeakMap<object, Recipe>();

export function withRecipe<Value extends object>(value: Value, recipe: Recipe): Value {
  if (recipe.site?.info.isClass) return (classRecipes.set(value, recipe), value);
  return new Noted(value, recipe) as object as Value;
}

/** Stands for any argument, and can be destructured in any way. */
export const ANYTHING: object = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.iterator ? () => ANY_ARGUMENTS.values() : ANYTHING),
});
export const ANY_ARGUMENTS: unknown[] = new Array(64).fill(ANYTHING);

if (!(ASK in globalThis)) Object.defineProperty(globalThis, ASK, { writable: true });

/** While `work` runs, closures give their answer and do nothing else, and classes run none of their code. */
export function whileAsking<Result>(ask: object, work: () => Result): Result {
  const outer: unknown = Reflect.get(globalThis, ASK);
  Reflect.set(globalThis, ASK, ask);
  try {
    return work();
  } finally {
    Reflect.set(globalThis, ASK, outer);
  }
}

// V8 throws away the code that has taken a global for a constant when that first changes, so it changes now.
whileAsking({}, () => {});

/** Undefined for a plain object, and for a function that a script makes only once or that is not a script's. */
export function recipeOf(value: object): Recipe | undefined {
  const known = Noted.recipeOf(value);
  if (known || typeof value !== "function") return known;
  if (classRecipes.has(value)) return classRecipes.get(value);
  const text = Function.prototype.toString.call(value);
  const at = text.indexOf(ASK);
  if (at < 0 || !text.startsWith(`${ASK})return `, at)) return undefined;
  const ask: { answer?: Access } = {};
  whileAsking(ask, () => {
    const result = value(...ANY_ARGUMENTS);
    if (typeof result === "function") ask.answer = result;
    // An async function fills in `answer` itself, and an async generator does so at its first `next`.
    else result.next?.();
  });
  const [{ script }, hash, index] = ask.answer!(-1) as [{ script: Script }, string, number];
  const site = script.site(hash, index);
  return Noted.recipeOf(
    withRecipe(value, { kind: "Closure", site, variables: site.variables(ask.answer!) }),
  );
}

const [NativeProxy, nativeBind] = [Proxy, Function.prototype.bind];

/** A game's `Function.prototype.bind`. The native one hides the function that it has bound. */
export const { bind } = {
  bind(this: () => unknown, self: unknown, ...first: unknown[]): object {
    const variables = Variables.fixed(
      ["bound", "this", ...Object.keys(first)],
      [this, self, ...first],
    );
    return withRecipe(Reflect.apply(nativeBind, this, [self, ...first]), {
      kind: "Bound",
      variables,
    });
  },
};

function noteProxy(proxy: object, target: object, handler: object): object {
  return withRecipe(proxy, {
    kind: "Proxy",
    variables: Variables.fixed(["target", "handler"], [target, handler]),
  });
}

/** A game's `Proxy`. */
export const GameProxy = Object.assign(
  function Proxy(target: object, handler: object): object {
    return noteProxy(new NativeProxy(target, handler), target, handler);
  } as unknown as ProxyConstructor,
  {
    revocable(target: object, handler: object) {
      const made = NativeProxy.revocable(target, handler);
      noteProxy(made.proxy, target, handler);
      return made;
    },
  },
);
