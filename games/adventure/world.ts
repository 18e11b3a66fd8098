import { contains, readTiled, vec } from "framepull";
import type { Point, Rect, TiledObject } from "framepull";
import type { State } from "./game";
import map from "./world.tmj";

// The map stays out of the state, so whatever you paint or place shows in the running game.
export const level = readTiled(map);
export const { walls } = level.layers;

/** Nobody can walk through the objects of these classes. */
const SOLID = ["villager", "chest", "door", "bush", "torch"];

/** Lists the map's objects of some classes, without those that play has removed. */
export function things({ gone }: Pick<State, "gone">, ...types: string[]): TiledObject[] {
  return level.objects.filter(({ id, type }) => types.includes(type) && !gone.includes(id));
}

export function obstacles(state: Pick<State, "gone">): TiledObject[] {
  return things(state, ...SOLID);
}

export function startPoint(): Point {
  return vec.center(level.objects.find(({ type }) => type === "start") ?? level);
}

export function areaAt(place: Point): TiledObject | undefined {
  return level.objects.find((area) => area.type === "area" && contains(area, vec.center(place)));
}

export function squareAround(place: Point, size: number): Rect {
  const { x, y } = vec.center(place);
  return { x: x - size / 2, y: y - size / 2, width: size, height: size };
}

/** Moves a body, which slides along whatever is in its way. */
export function walk(state: State, body: Rect, step: Point): void {
  walls.move(body, step.x, step.y, { edges: true, obstacles: obstacles(state) });
}
