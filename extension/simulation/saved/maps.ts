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
  const changes: number[] = [];
  let last = 0;
  const compare = (at: number): void => {
    const cell = edits?.get(at) ?? tiles[at] | (flips[at] << 16);
    if (cell === (base ? base.tiles[at] | (base.flips[at] << 16) : 0)) return;
    changes.push(at - last, cell);
    last = at;
  };
  if (edits && base?.tiles === tiles) [...edits.keys()].sort((a, b) => a - b).forEach(compare);
  else for (let at = 0; at < tiles.length; at++) compare(at);
  return {
    columns,
    rows,
    tileWidth,
    tileHeight,
    layout: layout === PLAIN_LAYOUT ? undefined : layout,
    layer: source && { name: source.name, id: data?.id, numbering: numberingOf(source.map) },
    changes: toText(Uint32Array.from(changes)),
  };
}

/** What `readTiled` gives today, but for the cells. It tells later what was play's doing. */
export function describeLevel(map: TiledMapData): string {
  const { layers, ...level } = readTiled(map);
  const names = Object.fromEntries(Object.keys(layers).map((name) => [name, null]));
  return toText(strToU8(JSON.stringify({ ...level, layers: names })));
}

/** Opens the maps of one saved value. */
export class MapOpener {
  private readonly levels = new Map<object, TiledMap>();
  private readonly taken = new Set<TileMap>();

  tileMap(saved: SavedTileMap, imported: object | undefined): TileMap {
    const { columns, layout = PLAIN_LAYOUT, layer } = saved;
    const source = imported as TiledMapData | undefined;
    const map = (source && this.takeLayer(source, layer!)) ?? blankMap(saved);
    const numbering = source && numberingOf(source);
    const changes = new Uint32Array(toBytes(saved.changes).buffer);
    for (let at = 0, index = 0; index < changes.length; index += 2) {
      at += changes[index];
      const x = layout.firstColumn + (at % columns) - map.firstColumn;
      const y = layout.firstRow + Math.floor(at / columns) - map.firstRow;
      if (x < 0 || y < 0 || x >= map.columns || y >= map.rows) continue;
      const [old, flips] = [changes[index + 1] & MAX_TILE, changes[index + 1] >> 16];
      const tile = numbering ? renumber(old, layer!.numbering, numbering) : old;
      const place = y * map.columns + x;
      if (map.edits) map.edits.set(place, tile | (flips << 16));
      else [map.tiles[place], map.flips[place]] = [tile, flips];
    }
    return map;
  }

  /** Call it once the level's own parts are there. `before` is what `describeLevel` gave. */
  updateLevel(level: TiledMap, imported: object, before: string): void {
    defineField(level, MAP_SOURCE, imported);
    const [old, fresh] = [JSON.parse(strFromU8(toBytes(before))), this.levelOf(imported)];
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
    const found =
      layers.find(({ key }) => key === name) ?? layers.find(({ data }) => data.id === id);
    if (!found) return undefined;
    const layer = this.levelOf(map).layers[found.key];
    // The game may have read the map twice.
    if (this.taken.has(layer)) return readTiled(map).layers[found.key];
    this.taken.add(layer);
    return layer;
  }
}

function blankMap(saved: SavedTileMap): TileMap {
  const map = new TileMap(saved.columns, saved.rows, saved);
  return saved.layout ? TileMap.ofGrid({ ...saved, layout: saved.layout }, [], map) : map;
}

/** The number that a tile has now, which is in the same place of the same tileset. */
function renumber(tile: number, before: Numbering, now: Numbering): number {
  const at = before.findLastIndex(([, firstgid]) => firstgid <= tile);
  const same =
    now[at]?.[0] === before[at]?.[0] ? now[at] : now.find(([name]) => name === before[at]?.[0]);
  if (at < 0 || !same) return tile;
  const [[, firstgid, columns], [, first, across]] = [before[at], same];
  return first + Math.floor((tile - firstgid) / columns) * across + ((tile - firstgid) % columns);
}
