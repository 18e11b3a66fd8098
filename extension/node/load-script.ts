import { compileFunction, runInThisContext } from "node:vm";
import type { Origin } from "../protocol/record";
import type { Script } from "../protocol/script";
import { evaluateGame, type ModuleBody } from "../simulation/evaluate";
import { asRerun } from "../simulation/game-call";
import type { LoadedGame } from "../simulation/loaded-game";
import { withWarnings } from "../simulation/saved/trouble";
import { setValues } from "../simulation/state/set-values";
import { asInOldReplay } from "./sharing/old-replays/old-engine";
import { locatorIn, PACKAGES_SCRIPT, scriptName } from "./source-places";

const PARAMETERS = ["module", "exports", "require"];

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript(script: Script, origin: Origin, previous?: LoadedGame): LoadedGame {
  const { id, code, inlineMap } = script;
  const evaluate = (name: string, isDebugged: boolean, last?: LoadedGame): LoadedGame => {
    // A debugger can hold a script until its breakpoints are set, but not a compiled function.
    const game = (): ModuleBody =>
      isDebugged
        ? runInThisContext(`(function (${PARAMETERS.join()}) {${code}${inlineMap}\n})`, name)
        : (compileFunction(code, PARAMETERS, { filename: name }) as ModuleBody);
    // Only a game with source files has outlines, and a source map to look its places up in.
    const locate = script.outlines
      ? locatorIn(code, name, isDebugged ? inlineMap : undefined)
      : undefined;
    const loaded = evaluateGame(
      asInOldReplay({ game, package: compilePackage, locate }, origin),
      script,
      origin,
      last,
    );
    loaded.setValues = (state, sets) => setValues({ state, scope: loaded.scope }, sets);
    loaded.copy = () => asRerun(() => evaluate(scriptName(id, true), false, loaded));
    return loaded;
  };
  const game = evaluate(scriptName(id), !!inlineMap, previous);
  if (!inlineMap) return withWarnings(game, console);
  const plainCopy = game.copy!();
  return { ...game, plainCopy, bytes: 2 * game.bytes + inlineMap.length };
}

function compilePackage(code: string): ModuleBody {
  return compileFunction(code, PARAMETERS, { filename: PACKAGES_SCRIPT }) as ModuleBody;
}
