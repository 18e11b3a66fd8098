// Reads a game's files, and turns assets into the modules that it imports.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { readPng } from "../assets/png";
import { readTileset } from "../assets/tileset";
import { readWav } from "../assets/wav";
import { Sprite } from "../engine";
import type { TiledMapData } from "../engine/tiled-data";
import { MAX_ASSET_BYTES, MB } from "../protocol/limits";

/** The module that a game imports, and the asset that it loads, which travels apart from the script. */
export interface AssetModule extends Asset {
  contents: string;
}

export interface Asset {
  hash: string;
  deflated: Uint8Array;
}

export function toAsset(bytes: Uint8Array): Asset {
  return {
    hash: createHash("sha256").update(bytes).digest("hex").slice(0, 24),
    deflated: new Uint8Array(deflateRawSync(bytes, { level: 3 })),
  };
}

/** It blocks, which is several times quicker for many small files, and the builder has no other work. */
export function readSourceFile(path: string): Buffer {
  if (statSync(path).size <= MAX_ASSET_BYTES) return readFileSync(path);
  throw new Error(`the file is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
}

/** `key` tells this file from the game's others. */
export function pngModule(bytes: Buffer, key: string): AssetModule {
  const { width, height, rgba } = readPng(bytes);
  const pixels = new Uint8Array(Sprite.fromRgba(width, height, rgba).data.buffer);
  return assetModule(pixels, (hash) => `loadSprite("${key}", ${width}, ${height}, "${hash}")`);
}

export function wavModule(bytes: Buffer): AssetModule {
  const { rate, pcm } = readWav(bytes);
  return assetModule(
    new Uint8Array(pcm.buffer),
    (hash) => `loadSamples(${rate}, ${pcm.length}, "${hash}")`,
  );
}

/** The map's own JSON, with its tilesets inside it and their pictures loaded. */
export function tiledModule(
  map: TiledMapData,
  folder: string,
  onFile: (path: string) => void,
): AssetModule {
  const locate = (what: string, path: string): string => {
    onFile(path);
    if (existsSync(path)) return path;
    throw new Error(`its ${what} ${relative(folder, path)} is missing.`);
  };
  const [imports, statements]: string[][] = [[], []];
  for (const [index, tileset] of map.tilesets.entries()) {
    const file = tileset.source && locate("tileset", resolve(folder, tileset.source));
    if (file) Object.assign(tileset, loadTileset(file), { firstgid: tileset.firstgid });
    const attach = (owner: string, image: string | undefined): void => {
      if (!image) return;
      if (extname(image).toLowerCase() !== ".png") {
        throw new Error(`its picture ${image} must be a PNG.`);
      }
      const path = locate("picture", resolve(file ? dirname(file) : folder, image));
      const name = `image${statements.length}`;
      imports.push(`import ${name} from ${JSON.stringify(path)};`);
      statements.push(`map.${owner}.sprite = ${name};`);
    };
    attach(`tilesets[${index}]`, tileset.image);
    tileset.tiles?.forEach(({ image }, at) => attach(`tilesets[${index}].tiles[${at}]`, image));
  }
  dropPaths(map);
  const load = (hash: string): string => `loadMap("${hash}", (map) => { ${statements.join(" ")} })`;
  return assetModule(Buffer.from(JSON.stringify(map)), load, imports);
}

/** Tiled's references to files would tell of the author's folders in an exported page. */
function dropPaths(part: object): void {
  for (const key of ["source", "image", "editorsettings"]) Reflect.deleteProperty(part, key);
  for (const key of ["tilesets", "tiles", "layers"]) Reflect.get(part, key)?.forEach(dropPaths);
}

function loadTileset(path: string): ReturnType<typeof readTileset> {
  try {
    return readTileset(readSourceFile(path));
  } catch (error) {
    throw new Error(`its tileset ${basename(path)} cannot be read. ${(error as Error).message}`);
  }
}

/** A module whose default export is made by one of the loaders in simulation/game-assets.ts. */
function assetModule(
  bytes: Uint8Array,
  load: (hash: string) => string,
  imports: string[] = [],
): AssetModule {
  const asset = toAsset(bytes);
  const lines = [
    'import { loadMap, loadSamples, loadSprite } from "framepull/assets";',
    ...imports,
    `export default ${load(asset.hash)};`,
  ];
  return { ...asset, contents: lines.join("\n") };
}
