// Gives numbers to the tiles that a tileset's picture has gained, as Tiled does when it offers to adjust tiles. Each
// cell, object and animation keeps the tile that it shows.
import { mapLayers, type MapContent } from "../../../extension/editing/contents";
import { update, withFields } from "../../../extension/editing/patch";
import { MAX_TILE } from "../../../extension/engine/graphics/tile-map";
import { TILE_BITS, type TiledTilesetData } from "../../../extension/engine/tiled/data";
import {
  columnsIn,
  numberedColumns,
  recordedColumns,
  rowsIn,
} from "../../../extension/engine/tiled/sheet-grid";
import { roomOf, tilesIn } from "../../../extension/engine/tiled/tilesets";

/** Later tilesets make room by a multiple of this, so that their numbers stay easy to recognise. */
const SHIFT_STEP = 1000;

/** How many tiles of a tileset's picture are not in its record, and so cannot be painted with. */
export function countNewTiles(tileset: TiledTilesetData, all: TiledTilesetData[]): number {
  if (!tileset.sprite) return 0;
  const [before, columns] = [recordedColumns(tileset), columnsIn(tileset, tileset.sprite.width)];
  const room = roomOf(all, all.indexOf(tileset));
  let count = 0;
  for (let row = 0; row < rowsIn(tileset, tileset.sprite.height); row++)
    count += columns - Math.max(Math.min(columns, before, room - row * before), 0);
  return count;
}

/**
 * `tileset` is one of `all`, which are the map's tilesets with their pictures, and is written inside the map. Tiles that the
 * picture has lost keep numbers too, for when they come back. Throws if the numbers would pass the limit.
 */
export function renumber(
  map: MapContent,
  tileset: TiledTilesetData,
  all: TiledTilesetData[],
): MapContent {
  const { firstgid, tilewidth, spacing = 0 } = tileset;
  const { width, height } = tileset.sprite!;
  const [before, room] = [numberedColumns(tileset), roomOf(all, all.indexOf(tileset))];
  const found = columnsIn(tileset, width);
  const columns = Math.max(found, before);
  const recordedRows = Math.ceil(Math.min(tilesIn(tileset), room) / before);
  const rows = rowsIn(tileset, height);
  const toId = (id: number): number => Math.floor(id / before) * columns + (id % before);
  const toGlobalId = (cell: number): number => {
    const id = (cell & TILE_BITS) - firstgid;
    return id < 0 ? cell : cell + (id < room ? toId(id) - id : shift);
  };

  const needed = columns * Math.max(rows, recordedRows);
  const lacking = Math.max(needed - room, 0);
  const last = all.at(-1)!;
  const highest = last.firstgid - 1 + (last === tileset ? needed : tilesIn(last));
  const shift = [Math.ceil(lacking / SHIFT_STEP) * SHIFT_STEP, lacking].find(
    (by) => highest + by <= MAX_TILE,
  )!;
  if (shift === undefined) throw new Error(`The map would have more than ${MAX_TILE} tiles.`);

  const size = {
    columns,
    tilecount: columns * rows,
    imagewidth: width + (columns - found) * (tilewidth + spacing),
    imageheight: height,
  };
  const tilesets = map.tilesets.map((each) => {
    if (each.firstgid === firstgid) return withFields(withIds(each, toId), size);
    return each.firstgid > firstgid ? { ...each, firstgid: each.firstgid + shift } : each;
  });
  const layers = mapLayers(map, (layer) =>
    withFields(layer, {
      data: layer.data?.map(toGlobalId),
      objects: layer.objects?.map((object) =>
        object.gid ? { ...object, gid: toGlobalId(object.gid) } : object,
      ),
    }),
  );
  return { ...map, tilesets, layers };
}

/** Where a tileset names its tiles. A star stands for each item of a list. */
const ID_PATHS = [
  "tiles.*.id",
  "tiles.*.animation.*.tileid",
  "terrains.*.tile",
  "wangsets.*.tile",
  "wangsets.*.wangtiles.*.tileid",
  ...["colors", "cornercolors", "edgecolors"].map((list) => `wangsets.*.${list}.*.tile`),
];

function withIds(tileset: TiledTilesetData, toId: (id: number) => number): TiledTilesetData {
  const change = (part: unknown, [key, ...rest]: string[]): unknown => {
    // Tiled writes -1 for no tile.
    if (key === undefined) return typeof part === "number" && part >= 0 ? toId(part) : part;
    if (key === "*") return Array.isArray(part) ? part.map((item) => change(item, rest)) : part;
    return part && update(part, [key], (field) => change(field, rest));
  };
  return ID_PATHS.reduce((last, path) => change(last, path.split(".")) as typeof last, tileset);
}
