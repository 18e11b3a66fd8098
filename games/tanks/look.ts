import type { Screen } from "framepull";
import { SIGHT } from "./tank";

export const WIDTH = 304;
export const HEIGHT = 256;
export const FIELD = { x: 4, y: 24, width: SIGHT, height: SIGHT };
export const MIDDLE = FIELD.x + SIGHT / 2;

/** The hulls of the player's own tank and of the others. Nothing else has these two colours. */
export const OWN_HULL = 0xffd230;
export const OTHER_HULL = 0x4fd048;

export const DARK = 0x0d0f16;
export const PANEL = 0x1c2130;
export const RIM = 0x39425c;
export const DIM = 0x8490ad;
export const LIGHT = 0xf2f4f8;
export const GOLD = 0xffdc5e;
export const MINT = 0xa6f09a;
export const RED = 0xff5a4a;
export const ORANGE = 0xff9838;
export const ICE = 0x7fe0ff;

/** A dark box with a rim just outside it. */
export function drawBox(screen: Screen, x: number, y: number, width: number, height: number): void {
  screen.rect(x - 1, y - 1, width + 2, height + 2, RIM);
  screen.fillRect(x, y, width, height, DARK);
}

/** Text centred over the field. */
export function headline(
  screen: Screen,
  text: string,
  y: number,
  color: number,
  scale: number = 1,
): void {
  screen.text(text, MIDDLE, y, color, { align: "center", scale, shadow: DARK });
}

/** A number from 0 up to 1 that looks random, but is the same in every frame and for every viewer. */
export function scatter(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 0x1000000;
}
