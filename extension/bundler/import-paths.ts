// esbuild finds no file whose name is in another Unicode normalisation than its import, and it names a file that is
// imported in the wrong case by that wrong spelling. So it is given each relative import as the disk spells it.
// A resolve hook would do that too, but it costs a round trip for each import, and esbuild applies no tsconfig to what a hook finds.
import { extname, resolve } from "node:path";
import type { Metafile, PluginBuild } from "esbuild";
import type { DiskNames } from "../paths/on-disk";
import { pathFrom } from "../paths/paths";
import { assetTypeOf } from "./asset-types";
import { tokensOf } from "./definition";
import { keyAsSpelled, longFileKey } from "./file-key";

const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*(["'`])(\..*?)\1/g;
/** What esbuild adds to an import, in its order. */
const ENDINGS = ["", ".tsx", ".ts", ".jsx", ".js", ".json"];

/** Each distinct relative import that a source's text seems to have. */
export function relativeImports(source: string): string[] {
  return [...new Set(Array.from(source.matchAll(RELATIVE_IMPORT), ([, , to]) => to))];
}

/** `./Art/Hero.png` becomes `./art/hero.png`, if that is the file's name. `imports` are the source's `relativeImports`. */
export function respellImports(
  source: string,
  imports: string[],
  folder: string,
  disk: DiskNames,
): string {
  const respelled = new Map(imports.map((to) => [to, respell(to, folder, disk)]));
  if (imports.every((to) => respelled.get(to) === to)) return source;
  // Only the tokens tell an import from the same words in a string.
  const tokens = tokensOf(source);
  return tokens.reduceRight((text, { value, start, end }, at) => {
    const to = /^["'`]/.test(value) && respelled.get(value.slice(1, -1));
    const before = tokens.slice(Math.max(0, at - 2), at).map((token) => token.value);
    const isImport = to && /(\b(from|import)|^(import|require) \()$/.test(before.join(" "));
    return isImport ? text.slice(0, start + 1) + to + text.slice(end - 1) : text;
  }, source);
}

function respell(to: string, folder: string, disk: DiskNames): string {
  const path = resolve(folder, to);
  // TypeScript lets `./hero.js` stand for hero.ts.
  const written = /\.[cm]?jsx?$/.test(to) ? [path, path.replace(/j(sx?)$/, "t$1")] : [path];
  let other: string | undefined;
  for (const base of written) {
    for (const ending of ENDINGS) {
      const found = disk.find(base + ending);
      if (found === base + ending) return to;
      // A file comes before a folder of its name, as it does for esbuild.
      if (found && (!other || !extname(other))) other = found;
    }
  }
  return other ? `./${pathFrom(folder, other)}` : to;
}

/**
 * Older saves know a picture, a font or a map by the key of its path as the import spells it. This gives the statements that
 * tell the game of each such key that is not the file's own. `folder` is the source's, and `root` the game's.
 */
export function oldKeyNotes(
  imports: string[],
  folder: string,
  root: string,
  disk: DiskNames,
): string {
  return imports
    .filter((to) => assetTypeOf(to))
    .map((to) => resolve(folder, to))
    .map((path) => [
      longFileKey(pathFrom(root, disk.spell(path))),
      keyAsSpelled(pathFrom(root, path)),
    ])
    .filter(([own, old]) => own !== old)
    .map(([own, old]) => `\n;require("framepull/assets").noteOldKey("${own}", "${old}");`)
    .join("");
}

/** esbuild takes `Hero.png` and `hero.png` for one file, and gives both imports whichever it met first. Returns an error for each such import. */
export function caseClashes({ inputs }: Metafile, folder: string, disk: DiskNames): string[] {
  return Object.entries(inputs).flatMap(([importer, { imports }]) =>
    imports.flatMap(({ path, original }) => {
      if (!original?.startsWith(".")) return [];
      const [written, given] = [resolve(folder, importer, "..", original), resolve(folder, path)];
      // The import may leave out the file's ending.
      const meant = written + given.slice(written.length);
      const isTwin = meant !== given && meant.toLowerCase() === given.toLowerCase();
      if (!isTwin || disk.find(meant) !== meant || disk.find(given) !== given) return [];
      const names = [meant, given].map((file) => pathFrom(folder, file)).sort();
      return `A game cannot import both ${names.join(" and ")}, since they differ only in case. Rename one of them.`;
    }),
  );
}

/** Only esbuild knows where an alias of the tsconfig leads, so an asset such as `@art/ボス.png` is tried in both normalisations. */
export function findAliasedAssets(build: PluginBuild): void {
  build.onResolve({ filter: /^[^./][^:]*[^ -~]/ }, async (args) => {
    const { path, kind, importer, resolveDir, pluginData } = args;
    if (pluginData || !assetTypeOf(path)) return undefined;
    for (const form of new Set([path, path.normalize("NFC"), path.normalize("NFD")])) {
      const found = await build.resolve(form, { kind, importer, resolveDir, pluginData: true });
      if (found.path) return { path: found.path };
    }
    return undefined;
  });
}
