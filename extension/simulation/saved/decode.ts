import { Sprite, type TiledMap, type TileMap } from "../../engine";
import { MAP_SOURCE, mapSourceOf } from "../../engine/tiled/source";
import { MAX_SOUND_FILE_SECONDS } from "../../protocol/limits";
import { NODES_KEY } from "../../protocol/record";
import type { GameAssets, Import } from "../game-assets";
import { defineField, isObject } from "../state/contents";
import { VIEW_KINDS } from "../state/packed-format";
import { toBytes } from "./bytes";
import { findImport, isShortKey, nameOf, type FileRef } from "./file-refs";
import { layerNamesIn, MapOpener, ownMap, standInLayer, type SavedTileMap } from "./maps";
import { CLASSES, kindOf, type Cell, type Node } from "./nodes";
import { placesOf, type Place } from "./places";
import { emptyMap, nodeBehind, plainFont, silentSound, standFor, stripedSprite } from "./stand-ins";
import type { LayerNames, Sketch } from "./stand-ins";

/** A part of a saved value that has not come back as it was saved. */
export interface Gap {
  /** Where it is, as in `run.hero.look`. */
  path: string;
  /** Goes on from the path, as in "is from hero.png, which the game does not import". */
  cause: string;
  /** What the game gets for it: a stand-in, the fallback's part, or whatever could be read. */
  remedy: "standIn" | "fallback" | "rest";
}

const GONE = "which the game does not import";
const DAMAGED = { cause: "is damaged", remedy: "rest", matters: true } as const;

/** Opens the value that is saved under `key`. A part that cannot be read costs only that part. */
export function decodeValue(
  key: string,
  json: string,
  assets: GameAssets,
  fallback?: unknown,
): { value: unknown; gaps: Gap[] } {
  const parsed = JSON.parse(json);
  if (!isObject(parsed) || !Object.hasOwn(parsed, NODES_KEY)) return { value: parsed, gaps: [] };
  const listed: unknown = Reflect.get(parsed, NODES_KEY);
  const nodes: Node[] = Array.isArray(listed) && listed.length > 0 ? listed : [[""]];
  const { values, faults } = new Decoder(nodes, assets.imports);
  if (faults.size === 0) return { value: values[0], gaps: [] };

  const places = placesOf(key, values[0], fallback);
  const spares = new Map<number, unknown>();
  const gaps = [...faults].flatMap(([id, { cause, remedy, matters }]): Gap[] => {
    if (values[0] === undefined) return id === 0 ? [{ path: key, cause, remedy: "fallback" }] : [];
    const found = places.get(values[id]);
    // A layer that the author has deleted leaves its level, like any other edit of the map.
    if (!found)
      return matters ? [{ path: key, cause: `has a part that ${cause}`, remedy: "rest" }] : [];
    const spare = remedy === "standIn" && found.find((place) => canReplace(place, values[id]));
    if (spare) spares.set(id, spare.fallback);
    return [{ path: (spare || found[0]).path, cause, remedy: spare ? "fallback" : remedy }];
  });
  const whole = spares.size > 0 ? new Decoder(nodes, assets.imports, spares).values : values;
  return { value: whole[0], gaps };
}

function canReplace({ fallback }: Place, standIn: unknown): boolean {
  if (kindOf(fallback) !== kindOf(standIn)) return false;
  const part = fallback as object;
  const isLevel = !!mapSourceOf(part);
  return isLevel === !!mapSourceOf(standIn) && !nodeBehind(mapSourceOf(part) ?? part);
}

/** Makes the value of each node. */
class Decoder {
  readonly values: unknown[];
  /** By node. One that `matters` is a loss even if the value does not lead to it any more. */
  readonly faults = new Map<number, Omit<Gap, "path"> & { matters?: boolean }>();
  private readonly maps: MapOpener;
  /** A sheet's frames all look for the same file. */
  private readonly found = new Map<string, object | undefined>();

  /** `spares` take the place of some nodes. */
  constructor(
    nodes: Node[],
    private readonly imports: Import[],
    spares: Map<number, unknown> = new Map(),
  ) {
    this.maps = new MapOpener((imported) =>
      nodes
        .filter(
          ([kind, , ref]) => kind === "TileMap" && ref && this.find(ref as FileRef) === imported,
        )
        .map(([, saved]) => (saved as SavedTileMap).layer?.name),
    );
    this.values = nodes.map((_, id) => spares.get(id));
    const forEachNode = (work: (node: Node, id: number) => void): void =>
      nodes.forEach((node, id) => {
        try {
          if (!spares.has(id) && this.faults.get(id) !== DAMAGED) work(node, id);
        } catch {
          this.faults.set(id, DAMAGED);
        }
      });
    forEachNode((node, id) => (this.values[id] = this.make(node, id)));
    forEachNode((node, id) => this.fill(node, this.values[id]));
    forEachNode((node, id) => node[0] === "Object" && node[2] && this.updateLevel(node, id));
  }

  private find(ref: FileRef, isPicture: boolean = false): object | undefined {
    const { found, imports } = this;
    const key = `${isPicture} ${ref}`;
    if (!found.has(key)) {
      const candidates = imports.filter(({ value }) => value instanceof Sprite === isPicture);
      found.set(key, findImport(candidates, ref));
    }
    return found.get(key);
  }

  private lack(id: number, cause: string, matters?: boolean): void {
    this.faults.set(id, { cause, remedy: "standIn", matters });
  }

  private read(cell: Cell): unknown {
    if (!Array.isArray(cell)) return cell;
    return typeof cell[0] === "string" ? Number(cell[0]) : this.values[cell[0] ?? -1];
  }

  private make(node: Node, id: number): unknown {
    const [kind, contents] = node;
    if (kind === "Json") return contents;
    if (kind === "Number") return this.read(contents as Cell);
    if (kind === "Import") return this.makeImport(node, id);
    if (kind === "Sprite") return this.makeSprite(node, id);
    if (kind === "TileMap") return this.makeTileMap(node, id);
    if (kind in VIEW_KINDS) return new VIEW_KINDS[kind as "Int8Array"](toBytes(contents).buffer);
    if (kind === "Array") return [];
    return kind === "Map" ? new Map() : kind === "Set" ? new Set() : CLASSES[kind]();
  }

  private makeImport(node: Node, id: number): object {
    const [, ref, sketch] = node as [string, FileRef, Sketch?];
    const found = this.find(ref);
    if (found) return found;
    this.lack(id, `is ${nameOf(ref, "a font or a map")}, ${GONE}`);
    return standFor(node, standInImport(ref, sketch));
  }

  private makeSprite(node: Node, id: number): Sprite {
    const [, width, height, source, x, y] = node as [
      string,
      number,
      number,
      FileRef | string,
      number?,
      number?,
    ];
    if (typeof source === "string") {
      const sprite = new Sprite(width, height);
      sprite.data.set(new Int32Array(toBytes(source).buffer));
      return sprite;
    }
    const sheet = this.find(source, true) as Sprite | undefined;
    const name = nameOf(source, "a picture");
    if (!sheet) this.lack(id, `is from ${name}, ${GONE}`);
    else if (x === undefined || y === undefined) return sheet;
    else if (x + y === 0 && width === sheet.width && height === sheet.height) return sheet;
    else if (x + width <= sheet.width && y + height <= sheet.height)
      return sheet.slice(x, y, width, height);
    else this.lack(id, `is a frame that lies outside ${name}`);
    return standFor(node, stripedSprite(width, height));
  }

  private makeTileMap(node: Node, id: number): TileMap {
    const [, saved, ref] = node as [string, SavedTileMap, FileRef | null];
    if (!ref) return ownMap(saved);
    const imported = this.find(ref);
    const opened = imported && this.maps.layer(saved, imported);
    const [layer, file] = [`the layer "${saved.layer!.name}"`, nameOf(ref, "a map")];
    if (opened) {
      const cause = `has changed cells whose place or tile is not in ${layer} of ${file}`;
      if (opened.lostCells > 0) this.faults.set(id, { cause, remedy: "rest" });
      return opened.map;
    }
    const hasChanges = toBytes(saved.changes).length > 0;
    if (imported) this.lack(id, `is ${layer}, which is not in ${file}`, hasChanges);
    else this.lack(id, `is from ${file}, ${GONE}`);
    return standFor(node, standInLayer(saved));
  }

  private fill([kind, contents, , tileset]: Node, object: unknown): void {
    if (kind === "TileMap" && tileset)
      (object as TileMap).tileset = (this.read(tileset as Cell) ?? [null]) as TileMap["tileset"];
    if (!(kind in CLASSES || ["Array", "Map", "Set"].includes(kind))) return;
    const items = (contents as Cell[]).map((cell) => this.read(cell));
    items.forEach((item, at) => {
      if (Array.isArray(object)) object.push(item);
      else if (object instanceof Set) object.add(item);
      else if (at % 2 === 1 && object instanceof Map) object.set(items[at - 1], item);
      else if (at % 2 === 1) defineField(object as object, String(items[at - 1]), item);
    });
  }

  private updateLevel(node: Node, id: number): void {
    const [, , ref, before, sketch] = node as [string, unknown, FileRef, string, LayerNames?];
    const [level, imported] = [this.values[id] as TiledMap, this.find(ref)];
    if (imported) return this.maps.updateLevel(level, imported, before);
    const names = sketch ?? layerNamesIn(before);
    this.lack(id, `is from ${nameOf(ref, "a map")}, ${GONE}`);
    defineField(level, MAP_SOURCE, standFor(["Import", ref, names, before], emptyMap(names)));
  }
}

function standInImport(ref: FileRef, sketch: Sketch | undefined): object {
  if (sketch && "standIn" in sketch) return sketch.standIn;
  if (sketch && "tileLayers" in sketch) return emptyMap(sketch);
  if (sketch) return "duration" in sketch ? silentSound(ref, sketch.duration) : plainFont();
  // Format 2 does not say how long a sound is, nor whether any other file is a font or a map.
  if (!isShortKey(ref[0])) return silentSound(ref, MAX_SOUND_FILE_SECONDS);
  return Object.assign(plainFont(), emptyMap({ tileLayers: [], otherLayers: [] }));
}
