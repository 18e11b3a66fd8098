// Maps in a saved value. Of an imported map only what play has changed counts, so the author's later edits reach a saved run.
import { strFromU8, strToU8 } from "fflate";
import { readTiled, TileMap, type TiledMap } from "../../engine";
import { PLAIN_LAYOUT, type Layout } from "../../engine/graphics/layout";
import { MAX_TILE } from "../../engine/graphics/tile-map";
import type { TiledMapData } from "../../engine/tiled/data";
import { flatten, isTileLayer, type FlatLayer } from "../../engine/tiled/layers";
import { MAP_SOURCE, type LayerSource } from "../../engine/tiled/source";
import { mergeLevel } from "../reload/merge-level";
import { defineField } from "../state/contents";
import { toBytes, toText } from "./bytes";
import type { LayerNames } from "./stand-ins";

type Numbering = [name: string | undefined, firstgid: number, columns: number][];

export interface SavedTileMap {
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  layout?: Layout;
  /** The layer of an import that it was read from, and what the tile numbers meant then. */
  layer?: { name: string; id?: number; numbering: Numbering };
  /** For each cell that differs from the layer's, or from an empty one: how far it is from the last, and `tile | flips << 16`. */
  changes: string;
}

const tileLayers = (map: TiledMapData): FlatLayer[] =>
  flatten(map).filter(({ data }) => isTileLayer(data));

function numberingOf({ tilesets }: TiledMapData): Numbering {
  return tilesets.map(({ name, firstgid, columns }) => [name ?? "", firstgid, columns || 1]);
}

export function describeTileMap(map: TileMap, source: LayerSource | undefined): SavedTileMap {
  const { columns, rows, tileWidth, tileHeight, layout, tiles, flips, edits } = map;
  const data = source && tileLayers(source.map).find(({ key }) => key === source.name)?.data;
  const base = data?.cells?.tiles.length === tiles.length ? data.cells : undefined;
  const changes = new Map<number, number>();
  const compare = (at: number): void => {
    const cell = edits?.get(at) ?? tiles[at] | (flips[at] << 16);
    if (cell !== (base ? base.tiles[at] | (base.flips[at] << 16) : 0)) changes.set(at, cell);
  };
  if (edits && base?.tiles === tiles) [...edits.keys()].forEach(compare);
  else for (let at = 0; at < tiles.length; at++) compare(at);
  return {
    columns,
    rows,
    tileWidth,
    tileHeight,
    layout: layout === PLAIN_LAYOUT ? undefined : layout,
    layer: source && { name: source.name, id: data?.id, numbering: numberingOf(source.map) },
    changes: packChanges(changes),
  };
}

/** `changes` has the cells by their index. */
function packChanges(changes: Map<number, number>): string {
  const places = Uint32Array.from(changes.keys()).sort();
  const packed = new Uint32Array(2 * places.length);
  places.forEach((at, index) => {
    packed[2 * index] = at - (places[index - 1] ?? 0);
    packed[2 * index + 1] = changes.get(at)!;
  });
  return toText(packed);
}

function forEachChange({ changes }: SavedTileMap, use: (at: number, cell: number) => void): void {
  const packed = new Uint32Array(toBytes(changes).buffer);
  for (let at = 0, index = 0; index < packed.length; index += 2)
    use((at += packed[index]), packed[index + 1]);
}

/** A layer whose file or name is gone. It has the cells that play has changed, and shows nothing. */
export function standInLayer(saved: SavedTileMap): TileMap {
  const map = ownMap(saved);
  // The cells of a large layer fit in a snapshot only as long as they are an import's.
  return Object.assign(map.edits ? new TileMap(1, 1, saved) : map, { tileset: [null] });
}

/** Adds what play has done to a stand-in to the layer that it stands for. A cell that was cleared stays a change. */
export function describeStandIn(map: TileMap, saved: SavedTileMap): SavedTileMap {
  const { tiles, flips } = map;
  if (tiles.length !== saved.columns * saved.rows) return saved;
  const changes = new Map<number, number>();
  const note = (at: number): unknown => changes.set(at, tiles[at] | (flips[at] << 16));
  forEachChange(saved, note);
  tiles.forEach((tile, at) => tile && note(at));
  return { ...saved, changes: packChanges(changes) };
}

/** A map that the game has made itself. */
export function ownMap(saved: SavedTileMap): TileMap {
  const blank = new TileMap(saved.columns, saved.rows, saved);
  const map = saved.layout ? TileMap.ofGrid({ ...saved, layout: saved.layout }, [], blank) : blank;
  forEachChange(saved, (at, cell) => setCell(map, at, cell));
  return map;
}

function setCell(map: TileMap, at: number, cell: number): void {
  if (map.edits) map.edits.set(at, cell);
  else [map.tiles[at], map.flips[at]] = [cell & MAX_TILE, cell >> 16];
}

/** What `readTiled` gives today, but for the cells. It tells later what was play's doing. */
export function describeLevel(map: TiledMapData): string {
  const { layers, ...level } = readTiled(map);
  const names = Object.fromEntries(Object.keys(layers).map((name) => [name, null]));
  return toText(strToU8(JSON.stringify({ ...level, layers: names })));
}

function readLevel(described: string): TiledMap {
  return JSON.parse(strFromU8(toBytes(described)));
}

/** Format 2 has a level's names only in what `describeLevel` gave. */
export function layerNamesIn(described: string): LayerNames {
  const { layers, layerProperties } = readLevel(described);
  const otherLayers = Object.keys(layerProperties ?? {}).filter((name) => !(name in layers));
  return { tileLayers: Object.keys(layers), otherLayers };
}

/** Opens the imported maps of one saved value. */
export class MapOpener {
  private readonly levels = new Map<object, TiledMap>();
  private readonly taken = new Set<TileMap>();

  /** `namesIn` gives the names of the layers that the value holds of an import. */
  constructor(private readonly namesIn: (imported: object) => (string | undefined)[]) {}

  /** Undefined if the layer is gone. `lostCells` counts the changes whose place or tile is gone. */
  layer(saved: SavedTileMap, imported: object): { map: TileMap; lostCells: number } | undefined {
    const { columns, layout = PLAIN_LAYOUT, layer } = saved;
    const map = this.takeLayer(imported as TiledMapData, layer!);
    if (!map) return undefined;
    const numbering = numberingOf(imported as TiledMapData);
    let lostCells = 0;
    forEachChange(saved, (at, cell) => {
      const x = layout.firstColumn + (at % columns) - map.firstColumn;
      const y = layout.firstRow + Math.floor(at / columns) - map.firstRow;
      const tile = renumber(cell & MAX_TILE, layer!.numbering, numbering);
      if (tile === undefined || x < 0 || y < 0 || x >= map.columns || y >= map.rows) lostCells++;
      else setCell(map, y * map.columns + x, tile | (cell & ~MAX_TILE));
    });
    return { map, lostCells };
  }

  /** Call it once the level's own parts are there. `before` is what `describeLevel` gave. */
  updateLevel(level: TiledMap, imported: object, before: string): void {
    defineField(level, MAP_SOURCE, imported);
    const [old, fresh] = [readLevel(before), this.levelOf(imported)];
    mergeLevel(level, old, fresh, new Set());
    for (const name of Object.keys(old.layers))
      if (!Object.hasOwn(fresh.layers, name)) delete level.layers?.[name];
  }

  private levelOf(map: object): TiledMap {
    return this.levels.get(map) ?? this.levels.set(map, readTiled(map)).get(map)!;
  }

  private takeLayer(
    map: TiledMapData,
    { name, id }: NonNullable<SavedTileMap["layer"]>,
  ): TileMap | undefined {
    const layers = tileLayers(map);
    // A map with no ids has its layers counted, so the id of a deleted layer passes to the next.
    const found =
      layers.find(({ key }) => key === name) ??
      layers.find(({ key, data }) => data.id === id && !this.namesIn(map).includes(key));
    if (!found) return undefined;
    const layer = this.levelOf(map).layers[found.key];
    // The game may have read the map twice.
    if (this.taken.has(layer)) return readTiled(map).layers[found.key];
    this.taken.add(layer);
    return layer;
  }
}

/** The number that a tile has today, in the same place of the same tileset. Undefined if there is no such place. */
function renumber(tile: number, before: Numbering, now: Numbering): number | undefined {
  const at = before.findLastIndex(([, firstgid]) => firstgid <= tile);
  if (at < 0) return tile;
  const [name, firstgid, columns] = before[at];
  const named = now[at]?.[0] === name ? now[at] : now.find(([other]) => other === name);
  const isRenamed = !before.some(([other]) => other === now[at]?.[0]);
  const same = named ?? (isRenamed ? now[at] : undefined);
  if (!same) return undefined;
  const [, first, across] = same;
  const [column, row] = [(tile - firstgid) % columns, Math.floor((tile - firstgid) / columns)];
  const renumbered = first + row * across + column;
  const next = now[now.indexOf(same) + 1]?.[1] ?? Infinity;
  return column < across && renumbered < next ? renumbered : undefined;
}
