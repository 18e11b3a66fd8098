// Brings the author's edits of pictures and maps to the parts of them that a state holds.
import { readTiled, Sprite, TileMap, type TiledMap, type TiledObject } from "../../engine";
import { layerSourceOf, mapSourceOf } from "../../engine/tiled/source";
import { firstDifference } from "../state/compare";
import type { Snapshot } from "../state/snapshot";
import type { Unpacked } from "../state/unpack";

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

/** Gives `live` the edited value of each field that play has left as it was. */
function mergeFields<Value extends object>(
  live: Value,
  old: Value,
  fresh: Value,
  except: string[] = [],
): void {
  for (const key of Object.keys(fresh) as (keyof Value & string)[]) {
    if (except.includes(key) || !firstDifference(old[key], fresh[key], key)) continue;
    if (!firstDifference(live[key], old[key], key)) live[key] = fresh[key];
  }
}

/** New layers and objects are added, and deleted objects go. What play has added, removed or changed stays so. */
export function mergeLevel(
  level: TiledMap,
  old: TiledMap,
  fresh: TiledMap,
  merged: Set<object>,
): void {
  mergeFields(level, old, fresh, ["layers", "objects"]);
  const { layers, objects } = level;
  for (const [name, layer] of Object.entries(fresh.layers)) {
    if (layers && !Object.hasOwn(old.layers, name)) layers[name] ??= layer;
  }
  if (!Array.isArray(objects) || merged.has(objects)) return;
  merged.add(objects);
  const byId = (all: TiledObject[]): Map<number, TiledObject> =>
    new Map(all.map((each) => [each?.id, each]));
  const [before, after] = [byId(old.objects), byId(fresh.objects)];
  // A map that was not saved by Tiled may have no ids.
  if (before.size < old.objects.length || after.size < fresh.objects.length) return;
  const kept = objects.filter((object) => after.has(object?.id) || !before.has(object?.id));
  for (const object of kept) {
    if (before.has(object?.id))
      mergeFields(object, before.get(object.id)!, structuredClone(after.get(object.id)!));
  }
  fresh.objects.forEach((object, at) => {
    if (before.has(object.id)) return;
    kept.splice(kept.findIndex((each) => each?.id === fresh.objects[at - 1]?.id) + 1, 0, object);
  });
  objects.length = 0;
  for (const object of kept) objects.push(object);
}
