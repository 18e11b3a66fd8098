import type { Script } from "../simulation/scope/script";

/** Gives a function that turns a function's name in a script, such as `draw2` or `_Foe.move`, into its name in the source. */
export function ownNamesIn(script: Script): (name: string) => string {
  const renamed = new Map(script.parts.flatMap((part) => Object.entries(part.sourceNames)));
  // esbuild calls a class `_Foe` if its body refers to `Foe`.
  return (name) =>
    name.replace(
      /[^.\s]+/g,
      (word) => renamed.get(word) ?? word.replace(/^_(?=\p{Lu}\p{Ll})/u, ""),
    );
}
