import { existsSync } from "node:fs";
import { basename, dirname, extname, resolve, sep } from "node:path";
import type { Loader, OnLoadResult, Plugin } from "esbuild";
import { decodeText } from "../assets/text";
import { parseTiledMap, SAVE_AS_JSON } from "../assets/tiled";
import { pngModule, readSourceFile, tiledModule, wavModule } from "./asset-modules";
import { findModuleVariables } from "./module-variables";

const SOURCE = /\.[cm]?[jt]sx?$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*["'`](\.[^"'`\n]*)["'`]/g;
const ASSET = /\.(?:png|wav|tmj|json)$/i;
const ASSET_MODULES: Record<string, (bytes: Buffer) => string> = {
  ".png": pngModule,
  ".wav": wavModule,
};

/** Loads a game's own files and assets. `onSearch` hears of files that may not exist. */
export function gamePlugin(
  onFile: (path: string) => void,
  onSearch: (path: string) => void,
): Plugin {
  const cache = new Map<string, { bytes: Buffer; result: OnLoadResult; imports: string[] }>();

  const load = (path: string): OnLoadResult => {
    const bytes = readSourceFile(path);
    const extension = extname(path).toLowerCase();
    if (extension === ".json" || extension === ".tmj") {
      const text = decodeText(bytes);
      const map = parseTiledMap(text, extension);
      if (!map) return { contents: text, loader: "json" };
      return { contents: tiledModule(map, dirname(path), onFile), loader: "js" };
    }
    if (extension === ".tmx") throw new Error(SAVE_AS_JSON);
    if (!(extension in ASSET_MODULES) && !SOURCE.test(path)) {
      throw new Error(
        "a game can import TypeScript, JavaScript, JSON, Tiled's JSON maps, PNG and WAV.",
      );
    }
    let loaded = cache.get(path);
    if (!loaded?.bytes.equals(bytes)) {
      const contents = ASSET_MODULES[extension]?.(bytes);
      const source = contents ? "" : decodeText(bytes);
      const imports = [...source.matchAll(RELATIVE_IMPORT)].map(([, to]) =>
        resolve(path, "..", to),
      );
      const result: OnLoadResult = contents ? { contents, loader: "js" } : loadSource(source, path);
      cache.set(path, (loaded = { bytes, result, imports }));
    }
    // Imports are read from the text, as a hook would cost a round trip to esbuild for each. Besides,
    // esbuild drops the import of an asset that is not used yet before it looks for the file.
    for (const file of loaded.imports)
      (ASSET.test(file) && existsSync(file) ? onFile : onSearch)(file);
    return loaded.result;
  };

  return {
    name: "framepull",
    setup(build) {
      build.onResolve({ filter: /^framepull\/driver$/ }, () => ({
        errors: [{ text: '"framepull/driver" is for tests. A game cannot import it.' }],
      }));
      build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        const isAsset = extname(path).toLowerCase() in ASSET_MODULES;
        onFile(path);
        if (isInstalled(path) && !isAsset) return undefined;
        try {
          return load(path);
        } catch (error) {
          return { errors: [{ text: `${basename(path)}: ${(error as Error).message}` }] };
        }
      });
    },
  };
}

function loadSource(contents: string, file: string): OnLoadResult {
  // esbuild's own choice of a loader knows lower case alone.
  const loader = /[jt]sx?$/.exec(file.toLowerCase())![0] as Loader;
  return { contents, loader, warnings: findModuleVariables(contents, file) };
}

export function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
