// Lists the files that a game is built from. Unlike a build, it decodes no asset, and goes on past any error.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build, transform, type BuildFailure, type Loader, type OnLoadResult } from "esbuild";
import { decodeText } from "../assets/text";
import { completeMap, parseMap } from "../assets/tiled/map";
import { allLayers } from "../engine/tiled/data";
import { DiskNames, realPath } from "../paths/on-disk";
import { assetTypeOf, SOURCE_FILE } from "./asset-types";
import { buildOptions } from "./build-options";
import { configFiles } from "./config-files";
import { findAliasedAssets, relativeImports, respellImports } from "./import-paths";

const IMPORT = /\b(?:from|import|require)[\s(]*("[^"\\\r\n]*"|'[^'\\\r\n]*')/g;

export async function listSources(entry: string): Promise<string[]> {
  const folder = dirname(realPath(entry));
  const disk = new DiskNames(folder);
  const files = new Set(configFiles(folder));
  const load = async (args: { path: string }): Promise<OnLoadResult> => {
    const path = disk.spell(args.path);
    files.add(path);
    const loader = SOURCE_FILE.exec(path)?.[1].toLowerCase() as Loader | undefined;
    if (loader) return { contents: await withAllImports(path, loader, disk), loader };
    const type = assetTypeOf(path);
    if (type === "map" || type === "json")
      for (const file of referencesOf(path, disk)) files.add(file);
    return { contents: "", loader: "js" };
  };
  await build({
    ...buildOptions(folder),
    entryPoints: [realPath(entry)],
    sourcemap: false,
    plugins: [
      { name: "aliases", setup: findAliasedAssets },
      { name: "list", setup: (build) => build.onLoad({ filter: /./, namespace: "file" }, load) },
    ],
  }).catch((error: BuildFailure) => {
    // A build that has found errors in the game has still loaded all that it could find.
    if (!error.errors) throw error;
  });
  return [...files];
}

/** esbuild follows no import of a file that has a slip in it, nor one that is not used yet. So each is named again. */
async function withAllImports(path: string, loader: Loader, disk: DiskNames): Promise<string> {
  const source = decodeText(readFileSync(path));
  const text = respellImports(source, relativeImports(source), dirname(path), disk);
  const { code } = await transform(text, { loader }).catch(() => ({ code: "" }));
  const imports = Array.from(text.matchAll(IMPORT), ([, name]) => `require(${name});`);
  return [code, ...imports].join("\n");
}

/** The tilesets, templates and pictures of a map. */
function referencesOf(path: string, disk: DiskNames): string[] {
  const found: string[] = [];
  const locate = (_kind: string, from: string, reference: string): string => {
    found.push(disk.spell(resolve(from, "..", reference)));
    return found.at(-1)!;
  };
  const attempt = (read: () => unknown): void => {
    try {
      read();
    } catch {
      // What it has found up to the damage still counts.
    }
  };
  attempt(() => {
    const map = parseMap(decodeText(readFileSync(path)), assetTypeOf(path) === "map");
    if (!map) return;
    // Each part is read by itself, so that a damaged one hides no other.
    const layers = allLayers(map.layers).map(({ name, image, objects }) => ({
      name,
      image,
      objects,
    }));
    const parts = [
      { layers, tilesets: [] },
      ...map.tilesets.map((each) => ({ layers: [], tilesets: [each] })),
    ];
    const size = { width: 1, height: 1, tilewidth: 1, tileheight: 1 };
    for (const part of parts)
      attempt(() =>
        completeMap({ orientation: "orthogonal", ...size, ...part }, path, {
          locate,
          read: readFileSync,
        }),
      );
  });
  return found.filter((file) => existsSync(file));
}
