import { existsSync } from "node:fs";
import { basename, dirname, extname, resolve, sep } from "node:path";
import type { Loader, OnLoadResult, Plugin } from "esbuild";
import { decodeText } from "../assets/text";
import { parseTiledMap, SAVE_AS_JSON } from "../assets/tiled";
import { pngModule, tiledModule, wavModule } from "./asset-modules";
import { findModuleVariables } from "./module-variables";
import { readSourceFile } from "./read-source-file";

const SOURCE = /\.[cm]?[jt]sx?$/i;
const ASSET_IMPORT = /\bfrom\s*["'](\.[^"'\n]+\.(?:png|wav|tmj|json))["']/gi;
const ASSET_MODULES: Record<string, (bytes: Buffer) => string> = {
  ".png": pngModule,
  ".wav": wavModule,
};

/** Loads a game's own files and assets. `onSearch` hears of files that may not exist. */
export function gamePlugin(
  onFile: (path: string) => void,
  onSearch: (path: string) => void,
): Plugin {
  const cache = new Map<string, { bytes: Buffer; result: OnLoadResult }>();

  const load = async (path: string): Promise<OnLoadResult> => {
    const bytes = await readSourceFile(path);
    const extension = extname(path).toLowerCase();
    if (extension === ".json" || extension === ".tmj") {
      const text = decodeText(bytes);
      const map = parseTiledMap(text, extension);
      if (!map) return { contents: text, loader: "json" };
      return { contents: await tiledModule(map, dirname(path), onFile), loader: "js" };
    }
    if (extension === ".tmx") throw new Error(SAVE_AS_JSON);
    if (!(extension in ASSET_MODULES) && !SOURCE.test(path)) {
      throw new Error(
        "a game can import TypeScript, JavaScript, JSON, Tiled's JSON maps, PNG and WAV.",
      );
    }
    if (SOURCE.test(path)) {
      // esbuild drops an import that is not used yet before it looks for the file.
      for (const [, name] of bytes.toString().matchAll(ASSET_IMPORT)) {
        const file = resolve(dirname(path), name);
        if (existsSync(file)) onFile(file);
      }
    }
    const cached = cache.get(path);
    if (cached?.bytes.equals(bytes)) return cached.result;
    const result: OnLoadResult =
      extension in ASSET_MODULES
        ? { contents: ASSET_MODULES[extension](bytes), loader: "js" }
        : loadSource(decodeText(bytes), path);
    cache.set(path, { bytes, result });
    return result;
  };

  return {
    name: "framepull",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        if (!isInstalled(resolveDir + sep)) onSearch(resolve(resolveDir, path));
        return undefined;
      });
      build.onResolve({ filter: /^framepull\/driver$/ }, () => ({
        errors: [{ text: '"framepull/driver" is for tests. A game cannot import it.' }],
      }));
      build.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
        const isAsset = extname(path).toLowerCase() in ASSET_MODULES;
        onFile(path);
        if (isInstalled(path) && !isAsset) return undefined;
        try {
          return await load(path);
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
