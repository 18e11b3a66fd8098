// Names what a game may refer to but does not own: the language's globals, the engine and the objects of its context.
import * as engine from "../../engine";
import { CONTEXT, inputOf, playerOf } from "../context/context";
import { nameKeys } from "../context/key-names";
import { dataField, isNative } from "../state/contents";
import { Baselines, type Step } from "./baselines";
import { nameAll, type Named } from "./names";
import type { Root } from "./roots";

/** Deep enough for `Math.max`, `Map.prototype` and `framepull.Sprite.prototype`. */
const DEPTH = 2;

let outside: { baselines: Baselines; roots: Root[] } | undefined;

/** Call it within a call of the game, where the globals are the game's. */
export function outsideNames(): { baselines: Baselines; roots: Root[] } {
  if (outside) return outside;
  const rootsOf = (values: object): Root[] =>
    Object.entries(values).map(([name, value]) => ({ step: `${name}@`, value, owner: "outside" }));
  const roots = rootsOf({
    globalThis,
    framepull: { ...engine },
    context: { ...CONTEXT, nameKeys },
  });
  // These are not looked into: the first has only getters, and the second is changed for each call.
  const leaves = rootsOf([engine, globalThis.performance]);
  const baselines = new Baselines();
  const follows = (step: Step, depth: number): boolean =>
    depth <= DEPTH && !/^[gs]\./.test(`${step}`);
  nameAll(baselines, leaves, { follows: () => false });
  nameAll(baselines, roots, { follows });
  // A closure may hold a method of the language's, such as `Array.prototype.push`.
  for (const prototype of PATCHED) {
    baselines.forEachChild(prototype, (method, step) => {
      if (isNative(method) && !baselines.has(method))
        baselines.add(method as object, prototype, step, "outside", false);
    });
  }
  return (outside = { baselines, roots: [...roots, ...leaves] });
}

/** There is an input for any player's id, so those are named as they are met. */
export function nameOfInput(value: unknown): Named | undefined {
  const id = playerOf(value);
  if (id === undefined) return undefined;
  return { value: value as object, parent: undefined, step: `input@${id}`, owner: "outside" };
}

export function inputNamed(step: string): Named | undefined {
  const id = /^input@(\d+)$/.exec(step)?.[1];
  return id === undefined ? undefined : nameOfInput(inputOf(Number(id)));
}

const PATCHED = [Object, Array, String, Number, Function, Map, Set].map(
  ({ prototype }) => prototype as object,
);

/**
 * A script may add methods to built-in prototypes, and its next version then replaces them. This notes those that
 * are there now, and returns a function that puts them back.
 */
export function prototypePatches(): () => void {
  const patches = PATCHED.flatMap((prototype) =>
    Reflect.ownKeys(prototype)
      .map((key) => ({ prototype, key, value: dataField(prototype, key) }))
      .filter(({ value }) => typeof value === "function" && !isNative(value)),
  );
  return () => {
    for (const { prototype, key, value } of patches) {
      if (dataField(prototype, key) !== value) Reflect.defineProperty(prototype, key, { value });
    }
  };
}
