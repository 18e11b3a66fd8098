import type { Input } from "framepull";
import { DX, DY, TANK, type Body, type Facing, type Impact, type Shell, type Tank } from "./tank";
import { BRICK, crumble, GROUND, obstacleAt, QUARTER, STEEL, TILE, type Terrain } from "./terrain";

/** Pixels a tick. Both are below the thickness of any wall, so a shell cannot jump one. */
const SPEED = 4;
const BOOSTED_SPEED = 6;
/** Half of a shell's side. */
const RADIUS = 2;
const RELOAD_TICKS = 18;
export const IMPACT_TICKS = 30;
export const BLAST_RADIUS = 28;

/** A shell's id, which its impact keeps, holds that of its tank. */
export function ownerOf({ id }: Shell | Impact): number {
  return id >> 6;
}

/** Fires if the key is down and the last shell has landed. Returns whether it did. */
export function fire(tank: Tank, input: Input): boolean {
  if (tank.shell || (tank.firedAt > 0 && tank.clock < tank.firedAt + RELOAD_TICKS)) return false;
  if (!input.down("fire") && !input.down("a")) return false;
  const { facing, clock } = tank;
  tank.firedAt = clock;
  tank.shell = {
    id: (tank.id << 6) | (clock & 63),
    // It starts inside the tank, so that it meets even what the barrel touches.
    x: tank.x + TANK / 2 + DX[facing] * (TANK / 2 - RADIUS),
    y: tank.y + TANK / 2 + DY[facing] * (TANK / 2 - RADIUS),
    facing,
    speed: clock < tank.boostUntil ? BOOSTED_SPEED : SPEED,
    isGrenade: tank.grenades > 0,
  };
  if (tank.grenades > 0) tank.grenades--;
  return true;
}

/** The nearest tank that the shell meets on this tick's stretch of its flight. */
export function targetOf<Other extends Body>(
  shell: Shell,
  others: readonly Other[],
): Other | undefined {
  const dx = DX[shell.facing];
  const dy = DY[shell.facing];
  const reach = TANK / 2 + RADIUS;
  let nearest = shell.speed + reach;
  let target: Other | undefined;
  for (const other of others) {
    const x = other.x + TANK / 2 - shell.x;
    const y = other.y + TANK / 2 - shell.y;
    const ahead = x * dx + y * dy;
    if (Math.abs(dx ? y : x) >= reach || ahead <= -reach || ahead >= nearest) continue;
    if (other.id === ownerOf(shell)) continue;
    nearest = ahead;
    target = other;
  }
  return target;
}

/** The wall that a shell centred there has run into: `BRICK`, `STEEL`, or `GROUND` for none. */
export function wallAt(terrain: Terrain, x: number, y: number, facing: Facing): number {
  const left = facing === 1 ? x + RADIUS - 1 : x - RADIUS;
  const top = facing === 2 ? y + RADIUS - 1 : y - RADIUS;
  const one = obstacleAt(terrain, left, top);
  const other =
    facing & 1
      ? obstacleAt(terrain, left, y + RADIUS - 1)
      : obstacleAt(terrain, x + RADIUS - 1, top);
  if (one === BRICK || other === BRICK) return BRICK;
  return one === STEEL || other === STEEL ? STEEL : GROUND;
}

/** In how many ticks the shell meets a wall, or 0 if not within `limit`. */
export function ticksToWall(terrain: Terrain, shell: Shell, limit: number): number {
  const { x, y, facing, speed } = shell;
  for (let ticks = 1; ticks <= limit; ticks++) {
    const flown = ticks * speed;
    if (wallAt(terrain, x + DX[facing] * flown, y + DY[facing] * flown, facing)) return ticks;
  }
  return 0;
}

/**
 * Moves a tank's shell on by a tick. It ends at a wall, or as `stop` says if it has met something
 * else. Returns its impact if it has one.
 */
export function fly(tank: Tank, terrain: Terrain, stop?: "brick" | "spark"): Impact | undefined {
  const { id, facing, speed, isGrenade, x: fromX, y: fromY } = tank.shell!;
  const x = fromX + DX[facing] * speed;
  const y = fromY + DY[facing] * speed;
  const wall = wallAt(terrain, x, y, facing);
  const met = stop ?? (wall === BRICK ? "brick" : wall === STEEL ? "spark" : undefined);
  if (!met) {
    const isOnMap = Math.min(x, y) >= 0 && Math.max(x, y) < terrain.size * TILE;
    tank.shell = isOnMap ? { id, x, y, facing, speed, isGrenade } : null;
    return undefined;
  }
  const impact: Impact = { id, x, y, facing, kind: isGrenade ? "grenade" : met, at: tank.clock };
  tank.shell = null;
  tank.impacts = [...tank.impacts, impact];
  damage(terrain, impact);
  return impact;
}

export function forgetOldImpacts(tank: Tank): void {
  const { impacts, clock } = tank;
  if (impacts.length > 0 && clock >= impacts[0].at + IMPACT_TICKS) tank.impacts = impacts.slice(1);
}

/** A shell opens a gap as wide as a tank, and a grenade a crater. Doing it twice changes nothing. */
function damage(terrain: Terrain, { x, y, facing, kind }: Impact): void {
  if (kind === "grenade") {
    for (let dy = -BLAST_RADIUS; dy <= BLAST_RADIUS; dy += QUARTER) {
      for (let dx = -BLAST_RADIUS; dx <= BLAST_RADIUS; dx += QUARTER) {
        if (Math.hypot(dx, dy) <= BLAST_RADIUS + 2) crumble(terrain, x + dx, y + dy);
      }
    }
  } else if (kind === "brick") {
    const nose = facing === 1 || facing === 2 ? RADIUS - 1 : -RADIUS;
    for (const side of [-QUARTER / 2, QUARTER / 2]) {
      crumble(terrain, x + (facing & 1 ? nose : side), y + (facing & 1 ? side : nose));
    }
  }
}

/** A view's terrain with the damage of its own player's shots, which the host may not have seen yet. */
export function withDamage(terrain: Terrain, impacts: readonly Impact[]): Terrain {
  const damaged = { ...terrain };
  for (const impact of impacts) damage(damaged, impact);
  return damaged;
}
