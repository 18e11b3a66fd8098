import type { LoadedGame } from "../loaded-game";
import type { Simulation } from "../simulation";

/** The closures that came from a game's script, as opposed to the engine's. */
const written = new WeakSet<object>();

/** The closures whose text has come to differ only in the digits that esbuild adds to names. */
const renamed = new WeakSet<object>();

/** What may follow an arrow function that has no braces. Anything else means that its body has grown. */
const AFTER_EXPRESSION = [",", ")", ";", "]", "\n", " }", " :"];

/** A closure keeps the code that made it. That matters only if the author has edited just that code, which this then says. */
export function findOutdatedClosure(
  simulation: Simulation,
  objects: object[],
  previous: LoadedGame,
): string | undefined {
  const { script } = simulation.game;
  const mayRename =
    objects.some((object) => typeof object === "function") &&
    !simulation.game.scope.declaresSameAs(previous.scope);
  const searches = new Map<string, Map<string, boolean>>();
  const search = (code: string, text: string): boolean => {
    const known = searches.get(code) ?? searches.set(code, new Map()).get(code)!;
    return known.get(text) ?? known.set(text, holds(code, text)).get(text)!;
  };
  let plainScript: string | undefined;
  const outdated = objects.find((object) => {
    if (typeof object !== "function") return false;
    const text = Function.prototype.toString.call(object);
    if (!written.has(object) && !search(previous.script, text)) return false;
    written.add(object);
    if (search(script, text)) return false;
    if (!mayRename && !renamed.has(object)) return true;
    return !(
      search((plainScript ??= withoutRenames(script)), withoutRenames(text)) && renamed.add(object)
    );
  });
  if (!outdated) return undefined;
  const { objects: all, pathOf } = simulation.snapshot({ isTemporary: true });
  return (
    `${pathOf!(all!.indexOf(outdated))} was made before this edit, and keeps its old code until you restart. ` +
    "A function or a class that is declared at module level gets its new code at once."
  );
}

function holds(script: string, text: string): boolean {
  return text.endsWith("}")
    ? script.includes(text)
    : AFTER_EXPRESSION.some((end) => script.includes(text + end));
}

/** esbuild adds digits to a name whenever another variable of the bundle has it. */
function withoutRenames(code: string): string {
  return code.replace(/(\b[a-z_]\w*?)\d+\b/gi, "$1");
}
