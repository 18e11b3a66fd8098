import { compileFunction } from "node:vm";
import type { Script } from "../protocol/game-messages";
import { evaluateGame } from "../simulation/evaluate";
import type { LoadedGame } from "../simulation/loaded-game";
import { scriptName } from "./source-places";

/** Unlike `import()`, this leaves nothing behind when a reload replaces the game. */
export function loadScript({ id, code }: Script): LoadedGame {
  return evaluateGame((...commonJs) => {
    const options = { filename: scriptName(id) };
    compileFunction(code, ["module", "exports", "require"], options)(...commonJs);
  });
}
