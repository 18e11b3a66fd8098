import { compileFunction, runInThisContext } from "node:vm";
import type { Script } from "../protocol/script";
import { evaluateGame, type ModuleBody } from "../simulation/evaluate";
import { asRerun } from "../simulation/game-call";
import type { LoadedGame } from "../simulation/loaded-game";
import { scriptName } from "./source-places";
import { markThrows, NOTE_THROW, noteThrow } from "./throw-sites";

const PARAMETERS = ["module", "exports", "require", NOTE_THROW];

type CompiledScript = (...names: [...Parameters<ModuleBody>, typeof noteThrow]) => void;

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript({ id, code: bundled, inlineMap }: Script): LoadedGame {
  const code = markThrows(bundled);
  const evaluate = (compile: () => unknown, length: number): LoadedGame =>
    evaluateGame((...names) => (compile() as CompiledScript)(...names, noteThrow), length);
  const evaluateAs = (filename: string): LoadedGame =>
    evaluate(() => compileFunction(code, PARAMETERS, { filename }), code.length);
  if (!inlineMap) return evaluateAs(scriptName(id));

  // A debugger can hold a script until its breakpoints are set, but not a compiled function.
  const script = `(function (${PARAMETERS.join()}) {${code}${inlineMap}\n})`;
  const game = evaluate(() => runInThisContext(script, scriptName(id)), script.length);
  const plainCopy = asRerun(() => evaluateAs(scriptName(id, true)));
  return { ...game, plainCopy, bytes: game.bytes + plainCopy.bytes };
}
