import type { Input } from "framepull";
import { ARROWS, DX, DY, SPAWN_SHIELD_TICKS, TANK } from "./tank";
import type { Body, Facing, Tank } from "./tank";
import { hasRoom, QUARTER, type Terrain } from "./terrain";

/** Pixels in four ticks. */
const SPEED = 6;
const BOOSTED_SPEED = 9;
/** How far a tank slides sideways to get round a corner or into a gap. */
const SLIDE = 10;

/** Any key puts the controls away, and also does what it always does. */
export function dismissControls(tank: Tank, input: Input): void {
  if (!tank.isNew || !input.recentKeys().some((key) => input.down(key))) return;
  tank.isNew = false;
  tank.shieldUntil = tank.clock + SPAWN_SHIELD_TICKS;
}

/** Turns the tank to the arrow that was pressed last. Returns whether any is held. */
export function steer(tank: Tank, input: Input): boolean {
  let held = 0;
  for (let facing = 0; facing < 4; facing++) if (input.down(ARROWS[facing])) held |= 1 << facing;
  const fresh = held & ~tank.arrows;
  tank.arrows = held;
  if (held === 0) return false;
  if (fresh || !(held & (1 << tank.facing))) {
    tank.facing = (31 - Math.clz32(fresh || held)) as Facing;
  }
  return true;
}

/** Drives on for a tick, a pixel at a time. Returns the tank that it ran into, if any. */
export function advance<Other extends Body>(
  tank: Tank,
  terrain: Terrain,
  others: readonly Other[],
): Other | undefined {
  const speed = tank.clock < tank.boostUntil ? BOOSTED_SPEED : SPEED;
  const phase = tank.clock & 3;
  const dx = DX[tank.facing];
  const dy = DY[tank.facing];
  for (let steps = (((phase + 1) * speed) >> 2) - ((phase * speed) >> 2); steps > 0; steps--) {
    // Walls begin only on the lines between quarters.
    const onLine = (dx ? tank.x : tank.y) % QUARTER === 0;
    if (onLine && !hasRoom(terrain, tank.x + dx, tank.y + dy)) {
      sidestep(tank, wayRound(tank, terrain), terrain, others);
      continue;
    }
    // Drifting onto those lines keeps tanks lined up with gaps, and with each other.
    const offset = (dx ? tank.y : tank.x) % QUARTER;
    if (offset !== 0) sidestep(tank, offset < QUARTER / 2 ? -1 : 1, terrain, others);
    const other = tankAt(tank.x + dx, tank.y + dy, tank, others);
    if (other) return other;
    tank.x += dx;
    tank.y += dy;
  }
  return undefined;
}

/** The side, -1 or 1, of the nearest opening in the wall ahead, or 0 if none is near. */
function wayRound({ x, y, facing }: Tank, terrain: Terrain): number {
  const dx = DX[facing];
  const dy = DY[facing];
  const offset = (dx ? y : x) % QUARTER;
  let best = Infinity;
  for (let shift = -offset - QUARTER; shift <= SLIDE; shift += QUARTER) {
    if (shift === 0 || shift < -SLIDE || Math.abs(shift) >= Math.abs(best)) continue;
    if (hasRoom(terrain, x + (dx || shift), y + (dy || shift))) best = shift;
  }
  return best === Infinity ? 0 : Math.sign(best);
}

function sidestep(tank: Tank, side: number, terrain: Terrain, others: readonly Body[]): void {
  if (side === 0) return;
  const x = tank.x + (DX[tank.facing] ? 0 : side);
  const y = tank.y + (DY[tank.facing] ? 0 : side);
  if (!hasRoom(terrain, x, y) || tankAt(x, y, tank, others)) return;
  tank.x = x;
  tank.y = y;
}

function tankAt<Other extends Body>(
  x: number,
  y: number,
  self: Tank,
  others: readonly Other[],
): Other | undefined {
  for (const other of others) {
    if (other.id !== self.id && Math.abs(other.x - x) < TANK && Math.abs(other.y - y) < TANK) {
      return other;
    }
  }
  return undefined;
}
