// Brings an edit of a map's objects and settings to a copy of it that play has changed too.
import type { TiledMap, TiledObject } from "../../engine";
import { firstDifference } from "../state/compare";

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
