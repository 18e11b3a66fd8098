import { schema, type ValueOf } from "framepull";
import { gap, SECOND, TANK, type Tank } from "./tank";

export const PICKUP_KINDS = ["grenade", "shield", "speed"] as const;
export const SHIELD_TICKS = 8 * SECOND;
export const BOOST_TICKS = 10 * SECOND;
export const GRENADES = 3;

/** It lies on one tile, by its top left corner. */
export const PICKUP = schema.frozen(
  schema.record({ id: schema.int, x: schema.int, y: schema.int, kind: schema.oneOf(PICKUP_KINDS) }),
);
export type Pickup = ValueOf<typeof PICKUP>;

/** Gives the pick-up to the tank if it touches it, and returns whether it did. */
export function collect(tank: Tank, pickup: Pickup): boolean {
  if (tank.wreckedAt || tank.lastPickup === pickup.id || gap(tank, pickup) > TANK - 3) return false;
  tank.lastPickup = pickup.id;
  if (pickup.kind === "grenade") tank.grenades = GRENADES;
  else if (pickup.kind === "shield") tank.shieldUntil = tank.clock + SHIELD_TICKS;
  else tank.boostUntil = tank.clock + BOOST_TICKS;
  return true;
}
