// Turns assets into the modules that a game imports. Each calls one of the loaders in simulation/game-assets.ts.
import { basename, extname } from "node:path";
import { deflateRawSync } from "node:zlib";
import { readBdf } from "../assets/bdf";
import { checkShape, SongSchema, SoundSchema } from "../assets/editable/sound-schemas";
import { readSound } from "../assets/sound/read-sound";
import { isWav } from "../assets/sound/wav";
import type { WholeMap } from "../assets/tiled/map";
import { packFont } from "../engine/graphics/text/packed-font";
import { leadsOutside } from "../paths/paths";
import { MAX_SOUND_SECONDS } from "../protocol/limits";
import { parseJson } from "../protocol/schemas";
import { PACKAGES, type Assets, type MapParts } from "../protocol/script";
import type { AssetType } from "./asset-types";
import { readPictureFile } from "./draft-files";
import { digest, fileId, fileKey } from "./file-key";

/** The module that a game imports, and the assets that it loads, which travel apart from the script. */
export interface AssetModule {
  contents: string;
  assets: Assets;
  /** Has all the strings that are in them. */
  text: string;
}

/** Most bands of a picture are the very same arrays from one stroke to the next. */
const knownHashes = new WeakMap<object, string>();

/** Adds bytes, which must not change, to the assets, and returns their hash. Those that `known` has are not deflated again. */
export function addAsset(
  assets: Assets,
  bytes: Uint8Array | Uint32Array,
  known: Assets = {},
): string {
  const hash = knownHashes.get(bytes) ?? digest(bytes);
  knownHashes.set(bytes, hash);
  assets[hash] = known[hash] ?? new Uint8Array(deflateRawSync(bytes, { level: 3 }));
  return hash;
}

/** In the call that loads a picture or a map: the id of its file, its size if it has one, and its hashes. */
export const ASSET_NAME = /"\w{24}:[^"]+", (\d+, \d+, )?"\w{24}( \w{24})*"/;

/**
 * Makes the call that loads a file, and adds the data that the call names to `assets`. `file` is the file's path from
 * the game's folder, and `known` are the assets of its last version. What it throws is shown as a build error.
 */
type Importer = (
  bytes: Buffer,
  file: string,
  assets: Assets,
  known?: Assets,
) => string | Promise<string>;

const call = (loader: string, ...values: unknown[]): string =>
  `${loader}(${values.map((value) => JSON.stringify(value)).join(", ")})`;

function importPng(bytes: Buffer, file: string, assets: Assets, known?: Assets): string {
  const { width, height, bands } = readPictureFile(bytes);
  const hashes = bands.map((band) => addAsset(assets, band, known));
  return call("loadSprite", fileId(file), width, height, hashes.join(" "));
}

/** What a game knows a sound by. A path that leaves its folder would tell of the author's folders in an exported page. */
function soundName(path: string): string {
  const name = leadsOutside(path) ? `${fileKey(path)}/${basename(path)}` : path;
  return name.normalize();
}

/**
 * Checks a `.sound.json` or a `.song.json`, and gives an effect its `file`. It gives undefined for a file of another
 * name. A slip in the JSON is left for the JSON loader, which names its line.
 */
export function checkedSoundJson(json: string, path: string): string | undefined {
  const kind = /\.(sound|song)\.json$/i.exec(path)?.[1].toLowerCase();
  if (!kind) return undefined;
  const content = parseJson(json);
  if (content === undefined) return json;
  checkShape(kind === "song" ? SongSchema : SoundSchema, content);
  // The file's layout is left out, so an unsaved edit builds to the same code as its save will.
  return JSON.stringify(kind === "song" ? content : { ...content, file: soundName(path) });
}

function importSound(original: Buffer, path: string, assets: Assets, known?: Assets): string {
  const { bytes, ...about } = readSound(original);
  const hasSamples = isWav(bytes) && about.seconds <= MAX_SOUND_SECONDS;
  const hash = addAsset(assets, bytes, known);
  return call("loadSound", { file: soundName(path), hash, ...about }, hasSamples);
}

/** JSON and maps have none: a `.json` may be a map, and a map is made of several files. Aseprite files have aseprite-module.ts. */
export const IMPORTERS: Record<Exclude<AssetType, "json" | "map" | "aseprite">, Importer> = {
  picture: importPng,
  sound: importSound,
  font: (bytes, file, assets) =>
    call("loadFont", fileId(file), addAsset(assets, packFont(readBdf(bytes)))),
};

export function moduleText(load: string, imports: string[] = []): string {
  const loaders = `import { ${[...new Set(load.match(/\bload[A-Z]\w*(?=\()/g))]} } from "framepull/assets";`;
  return [loaders, ...imports, `export default ${load};`].join("\n");
}

/** A JSON file of more characters than this is no part of the script. */
const MAX_INLINE_JSON = 64 * 1024;

/**
 * A large JSON file travels as an asset, and is read once for all versions of the code, as an npm package is. This gives
 * nothing for a small file, nor for one with a slip, whose line the JSON loader names.
 */
export function jsonModule(
  text: string,
  file: string,
  known: Assets = {},
): AssetModule | undefined {
  const content = text.length > MAX_INLINE_JSON ? parseJson(text) : undefined;
  if (typeof content !== "object" || content === null) return undefined;
  const assets: Assets = {};
  const step = `${basename(file, extname(file)).replace(/[^\p{L}\d]/gu, "_")}_default@${fileKey(file)}`;
  const name = JSON.stringify(`${PACKAGES}${addAsset(assets, Buffer.from(text), known)}/${step}`);
  const keys = Array.isArray(content) ? [] : Object.keys(content);
  // A dictionary with thousands of keys is used whole.
  const exported =
    keys.length > MAX_JSON_EXPORTS
      ? []
      : keys.filter((key) => /^[a-z_$][\w$]*$/i.test(key) && key !== "default");
  const named = exported.map(
    (key, at) =>
      `const ${key}_${at}_default = value.${key}; export { ${key}_${at}_default as ${key} };`,
  );
  const contents = `import { value } from ${name}; export default value; ${named.join(" ")}`;
  return { contents, assets, text: JSON.stringify(content) };
}

const MAX_JSON_EXPORTS = 1000;

/** Each tile layer is an asset of its own, so an edit sends and decodes only the layer that it has changed. */
export function mapModule(
  { map, cells, pictures }: WholeMap,
  file: string,
  known: Assets = {},
): AssetModule {
  const assets: Assets = {};
  const imports: string[] = [];
  const sprites = Array.from(pictures, ([owner, picture], index) => {
    (owner as MapParts).pictureIndex = index;
    if (typeof picture !== "string") return importPng(picture, `${file} ${index}`, assets, known);
    imports.push(`import image${index} from ${JSON.stringify(picture)};`);
    return `image${index}`;
  });
  for (const [layer, bytes] of cells)
    (layer as MapParts).cellsHash = addAsset(assets, bytes, known);
  const text = JSON.stringify(map);
  const hash = addAsset(assets, Buffer.from(text));
  const load = `loadMap("${fileId(file)}", "${hash}", [${sprites.join(", ")}])`;
  return { contents: moduleText(load, imports), assets, text };
}
