import { Variables, type Access } from "./variables";

/** The engine and the language own what is "outside", and it is taken never to change. */
export type Owner = "game" | "library" | "outside";

/** Where names begin: a module-level variable, or what a game has from outside. */
export interface Root {
  step: string;
  value: unknown;
  owner: Owner;
  /** Whether another root, or something within one, may have the better claim to name the value. */
  isAlias?: boolean;
  /** For a variable of a script: its name there, whether a function assigns to it, its npm package, and the way to reach it. */
  name?: string;
  isAssigned?: boolean;
  library?: string;
  read?: Access;
}

/** The root that stands for a variable itself, and not for its value. Its step is `score=@file`, and its one field is "". */
export function boxOf({ step, owner, library, read }: Root): Root {
  const value = new Variables([""], () => true, read!);
  return { step: step.replace(/@(?=[^@]*$)/, "=@"), value, owner, library };
}

/** Takes a root's step apart. A variable's is `score@file` and its box's `score=@file`. A library's file begins with `~`. */
export function readRootStep(step: string): { name: string; isLibrary: boolean } {
  const [, name = step, library] = /^(.*?)=?@(~?)[^@]*$/.exec(step) ?? [];
  return { name, isLibrary: !!library };
}
