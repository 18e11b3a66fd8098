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

/** Compiled code takes several times the room of its text. */
const BYTES_PER_CHARACTER = 5;

/** Runs a bundle's top level, and checks the game that it exports. */
export function evaluateGame(body: ModuleBody, codeLength: number): LoadedGame {
  let bytes = BYTES_PER_CHARACTER * codeLength;
  const weighedAssets: typeof assets = {
    decodeSprite(width, height, base64) {
      bytes += 4 * width * height;
      return assets.decodeSprite(width, height, base64);
    },
    decodeSamples(rate, base64) {
      const samples = assets.decodeSamples(rate, base64);
      bytes += 4 * samples.data.length;
      return samples;
    },
  };
  const requireEngine = (name: string): object => {
    if (name === "framepull") return engine;
    if (name === "framepull/assets") return weighedAssets;
    throw new Error(`A game cannot load "${name}" while it runs.`);
  };

  return callGame("module", createStream(0), () => {
    const module: { exports: Record<string, unknown> } = { exports: {} };
    body(module, module.exports, requireEngine);
    const { exports } = module;
    const isCommonJs = !exports.__esModule && "update" in exports;
    return checkGame(isCommonJs ? exports : exports.default, bytes);
  });
}
