import { readTiled, type Cell, type Point } from "framepull";
import map from "./level.tmj";

// The map stays out of the state, so saving it in Tiled (mapeditor.org) changes the running game.
const { layers, objects } = readTiled(map);

/** Every tile of `ground` is solid, those of `things` act when touched, and `scenery` is for show. */
export const { ground, things, scenery } = layers;

// A tile's number is its place in sprites.png, counted from 1.
export const SPIKES = 6;
export const MUSHROOM = 7;
export const COIN = 9;
export const LANTERN = 13;
export const FLAG = 15;

export const start: Point = objects.find(({ type }) => type === "start") ?? { x: 16, y: 16 };
export const hints = objects.filter(({ type }) => type === "hint");
export const frogHomes = objects.filter(({ type }) => type === "frog");

/** What the state remembers a cell by. */
export function cellKey({ column, row }: Cell): string {
  return `${column},${row}`;
}
