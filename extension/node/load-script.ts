import { compileFunction, runInThisContext } from "node:vm";
import type { Origin } from "../protocol/record";
import type { Script } from "../protocol/script";
import { evaluateGame, type ModuleBody } from "../simulation/evaluate";
import { asRerun } from "../simulation/game-call";
import type { LoadedGame } from "../simulation/loaded-game";
import { withWarnings } from "../simulation/saved/trouble";
import { PACKAGES_SCRIPT, scriptName } from "./source-places";

const PARAMETERS = ["module", "exports", "require"];

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript(script: Script, origin: Origin, previous?: LoadedGame): LoadedGame {
  const { id, code, inlineMap } = script;
  const evaluate = (compile: () => unknown, last?: LoadedGame): LoadedGame =>
    evaluateGame(
      (...names) => (compile() as ModuleBody)(...names),
      script,
      origin,
      last,
      compilePackage,
    );
  const evaluateAs = (filename: string, last?: LoadedGame): LoadedGame =>
    evaluate(() => compileFunction(code, PARAMETERS, { filename }), last);
  if (!inlineMap) return withWarnings(evaluateAs(scriptName(id), previous), console);

  // A debugger can hold a script until its breakpoints are set, but not a compiled function.
  const wrapped = `(function (${PARAMETERS.join()}) {${code}${inlineMap}\n})`;
  const game = evaluate(() => runInThisContext(wrapped, scriptName(id)), previous);
  const plainCopy = asRerun(() => evaluateAs(scriptName(id, true), game));
  return { ...game, plainCopy, bytes: 2 * game.bytes + inlineMap.length };
}

function compilePackage(code: string): ModuleBody {
  return compileFunction(code, PARAMETERS, { filename: PACKAGES_SCRIPT }) as ModuleBody;
}
