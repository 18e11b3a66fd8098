import { url as inspectorUrl } from "node:inspector";
import { compileFunction, runInThisContext } from "node:vm";
import type { Script } from "../protocol/game-messages";
import { evaluateGame } from "../simulation/evaluate";
import type { LoadedGame } from "../simulation/loaded-game";
import { scriptName } from "./source-places";

const PARAMETERS = ["module", "exports", "require"];

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript({ id, code }: Script): LoadedGame {
  return evaluateGame((...commonJs) => {
    const options = { filename: scriptName(id) };
    // A debugger can hold a script until its breakpoints are set, but not a compiled function.
    const body = inspectorUrl()
      ? runInThisContext(`(function (${PARAMETERS.join()}) {${code}\n})`, options)
      : compileFunction(code, PARAMETERS, options);
    body(...commonJs);
  });
}
