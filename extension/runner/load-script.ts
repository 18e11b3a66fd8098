import { compileFunction, runInThisContext } from "node:vm";
import type { Script } from "../protocol/game-messages";
import { evaluateGame, type ModuleBody } from "../simulation/evaluate";
import { repeated } from "../simulation/game-call";
import type { LoadedGame } from "../simulation/loaded-game";
import { scriptName } from "./source-places";

const PARAMETERS = ["module", "exports", "require"];

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript({ id, code, inlineMap }: Script): LoadedGame {
  const compile = (filename: string): ModuleBody =>
    compileFunction(code, PARAMETERS, { filename }) as ModuleBody;
  if (!inlineMap) return evaluateGame((...names) => compile(scriptName(id))(...names), code.length);

  // A debugger can hold a script until its breakpoints are set, but not a compiled function.
  const script = `(function (${PARAMETERS.join()}) {${code}${inlineMap}\n})`;
  const game = evaluateGame(
    (...names) => runInThisContext(script, scriptName(id))(...names),
    script.length,
  );
  const twin = repeated(() => evaluateGame(compile(scriptName(id, true)), code.length));
  return { ...game, twin, bytes: game.bytes + twin.bytes };
}
