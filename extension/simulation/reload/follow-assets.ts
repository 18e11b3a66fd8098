// Brings the author's edits of pictures and maps to the parts of them that a state holds.
import { readTiled, Sprite, TileMap, type TiledMap } from "../../engine";
import { LAYER_SOURCE, type LayerSource } from "../../engine/tiled";
import type { Snapshot } from "../state/snapshot";
import type { Unpacked } from "../state/unpack";

export const MAP_RESHAPED =
  "A map has another size or other tile numbers now. The running game keeps its own until you restart it.";

export function sourceOf(layer: TileMap): LayerSource | undefined {
  return Reflect.get(layer, LAYER_SOURCE);
}

/** Whether the cells of one map mean the same in another. */
export function fitsInto(layer: TileMap, other: unknown): other is TileMap {
  if (!(other instanceof TileMap)) return false;
  const [before, after] = [layer, other].map((each) => sourceOf(each)?.numbering ?? "");
  const sizes = ["columns", "rows", "tileWidth", "tileHeight"] as const;
  return sizes.every((size) => layer[size] === other[size]) && after.startsWith(before);
}

/** Returns a function for what has been unpacked under new code. That says why it could not follow an edit, if so. */
export function assetFollower(): (snapshot: Snapshot, unpacked: Unpacked) => string | undefined {
  const read = new Map<object, TiledMap>();
  const layerOf = (map: object, name: string): TileMap | undefined =>
    (read.get(map) ?? read.set(map, readTiled(map)).get(map)!).layers[name];

  return (snapshot, { objects, named }) => {
    const previous = new Map<unknown, object>(
      named.map(({ value }, at) => [value, snapshot.named![at].value as object]),
    );
    const owners = new Map<unknown, unknown>(
      named.map(({ value, parent }) => [value, parent?.value]),
    );
    let problem: string | undefined;
    for (const frame of objects) {
      const sheet = frame instanceof Sprite && owners.get(frame.data);
      if (!(frame instanceof Sprite) || !(sheet instanceof Sprite)) continue;
      const { stride, data } = sheet;
      const [x, y] = [frame.offset % frame.stride, Math.floor(frame.offset / frame.stride)];
      if (x + frame.width <= stride && (y + frame.height) * stride <= data.length) {
        Object.assign(frame, { stride, offset: y * stride + x });
      } else {
        Object.assign(frame, { data: previous.get(data) });
        problem =
          "A picture no longer has a frame that the game holds. It keeps the old one until you restart it.";
      }
    }
    for (const layer of objects) {
      const source = layer instanceof TileMap && sourceOf(layer);
      if (!source || !previous.has(source.map)) continue;
      const [old, fresh] = [previous.get(source.map)!, source.map].map((map) =>
        layerOf(map, source.name),
      );
      if (!fitsInto(layer, fresh)) problem = MAP_RESHAPED;
      else if (fitsInto(layer, old)) merge(layer, source, old, fresh);
    }
    return problem;
  };
}

/** The cells that play has changed stay, and the others become the edited map's. */
function merge(layer: TileMap, source: LayerSource, old: TileMap, fresh: TileMap): void {
  const { tiles, flips } = layer;
  for (let at = 0; at < tiles.length; at++) {
    if (tiles[at] !== old.tiles[at] || flips[at] !== old.flips[at]) continue;
    tiles[at] = fresh.tiles[at];
    flips[at] = fresh.flips[at];
  }
  if (layer.tileset === source.tileset) layer.tileset = fresh.tileset;
  Object.assign(source, sourceOf(fresh));
}
