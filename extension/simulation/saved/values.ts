// A saved value as JSON text. One that JSON can hold whole is written as it is. Any other becomes a list of nodes under
// the key "$framepull", with one node for each object, so that objects which are shared or linked come back so.
import { Animator, Camera, Particles, Sprite, TileMap, Timer, type TiledMap } from "../../engine";
import { layerSourceOf, mapSourceOf } from "../../engine/tiled/source";
import { MAX_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import { NODES_KEY } from "../../protocol/record";
import type { GameAssets } from "../game-assets";
import { defineField, isObject } from "../state/contents";
import { VIEW_KINDS } from "../state/packed-format";
import { toBytes, toText } from "./bytes";
import { describeLevel, describeTileMap, MapOpener, type SavedTileMap } from "./maps";

/** A JSON primitive, `[node]`, or `[]` for undefined. */
type Cell = string | number | boolean | null | [node?: number];
/** Its kind, and then what that kind holds. The first node is the value itself. */
type Node = [kind: string, ...contents: unknown[]];
/** An imported file, by its key and its hash. Either finds it, so it may have been edited or moved. */
type FileRef = [file: string, hash: string];

/** These are saved field by field, so a field that one of them gains needs a default. */
const CLASSES: Record<string, () => object> = {
  Object: () => ({}),
  Animator: () => new Animator(),
  Camera: () => new Camera(1, 1),
  Particles: () => new Particles(),
  Timer: () => new Timer(),
};
const KINDS = new Map<unknown, string>([
  [null, "Object"],
  ...Object.entries(CLASSES).map(([kind, make]): [unknown, string] => [
    Object.getPrototypeOf(make()),
    kind,
  ]),
  ...Object.entries({ Array, Map, Set, Sprite, TileMap, ...VIEW_KINDS }).map(
    ([kind, type]): [unknown, string] => [type.prototype, kind],
  ),
]);
KINDS.delete(DataView.prototype);

/** What a value is, as far as a fallback must be the same. */
export function kindOf(value: unknown): string {
  return isObject(value)
    ? (KINDS.get(Object.getPrototypeOf(value)) ?? "Object")
    : value === null
      ? "null"
      : typeof value;
}

/** Throws for what would not come back as it went in. */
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
    return new TypeError(
      `Cannot save "${key}": it holds ${what}${field ? ` in "${field}"` : ""}. Save numbers, strings, booleans, null, plain arrays and objects, ` +
        "Maps, Sets, typed arrays, imported files, and Framepull's own sprites, maps and helpers.",
    );
  };
  const cell = (value: unknown, field?: string): Cell => {
    if (value === undefined || ids.has(value as object)) isJson = false;
    if (value === undefined) return [];
    if (isObject(value)) {
      if (!ids.has(value)) fields.set(value, field);
      return [ids.get(value) ?? ids.set(value, ids.size).size - 1];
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
  const refOf = (isIt: (imported: object) => boolean): FileRef | null => {
    const found = assets.imports.find(({ value }) => isIt(value));
    return found ? [found.file, found.hash] : null;
  };
  const bytes = (data: ArrayBufferView): string => {
    if (data.byteLength <= MAX_SNAPSHOT_BYTES * 2) return toText(data);
    throw new RangeError(
      `Cannot save "${key}": it holds an array of over ${(2 * MAX_SNAPSHOT_BYTES) / MB} MB.`,
    );
  };

  const spriteNode = (sprite: Sprite): Node => {
    const { width, height, data, offset, stride } = sprite;
    const sheet =
      assets.sourceOf(data) && refOf((each) => each instanceof Sprite && each.data === data);
    if (sheet)
      return ["Sprite", width, height, sheet, offset % stride, Math.floor(offset / stride)];
    const pixels = new Int32Array(width * height);
    for (let y = 0; y < height; y++)
      pixels.set(data.subarray(offset + y * stride).subarray(0, width), y * width);
    return ["Sprite", width, height, bytes(pixels)];
  };
  const tileMapNode = (map: TileMap): Node => {
    const source = layerSourceOf(map);
    const file = source && refOf((each) => each === source.map);
    const tileset = file && map.tileset === source.tileset ? undefined : cell(map.tileset);
    return ["TileMap", describeTileMap(map, file ? source : undefined), file ?? null, tileset];
  };
  const toNode = (value: object): Node => {
    const kind = KINDS.get(Object.getPrototypeOf(value));
    const file = kind !== "Sprite" && kind !== "Array" && refOf((each) => each === value);
    const map = kind === "Object" && mapSourceOf(value);
    isJson &&= !file && !map && (kind === "Object" || kind === "Array");
    if (file) return ["Import", file];
    const field = fields.get(value);
    if (!kind) throw refusal(value, field);
    if (value instanceof Sprite) return spriteNode(value);
    if (value instanceof TileMap) return tileMapNode(value);
    if (ArrayBuffer.isView(value)) return [kind, bytes(value)];
    if (value instanceof Map) return [kind, [...value].flat().map((each) => cell(each, field))];
    if (value instanceof Set || Array.isArray(value))
      return [kind, Array.from(value, (each) => cell(each, field))];
    const cells = Object.entries(value).flatMap(([name, each]) => [name, cell(each, name)]);
    return map ? [kind, cells, refOf((each) => each === map), describeLevel(map)] : [kind, cells];
  };

  if (root === undefined) throw refusal(root);
  cell(root);
  const nodes: Node[] = [];
  for (const value of ids.keys()) nodes.push(toNode(value));
  return JSON.stringify(isJson ? root : { [NODES_KEY]: nodes });
}

/** Throws for a value that has been damaged, or that holds an import which the game no longer has. */
export function decodeValue(json: string, assets: GameAssets): unknown {
  const parsed = JSON.parse(json);
  const nodes: Node[] | undefined = parsed?.[NODES_KEY];
  if (!nodes) return parsed;
  const need = (ref: unknown): object => {
    const [file, hash] = ref as FileRef;
    const found =
      assets.imports.find((each) => each.file === file) ??
      assets.imports.find((each) => each.hash === hash);
    if (!found) throw new Error("An imported file is gone.");
    return found.value;
  };

  const makeSprite = ([width, height, source, x, y]: [
    number,
    number,
    FileRef | string,
    number,
    number,
  ]): Sprite => {
    const sheet = typeof source === "string" ? undefined : need(source);
    if (sheet instanceof Sprite && x + width <= sheet.width && y + height <= sheet.height) {
      return x + y === 0 && width === sheet.width && height === sheet.height
        ? sheet
        : sheet.slice(x, y, width, height);
    }
    const sprite = new Sprite(width, height);
    if (typeof source === "string") sprite.data.set(new Int32Array(toBytes(source).buffer));
    return sprite;
  };
  const maps = new MapOpener();
  const make = ([kind, ...contents]: Node): object | undefined => {
    if (kind === "Json") return contents[0] as object;
    if (kind === "Import") return need(contents[0]);
    if (kind === "Sprite") return makeSprite(contents as Parameters<typeof makeSprite>[0]);
    if (kind === "TileMap")
      return maps.tileMap(contents[0] as SavedTileMap, contents[1] ? need(contents[1]) : undefined);
    if (kind in VIEW_KINDS) return new VIEW_KINDS[kind as "Int8Array"](toBytes(contents[0]).buffer);
    return kind === "Array"
      ? []
      : kind === "Map"
        ? new Map()
        : kind === "Set"
          ? new Set()
          : CLASSES[kind]();
  };

  const objects = nodes.map(make);
  const read = (cell: Cell): unknown => (Array.isArray(cell) ? objects[cell[0] ?? -1] : cell);
  nodes.forEach(([kind, contents, , tileset], id) => {
    const object = objects[id]!;
    if (kind === "TileMap" && tileset)
      (object as TileMap).tileset = read(tileset as Cell) as TileMap["tileset"];
    if (!(kind in CLASSES || ["Array", "Map", "Set"].includes(kind))) return;
    const items = (contents as Cell[]).map(read);
    items.forEach((item, at) => {
      if (Array.isArray(object)) object.push(item);
      else if (object instanceof Set) object.add(item);
      else if (at % 2 === 1 && object instanceof Map) object.set(items[at - 1], item);
      else if (at % 2 === 1) defineField(object, String(items[at - 1]), item);
    });
  });
  nodes.forEach(([kind, , file, before], id) => {
    if (kind === "Object" && file)
      maps.updateLevel(objects[id] as TiledMap, need(file), before as string);
  });
  return objects[0];
}
