import * as engine from "../engine";
import type { Origin } from "../protocol/record";
import { PACKAGES, type Bundle } from "../protocol/script";
import { GameAssets } from "./game-assets";
import { callGame } from "./game-call";
import { createStream, moduleStream } from "./globals/seeded-random";
import { checkGame, type LoadedGame } from "./loaded-game";
import { hooksFor, type ScriptParts } from "./scope/hooks";
import { outsideNames } from "./scope/outside";
import { Packages } from "./scope/packages";

/** A bundle's code as a function of CommonJS's three names. */
export type ModuleBody = (
  module: object,
  exports: object,
  require: (name: string) => object,
) => void;

/**
 * Runs a bundle's top level, and checks the game that it exports. `previous` is the code that it replaces, and is
 * not disturbed. `compile` is needed for a bundle whose packages are apart from it.
 */
export function evaluateGame(
  body: ModuleBody,
  { code, assets: deflated }: Pick<Bundle, "code" | "assets">,
  origin: Origin,
  previous?: LoadedGame,
  compile?: (code: string) => ModuleBody,
): LoadedGame {
  const assets = new GameAssets(deflated, previous?.assets);
  const random = origin.isFormat1 ? createStream(0) : moduleStream(origin.seed);
  const surroundings = { origin, random, playedMs: 0 };
  let packages: Packages | undefined;

  const run = (script: ModuleBody, parts: ScriptParts): Record<string, object> => {
    const module = { exports: {} };
    script(module, module.exports, (name) => {
      if (name === "framepull") return engine;
      if (name === "framepull/assets") return assets.loaders;
      if (name === "framepull/hooks") return hooksFor(parts);
      if (!name.startsWith(PACKAGES))
        throw new Error(`A game cannot load "${name}" while it runs.`);
      const [hash, key] = name.slice(PACKAGES.length).split("/");
      packages ??= previous?.packages?.standsFor(hash, random)
        ? previous.packages
        : new Packages(
            hash,
            random,
            (own) => run(compile!(assets.text(hash)), own),
            previous?.scope,
          );
      return packages.exported(key);
    });
    return module.exports;
  };

  // What is outside is settled first, or it would include what the script puts on globalThis.
  callGame("snapshot", surroundings, outsideNames);
  const giveBack = callGame("snapshot", surroundings, () => previous?.packages?.setAside());
  try {
    const parts: ScriptParts = { files: [], makers: [] };
    const exports = callGame("module", surroundings, () => run(body, parts));
    assets.settle();
    parts.files.unshift(...(packages?.parts.files ?? []));
    parts.makers.unshift(...(packages?.parts.makers ?? []));
    const isCommonJs = !exports.__esModule && "update" in exports;
    const evaluated = { script: code, assets, parts, packages, previous };
    return checkGame(isCommonJs ? exports : exports.default, origin, evaluated);
  } finally {
    if (giveBack) callGame("snapshot", surroundings, giveBack);
  }
}
