import { existsSync } from "node:fs";
import { basename, extname, relative, resolve, sep } from "node:path";
import type { Loader, OnLoadResult, Plugin } from "esbuild";
import { decodeText } from "../assets/text";
import { loadZstd } from "../assets/tiled/cells";
import { completeMap, parseMap } from "../assets/tiled/map";
import type { Assets } from "../protocol/script";
import {
  ASSET_NAME,
  checkedSoundJson,
  IMPORTERS,
  jsonModule,
  mapModule,
  moduleText,
} from "./asset-modules";
import { locatorFor, SourceFiles } from "./source-files";

const SOURCE = /\.[cm]?[jt]sx?$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*["'`](\.[^"'`\n]*)["'`]/g;
const MAPS = [".tmx", ".tmj", ".json"];

const isAsset = (path: string): boolean =>
  [...MAPS, ...Object.keys(IMPORTERS)].includes(extname(path).toLowerCase());

export interface PluginHooks {
  onFile(path: string): void;
  /** Hears of files that may not exist. */
  onSearch?(path: string): void;
  /** `text` has the strings that are in them. */
  onAssets(assets: Assets, text: string, path: string): void;
  /** A file's content, where that is not the disk's. */
  readDraft?(path: string): Buffer | undefined;
  /** Where this gives nothing, esbuild loads a package's file by itself. */
  loadInstalled?(path: string): OnLoadResult | undefined;
}

export interface GamePlugin {
  plugin: Plugin;
  /** Loads a picture or a map again. If only its assets are other ones, it gives the text that names them in the script, before and after. */
  reload(path: string, folder: string): Promise<[before: string, after: string] | undefined>;
}

/** What has been made of one file. */
interface Loaded {
  contents: string;
  loader: Loader;
  assets?: Assets;
  text?: string;
  /** The files that a source file imports. */
  imports?: string[];
  /** The pictures that a map does without. */
  lacking?: string[];
  /** Each file that it was made from, with what that held. */
  inputs: Map<string, Buffer>;
}

/** Loads a game's own files and assets. */
export function gamePlugin({
  onFile,
  onSearch,
  onAssets,
  readDraft,
  loadInstalled,
}: PluginHooks): GamePlugin {
  const files = new SourceFiles();
  const readFile = (path: string): Buffer => readDraft?.(path) ?? files.read(path);
  const cache = new Map<string, Loaded>();

  const make = async (path: string, file: string): Promise<Loaded> => {
    const inputs = new Map<string, Buffer>();
    const read = (input: string): Buffer => inputs.set(input, readFile(input)).get(input)!;
    const extension = extname(path).toLowerCase();
    const known = cache.get(path)?.assets;
    if (extension in IMPORTERS) {
      const assets = {};
      const contents = moduleText(IMPORTERS[extension](read(path), file, assets, known));
      return { contents, assets, loader: "js", inputs };
    }
    if (!MAPS.includes(extension) && !SOURCE.test(path)) {
      throw new Error(
        "a game can import TypeScript, JavaScript, JSON, Tiled's maps, PNG, BDF, OGG, Opus, MP3 and WAV.",
      );
    }
    const contents = decodeText(read(path));
    if (SOURCE.test(path)) {
      const imports = [...contents.matchAll(RELATIVE_IMPORT)].map(([, to]) =>
        resolve(path, "..", to),
      );
      // esbuild's own choice of a loader knows lower case alone.
      return { contents, loader: /[jt]sx?$/.exec(extension)![0] as Loader, imports, inputs };
    }
    const sound = checkedSoundJson(contents, file);
    if (sound !== undefined) return { contents: sound, loader: "json", inputs };
    const map = parseMap(contents, extension !== ".json");
    const data = !map && jsonModule(contents, file, known);
    if (data) return { ...data, loader: "js", inputs };
    if (!map) return { contents, loader: "json", inputs };
    const lacking: string[] = [];
    const locate = locatorFor(path, (sought, exists) => {
      onFile(sought);
      if (!exists) lacking.push(sought);
    });
    await loadZstd();
    const whole = completeMap(map, path, { locate, read });
    const imports = [...whole.pictures.values()].filter((picture) => typeof picture === "string");
    return {
      ...mapModule(whole, file, known),
      loader: "js",
      imports,
      lacking,
      inputs,
    };
  };

  const isCurrent = ({ inputs, assets, imports = [], lacking = [] }: Loaded): boolean =>
    !lacking.some((picture) => existsSync(picture)) &&
    // A map names the picture that it lacks.
    (!assets || imports.every((picture) => existsSync(picture))) &&
    [...inputs].every(([input, bytes], index) => {
      // The first is the file itself, which has been announced.
      if (index > 0) onFile(input);
      return (index === 0 || existsSync(input)) && readFile(input) === bytes;
    });

  const load = async (path: string, folder: string): Promise<OnLoadResult> => {
    if (!cache.has(path) || !isCurrent(cache.get(path)!))
      cache.set(path, await make(path, relative(folder, path)));
    const { contents, loader, assets, text = "", imports = [] } = cache.get(path)!;
    // Imports are read from the text, as a hook would cost a round trip to esbuild for each. Besides,
    // esbuild drops the import of an asset that is not used yet before it looks for the file.
    for (const file of imports) (isAsset(file) && existsSync(file) ? onFile : onSearch)?.(file);
    if (assets) onAssets(assets, text, path);
    return { contents, loader };
  };

  const reload: GamePlugin["reload"] = async (path, folder) => {
    const old = cache.get(path);
    if (!old?.assets) return undefined;
    await load(path, folder);
    const [before, after] = [old, cache.get(path)!].map(
      ({ contents }) => ASSET_NAME.exec(contents)?.[0],
    );
    const isSwap =
      before &&
      after?.length === before.length &&
      old.contents.replace(before, after) === cache.get(path)!.contents;
    return isSwap ? [before, after] : undefined;
  };

  const plugin: Plugin = {
    name: "framepull",
    setup(build) {
      build.onResolve({ filter: /^framepull\/driver$/ }, () => ({
        errors: [{ text: '"framepull/driver" is for tests. A game cannot import it.' }],
      }));
      build.onLoad({ filter: /./, namespace: "file" }, async ({ path }) => {
        onFile(path);
        if (isInstalled(path) && (!isAsset(path) || /\.json$/i.test(path)))
          return loadInstalled?.(path);
        try {
          return await load(path, build.initialOptions.absWorkingDir!);
        } catch (error) {
          return { errors: [{ text: `${basename(path)}: ${(error as Error).message}` }] };
        }
      });
    },
  };
  return { plugin, reload };
}

export function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
