import { existsSync } from "node:fs";
import { basename, dirname, extname, relative, resolve, sep } from "node:path";
import type { Loader, OnLoadResult, Plugin } from "esbuild";
import { decodeText } from "../assets/text";
import { parseTiledMap, SAVE_AS_JSON } from "../assets/tiled";
import {
  pngModule,
  readSourceFile,
  tiledModule,
  wavModule,
  type AssetModule,
} from "./asset-modules";
import { fileKey } from "./instrument/instrument";

const SOURCE = /\.[cm]?[jt]sx?$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*["'`](\.[^"'`\n]*)["'`]/g;
const ASSET = /\.(?:png|wav|tmj|json)$/i;
const ASSET_MODULES: Record<string, (bytes: Buffer, key: string) => AssetModule> = {
  ".png": pngModule,
  ".wav": wavModule,
};

export interface PluginHooks {
  onFile(path: string): void;
  /** Hears of files that may not exist. */
  onSearch?(path: string): void;
  onAsset(asset: AssetModule): void;
  /** Where this gives nothing, esbuild loads a package's file by itself. */
  loadInstalled?(path: string): OnLoadResult | undefined;
}

/** Loads a game's own files and assets. */
export function gamePlugin({ onFile, onSearch, onAsset, loadInstalled }: PluginHooks): Plugin {
  const cache = new Map<
    string,
    { bytes: Buffer; source: string; asset?: AssetModule; imports: string[] }
  >();

  const loadAsset = (asset: AssetModule): OnLoadResult => {
    onAsset(asset);
    return { contents: asset.contents, loader: "js" };
  };

  const load = (path: string, folder: string): OnLoadResult => {
    const bytes = readSourceFile(path);
    const extension = extname(path).toLowerCase();
    if (extension === ".json" || extension === ".tmj") {
      const text = decodeText(bytes);
      const map = parseTiledMap(text, extension);
      if (!map) return { contents: text, loader: "json" };
      return loadAsset(tiledModule(map, dirname(path), onFile));
    }
    if (extension === ".tmx") throw new Error(SAVE_AS_JSON);
    if (!(extension in ASSET_MODULES) && !SOURCE.test(path)) {
      throw new Error(
        "a game can import TypeScript, JavaScript, JSON, Tiled's JSON maps, PNG and WAV.",
      );
    }
    let loaded = cache.get(path);
    if (!loaded?.bytes.equals(bytes)) {
      const asset = ASSET_MODULES[extension]?.(bytes, fileKey(relative(folder, path)));
      const source = asset ? "" : decodeText(bytes);
      const imports = [...source.matchAll(RELATIVE_IMPORT)].map(([, to]) =>
        resolve(path, "..", to),
      );
      cache.set(path, (loaded = { bytes, source, asset, imports }));
    }
    // Imports are read from the text, as a hook would cost a round trip to esbuild for each. Besides,
    // esbuild drops the import of an asset that is not used yet before it looks for the file.
    for (const file of loaded.imports)
      (ASSET.test(file) && existsSync(file) ? onFile : onSearch)?.(file);
    // esbuild's own choice of a loader knows lower case alone.
    return loaded.asset
      ? loadAsset(loaded.asset)
      : { contents: loaded.source, loader: /[jt]sx?$/.exec(extension)![0] as Loader };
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
        if (isInstalled(path) && !isAsset) return loadInstalled?.(path);
        try {
          return load(path, build.initialOptions.absWorkingDir!);
        } catch (error) {
          return { errors: [{ text: `${basename(path)}: ${(error as Error).message}` }] };
        }
      });
    },
  };
}

export function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
