import * as engine from "../engine";
import type { Origin } from "../protocol/record";
import type { Bundle } from "../protocol/script";
import { GameAssets } from "./game-assets";
import { callGame } from "./game-call";
import { createStream, moduleStream } from "./globals/seeded-random";
import { checkGame, type LoadedGame } from "./loaded-game";
import { hooksFor, type ScriptParts } from "./scope/hooks";
import { outsideNames } from "./scope/outside";

/** A bundle's code as a function of CommonJS's three names. */
export type ModuleBody = (
  module: object,
  exports: object,
  require: (name: string) => object,
) => void;

/** Runs a bundle's top level, and checks the game that it exports. `previous` is the code that it replaces. */
export function evaluateGame(
  body: ModuleBody,
  { code, assets: deflated }: Pick<Bundle, "code" | "assets">,
  origin: Origin,
  previous?: LoadedGame,
): LoadedGame {
  const parts: ScriptParts = { files: [], makers: [] };
  const assets = new GameAssets(deflated, previous?.assets);
  const requireEngine = (name: string): object => {
    if (name === "framepull") return engine;
    if (name === "framepull/assets") return assets.loaders;
    if (name === "framepull/hooks") return hooksFor(parts);
    throw new Error(`A game cannot load "${name}" while it runs.`);
  };

  const module: { exports: Record<string, unknown> } = { exports: {} };
  const random = origin.isFormat1 ? createStream(0) : moduleStream(origin.seed);
  // What is outside is settled first, or it would include what the script puts on globalThis.
  callGame("snapshot", { origin, random, playedMs: 0 }, outsideNames);
  callGame("module", { origin, random, playedMs: 0 }, () =>
    body(module, module.exports, requireEngine),
  );
  assets.settle();
  const { exports } = module;
  const isCommonJs = !exports.__esModule && "update" in exports;
  return checkGame(isCommonJs ? exports : exports.default, origin, {
    script: code,
    assets,
    parts,
    previous,
  });
}
