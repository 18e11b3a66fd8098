// A saved value as JSON text. One that JSON can hold is written as it is. Any other becomes a list of nodes under
// the key "$framepull", with one node for each object, so that objects which are shared or linked come back so.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { Animator, Camera, Particles, readTiled, Sprite, TileMap, Timer } from "../engine";
import { PLAIN_LAYOUT, type Layout } from "../engine/graphics/layout";
import { layerSourceOf, MAP_SOURCE, mapSourceOf, setLayerSource } from "../engine/tiled/source";
import { MAX_SNAPSHOT_BYTES, MB } from "../protocol/limits";
import { NODES_KEY } from "../protocol/record";
import type { GameAssets } from "./game-assets";
import { bytesOf, defineField, isObject } from "./state/contents";
import { VIEW_KINDS } from "./state/packed-format";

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

const toText = (data: ArrayBufferView): string => btoa(strFromU8(deflateSync(bytesOf(data)), true));
const toBytes = (text: unknown): Uint8Array<ArrayBuffer> =>
  inflateSync(strToU8(atob(text as string), true)).slice();

/** Throws for what would not come back as it went in. */
export function encodeValue(key: string, root: unknown, assets: GameAssets): string {
  const ids = new Map<object, number>();
  let isJson = !(isObject(root) && NODES_KEY in root);
  const refusal = (value: unknown): TypeError => {
    const what = value instanceof Object ? `a ${value.constructor.name}` : String(value as string);
    return new TypeError(
      `Cannot save "${key}": it holds ${what}. Save numbers, strings, booleans, null, plain arrays and objects, ` +
        "Maps, Sets, typed arrays, imported files, and Framepull's own sprites, maps and helpers.",
    );
  };
  const cell = (value: unknown): Cell => {
    if (isObject(value)) return [ids.get(value) ?? ids.set(value, ids.size).size - 1];
    if (
      value === null ||
      typeof value === "string" ||
      typeof value === "boolean" ||
      Number.isFinite(value)
    ) {
      return value as Cell;
    }
    throw refusal(value);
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
    const { columns, rows, tileWidth, tileHeight, layout, tileset, edits } = map;
    const source = layerSourceOf(map);
    const file = source && refOf((each) => each === source.map);
    const contents = {
      ...{ columns, rows, tileWidth, tileHeight },
      layout: layout === PLAIN_LAYOUT ? undefined : layout,
      layer: file ? [file, source.name] : undefined,
      tileset: file && tileset === source.tileset ? undefined : cell(tileset),
      ...(edits && file
        ? { edits: [...edits] }
        : { tiles: bytes(map.tiles), flips: bytes(map.flips), edits: edits && [...edits] }),
    };
    return ["TileMap", contents];
  };
  const toNode = (value: object): Node => {
    const kind = KINDS.get(Object.getPrototypeOf(value));
    const file = kind !== "Sprite" && kind !== "Array" && refOf((each) => each === value);
    const map = kind === "Object" && mapSourceOf(value);
    isJson &&= !file && !map && (kind === "Object" || kind === "Array");
    if (file) return ["Import", file];
    if (!kind) throw refusal(value);
    if (value instanceof Sprite) return spriteNode(value);
    if (value instanceof TileMap) return tileMapNode(value);
    if (ArrayBuffer.isView(value)) return [kind, bytes(value)];
    if (value instanceof Map)
      return [kind, [...value].flat().map((each) => (each === undefined ? [] : cell(each)))];
    if (value instanceof Set || Array.isArray(value)) return [kind, Array.from(value, cell)];
    const fields = Object.entries(value).flatMap(([name, each]) =>
      each === undefined ? [] : [name, cell(each)],
    );
    return map ? [kind, fields, refOf((each) => each === map)] : [kind, fields];
  };

  cell(root);
  const nodes: Node[] = [];
  for (const value of ids.keys()) nodes.push(toNode(value));
  if (isJson && !hasCycle(nodes)) return JSON.stringify(root);
  return JSON.stringify({ [NODES_KEY]: nodes });
}

/** For the nodes of plain arrays and objects. What leads to no cycle can be taken off, from the root down. */
function hasCycle(nodes: Node[]): boolean {
  const links = nodes.map(
    ([, cells]) => (cells as Cell[]).filter(Array.isArray).flat() as number[],
  );
  const holders = nodes.map(() => 0);
  for (const id of links.flat()) holders[id]++;
  const free = holders[0] === 0 ? [0] : [];
  for (const id of free) for (const link of links[id]) if (--holders[link] === 0) free.push(link);
  return free.length < nodes.length;
}

/** Throws for a value that has been damaged. */
export function decodeValue(json: string, assets: GameAssets): unknown {
  const parsed = JSON.parse(json);
  const nodes: Node[] | undefined = parsed?.[NODES_KEY];
  if (!nodes) return parsed;
  const find = ([file, hash]: FileRef): object | undefined =>
    (
      assets.imports.find((each) => each.file === file) ??
      assets.imports.find((each) => each.hash === hash)
    )?.value;

  const makeSprite = ([width, height, source, x, y]: [
    number,
    number,
    FileRef | string,
    number,
    number,
  ]): Sprite => {
    const sheet = typeof source === "string" ? undefined : find(source);
    if (sheet instanceof Sprite && x + width <= sheet.width && y + height <= sheet.height) {
      return x + y === 0 && width === sheet.width && height === sheet.height
        ? sheet
        : sheet.slice(x, y, width, height);
    }
    const sprite = new Sprite(width, height);
    if (typeof source === "string") sprite.data.set(new Int32Array(toBytes(source).buffer));
    return sprite;
  };
  const levels = new Map<object, ReturnType<typeof readTiled>>();
  const makeTileMap = (saved: SavedTileMap): TileMap => {
    const file = saved.layer && find(saved.layer[0]);
    const level = file && (levels.get(file) ?? levels.set(file, readTiled(file)).get(file)!);
    const fresh = level?.layers[saved.layer![1]];
    const count = saved.columns * saved.rows;
    const blank = { tiles: new Uint16Array(count), flips: new Uint8Array(count) };
    const imported = fresh?.columns === saved.columns && fresh.rows === saved.rows ? fresh : blank;
    const cells = saved.tiles
      ? { tiles: new Uint16Array(toBytes(saved.tiles).buffer), flips: toBytes(saved.flips) }
      : imported;
    if (cells.tiles.length !== count || cells.flips.length !== count)
      throw new Error("A map lacks cells.");
    const map = saved.layout
      ? TileMap.ofGrid({ ...saved, layout: saved.layout }, fresh?.tileset ?? [], cells)
      : Object.assign(new TileMap(saved.columns, saved.rows, { ...saved, tileset: [] }), cells);
    for (const [at, edit] of saved.edits ?? []) map.edits?.set(at, edit);
    if (fresh) setLayerSource(map, { ...layerSourceOf(fresh)! });
    return map;
  };
  const make = ([kind, ...contents]: Node): object | undefined => {
    if (kind === "Json") return contents[0] as object;
    if (kind === "Import") return find(contents[0] as FileRef);
    if (kind === "Sprite") return makeSprite(contents as Parameters<typeof makeSprite>[0]);
    if (kind === "TileMap") return makeTileMap(contents[0] as SavedTileMap);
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
  nodes.forEach(([kind, contents, file], id) => {
    const object = objects[id]!;
    const { tileset } = contents as SavedTileMap;
    if (kind === "TileMap" && tileset)
      (object as TileMap).tileset = read(tileset) as TileMap["tileset"];
    if (!(kind in CLASSES || ["Array", "Map", "Set"].includes(kind))) return;
    const items = (contents as Cell[]).map(read);
    items.forEach((item, at) => {
      if (Array.isArray(object)) object.push(item);
      else if (object instanceof Set) object.add(item);
      else if (at % 2 === 1 && object instanceof Map) object.set(items[at - 1], item);
      else if (at % 2 === 1) defineField(object, String(items[at - 1]), item);
    });
    if (file) defineField(object, MAP_SOURCE, find(file as FileRef));
  });
  return objects[0];
}

/** A layer of an imported map gets its pictures from that, and a large one its cells too. */
interface SavedTileMap {
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  layout?: Layout;
  layer?: [map: FileRef, name: string];
  tileset?: Cell;
  tiles?: string;
  flips?: string;
  edits?: [number, number][];
}
