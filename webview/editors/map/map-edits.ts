// What the map editor does to a map. None changes the map that it is given.
import { listLayers, mapLayers } from "../../../extension/editing/contents";
import type { MapContent, MapLayer, MapObject } from "../../../extension/editing/contents";
import { allCells, toGrid, type Grid } from "../../../extension/editing/grid";
import { update, withFields } from "../../../extension/editing/patch";
import type { Point, Rect } from "../../../extension/engine";
import { wrap } from "../../../extension/engine/geometry";
import { gridOf } from "../../../extension/engine/tiled/layers";
import type { TiledMapData, TiledTileData } from "../../../extension/engine/tiled/data";
import { boxOf, isStaggered } from "../../../extension/engine/graphics/layout";
import { cellAt, crop, paint, turn, type Shape, type Turn } from "../shell/grid-edits";

/** Tiled's flips, in the highest bits of a cell. */
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [1 << 31, 1 << 30, 1 << 29];

/** Tiled 1.9 writes "class", and all other versions "type". */
export const classKeyOf = (part: object): "class" | "type" => ("class" in part ? "class" : "type");

/** The place of the tileset that a tile's number belongs to, or -1. */
export function tilesetIndexOf(
  { tilesets }: { tilesets: { firstgid: number }[] },
  tile: number,
): number {
  const firsts = tilesets.map(({ firstgid }) => firstgid);
  return firsts.indexOf(Math.max(...firsts.filter((first) => first <= tile)));
}

/** Changes what its tileset says about a tile. As in Tiled, only tiles that it says something about are listed. */
export function changeTile(
  map: MapContent,
  tile: number,
  fields: Partial<TiledTileData>,
): MapContent {
  const index = tilesetIndexOf(map, tile);
  const { firstgid, tiles = [] } = map.tilesets[index];
  const id = tile - firstgid;
  const changed = withFields(tiles.find((each) => each.id === id) ?? { id }, fields);
  const list = tiles.filter((each) => each.id !== id);
  if (Object.keys(changed).length > 1)
    list.splice(list.findLastIndex((each) => each.id < id) + 1, 0, changed);
  return update(map, ["tilesets", index, "tiles"], () => (list.length > 0 ? list : undefined));
}

/** A layer goes by its place in `listLayers`. */
export function changeLayer(
  map: MapContent,
  index: number,
  change: (layer: MapLayer) => MapLayer,
): MapContent {
  const found = listLayers(map)[index];
  return found ? update(map, found.path, change) : map;
}

export function tilesOf(map: MapContent, layer: MapLayer): Grid {
  return toGrid(layer.width ?? map.width, layer.height ?? map.height, layer.data!);
}

export function changeTiles(
  map: MapContent,
  index: number,
  change: (tiles: Grid) => Grid,
): MapContent {
  return changeLayer(map, index, (layer) =>
    layer.data ? { ...layer, data: allCells(change(tilesOf(map, layer))) } : layer,
  );
}

/** Covers a shape with a stamp that repeats from `origin`. The stamp's empty cells leave what is there, unless it has no others. */
export function pattern(tiles: Grid, shape: Shape, stamp: Grid, origin: Point): Grid {
  const erases = allCells(stamp).every((cell) => cell === 0);
  return paint(tiles, shape, (x, y) => {
    const cell = cellAt(stamp, {
      x: wrap(x - origin.x, 0, stamp.width),
      y: wrap(y - origin.y, 0, stamp.height),
    });
    return cell || (erases ? 0 : undefined);
  });
}

export function turnCell(cell: number, how: Turn): number {
  if (cell === 0) return 0;
  if (how !== "rotate") return (cell ^ (how === "flipX" ? FLIP_X : FLIP_Y)) >>> 0;
  // A quarter turn is a flip about the diagonal, which swaps the two other flips, and then one from left to right.
  const flips =
    (cell & FLIP_Y ? 0 : FLIP_X) | (cell & FLIP_X ? FLIP_Y : 0) | (~cell & FLIP_DIAGONAL);
  return ((cell & ~(FLIP_X | FLIP_Y | FLIP_DIAGONAL)) | flips) >>> 0;
}

export function turnStamp(stamp: Grid, how: Turn): Grid {
  return turn(stamp, how, (cell) => turnCell(cell, how));
}

const nextId = (next: number | undefined, all: { id?: number }[]): number =>
  all.reduce((least, { id = 0 }) => Math.max(least, id + 1), next ?? 1);

/** Puts a new layer in front of the one at `index`. */
export function addLayer(map: MapContent, index: number, holdsTiles: boolean): MapContent {
  const all = listLayers(map);
  const layers = all.map(({ layer }) => layer);
  const id = nextId(map.nextlayerid, layers);
  const stem = holdsTiles ? "tiles" : "objects";
  let name = stem;
  for (let count = 2; layers.some((layer) => layer.name === name); count++)
    name = `${stem} ${count}`;
  const { width, height } = map;
  const common = {
    id,
    name,
    type: holdsTiles ? "tilelayer" : "objectgroup",
    x: 0,
    y: 0,
    opacity: 1,
    visible: true,
  };
  const made = holdsTiles
    ? { ...common, width, height, data: new Uint32Array(width * height) }
    : { ...common, draworder: "topdown", objects: [] };
  const { path } = all[index] ?? { path: ["layers", -1] };
  const added = update(map, path.slice(0, -1), (list: MapLayer[]) =>
    list.toSpliced((path.at(-1) as number) + 1, 0, made),
  );
  return { ...added, nextlayerid: id + 1 };
}

/** Moves a layer among those of its group by some places towards the front, or with none removes it. */
export function moveLayer(map: MapContent, index: number, places?: number): MapContent {
  const { layer, path } = listLayers(map)[index];
  const at = path.at(-1) as number;
  return update(map, path.slice(0, -1), (list: MapLayer[]) => {
    const others = list.toSpliced(at, 1);
    return places === undefined ? others : others.toSpliced(Math.max(at + places, 0), 0, layer);
  });
}

/** An object goes by its layer and its place in that. */
export interface ObjectPlace {
  layer: number;
  index: number;
}

/** It is removed if `change` gives nothing. */
export function changeObject(
  map: MapContent,
  at: ObjectPlace,
  change: (object: MapObject) => MapObject | undefined,
): MapContent {
  return changeLayer(map, at.layer, (layer) => ({
    ...layer,
    objects: layer.objects?.flatMap((object, index) =>
      index === at.index ? (change(object) ?? []) : object,
    ),
  }));
}

export function addObject(map: MapContent, layer: number, object: MapObject): MapContent {
  const id = nextId(
    map.nextobjectid,
    listLayers(map).flatMap((each) => each.layer.objects ?? []),
  );
  const added = changeLayer(map, layer, (old) => ({
    ...old,
    objects: [...(old.objects ?? []), Object.assign({ id }, object, { id })],
  }));
  return { ...added, nextobjectid: id + 1 };
}

/** `area` is the new map in the old one's cells. Objects and pictures stay with the tiles that they were on. */
export function resizeMap(map: MapContent, wanted: Rect): MapContent {
  const grid = gridOf({ ...map, layers: [] } as TiledMapData);
  const area = { ...wanted };
  // Every other line of such a map is shifted, so its cells can move only by an even number of lines.
  const axis = grid.layout.shiftsColumns ? "x" : "y";
  if (isStaggered(grid.layout)) area[axis] -= area[axis] % 2;
  const { width, height } = area;
  const resized = gridOf({ ...map, width, height, layers: [] } as TiledMapData);
  const [from, to] = [boxOf(grid, area.x, area.y), boxOf(resized, 0, 0)];
  const pixels = { x: to.x - from.x, y: to.y - from.y };
  const isProjected = map.orientation === "isometric" || map.orientation === "oblique";
  const unit = map.orientation === "isometric" ? map.tileheight : map.tilewidth;
  const shift = isProjected ? { x: -area.x * unit, y: -area.y * map.tileheight } : pixels;
  const layers = mapLayers(map, (layer): MapLayer => {
    if (layer.data)
      return { ...layer, width, height, data: allCells(crop(tilesOf(map, layer), area)) };
    if (layer.image && (pixels.x || pixels.y)) {
      return {
        ...layer,
        offsetx: (layer.offsetx ?? 0) + pixels.x,
        offsety: (layer.offsety ?? 0) + pixels.y,
      };
    }
    if (!layer.objects) return layer;
    return {
      ...layer,
      objects: layer.objects.map((object) => ({
        ...object,
        x: object.x + shift.x,
        y: object.y + shift.y,
      })),
    };
  });
  return { ...map, width, height, layers };
}
