import * as engine from "../engine";
import * as assets from "../engine/assets";
import { callGame } from "./game-call";
import { checkGame, type LoadedGame } from "./loaded-game";
import { createStream } from "./seeded-random";

/** A bundle's code as a function of CommonJS's three names. */
export type ModuleBody = (
  module: object,
  exports: object,
  require: (name: string) => object,
) => void;

function requireEngine(name: string): object {
  if (name === "framepull") return engine;
  if (name === "framepull/assets") return assets;
  throw new Error(`A game cannot load "${name}" while it runs.`);
}

/** Runs a bundle's top level, and checks the game that it exports. */
export function evaluateGame(body: ModuleBody): LoadedGame {
  return callGame("module", createStream(0), () => {
    const module: { exports: Record<string, unknown> } = { exports: {} };
    body(module, module.exports, requireEngine);
    const { exports } = module;
    const isCommonJs = !exports.__esModule && "update" in exports;
    return checkGame(isCommonJs ? exports : exports.default);
  });
}
