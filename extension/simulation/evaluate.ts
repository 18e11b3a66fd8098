import * as engine from "../engine";
import type { Origin } from "../protocol/record";
import { PACKAGES, type Bundle } from "../protocol/script";
import { GameAssets } from "./game-assets";
import { callGame, untimed } from "./game-call";
import { readGlobals } from "./globals/game-globals";
import { createStream, moduleStream } from "./globals/seeded-random";
import { checkGame, type LoadedGame } from "./loaded-game";
import { hooksFor } from "./scope/hooks";
import { outsideNames } from "./scope/outside";
import { Package } from "./scope/package";
import { Script, type Evaluate, type Locate } from "./scope/script";
import { sameItems } from "./state/contents";

/** A bundle's code as a function of CommonJS's three names. */
export type ModuleBody = (
  module: object,
  exports: object,
  require: (name: string) => object,
) => void;

type Packages = LoadedGame["packages"];
type Source = Pick<Bundle, "code" | "assets" | "outlines">;

/** How a platform runs scripts. */
export interface Compiler {
  game(): ModuleBody;
  package(code: string): ModuleBody;
  /** Without this, stacks do not tell where a closure is that has been made from a snapshot. */
  locate?: Locate;
}

/** Runs a bundle's top level, and checks the game that it exports. `previous` is the code that it replaces, and is not disturbed. */
export function evaluateGame(
  compiler: Compiler,
  source: Source,
  origin: Origin,
  previous?: LoadedGame,
): LoadedGame {
  const game = evaluateAt(previous?.fps, compiler, source, origin, previous);
  // The clips of an Aseprite file count ticks, and are made before the game has said its fps. A wrong guess costs a second run.
  const isMistimed = game.assets.usesFps && game.assets.fps !== game.fps;
  return isMistimed ? evaluateAt(game.fps, compiler, source, origin, previous ?? game) : game;
}

function evaluateAt(
  fps: number | undefined,
  compiler: Compiler,
  source: Source,
  origin: Origin,
  previous?: LoadedGame,
): LoadedGame {
  const work = <Result>(call: () => Result): Result =>
    callGame("snapshot", { origin, random: createStream(0), playedMs: 0 }, call);
  const load = (known: Packages): LoadedGame =>
    runScript(compiler, source, origin, known, fps, previous);
  // What is outside is settled first, or it would include what the script puts on globalThis.
  work(outsideNames);

  const lent = work(() =>
    [...(previous?.sharesPackages ? previous.packages : [])].flatMap(([hash, own]) => {
      const changes = hash in source.assets! && own.undoableChanges();
      if (changes) own.swap(changes);
      return changes ? [{ hash, own, changes }] : [];
    }),
  );
  if (lent.length === 0) return load(new Map());
  let game: LoadedGame | undefined;
  try {
    game = load(new Map(lent.map(({ hash, own }) => [hash, own])));
  } catch {
    // It may have tripped over something that the last version left in a package unseen. If not, it throws again.
  }
  const areUndone = work(() =>
    lent.map(({ own, changes }) => {
      const made = own.undoableChanges();
      own.swap(made ?? own.baselines.findChanges(new Map()), changes);
      return made;
    }),
  );
  return game?.sharesPackages && areUndone.every(Boolean) ? game : load(new Map());
}

/** `known` are packages that have run before, and that it may use as they are. */
function runScript(
  compiler: Compiler,
  { code, assets: deflated, outlines }: Source,
  origin: Origin,
  known: Packages,
  fps: number | undefined,
  previous?: LoadedGame,
): LoadedGame {
  const assets = new GameAssets(deflated, previous?.assets, fps);
  const random = moduleStream(origin.seed);
  const packages = new Map<string, Package>();

  /** The name of a package follows its hash, and for a JSON file that is the step of its root. */
  const open = (hash: string, step: string): Package => {
    if (known.get(hash)?.standsFor(random)) return known.get(hash)!;
    if (step.includes("@")) {
      const read = (): Pick<Package, "exports" | "roots"> => {
        const value = JSON.parse(assets.text(hash));
        return { exports: { value }, roots: [{ step, value, owner: "game" }] };
      };
      return untimed(() => new Package(new Script(), random, read));
    }
    const text = assets.text(hash);
    const script = new Script(text);
    return new Package(script, random, () => ({
      exports: run(compiler.package(text), script),
      roots: script.roots,
    }));
  };

  const run = (body: ModuleBody, script: Script): Record<string, unknown> => {
    const module = { exports: {} };
    body(module, module.exports, (name) => {
      if (name === "framepull") return engine;
      if (name === "framepull/assets") return assets.loaders;
      if (name === "framepull/hooks")
        return (evaluate: Evaluate) => hooksFor(script, evaluate, random);
      if (!name.startsWith(PACKAGES))
        throw new Error(`A game cannot load "${name}" while it runs.`);
      const [hash, rest] = name.slice(PACKAGES.length).split("/");
      if (!packages.has(hash)) packages.set(hash, open(hash, rest));
      return packages.get(hash)!.exports;
    });
    script.settle();
    return module.exports;
  };

  const script = new Script(code, compiler.locate, outlines);
  const globals = readGlobals();
  const exports = callGame("module", { origin, random, playedMs: 0 }, () =>
    run(compiler.game(), script),
  );
  assets.settle();
  const isCommonJs = !exports.__esModule && "update" in exports;
  const evaluated = { script, assets, packages, previous: previous?.scope };
  const game = checkGame(isCommonJs ? exports : exports.default, origin, evaluated);
  // A package may have read, or may keep, what has been put on globalThis.
  return { ...game, globals, sharesPackages: sameItems(globals, readGlobals()) };
}
