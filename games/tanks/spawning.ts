import { random, type Point } from "framepull";
import { PICKUP_KINDS } from "./pickups";
import type { State } from "./state";
import { FACINGS, DX, DY, gap, SECOND, SPAWN_SHIELD_TICKS, TANK, type Tank } from "./tank";
import { GROUND, hasRoom, TILE, tileAt, type Terrain } from "./terrain";

/** New things appear this far from every tank, where the map allows it. */
const ELBOW_ROOM = 4 * TANK;
const TRIES = 24;

/** The distance to the nearest of some points, but no more than `ELBOW_ROOM`. */
function roomAt(spot: Point, others: readonly Point[], toBeat: number): number {
  let room = ELBOW_ROOM;
  for (let i = 0; i < others.length && room > toBeat; i++) {
    room = Math.min(room, gap(spot, others[i]));
  }
  return room;
}

/** The roomiest of some random patches of bare ground. It is undefined if all lack `least` room. */
function findSpot(terrain: Terrain, others: readonly Point[], least: number): Point | undefined {
  let best: Point | undefined;
  let most = least - 1;
  for (let tries = 0; tries < TRIES && most < ELBOW_ROOM; tries++) {
    const column = random.int(0, terrain.size - 1);
    const row = random.int(0, terrain.size - 1);
    if (tileAt(terrain, column, row) !== GROUND) continue;
    const spot = { x: column * TILE, y: row * TILE };
    const room = roomAt(spot, others, most);
    if (room > most) [best, most] = [spot, room];
  }
  return best;
}

/** Puts a tank on the map, shielded and away from the others. With no room, it waits as a wreck. */
export function spawn(tank: Tank, { terrain, clock }: State, others: readonly Point[]): void {
  const spot = findSpot(terrain, others, TANK);
  tank.wreckedAt = spot ? 0 : tank.wreckedAt || 1;
  if (!spot) return;
  const { x, y } = spot;
  const open = FACINGS.filter((facing) => hasRoom(terrain, x + DX[facing], y + DY[facing]));
  tank.x = x;
  tank.y = y;
  tank.facing = open.length > 0 ? random.pick(open) : 0;
  tank.shieldUntil = clock + SPAWN_SHIELD_TICKS;
  tank.boostUntil = tank.grenades = 0;
}

/** Now and then drops a pick-up, until there is one for about every four tanks. */
export function dropPickup(state: State, tanks: readonly Tank[]): void {
  const wanted = 2 + Math.floor(tanks.length / 4);
  if (!random.chance((wanted - state.pickups.length) / (10 * SECOND))) return;
  const spot = findSpot(state.terrain, [...tanks, ...state.pickups], ELBOW_ROOM);
  if (spot)
    state.pickups.push({ id: ++state.pickupsMade, ...spot, kind: random.pick(PICKUP_KINDS) });
}
