import { existsSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import type { Loader, OnLoadResult, Plugin } from "esbuild";
import { decodeText } from "../assets/text";
import { loadZstd } from "../assets/tiled/cells";
import { completeMap, parseMap } from "../assets/tiled/map";
import { DiskNames } from "../paths/on-disk";
import { pathFrom } from "../paths/paths";
import type { Assets } from "../protocol/script";
import { asepriteModule } from "./aseprite-module";
import {
  ASSET_NAME,
  checkedSoundJson,
  IMPORTERS,
  jsonModule,
  mapModule,
  moduleText,
  type AssetModule,
} from "./asset-modules";
import { assetTypeOf, describeImports, SOURCE_FILE } from "./asset-types";
import {
  caseClashes,
  findAliasedAssets,
  oldKeyNotes,
  relativeImports,
  respellImports,
} from "./import-paths";
import { needsOf, OUTLINE_FONT, OutlineFonts, type Needs } from "./outline-fonts";
import { locatorFor, SourceFiles } from "./source-files";
import type { LayerUses, UsedLayers } from "./used-layers";

export interface PluginHooks {
  onFile(path: string): void;
  /** Hears of files that may not exist. */
  onSearch?(path: string): void;
  /** `text` has the strings that are in them. */
  onAssets(assets: Assets, text: string, path: string): void;
  /** A file's content, where that is not the disk's. */
  readDraft?(path: string): Buffer | undefined;
  /** Without it, Aseprite files get the pictures of all their layers. */
  layerUses?: LayerUses;
  /** Where this gives nothing, esbuild loads a package's file by itself. */
  loadInstalled?(path: string): OnLoadResult | undefined;
}

export interface GamePlugin {
  plugin: Plugin;
  /** Loads a picture or a map again. If only its assets are other ones, it gives the text that names them in the script, before and after. */
  reload(path: string, folder: string): Promise<[before: string, after: string] | undefined>;
  /** Whether the game's files need other letters of a font than the last build gave it. The next build has those. */
  fontsLag(): boolean;
}

/** What has been made of one file. */
interface Loaded {
  contents: string;
  loader: Loader;
  assets?: Assets;
  text?: string;
  /** A source file's relative imports, as they are written. */
  imports?: string[];
  /** The files of a map's pictures. */
  pictures?: string[];
  /** Its `contents` and the paths that it imports, as that disk spells them. */
  spelled?: { disk: DiskNames; contents: string; sought: string[] };
  /** The pictures that a map does without. */
  lacking?: string[];
  /** Found only once the game has a .ttf or an .otf. */
  needs?: Needs;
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
  layerUses,
}: PluginHooks): GamePlugin {
  const files = new SourceFiles();
  const readFile = (path: string): Buffer => readDraft?.(path) ?? files.read(path);
  const cache = new Map<string, Loaded>();
  const fonts = new OutlineFonts();
  /** The game's own files in the last build, but for those fonts. */
  const used = new Set<string>();
  /** It is replaced before a build if a file has come or gone. */
  let disk: DiskNames;

  const make = async (path: string, file: string): Promise<Loaded> => {
    const inputs = new Map<string, Buffer>();
    const read = (input: string): Buffer => inputs.set(input, readFile(input)).get(input)!;
    const type = assetTypeOf(path);
    const known = cache.get(path)?.assets;
    if (type === "aseprite") {
      const build = (layers: UsedLayers): AssetModule =>
        asepriteModule(read(path), file, layers, known);
      return { ...(layerUses?.build(path, file, build) ?? build("all")), loader: "js", inputs };
    }
    if (type && type !== "json" && type !== "map") {
      const assets = {};
      const contents = moduleText(await IMPORTERS[type](read(path), file, assets, known));
      return { contents, assets, loader: "js", inputs };
    }
    // esbuild's own choice of a loader knows lower case alone.
    const loader = SOURCE_FILE.exec(path)?.[1].toLowerCase() as Loader | undefined;
    if (!type && !loader) throw new Error(`a game can import ${describeImports()}.`);
    const contents = decodeText(read(path));
    if (loader) return { contents, loader, imports: relativeImports(contents), inputs };
    const sound = checkedSoundJson(contents, file);
    if (sound !== undefined) return { contents: sound, loader: "json", inputs };
    const map = parseMap(contents, type === "map");
    const data = !map && jsonModule(contents, file, known);
    if (data) return { ...data, loader: "js", inputs };
    if (!map) return { contents, loader: "json", inputs };
    const lacking: string[] = [];
    const onSought = (sought: string, exists: boolean): void => {
      onFile(sought);
      if (!exists) lacking.push(sought);
    };
    const locate = locatorFor(path, onSought, disk);
    await loadZstd();
    const whole = completeMap(map, path, { locate, read });
    const pictures = [...whole.pictures.values()].filter((picture) => typeof picture === "string");
    return {
      ...mapModule(whole, file, known),
      loader: "js",
      pictures,
      lacking,
      inputs,
    };
  };

  const isCurrent = ({ inputs, pictures = [], lacking = [] }: Loaded): boolean =>
    !lacking.some((picture) => disk.find(picture)) &&
    // A map names the picture that it lacks.
    pictures.every((picture) => disk.find(picture) === picture) &&
    [...inputs].every(([input, bytes], index) => {
      // The first is the file itself, which has been announced.
      if (index > 0) onFile(input);
      return (index === 0 || existsSync(input)) && readFile(input) === bytes;
    });

  const load = async (path: string, folder: string): Promise<OnLoadResult> => {
    if (!cache.has(path) || !isCurrent(cache.get(path)!) || layerUses?.lags(path))
      cache.set(path, await make(path, pathFrom(folder, path)));
    if (!isInstalled(path)) used.add(path);
    const loaded = cache.get(path)!;
    const { contents, loader, assets, text = "", imports = [], pictures = [] } = loaded;
    if (loaded.spelled?.disk !== disk) {
      const sought = [...imports, ...pictures].map((to) => disk.spell(resolve(path, "..", to)));
      loaded.spelled = {
        disk,
        sought,
        contents:
          respellImports(contents, imports, dirname(path), disk) +
          oldKeyNotes(imports, dirname(path), folder, disk),
      };
    }
    // Imports are read from the text, as a hook would cost a round trip to esbuild for each. Besides,
    // esbuild drops the import of an asset that is not used yet before it looks for the file.
    for (const file of loaded.spelled.sought)
      (assetTypeOf(file) && existsSync(file) ? onFile : onSearch)?.(file);
    if (assets) onAssets(assets, text, path);
    return { contents: loaded.spelled.contents, loader };
  };

  const loadFont = async (
    path: string,
    folder: string,
    attributes: Record<string, string>,
  ): Promise<OnLoadResult> => {
    const file = pathFrom(folder, path);
    const { contents, assets, warning } = await fonts.load(readFile(path), file, attributes);
    // One file may be imported at several sizes.
    onAssets(assets, "", `${path} ${JSON.stringify(attributes)}`);
    const warnings = warning ? [{ text: `${basename(path)}: ${warning}` }] : [];
    return { contents, loader: "js", warnings };
  };

  const needsNow = (): Needs[] =>
    Array.from(used, (path) => {
      const loaded = cache.get(path)!;
      const isCode = SOURCE_FILE.test(path);
      const text = isCode || loaded.loader === "json" ? loaded.contents : (loaded.text ?? "");
      return (loaded.needs ??= needsOf(text, isCode));
    });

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
      const folder = build.initialOptions.absWorkingDir!;
      build.onStart(() => {
        used.clear();
        fonts.startBuild();
        if (!disk?.isCurrent) disk = new DiskNames(folder);
      });
      build.onEnd(({ metafile }) => ({
        errors:
          metafile && [...new Set(caseClashes(metafile, folder, disk))].map((text) => ({ text })),
      }));
      findAliasedAssets(build);
      build.onResolve({ filter: /^framepull\/driver$/ }, () => ({
        errors: [{ text: '"framepull/driver" is for tests. A game cannot import it.' }],
      }));
      build.onLoad({ filter: /./, namespace: "file" }, async (args) => {
        const isPackageCode =
          isInstalled(args.path) && (assetTypeOf(args.path) ?? "json") === "json";
        const path = isPackageCode ? args.path : disk.spell(args.path);
        onFile(path);
        if (isPackageCode) return loadInstalled?.(path);
        try {
          const alike = disk.namesLike(path);
          if (alike.length > 1 && !disk.find(path))
            throw new Error(`this may mean ${alike.join(" or ")}. Name one of them exactly.`);
          return await (OUTLINE_FONT.test(path)
            ? loadFont(path, folder, args.with)
            : load(path, folder));
        } catch (error) {
          return { errors: [{ text: `${basename(path)}: ${(error as Error).message}` }] };
        }
      });
    },
  };
  return { plugin, reload, fontsLag: () => fonts.lag(needsNow) };
}

export function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
