import { Sprite, TileMap } from "../../engine";
import { dataField, isObject } from "../state/contents";
import { entryPath, fieldPath } from "../state/path";

/** One place at which an object is found in a value, with what the fallback has there. */
export interface Place {
  path: string;
  fallback: unknown;
}

/**
 * The places of each object in `root`, the nearest first. The fallback is followed through named fields only, since
 * the first item of its list need have nothing to do with the first item of the saved list.
 */
export function placesOf(key: string, root: unknown, fallback: unknown): Map<unknown, Place[]> {
  const places = new Map<unknown, Place[]>();
  const add = (value: unknown, path: string, spare?: unknown): void => {
    if (!isObject(value)) return;
    if (!places.has(value)) places.set(value, []);
    places.get(value)!.push({ path, fallback: spare });
  };
  add(root, key, fallback);
  for (const [object, [{ path, fallback: other }]] of places) {
    if (object instanceof Sprite || ArrayBuffer.isView(object)) continue;
    if (object instanceof Map) {
      for (const [name, value] of object) {
        add(name, `a key of ${path}`);
        add(value, entryPath(path, name));
      }
    } else if (object instanceof Set || Array.isArray(object)) {
      [...object].forEach((item, at) => add(item, fieldPath(path, at)));
    } else {
      for (const name of object instanceof TileMap ? ["tileset"] : Object.keys(object as object)) {
        const spare = isObject(other) ? dataField(other, name) : undefined;
        add(dataField(object as object, name), fieldPath(path, name), spare);
      }
    }
  }
  return places;
}
