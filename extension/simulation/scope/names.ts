// Gives all that a script can reach from its module-level variables a name, which means the same in its next version.
import { Sprite } from "../../engine";
import { isReference } from "../state/contents";
import { fieldPath } from "../state/path";
import { BareFunctionBaseline } from "./bare-function-baseline";
import { CONTENTS, ObjectBaseline, REMOVED, VariablesBaseline, type Baseline } from "./baseline";
import { BytesBaseline, type AssetSource } from "./bytes-baseline";
import { Box, Variables, variablesOf } from "./hooks";
import { isItemStep, placeOf } from "./list-items";

/**
 * An object, a function or a symbol with a name. The name is the steps that lead to it from a root. A root's
 * step is `variable@file`. The others are `.field`, `@symbol`, `[index] label`, `=key`, `(variables)` and the like.
 */
export interface Named {
  value: object | symbol;
  parent: Named | undefined;
  step: string;
  /** Those that are named after it. */
  children?: Named[];
  /** The engine and the language own what is "outside", and it is taken never to change. */
  owner: "game" | "library" | "outside";
  /** Absent where there is nothing to look into. */
  baseline: Baseline | undefined;
}

export interface Root {
  step: string;
  value: unknown;
  owner: Named["owner"];
  /** Whether another root, or something within one, may have the better claim to name the value. */
  isAlias?: boolean;
}

/** What one variable leads to beyond this many objects is taken for plain data. */
const BULK_OBJECTS = 1000;

export interface NamingOptions {
  sourceOf?(data: object): AssetSource | undefined;
  /** False if none of the game's plain functions can be a class. */
  usesPrototypes?: boolean;
  maxDepth?: number;
}

export type NameTable = Map<unknown, Named>;

/**
 * Names all that the roots lead to and the table lacks, and returns what it has added. With
 * `const BAT = {}; const KINDS = { bat: BAT, rat: {} }; let kind = KINDS.rat`, the two objects are `BAT` and
 * `KINDS.rat`. So a state that holds the rat still does when `kind` is edited.
 */
export function nameAll(
  table: NameTable,
  roots: Root[],
  { sourceOf = () => undefined, usesPrototypes = true, maxDepth = Infinity }: NamingOptions,
): Named[] {
  const added: Named[] = [];
  let underRoot = 0;
  const add = (
    value: unknown,
    parent: Named | undefined,
    step: string,
    owner: Named["owner"],
  ): Named | undefined => {
    if (!(isReference(value) || typeof value === "symbol") || table.has(value)) return undefined;
    if (typeof value === "symbol" && Symbol.keyFor(value) !== undefined) return undefined;
    let baseline: Baseline | undefined;
    if (owner === "game" && !usesPrototypes && BareFunctionBaseline.fits(value as object))
      baseline = new BareFunctionBaseline(value as object);
    else if (isReference(value))
      baseline = baselineOf(value, parent, sourceOf, underRoot++ > BULK_OBJECTS);
    const named = { value, parent, step, owner, baseline };
    table.set(value, named);
    added.push(named);
    if (parent) (parent.children ??= []).push(named);
    return named;
  };

  // A library's roots come first, so that what it exports is never named after the game's variable for it.
  for (const owner of ["outside", "library", "game"]) {
    const own = roots.filter((root) => root.owner === owner);
    const claimed = own.map((root) => {
      underRoot = 0;
      return root.isAlias ? undefined : add(root.value, undefined, root.step, root.owner);
    });
    for (const [index, root] of own.entries()) {
      underRoot = 0;
      let level = [claimed[index] ?? add(root.value, undefined, root.step, root.owner)];
      for (let depth = 0; depth < maxDepth && level.length > 0; depth++) {
        const next: Named[] = [];
        for (const parent of level) {
          for (const [step, value] of parent?.baseline?.children() ?? []) {
            const child = add(value, parent, step, root.owner);
            if (child) next.push(child);
          }
        }
        level = next;
      }
    }
  }
  return added;
}

function baselineOf(
  object: object,
  parent: Named | undefined,
  sourceOf: (data: object) => AssetSource | undefined,
  isBulk: boolean,
): Baseline | undefined {
  if (object instanceof Box || object instanceof Variables) return new VariablesBaseline(object);
  if (typeof object !== "function" && variablesOf(object))
    return partOnly(["(variables)", variablesOf(object)]);
  if (ArrayBuffer.isView(object) && object.byteLength < object.buffer.byteLength) {
    return partOnly([".buffer", object.buffer]);
  }
  // The bytes belong to a typed array that spans its buffer, since that knows the size of an element.
  if (object instanceof ArrayBuffer && parent?.baseline instanceof BytesBaseline) return undefined;
  if (object instanceof ArrayBuffer || ArrayBuffer.isView(object)) {
    return new BytesBaseline(object, parent?.value instanceof Sprite, sourceOf(object));
  }
  return new ObjectBaseline(object, isBulk);
}

/** The baseline of a proxy, or of a view of a part of a buffer. All that can change is in what lies behind it. */
function partOnly(child: [string, unknown]): Baseline {
  return Object.assign(new ObjectBaseline({}), { children: () => [child] });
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
    return isItemStep(step) ? path + placeOf(step) : path;
  }, root);
  return key === undefined || key === "" || key === CONTENTS || key === REMOVED
    ? path
    : fieldPath(path, key);
}

/** Takes a root's step apart. A variable's is `score@file` and its box's `score=@file`. A library's file begins with `~`. */
export function readRootStep(step: string): { name: string; isLibrary: boolean } {
  const [, name = step, library] = /^(.*?)=?@(~?)[^@]*$/.exec(step) ?? [];
  return { name, isLibrary: !!library };
}
