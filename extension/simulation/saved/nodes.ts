// A saved value as JSON text. One that JSON can hold whole is written as it is. Any other becomes a list of nodes under
// the key "$framepull", with one node for each object, so that objects which are shared or linked come back so.
import { Animator, Camera, Font, Menu, Particles, Sprite, TileMap, Timer } from "../../engine";
import { isObject } from "../state/contents";
import { VIEW_KINDS } from "../state/packed-format";

/** A JSON primitive, `[node]`, `[]` for undefined, or `["Infinity"]`, `["-Infinity"]` or `["-0"]`. */
export type Cell = string | number | boolean | null | [nodeOrNumber?: number | string];
/** Its kind, and then what that kind holds. The first node is the value itself. */
export type Node = [kind: string, ...contents: unknown[]];

/** These are saved field by field, so a field that one of them gains needs a default. */
export const CLASSES: Record<string, () => object> = {
  Object: () => ({}),
  Animator: () => new Animator(),
  Camera: () => new Camera(1, 1),
  Font: () => new Font(new Uint8Array()),
  Menu: () => new Menu(),
  Particles: () => new Particles(),
  Timer: () => new Timer(),
};

/** The kinds of node, by their objects' prototypes. */
export const KINDS = new Map<unknown, string>([
  [null, "Object"],
  ...Object.entries(CLASSES).map(([kind, make]): [unknown, string] => [
    Object.getPrototypeOf(make()),
    kind,
  ]),
  ...Object.entries({ Array, Map, Set, Sprite, TileMap, ...VIEW_KINDS }).map(
    ([kind, type]): [unknown, string] => [type.prototype, kind],
  ),
]);
KINDS.delete(DataView.prototype);

/** What a value is, as far as a fallback must be the same. */
export function kindOf(value: unknown): string {
  return isObject(value)
    ? (KINDS.get(Object.getPrototypeOf(value)) ?? "Object")
    : value === null
      ? "null"
      : typeof value;
}
