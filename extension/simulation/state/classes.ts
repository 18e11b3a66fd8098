import { Sprite, TileMap } from "../../engine";
import type { StateClass } from "../../engine";

/** The classes that a state may hold instances of, by name. */
export type ClassTable = ReadonlyMap<string, StateClass>;

/** The prefix keeps these apart from a game's own class of the same name. */
const ENGINE_CLASSES: [string, unknown][] = [
  ["framepull.Sprite", Sprite],
  ["framepull.TileMap", TileMap],
];

/** The table for a game's `classes`: they, their base classes and the engine's own. */
export function listClasses(listed: readonly StateClass[]): ClassTable {
  const table = new Map(ENGINE_CLASSES as [string, StateClass][]);
  for (const entry of listed) {
    if (typeof entry !== "function" || !entry.prototype || !entry.name) {
      throw new TypeError("classes must list named classes, as in classes: [Hero].");
    }
    for (let type = entry; isGameClass(type, table); type = Object.getPrototypeOf(type)) {
      if (table.has(type.name)) {
        throw new Error(`Two of the game's classes are called ${type.name}. Rename one.`);
      }
      table.set(type.name, type);
    }
  }
  return table;
}

function isGameClass(type: StateClass, table: ClassTable): boolean {
  return !String(type).endsWith("[native code] }") && ![...table.values()].includes(type);
}

/** Nothing outside a class can read or rebuild its #private members. */
export function hasPrivateMembers(prototype: object | null): boolean {
  if (prototype === null) return false;
  const source = Object.hasOwn(prototype, "constructor") ? String(prototype.constructor) : "";
  return /\bthis\.#[\p{L}_$]/u.test(source) || hasPrivateMembers(Object.getPrototypeOf(prototype));
}
