// Makes of the map that is being edited what a game has after importing and reading it. So the engine draws it here too.
import { listLayers, mapLayers, toColor } from "../../../extension/editing/contents";
import type { MapContent, MapLayer, Scenery } from "../../../extension/editing/contents";
import { allCells, type Grid } from "../../../extension/editing/grid";
import { Sprite } from "../../../extension/engine/graphics/sprite";
import type { Cells } from "../../../extension/engine/graphics/tile-map";
import {
  BYTES_PER_CELL,
  cellsIn,
  parseColor,
  setCells,
} from "../../../extension/engine/tiled/data";
import type { TiledMapData, WithPicture } from "../../../extension/engine/tiled/data";
import { readTiled, type TiledMap } from "../../../extension/engine/tiled/read";
import type { MapParts } from "../../../extension/protocol/script";
import type { ObjectPlace } from "./map-edits";

export interface Level {
  content: MapContent;
  scenery: Scenery;
  /** A layer's `id` is its place in `listLayers` plus 1. */
  data: TiledMapData;
  map: TiledMap;
  /** Where the content has each of `map.objects`. */
  places: ObjectPlace[];
}

const cells = new WeakMap<Uint32Array, Cells>();
const sprites = new WeakMap<Grid, Map<string | undefined, Sprite>>();

function cellsOf(ids: Uint32Array): Cells {
  if (!cells.has(ids))
    setCells(
      cells.set(ids, cellsIn(new ArrayBuffer(ids.length * BYTES_PER_CELL))).get(ids)!,
      0,
      ids,
    );
  return cells.get(ids)!;
}

function spriteOf(picture: Grid, hidden: string | undefined): Sprite {
  const known = sprites.get(picture) ?? sprites.set(picture, new Map()).get(picture)!;
  if (!known.has(hidden)) {
    const key = hidden ? parseColor(hidden).color : -1;
    const sprite = new Sprite(picture.width, picture.height);
    allCells(picture).forEach(
      (pixel, at) =>
        (sprite.data[at] = toColor(pixel) === key ? 0 : (pixel & 0xff000000) | toColor(pixel)),
    );
    known.set(hidden, sprite);
  }
  return known.get(hidden)!;
}

export function readLevel(content: MapContent, scenery: Scenery): Level {
  const withSprite = <Part extends WithPicture>(
    part: Part,
    index = (part as MapParts).pictureIndex,
  ): Part =>
    index === undefined
      ? part
      : { ...part, sprite: spriteOf(scenery.pictures[index], part.transparentcolor) };
  const places: ObjectPlace[] = [];
  const ids = new Map(listLayers(content).map(({ layer }, at) => [layer, at]));
  const layers = mapLayers(content, (layer): MapLayer => {
    const objects = layer.objects?.map((object, index) => {
      places.push({ layer: ids.get(layer)!, index });
      return object.template ? { ...scenery.templates[object.template], ...object } : object;
    });
    const own = {
      ...layer,
      id: ids.get(layer)! + 1,
      objects,
      cells: layer.data && cellsOf(layer.data),
    };
    return withSprite(own, layer.image ? scenery.images[layer.image] : undefined);
  });
  // The scenery follows an edit a moment later, but the cells and their numbering must change together.
  const numberings = content.tilesets
    .toSorted((a, b) => a.firstgid - b.firstgid)
    .map(({ source, firstgid, columns, imagewidth, tilecount }) =>
      source ? { firstgid } : { firstgid, columns, imagewidth, tilecount },
    );
  const tilesets = scenery.tilesets.map((tileset, at) => ({
    ...withSprite(tileset),
    ...numberings[at],
    tiles: tileset.tiles?.map((tile) => withSprite(tile)),
  }));
  const data = { ...content, layers, tilesets } as TiledMapData;
  return { content, scenery, data, map: readTiled(data), places };
}
