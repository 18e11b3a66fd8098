import { clamp, readTiled, vec } from "framepull";
import type { Cell, Platform, Point, Rect } from "framepull";
import map from "./level.tmj";

// The map stays out of the state, so saving it in Tiled (mapeditor.org) changes the running game.
const { layers, objects } = readTiled(map);

// Every tile of `ground` is solid, those of `things` act when touched, and `scenery` is for show.
// The slopes and half tiles have collision shapes in the map's tileset, which `move` follows.
export const { ground, things, scenery } = layers;

// A tile's number is its place in sprites.png, counted from 1.
export const SPIKES = 6;
export const MUSHROOM = 7;
export const COIN = 9;
export const LANTERN = 13;
export const FLAG = 15;
export const PLANK = 39;

const LIFT_TICKS = 260; // There and back.

export const start: Point = objects.find(({ type }) => type === "start") ?? { x: 16, y: 16 };
export const hints = objects.filter(({ type }) => type === "hint");
export const frogHomes = objects.filter(({ type }) => type === "frog");
// The king lives in the arena. If you delete that from the map, he is out of reach.
const NOWHERE = { x: ground.width + 100, y: 0, width: 320, height: 144 };
export const arena: Rect = objects.find(({ type }) => type === "arena") ?? NOWHERE;
/** A lift's rail is a line in the map. */
export const rails = objects.filter(({ type, points }) => type === "lift" && points.length > 1);

/** The lifts need no state, because the time says where they are. */
export function liftsAt(ticks: number): Platform[] {
  // The swing goes past 0 and 1, and the clamp makes a lift wait at each end of its rail.
  const swing = (tick: number): number => 0.5 - 0.6 * Math.cos((2 * Math.PI * tick) / LIFT_TICKS);
  const share = (tick: number): number => clamp(swing(tick), 0, 1);
  return rails.map(({ points: [from, to] }) => {
    const now = vec.lerp(from, to, share(ticks));
    const moved = vec.sub(now, vec.lerp(from, to, share(ticks - 1)));
    const body = { x: now.x - 24, y: now.y, width: 48, height: 6 };
    return { ...body, vx: moved.x, vy: moved.y, oneWay: true };
  });
}

/** What the state remembers a cell by. */
export function cellKey({ column, row }: Cell): string {
  return `${column},${row}`;
}

/** How many of the coins are taken, as in "3/40". */
export function countCoins(touched: Set<string>): string {
  const coins = things.find(COIN);
  return `${coins.filter((coin) => touched.has(cellKey(coin))).length}/${coins.length}`;
}
