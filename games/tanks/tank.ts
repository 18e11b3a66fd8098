import { schema, type Point, type ValueOf } from "framepull";

/** A tank's side in pixels. Its `x` and `y` are its top left corner. */
export const TANK = 16;
/** The side of the square that a player sees around their tank. */
export const SIGHT = 13 * TANK;
export const SECOND = 60;
export const SPAWN_SHIELD_TICKS = 2 * SECOND;

/** Up, right, down or left: the index into `DX`, `DY` and `ARROWS`. */
export type Facing = 0 | 1 | 2 | 3;
export const FACINGS = [0, 1, 2, 3] as const;
export const DX = [0, 1, 0, -1] as const;
export const DY = [-1, 0, 1, 0] as const;
export const ARROWS = ["up", "right", "down", "left"] as const;

const { int, bool, text } = schema;
export const FACING = schema.oneOf(FACINGS);
export const POSITION = schema.smooth(2 * TANK);

/** A shell, by its centre. It is replaced as it flies, never changed, so views can share it. */
export const SHELL = schema.record({
  id: int,
  x: POSITION,
  y: POSITION,
  facing: FACING,
  speed: int,
  isGrenade: bool,
});
export type Shell = ValueOf<typeof SHELL>;

/** Where a shell ended, and in which tick. */
export const IMPACT = schema.frozen(
  schema.record({
    id: int,
    x: int,
    y: int,
    facing: FACING,
    kind: schema.oneOf(["brick", "spark", "grenade"]),
    at: int,
  }),
);
export type Impact = ValueOf<typeof IMPACT>;

/**
 * All there is to know about a player. They alone get the whole of it, as their view's `me`. Times
 * are ticks, not countdowns, because what does not change costs no bytes.
 */
export const OWN_TANK = schema.record({
  /** The present tick. On a guest it runs ahead of the host's. */
  clock: int,
  x: POSITION,
  y: POSITION,
  facing: FACING,
  /** A bit for each arrow that is held. */
  arrows: int,
  shell: schema.optional(SHELL),
  firedAt: int,
  /** Those of the last half second. */
  impacts: schema.frozen(schema.entities(IMPACT)),
  id: int,
  name: text,
  isBot: bool,
  score: int,
  rank: int,
  wins: int,
  /** Whether the controls are still on show. */
  isNew: bool,
  isAway: bool,
  wantsRematch: bool,
  /** After a round, the fire key asks for no rematch before this tick. */
  ceasefireEndsAt: int,
  /** 0 while the tank is whole. */
  wreckedAt: int,
  shieldUntil: int,
  boostUntil: int,
  grenades: int,
  lastPickup: int,
  scoredAt: int,
  /** Who last hit whom, in words. */
  news: text,
});
export type Tank = ValueOf<typeof OWN_TANK>;

/** What driving and shells need to know of another tank. */
export interface Body extends Point {
  id: number;
}

/** Nobody scores off a player who is reading the controls or has lost their connection. */
export function isSafe(tank: Tank): boolean {
  return tank.isNew || tank.isAway || tank.clock < tank.shieldUntil;
}

/** The larger of the two distances along the axes. Tanks overlap when it is below `TANK`. */
export function gap(a: Point, b: Point): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}
