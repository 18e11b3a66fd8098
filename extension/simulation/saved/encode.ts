import { Sprite, TileMap } from "../../engine";
import { layerSourceOf, mapSourceOf } from "../../engine/tiled/source";
import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import { NODES_KEY } from "../../protocol/record";
import type { GameAssets } from "../game-assets";
import { isObject } from "../state/contents";
import { toText } from "./bytes";
import type { FileRef } from "./file-refs";
import { describeLevel, describeStandIn, describeTileMap, type SavedTileMap } from "./maps";
import { KINDS, type Cell, type Node } from "./nodes";
import { nodeBehind, sketchOf } from "./stand-ins";

/** A value as the JSON text that is saved. It throws for what would not come back as it went in. */
export function encodeValue(key: string, root: unknown, assets: GameAssets): string {
  const ids = new Map<object, number>();
  let isJson = !(isObject(root) && NODES_KEY in root);
  /** The field through which each object was first reached. */
  const fields = new Map<object, string | undefined>();
  const refusal = (value: unknown, field?: string): TypeError => {
    const what =
      value instanceof Object
        ? `a ${value.constructor.name.replace(/^_/, "")}`
        : String(value as string);
    const advice = Number.isNaN(value)
      ? "Is a value in its sum undefined?"
      : "Save numbers, strings, booleans, null, plain arrays and objects, Maps, Sets, typed arrays, " +
        "imported files, and Framepull's own sprites, maps and helpers.";
    return new TypeError(
      `Cannot save "${key}": it holds ${what}${field ? ` in "${field}"` : ""}. ${advice}`,
    );
  };
  const cell = (value: unknown, field?: string): Cell => {
    if (value === undefined || ids.has(value as object)) isJson = false;
    if (value === undefined) return [];
    if (isObject(value)) {
      if (!ids.has(value)) fields.set(value, field);
      return [ids.get(value) ?? ids.set(value, ids.size).size - 1];
    }
    if (value === Infinity || value === -Infinity || Object.is(value, -0)) {
      isJson = false;
      return [value === 0 ? "-0" : String(value)];
    }
    if (
      value === null ||
      typeof value === "string" ||
      typeof value === "boolean" ||
      Number.isFinite(value)
    ) {
      return value as Cell;
    }
    throw refusal(value, field);
  };

  /** By an import, and for a picture also by its pixels, which its frames share. */
  const refs = new Map<object, FileRef>();
  for (const { file, hash, value } of assets.imports) {
    refs.set(value, [file, hash]);
    if (value instanceof Sprite && assets.sourceOf(value.data)) refs.set(value.data, [file, hash]);
  }
  const refOf = (imported: object): FileRef | null =>
    refs.get(imported) ?? (nodeBehind(imported)?.[1] as FileRef | undefined) ?? null;
  const bytes = (data: ArrayBufferView): string => {
    if (data.byteLength <= MAX_SNAPSHOT_BYTES * 2) return toText(data);
    throw new RangeError(
      `Cannot save "${key}": it holds an array of over ${(2 * MAX_SNAPSHOT_BYTES) / MB} MB.`,
    );
  };

  const spriteNode = (sprite: Sprite): Node => {
    const { width, height, data, offset, stride } = sprite;
    const sheet = refs.get(data);
    // A whole picture has no place in its sheet, so it comes back whole at any size.
    const place = refs.has(sprite) ? [] : [offset % stride, Math.floor(offset / stride)];
    if (sheet) return ["Sprite", width, height, sheet, ...place];
    const pixels = new Int32Array(width * height);
    for (let y = 0; y < height; y++)
      pixels.set(data.subarray(offset + y * stride).subarray(0, width), y * width);
    return ["Sprite", width, height, bytes(pixels)];
  };
  const tileMapNode = (map: TileMap): Node => {
    const [, saved, goneFile] = nodeBehind(map) ?? [];
    if (saved) {
      const isUnseen = Array.isArray(map.tileset) && !map.tileset.some(Boolean);
      const tileset = isUnseen ? null : cell(map.tileset);
      return ["TileMap", describeStandIn(map, saved as SavedTileMap), goneFile, tileset];
    }
    const source = layerSourceOf(map);
    const file = source && refOf(source.map);
    const tileset = file && map.tileset === source.tileset ? undefined : cell(map.tileset);
    return ["TileMap", describeTileMap(map, file ? source : undefined), file ?? null, tileset];
  };
  const toNode = (value: object): Node => {
    const kind = KINDS.get(Object.getPrototypeOf(value));
    const map = kind === "Object" && mapSourceOf(value);
    const [file, gone] = [refs.get(value), nodeBehind(value)];
    isJson &&= !file && !gone && !map && (kind === "Object" || kind === "Array");
    const field = fields.get(value);
    if (!kind) throw refusal(value, field);
    if (value instanceof TileMap) return tileMapNode(value);
    if (gone) return gone;
    if (value instanceof Sprite) return spriteNode(value);
    if (ArrayBuffer.isView(value)) return [kind, bytes(value)];
    if (file) return ["Import", file, sketchOf(value)];
    if (value instanceof Map) return [kind, [...value].flat().map((each) => cell(each, field))];
    if (value instanceof Set || Array.isArray(value))
      return [kind, Array.from(value, (each) => cell(each, field))];
    const cells = Object.entries(value).flatMap(([name, each]) => [name, cell(each, name)]);
    if (!map) return [kind, cells];
    const [, , , levelThen = describeLevel(map)] = nodeBehind(map) ?? [];
    return [kind, cells, refOf(map), levelThen, sketchOf(map)];
  };

  if (root === undefined) throw refusal(root);
  const first = cell(root);
  const nodes: Node[] = typeof root === "number" && !isJson ? [["Number", first]] : [];
  for (const value of ids.keys()) nodes.push(toNode(value));
  return JSON.stringify(isJson ? root : { [NODES_KEY]: nodes });
}
