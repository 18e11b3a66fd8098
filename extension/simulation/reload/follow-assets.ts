// Brings the author's edits of pictures and maps to the parts of them that a state holds.
import { readTiled, Sprite, TileMap, type TiledMap } from "../../engine";
import { layerSourceOf, mapSourceOf } from "../../engine/tiled/source";
import type { Snapshot } from "../state/snapshot";
import type { Unpacked } from "../state/unpack";
import { mergeLevel } from "./merge-level";

export const MAP_RESHAPED =
  "A map has another size, other layers or other tile numbers now. The running game keeps its own until you restart it.";
export const LARGE_MAP_RESHAPED =
  "A large map has another size or other tile numbers now, so the cells that the game had set in it are gone.";

/** Whether the cells of one map mean the same in another. */
export function fitsInto(layer: TileMap, other: unknown): other is TileMap {
  if (!(other instanceof TileMap)) return false;
  const [before, after] = [layer, other].map((each) => layerSourceOf(each)?.numbering ?? "");
  const sizes = ["columns", "rows", "firstColumn", "firstRow", "tileWidth", "tileHeight"] as const;
  return sizes.every((size) => layer[size] === other[size]) && after.startsWith(before);
}

/** Returns a function for what has been unpacked under new code. That says why it could not follow an edit, if so. */
export function assetFollower(): (snapshot: Snapshot, unpacked: Unpacked) => string | undefined {
  const read = new Map<object, TiledMap>();
  const levelOf = (map: object): TiledMap =>
    read.get(map) ?? read.set(map, readTiled(map)).get(map)!;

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
      const source = layer instanceof TileMap && layerSourceOf(layer);
      if (!source || !previous.has(source.map)) continue;
      const [old, fresh] = [previous.get(source.map)!, source.map].map(
        (map) => levelOf(map).layers[source.name],
      );
      if (fitsInto(layer, fresh)) {
        if (fitsInto(layer, old)) mergeLayer(layer, old, fresh);
      } else if (layer.edits && fresh) {
        // Its cells were the old import's, and are too many for the state to keep.
        layer.edits.clear();
        Object.assign(layer, fresh, { edits: layer.edits });
        mergeLayer(layer, old, fresh);
        problem = LARGE_MAP_RESHAPED;
      } else problem = MAP_RESHAPED;
    }
    // Two objects may share one list, as after `{ ...level }`.
    const merged = new Set<object>();
    for (const level of objects) {
      const map = Object.getPrototypeOf(level) === Object.prototype && mapSourceOf(level);
      if (map && previous.has(map))
        mergeLevel(level as TiledMap, levelOf(previous.get(map)!), readTiled(map), merged);
    }
    return problem;
  };
}

/** The cells that play has changed stay, and the others become the edited map's. */
function mergeLayer(layer: TileMap, old: TileMap, fresh: TileMap): void {
  const { tiles, flips, edits } = layer;
  const source = layerSourceOf(layer)!;
  if (edits) Object.assign(layer, { tiles: fresh.tiles, flips: fresh.flips });
  for (let at = 0; !edits && at < tiles.length; at++) {
    if (tiles[at] !== old.tiles[at] || flips[at] !== old.flips[at]) continue;
    tiles[at] = fresh.tiles[at];
    flips[at] = fresh.flips[at];
  }
  if (layer.tileset === source.tileset) layer.tileset = fresh.tileset;
  Object.defineProperty(layer, "layout", {
    value: fresh.layout,
    writable: true,
    configurable: true,
  });
  Object.assign(layer, { width: fresh.width, height: fresh.height });
  Object.assign(source, layerSourceOf(fresh));
}
