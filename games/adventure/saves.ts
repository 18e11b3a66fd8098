// A save outlives the map that it was made in: you will move walls and doors after people have begun to play.
// So this saves little, names objects by their IDs, and checks what it loads against the map as it is today.
import { overlap, vec } from "framepull";
import type { Point, Rect, SavedData, TiledObject } from "framepull";
import type { State } from "./game";
import { HERO_SIZE } from "./hero";
import { level, obstacles, squareAround, startPoint, walls } from "./world";

/** What Continue needs. The rest of the state begins afresh. */
export interface Progress extends Pick<State, "maxHearts" | "keys" | "gone" | "opened"> {
  place: Point;
}

export function newProgress(): Progress {
  return { place: startPoint(), maxHearts: 3, keys: 0, gone: [], opened: [] };
}

export function save({ hero, maxHearts, keys, gone, opened }: State, saved: SavedData): void {
  saved.set("game", { place: vec.center(hero), maxHearts, keys, gone, opened });
}

export function load(saved: SavedData): Progress {
  // A field that you add to Progress gets its first value in the saves that lack it.
  const progress = { ...newProgress(), ...saved.get("game", {}) };

  // Whatever holds the Sunstone today must be there, even if the player has beaten or opened it before.
  const goals = level.objects.filter(({ properties }) => properties.gives === "sunstone");
  const isNoGoal = (id: number): boolean => !goals.some((goal) => goal.id === id);
  progress.gone = progress.gone.filter(isNoGoal);
  progress.opened = progress.opened.filter(isNoGoal);

  return { ...progress, keys: keysLeft(progress), place: reachablePlace(progress) };
}

/** A key comes back if its door has been deleted, so that a new door in its place can be opened. */
function keysLeft({ keys, gone, opened }: Progress): number {
  const done = level.objects.filter(({ id }) => gone.includes(id) || opened.includes(id));
  const found = done.filter(({ properties }) => properties.gives === "key");
  const unlocked = done.filter(({ type }) => type === "door");
  return Math.max(keys, found.length - unlocked.length);
}

/** The saved place if the hero could walk there from the start, and otherwise the nearest one that they could. */
function reachablePlace(progress: Progress): Point {
  const { place } = progress;
  const solid = obstacles(progress);
  const isFree = (rect: Rect, of: TiledObject[]): boolean =>
    !walls.touches(rect) && !of.some((thing) => overlap(thing, rect));

  // A bush can be cut down, but a locked door bars the way.
  const barriers = solid.filter(({ type }) => type !== "bush");
  const cost = (_tile: number, column: number, row: number): number =>
    isFree(walls.cell(column, row), barriers) ? 1 : Infinity;
  const way = walls.findPath(startPoint(), place, { cost });
  if (way && isFree(squareAround(place, HERO_SIZE - 1), solid)) return place;

  const nearest = walls.findPath(startPoint(), place, { cost, nearest: true });
  return vec.center(nearest?.findLast((cell) => isFree(cell, solid)) ?? startPoint());
}
