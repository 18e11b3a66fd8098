import { random, type Point } from "framepull";
import { PICKUP_KINDS } from "./pickups";
import type { State } from "./state";
import {
  FACINGS,
  DX,
  DY,
  SECOND,
  SIGHT,
  SPAWN_SHIELD_TICKS,
  TANK,
  type Facing,
  type Tank,
} from "./tank";
import { GROUND, hasRoom, isHidden, TILE, tileAt, type Terrain } from "./terrain";

/** New things appear this far from every tank, where the map allows it. */
const ELBOW_ROOM = 4 * TANK;
const TRIES = 24;
/** In tiles. Nearer to the map's edge, much of what a player sees would be empty. */
const MARGIN = 3;
/** Walls that leave fewer tiles than this to drive to shut a tank in. */
const OPEN_TILES = 24;

/** The distance to the nearest of some points, but no more than `ELBOW_ROOM`. */
function roomAt(x: number, y: number, others: readonly Point[], toBeat: number): number {
  let room = ELBOW_ROOM;
  for (let i = 0; i < others.length && room > toBeat; i++) {
    const across = Math.abs(others[i].x - x);
    if (across < room) room = Math.min(room, Math.max(across, Math.abs(others[i].y - y)));
  }
  return room;
}

/** Whether a tank can get away from a spot without firing. */
function isOpen(terrain: Terrain, spot: Point): boolean {
  const reached = [spot];
  for (const from of reached) {
    for (const facing of FACINGS) {
      const [x, y] = [from.x + DX[facing] * TILE, from.y + DY[facing] * TILE];
      if (reached.some((known) => known.x === x && known.y === y)) continue;
      if (hasRoom(terrain, x, y) && reached.push({ x, y }) >= OPEN_TILES) return true;
    }
  }
  return false;
}

/** The way in which a tank can drive farthest, as far as it sees. */
function longestRun(terrain: Terrain, { x, y }: Point): Facing {
  let ways: readonly Facing[] = FACINGS;
  for (let distance = TILE; distance < SIGHT / 2; distance += TILE) {
    const clear = ways.filter((way) =>
      hasRoom(terrain, x + DX[way] * distance, y + DY[way] * distance),
    );
    if (clear.length === 0) break;
    ways = clear;
  }
  return random.pick(ways);
}

/** The roomiest of some random patches of bare ground. It is undefined if all lack `least` room. */
function findSpot(terrain: Terrain, others: readonly Point[], least: number): Point | undefined {
  let best: Point | undefined;
  let most = least - 1;
  for (let tries = 0; tries < TRIES && most < ELBOW_ROOM; tries++) {
    const column = random.int(MARGIN, terrain.size - 1 - MARGIN);
    const row = random.int(MARGIN, terrain.size - 1 - MARGIN);
    const isBare = (x: number, y: number): boolean =>
      tileAt(terrain, column + x, row + y) === GROUND;
    if (!isBare(0, 0) || !FACINGS.some((way) => isBare(DX[way], DY[way]))) continue;
    const spot = { x: column * TILE, y: row * TILE };
    const room = roomAt(spot.x, spot.y, others, most);
    if (room > most && isOpen(terrain, spot)) [best, most] = [spot, room];
  }
  return best;
}

/** Puts a tank on the map, shielded and away from the others. With no room, it waits as a wreck. */
export function spawn(tank: Tank, { terrain, clock }: State, others: readonly Point[]): void {
  const spot = findSpot(terrain, others, TANK);
  tank.wreckedAt = spot ? 0 : tank.wreckedAt || 1;
  if (!spot) return;
  tank.x = spot.x;
  tank.y = spot.y;
  tank.facing = longestRun(terrain, spot);
  tank.shieldUntil = clock + SPAWN_SHIELD_TICKS;
  tank.boostUntil = tank.grenades = 0;
}

/** Moves a tank to where it looks straight at another, from as far as is clear and in sight. */
export function faceOff(tank: Tank, other: Tank, terrain: Terrain): void {
  let farthest = 0;
  for (const facing of FACINGS) {
    for (let distance = TANK; distance < SIGHT / 2 - TANK; distance += TANK) {
      const x = other.x - DX[facing] * distance;
      const y = other.y - DY[facing] * distance;
      if (!hasRoom(terrain, x, y)) break;
      if (distance <= farthest || isHidden(terrain, { x, y })) continue;
      farthest = distance;
      Object.assign(tank, { x, y, facing });
    }
  }
}

/** Now and then drops a pick-up, until there is one for about every four tanks. */
export function dropPickup(state: State, tanks: readonly Tank[]): void {
  const wanted = 2 + Math.floor(tanks.length / 4);
  if (!random.chance((wanted - state.pickups.length) / (10 * SECOND))) return;
  const spot = findSpot(state.terrain, [...tanks, ...state.pickups], ELBOW_ROOM);
  if (spot)
    state.pickups.push({ id: ++state.pickupsMade, ...spot, kind: random.pick(PICKUP_KINDS) });
}
