// Names what a game may refer to but does not own: the language's globals, the engine and the objects of its context.
import * as engine from "../../engine";
import { CONTEXT, inputOf, playerOf } from "../context/context";
import { nameKeys } from "../context/key-names";
import { dataField, isNative } from "../state/contents";
import { nameAll, type Named, type NameTable, type Root } from "./names";

/** Deep enough for `Math.max`, `Map.prototype` and `framepull.Sprite.prototype`. */
const DEPTH = 2;

let outside: { table: NameTable; roots: Map<string, unknown> } | undefined;

/** Call it within a call of the game, where the globals are the game's. */
export function outsideNames(): { table: NameTable; roots: Map<string, unknown> } {
  if (outside) return outside;
  const values = { globalThis, framepull: { ...engine }, context: { ...CONTEXT, nameKeys } };
  const roots = Object.entries(values).map(([name, value]): Root => ({
    step: `${name}@`,
    value,
    owner: "outside",
  }));
  const table: NameTable = new Map();
  // These are not looked into: the first has only getters, and the second is changed for each call.
  const leaves = [engine, globalThis.performance].map((value, index): Root => ({
    step: `${index}@`,
    value,
    owner: "outside",
  }));
  nameAll(table, leaves, { maxDepth: 0 });
  nameAll(table, roots, { maxDepth: DEPTH });
  return (outside = {
    table,
    roots: new Map([...roots, ...leaves].map(({ step, value }) => [step, value])),
  });
}

/** There is an input for any player's id, so those are named as they are met. */
export function nameOfInput(value: unknown): Named | undefined {
  const id = playerOf(value);
  if (id === undefined) return undefined;
  return {
    value: value as object,
    parent: undefined,
    step: `input@${id}`,
    owner: "outside",
    baseline: undefined,
  };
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
