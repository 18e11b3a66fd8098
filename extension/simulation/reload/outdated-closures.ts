import type { LoadedGame } from "../loaded-game";
import type { Simulation } from "../simulation";

/** The closures that came from a game's script, as opposed to the engine's. */
const written = new WeakSet<object>();

/** What may follow an arrow function that has no braces. Anything else means that its body has grown. */
const AFTER_EXPRESSION = [",", ")", ";", "]", "\n", " }", " :"];

/** A closure keeps the code that made it. That matters only if the author has edited just that code, which this then says. */
export function findOutdatedClosure(
  simulation: Simulation,
  objects: object[],
  previous: LoadedGame,
): string | undefined {
  const { script } = simulation.game;
  const isCurrent = new Map<string, boolean>();
  let plainScript: string | undefined;
  const outdated = objects.find((object) => {
    if (typeof object !== "function") return false;
    const text = Function.prototype.toString.call(object);
    if (!isCurrent.has(text)) {
      if (!written.has(object) && !previous.script.includes(text)) return false;
      isCurrent.set(
        text,
        holds(script, text) ||
          holds((plainScript ??= withoutRenames(script)), withoutRenames(text)),
      );
    }
    written.add(object);
    return !isCurrent.get(text);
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
