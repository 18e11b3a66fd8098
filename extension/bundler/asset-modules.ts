// Turns assets into the modules that a game imports. Each calls one of the loaders in simulation/game-assets.ts.
import { createHash } from "node:crypto";
import { basename, sep } from "node:path";
import { deflateRawSync } from "node:zlib";
import { readBdf } from "../assets/bdf";
import { checkShape, SoundSchema } from "../assets/editable/sound-schemas";
import { readCompressedSound, type EncodedSound } from "../assets/sound-file";
import type { WholeMap } from "../assets/tiled/map";
import { readWav } from "../assets/wav";
import { packFont } from "../engine/graphics/text/packed-font";
import { MAX_SOUND_SECONDS } from "../protocol/limits";
import { parseJson } from "../protocol/schemas";
import type { Assets, MapParts } from "../protocol/script";
import { readPictureFile } from "./draft-files";
import { fileKey } from "./file-key";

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
  const hash =
    knownHashes.get(bytes) ?? createHash("sha256").update(bytes).digest("hex").slice(0, 24);
  knownHashes.set(bytes, hash);
  assets[hash] = known[hash] ?? new Uint8Array(deflateRawSync(bytes, { level: 3 }));
  return hash;
}

/** In the call that loads a picture or a map: the key of its file, its size if it has one, and its hashes. */
export const ASSET_NAME = /"\w{6}", (\d+, \d+, )?"\w{24}( \w{24})*"/;

/** Makes the call that loads a file, whose path from the game's folder is `file`. */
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
  return call("loadSprite", fileKey(file), width, height, hashes.join(" "));
}

/** What a game knows a sound by. A path that leaves its folder would tell of the author's folders in an exported page. */
function soundName(path: string): string {
  const name = path.startsWith("..") ? `${fileKey(path)}/${basename(path)}` : path;
  return name.replaceAll(sep, "/").normalize();
}

/** Checks the effect in a `.sound.json`, and gives it its `file`. A slip in the JSON is left for that loader, which names its line. */
export function nameEffect(json: string, path: string): string {
  const effect = parseJson(json);
  if (!(effect instanceof Object && "tones" in effect)) return json;
  checkShape(SoundSchema, effect);
  return JSON.stringify({ ...effect, file: soundName(path) });
}

function importSound(
  { bytes, ...about }: EncodedSound,
  path: string,
  assets: Assets,
  isWav: boolean,
): string {
  const hasSamples = isWav && about.seconds <= MAX_SOUND_SECONDS;
  return call(
    "loadSound",
    { file: soundName(path), hash: addAsset(assets, bytes), ...about },
    hasSamples,
  );
}

const importCompressed =
  (kind: "OGG" | "MP3"): Importer =>
  async (bytes, file, assets) =>
    importSound(await readCompressedSound(bytes, kind), file, assets, false);

export const IMPORTERS: Record<string, Importer> = {
  ".png": importPng,
  ".wav": (bytes, file, assets) => importSound(readWav(bytes), file, assets, true),
  ".ogg": importCompressed("OGG"),
  ".opus": importCompressed("OGG"),
  ".mp3": importCompressed("MP3"),
  ".bdf": (bytes, file, assets) =>
    call("loadFont", fileKey(file), addAsset(assets, packFont(readBdf(bytes)))),
};

export function moduleText(load: string, imports: string[] = []): string {
  const loaders = 'import { loadFont, loadMap, loadSound, loadSprite } from "framepull/assets";';
  return [loaders, ...imports, `export default ${load};`].join("\n");
}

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
  const load = `loadMap("${fileKey(file)}", "${hash}", [${sprites.join(", ")}])`;
  return { contents: moduleText(load, imports), assets, text };
}
