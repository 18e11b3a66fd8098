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
  /** By an import, and for a picture also by its pixels, which its frames share. */
  const refs = new Map<object, FileRef>();
  const standIns = new Map<object, object>();
  for (const { file, hash, value, standIn } of assets.imports) {
    refs.set(value, [file, hash]);
    if (standIn) standIns.set(value, { standIn });
    if (value instanceof Sprite && assets.sourceOf(value.data)) refs.set(value.data, [file, hash]);
  }
  if (isJson(root, refs)) return JSON.stringify(root);

  const ids = new Map<object, number>();
  /** By node, the field through which its object was first reached. */
  const fields: (string | undefined)[] = [];
  const refusal = (value: unknown, field?: string): TypeError => {
    const what =
      value instanceof Object
        ? `a ${value.constructor.name.replace(/^_/, "")}`
        : String(value as string);
    const advice = Number.isNaN(value)
      ? "Is a value in its sum undefined?"
      : "Save numbers, strings, booleans, null, plain arrays and objects, Maps, Sets, typed arrays, " +
        "imported files, and Framepull's own sprites, maps and helpers other than scripts.";
    return new TypeError(
      `Cannot save "${key}": it holds ${what}${field ? ` in "${field}"` : ""}. ${advice}`,
    );
  };
  const cell = (value: unknown, field?: string): Cell => {
    if (isJsonPrimitive(value)) return value as Cell;
    if (value === undefined) return [];
    if (isObject(value)) return [ids.get(value) ?? ids.set(value, fields.push(field) - 1).size - 1];
    if (typeof value === "number" && !Number.isNaN(value))
      return [value === 0 ? "-0" : String(value)];
    throw refusal(value, field);
  };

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
    // Equal pictures of Aseprite layers share their pixels, and each keeps its own name.
    const sheet = refs.has(data) && (refs.get(sprite) ?? refs.get(data));
    // A whole picture has no place in its sheet, so it comes back whole at any size.
    const place = refs.has(sprite) ? [] : [offset % stride, Math.floor(offset / stride)];
    if (sheet) return ["Sprite", width, height, sheet, ...place];
    return ["Sprite", width, height, bytes(sprite.copy().data)];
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
  const toNode = (value: object, field?: string): Node => {
    const kind = KINDS.get(Object.getPrototypeOf(value));
    const map = kind === "Object" && mapSourceOf(value);
    const [file, gone] = [refs.get(value), nodeBehind(value)];
    if (!kind) throw refusal(value, field);
    if (value instanceof TileMap) return tileMapNode(value);
    if (gone) return gone;
    if (value instanceof Sprite) return spriteNode(value);
    if (ArrayBuffer.isView(value)) return [kind, bytes(value)];
    if (file) return ["Import", file, standIns.get(value) ?? sketchOf(value)];
    const cells: Cell[] = [];
    if (value instanceof Map) {
      value.forEach((each, name) => cells.push(cell(name, field), cell(each, field)));
      return [kind, cells];
    }
    if (value instanceof Set || Array.isArray(value))
      return [kind, Array.from(value, (each) => cell(each, field))];
    for (const name of Object.keys(value)) cells.push(name, cell(value[name as never], name));
    if (!map) return [kind, cells];
    const [, , , levelThen = describeLevel(map)] = nodeBehind(map) ?? [];
    return [kind, cells, refOf(map), levelThen, sketchOf(map)];
  };

  if (root === undefined) throw refusal(root);
  const first = cell(root);
  const nodes: Node[] = typeof root === "number" ? [["Number", first]] : [];
  for (const value of ids.keys()) nodes.push(toNode(value, fields[nodes.length]));
  return JSON.stringify({ [NODES_KEY]: nodes });
}

function isJsonPrimitive(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

/** Whether JSON can hold a value whole: it is a tree of plain objects and arrays, with nothing that is imported. */
function isJson(root: unknown, imported: Map<object, unknown>): boolean {
  if (isObject(root) && NODES_KEY in root) return false;
  /** An import counts as met already. */
  const met = new Set(imported.keys());
  const waiting: object[] = [];
  const add = (value: unknown): boolean =>
    isObject(value)
      ? met.size < met.add(value).size && waiting.push(value) > 0
      : isJsonPrimitive(value);
  if (!add(root)) return false;
  for (let object; (object = waiting.pop());) {
    const prototype = Object.getPrototypeOf(object);
    if (nodeBehind(object)) return false;
    if (prototype === Array.prototype) {
      for (const item of object as unknown[]) if (!add(item)) return false;
    } else if ((prototype && prototype !== Object.prototype) || mapSourceOf(object)) return false;
    else for (const name in object) if (!add(object[name as never])) return false;
  }
  return true;
}
