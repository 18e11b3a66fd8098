// Gives all that a script can reach from its module-level variables a name, which means the same in its next version.
import { isReference } from "../state/contents";
import { fieldPath } from "../state/path";
import type { Baselines, Step } from "./baselines";
import { isFieldKey } from "./change";
import { isItemStep, placeOf } from "./list-items";
import { readRootStep, type Owner, type Root } from "./roots";

/**
 * An object, a function or a symbol with a name. The name is the steps that lead to it from a root. A root's
 * step is `variable@file`. The others are `.field`, `@symbol`, `[index] label`, `=key`, `(variables)` and the like.
 */
export interface Named {
  value: object;
  parent: Named | undefined;
  step: string;
  owner: Owner;
}

/** What one variable leads to beyond this many objects is taken for plain data. */
const BULK_OBJECTS = 1000;

export interface NamingOptions {
  /** What these have is named already. */
  others?: Baselines[];
  /** Objects of theirs that have been changed, and so get a baseline of their own here. */
  changed?: Iterable<object>;
  /** Whether to go on by a step that is this far from its root. */
  follows?(step: Step, depth: number): boolean;
}

/**
 * Adds all that the roots lead to. With `const BAT = {}; const KINDS = { bat: BAT, rat: {} }; let kind = KINDS.rat`, the
 * two objects are `BAT` and `KINDS.rat`. So a state that holds the rat still does when `kind` is edited.
 */
export function nameAll(
  baselines: Baselines,
  roots: Root[],
  { others = [], changed = [], follows }: NamingOptions = {},
): void {
  let underRoot = 0;
  const add = (value: unknown, parent: unknown, step: Step, owner: Owner): value is object => {
    if (typeof value === "symbol" ? Symbol.keyFor(value) !== undefined : !isReference(value))
      return false;
    if (baselines.has(value) || others.some((other) => other.has(value))) return false;
    baselines.add(value as object, parent, step, owner, underRoot++ > BULK_OBJECTS);
    return true;
  };
  const addAllFrom = (first: object, owner: Owner): void => {
    underRoot = 0;
    for (let [level, depth] = [[first], 1]; level.length > 0; depth++) {
      const next: object[] = [];
      for (const parent of level) {
        baselines.forEachChild(parent, (child, step) => {
          if (follows?.(step, depth) !== false && add(child, parent, step, owner)) next.push(child);
        });
      }
      level = next;
    }
  };

  for (const value of changed) {
    const { parent, step, owner } = others.find((other) => other.has(value))!.placeOf(value);
    baselines.add(value, parent, step, owner, false);
    addAllFrom(value, owner);
  }
  // A library's roots come first, so that what it exports is never named after the game's variable for it.
  for (const owner of ["outside", "library", "game"] as const) {
    const own = roots.filter((root) => root.owner === owner);
    const addRoot = ({ value, step }: Root): boolean => (
      (underRoot = 0),
      add(value, undefined, step, owner)
    );
    const claimed = own.map((root) => !root.isAlias && addRoot(root));
    own.forEach(
      (root, at) => (claimed[at] || addRoot(root)) && addAllFrom(root.value as object, owner),
    );
  }
  baselines.settle();
}

/** A named thing and those that it is named after, ending with its root. */
export function lineage(named: Named): Named[] {
  const all: Named[] = [];
  for (let at: Named | undefined = named; at; at = at.parent) all.push(at);
  return all;
}

/** A name as the author would write it. With `key`, it is that of a field in a change. */
export function describe(named: Named, key?: PropertyKey): string {
  const steps = lineage(named).map(({ step }) => step);
  const root = readRootStep(steps.pop()!).name.replace(/_default$/, "");
  const path = steps.reduceRight((path, step) => {
    if (step === ".prototype") return path;
    if (step.startsWith(".")) return fieldPath(path, step.slice(1));
    if (step.startsWith("@")) return fieldPath(path, Symbol(step.slice(1)));
    if (step.startsWith("=")) return `${path}.get(${step.slice(1)})`;
    return isItemStep(step) ? `${path}[${placeOf(step)}]` : path;
  }, root);
  return key === undefined || key === "" || !isFieldKey(key) ? path : fieldPath(path, key);
}
