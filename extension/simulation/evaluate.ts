import * as engine from "../engine";
import type { Origin } from "../protocol/record";
import { PACKAGES, type Bundle } from "../protocol/script";
import { GameAssets } from "./game-assets";
import { callGame } from "./game-call";
import { createStream, moduleStream } from "./globals/seeded-random";
import { checkGame, type LoadedGame } from "./loaded-game";
import { hooksFor, type ScriptParts } from "./scope/hooks";
import { outsideNames } from "./scope/outside";
import { Package } from "./scope/package";
import { dataField, sameItems } from "./state/contents";

/** A bundle's code as a function of CommonJS's three names. */
export type ModuleBody = (
  module: object,
  exports: object,
  require: (name: string) => object,
) => void;

type Packages = LoadedGame["packages"];
type Script = Pick<Bundle, "code" | "assets">;
type Compile = (code: string) => ModuleBody;

/**
 * Runs a bundle's top level, and checks the game that it exports. `previous` is the code that it replaces, and is
 * not disturbed. `compile` is needed for a bundle with packages that are apart from it.
 */
export function evaluateGame(
  body: ModuleBody,
  script: Script,
  origin: Origin,
  previous?: LoadedGame,
  compile?: Compile,
): LoadedGame {
  const work = <Result>(call: () => Result): Result =>
    callGame("snapshot", { origin, random: createStream(0), playedMs: 0 }, call);
  const load = (known: Packages): LoadedGame =>
    runScript(body, script, origin, known, previous, compile);
  // What is outside is settled first, or it would include what the script puts on globalThis.
  work(outsideNames);

  const lent = work(() =>
    [...(previous?.sharesPackages ? previous.packages : [])].flatMap(([hash, own]) => {
      const changes = hash in script.assets! && own.undoableChanges();
      if (changes) own.reset();
      return changes ? [{ hash, own, changes }] : [];
    }),
  );
  if (lent.length === 0) return load(new Map());
  try {
    const game = load(new Map(lent.map(({ hash, own }) => [hash, own])));
    if (game.sharesPackages && work(() => lent.every(({ own }) => own.undoableChanges())))
      return game;
  } catch {
    // It may have tripped over something that the last version left in a package unseen. If not, it throws again.
  } finally {
    work(() => lent.forEach(({ own, changes }) => own.reset(changes)));
  }
  return load(new Map());
}

/** `known` are packages that have run before, and that it may use as they are. */
function runScript(
  body: ModuleBody,
  { code, assets: deflated }: Script,
  origin: Origin,
  known: Packages,
  previous?: LoadedGame,
  compile?: Compile,
): LoadedGame {
  const assets = new GameAssets(deflated, previous?.assets, origin.isBeforeFormat4);
  const random = origin.isFormat1 ? createStream(0) : moduleStream(origin.seed);
  const packages = new Map<string, Package>();
  let lastScope = previous?.scope;

  const open = (hash: string): Package => {
    if (known.get(hash)?.standsFor(random)) return known.get(hash)!;
    const made = new Package(random, (own) => run(compile!(assets.text(hash)), own), lastScope);
    lastScope = made.scope;
    return made;
  };

  const run = (script: ModuleBody, parts: ScriptParts): Record<string, unknown> => {
    const module = { exports: {} };
    script(module, module.exports, (name) => {
      if (name === "framepull") return engine;
      if (name === "framepull/assets") return assets.loaders;
      if (name === "framepull/hooks") return hooksFor(parts);
      if (!name.startsWith(PACKAGES))
        throw new Error(`A game cannot load "${name}" while it runs.`);
      const [hash] = name.slice(PACKAGES.length).split("/");
      if (!packages.has(hash)) packages.set(hash, open(hash));
      return packages.get(hash)!.exports;
    });
    parts.isLoaded = true;
    return module.exports;
  };

  const parts: ScriptParts = { files: [], makers: [] };
  const globals = readGlobals();
  const exports = callGame("module", { origin, random, playedMs: 0 }, () => run(body, parts));
  assets.settle();
  parts.files.unshift(...[...packages.values()].flatMap((each) => each.parts.files));
  parts.makers.unshift(...[...packages.values()].flatMap((each) => each.parts.makers));
  const isCommonJs = !exports.__esModule && "update" in exports;
  const game = checkGame(isCommonJs ? exports : exports.default, origin, {
    script: code,
    assets,
    parts,
    previous: lastScope,
  });
  // A package may have read, or may keep, what has been put on globalThis.
  return { ...game, packages, sharesPackages: sameItems(globals, readGlobals()) };
}

function readGlobals(): unknown[] {
  return Object.keys(globalThis).map((key) => dataField(globalThis, key));
}
