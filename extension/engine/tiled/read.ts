import type { Rect } from "../geometry";
import { boundsOf } from "../graphics/layout";
import { findOutlinesWith } from "../graphics/solids";
import type { Sprite } from "../graphics/sprite";
import { TileMap, type Cells } from "../graphics/tile-map";
import { BYTES_PER_CELL, cellsIn, propertiesOf, setCells } from "./data";
import type { TiledLayerData, TiledMapData } from "./data";
import { flatten, gridOf, isTileLayer } from "./layers";
import { shapesOfTile, toObject, type TiledObject, type TiledShape } from "./objects";
import { outlinesOf } from "./outlines";
import { MAP_SOURCE, setLayerSource } from "./source";
import { cutTiles } from "./tilesets";

findOutlinesWith(outlinesOf);

/**
 * What a tileset says about one tile.
 * @example
 * ```ts
 * const under: TiledTile = level.tiles[map.cellAt(hero.x, hero.y + hero.height).tile];
 * const grip = under.type === "ice" ? 0.05 : 0.3;
 * ```
 */
export interface TiledTile {
  /** Its class in Tiled. */
  readonly type: string;
  /** Its custom properties, by name. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Its collision shapes, from the top left corner of its picture. */
  readonly shapes: readonly TiledShape[];
}

/**
 * A map from Tiled, ready to draw and to collide with. It can live in a game's state. Its rectangle is that of its cells.
 * @example
 * ```ts
 * level.layers.ground.move(hero, 1, 2);
 * camera.follow(hero, { bounds: level });
 * screen.tiledMap(level);
 * ```
 */
export interface TiledMap extends Rect {
  /** The tile layers by name, each with its tileset. The second of one name is called "name 2". */
  layers: Record<string, TileMap>;
  /** The objects of all object layers. */
  objects: TiledObject[];
  /** By a tile's number, what its tileset says about it. */
  tiles: TiledTile[];
  /** The map's custom properties, by name. */
  properties: Record<string, unknown>;
  /** The custom properties of each layer, by its name. */
  layerProperties: Record<string, Record<string, unknown>>;
}

/**
 * Makes new tile maps and objects from an imported Tiled map.
 * @example
 * ```ts
 * declare const imported: object; // import imported from "./level.tmx";
 * const { layers, objects } = readTiled(imported);
 * const start = objects.find(({ type }) => type === "start");
 * ```
 */
export function readTiled(imported: object): TiledMap {
  const data = imported as TiledMapData;
  if (!Array.isArray(data?.layers) || !Array.isArray(data.tilesets)) {
    throw new TypeError('readTiled needs an imported map: import level from "./level.tmx".');
  }
  const flat = flatten(data);
  const tileset = cutTiles(data);
  const numbering = data.tilesets
    .map(({ name, firstgid, columns }) => `${name} from ${firstgid} in rows of ${columns};`)
    .join("");
  const layers = flat
    .filter((layer) => isTileLayer(layer.data))
    .map((layer): [string, TileMap] => {
      const tiles = TileMap.ofGrid(gridOf(data, layer), tileset, cellsOf(layer.data));
      setLayerSource(tiles, { map: data, name: layer.key, numbering, tileset });
      return [layer.key, tiles];
    });
  const objects = flat.flatMap((layer) => {
    const grid = gridOf(data, layer);
    return layer.data.objects?.map((object) => toObject(object, data, grid, layer.data)) ?? [];
  });
  const map = {
    layers: Object.fromEntries(layers),
    objects,
    ...boundsOf(gridOf(data)),
    tiles: describeTiles(data, tileset),
    properties: propertiesOf(data),
    layerProperties: Object.fromEntries(flat.map(({ key, data }) => [key, propertiesOf(data)])),
    [MAP_SOURCE]: data,
  };
  return map;
}

/** A map that a test has imported as plain JSON has only its `data`. */
function cellsOf(layer: TiledLayerData): Cells {
  if (layer.cells) return layer.cells;
  const data = layer.data as number[];
  const made = cellsIn(new ArrayBuffer(data.length * BYTES_PER_CELL));
  setCells(made, 0, data);
  return made;
}

function describeTiles({ tilesets }: TiledMapData, pictures: (Sprite | null)[]): TiledTile[] {
  const plain = { type: "", properties: Object.freeze({}), shapes: Object.freeze([]) };
  const tiles = new Array<TiledTile>(pictures.length + 1).fill(plain);
  for (const { firstgid, grid, tiles: described = [] } of tilesets) {
    for (const tile of described) {
      tiles[firstgid + tile.id] = {
        type: tile.type || tile.class || "",
        properties: propertiesOf(tile),
        shapes: shapesOfTile(tile, grid, pictures[firstgid + tile.id - 1]),
      };
    }
  }
  return tiles;
}
