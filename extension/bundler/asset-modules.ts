// Reads a game's files, and turns assets into the modules that it imports.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { readPng } from "../assets/png";
import { readTileset } from "../assets/tileset";
import { readWav } from "../assets/wav";
import type { TiledMapData } from "../engine/tiled-data";
import { MAX_ASSET_BYTES, MB } from "../protocol/limits";

/** It blocks, which is several times quicker for many small files, and the builder has no other work. */
export function readSourceFile(path: string): Buffer {
  if (statSync(path).size <= MAX_ASSET_BYTES) return readFileSync(path);
  throw new Error(`the file is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`);
}

export function pngModule(bytes: Buffer): string {
  const { width, height, rgba } = readPng(bytes);
  return decoderCall("decodeSprite", [width, height], rgba);
}

export function wavModule(bytes: Buffer): string {
  const { rate, pcm } = readWav(bytes);
  return decoderCall("decodeSamples", [rate], new Uint8Array(pcm.buffer));
}

/** The map's own JSON, with its tilesets inside it and their pictures loaded. */
export function tiledModule(
  map: TiledMapData,
  folder: string,
  onFile: (path: string) => void,
): string {
  const locate = (what: string, path: string): string => {
    onFile(path);
    if (existsSync(path)) return path;
    throw new Error(`its ${what} ${relative(folder, path)} is missing.`);
  };
  const statements: string[] = [];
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
      statements.push(
        `import ${name} from ${JSON.stringify(path)}; map.${owner}.sprite = ${name};`,
      );
    };
    attach(`tilesets[${index}]`, tileset.image);
    tileset.tiles?.forEach(({ image }, at) => attach(`tilesets[${index}].tiles[${at}]`, image));
  }
  dropPaths(map);
  const json = JSON.stringify(JSON.stringify(map));
  return [`const map = JSON.parse(${json});`, ...statements, "export default map;"].join("\n");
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

/** A module whose default export is made by one of the engine's asset decoders. */
function decoderCall(decoder: string, numbers: number[], bytes: Uint8Array): string {
  const packed = deflateRawSync(bytes, { level: 3 }).toString("base64");
  return [
    `import { ${decoder} } from "framepull/assets";`,
    `export default ${decoder}(${numbers.join(", ")}, "${packed}");`,
  ].join("\n");
}
