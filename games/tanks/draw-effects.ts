import type { Point, Screen } from "framepull";
import { GOLD, ICE, LIGHT, ORANGE, RED, scatter } from "./look";
import { BLAST_RADIUS, IMPACT_TICKS } from "./shells";
import { DX, DY, TANK, type Impact, type Shell } from "./tank";
import type { SeenTank } from "./view";

// Each effect is worked out from its age in ticks, so none needs a place in the state.

const FIRE = [LIGHT, GOLD, ORANGE, RED, 0x8a3a30, 0x5c5258, 0x38343a];
const EXPLOSION_TICKS = 36;

/** Pieces that fly out to about `reach`, and are gone when `progress` is 1. */
function drawDebris(
  screen: Screen,
  { x, y }: Point,
  seed: number,
  progress: number,
  reach: number,
  colors: readonly number[],
): void {
  const speed = [reach / 20, reach / 8] as const;
  screen.particles({
    x,
    y,
    seed,
    age: 16 * progress,
    life: 16,
    count: reach / 2,
    speed,
    drag: 0.11,
    colors,
  });
}

/** Balls of fire that swell, cool to smoke and shrink. */
function drawFireball(
  screen: Screen,
  at: Point,
  seed: number,
  progress: number,
  radius: number,
): void {
  if (progress < 0.3) screen.circle(at.x, at.y, radius * (0.7 + progress * 2), LIGHT);
  const spread = radius * (0.3 + 0.6 * Math.sqrt(progress));
  for (let layer = 0; layer < 2; layer++) {
    for (let ball = 0; ball < 6; ball++) {
      const angle = ball + scatter(seed, ball);
      const distance = ball === 0 ? 0 : spread * (0.6 + 0.4 * scatter(ball, seed));
      const size = radius * Math.min(0.4 + progress, 0.85 * (1 - progress)) * (layer ? 0.62 : 1);
      const heat = Math.floor(progress * 5 + scatter(seed + 1, ball) * 1.4) + 1 - layer;
      const x = at.x + Math.cos(angle * 1.25) * distance - layer;
      const y = at.y + Math.sin(angle * 1.25) * distance - layer - progress * 5;
      screen.fillCircle(x, y, size, FIRE[Math.min(heat, FIRE.length - 1)]);
    }
  }
  drawDebris(screen, at, seed, progress, radius * 1.9, [GOLD, ORANGE, LIGHT]);
}

export function drawImpact(screen: Screen, impact: Impact, tick: number): void {
  const { x, y, id, kind } = impact;
  const age = tick - impact.at;
  const progress = age / (kind === "grenade" ? IMPACT_TICKS : 16);
  if (progress < 0 || progress >= 1) return;
  if (kind === "grenade") return drawFireball(screen, impact, id, progress, BLAST_RADIUS);
  if (age < 6) screen.fillCircle(x, y, 5 - Math.abs(age - 2), FIRE[age >> 1]);
  const colors = kind === "brick" ? [0xde8452, 0xbd5a32, 0x7c4632] : [LIGHT, GOLD];
  drawDebris(screen, impact, id, progress, kind === "brick" ? 16 : 11, colors);
}

export function drawShell(screen: Screen, { x, y, facing, isGrenade }: Shell): void {
  for (let back = 3; back > 0; back--) {
    screen.fillRect(
      x - 1 - DX[facing] * back * 3,
      y - 1 - DY[facing] * back * 3,
      2,
      2,
      FIRE[back + 1],
    );
  }
  if (isGrenade) screen.fillCircle(x, y, 3, RED);
  screen.fillRect(x - 2, y - 1, 4, 2, isGrenade ? GOLD : LIGHT);
  screen.fillRect(x - 1, y - 2, 2, 4, isGrenade ? GOLD : LIGHT);
}

/** What shows above a tank and the trees: its explosion, muzzle flash, exhaust or shield. */
export function drawTankEffects(screen: Screen, tank: SeenTank, tick: number): void {
  const { id, look, facing, since } = tank;
  const x = tank.x + TANK / 2;
  const y = tank.y + TANK / 2;
  const age = tick - since;
  if (look === "wreck") {
    if (age < 0) return;
    if (age < EXPLOSION_TICKS)
      drawFireball(screen, { x, y }, id + since, age / EXPLOSION_TICKS, 17);
    else screen.fillCircle(x + ((age >> 3) % 2), y - (age % 18), 3 - (age % 18) / 7, FIRE[5]);
    return;
  }
  if (since > 0 && age >= 0 && age < 4) {
    screen.fillCircle(x + DX[facing] * 11, y + DY[facing] * 11, 4 - age, FIRE[age >> 1]);
  }
  if (look === "fast") {
    for (const side of [-6, 5]) {
      const back = 10 + ((tick + side) & 3) * 2;
      const left = x - DX[facing] * back + (DY[facing] ? side : 0);
      screen.fillCircle(left, y - DY[facing] * back + (DX[facing] ? side : 0), 1, ORANGE);
    }
  } else if (look === "shielded") {
    screen.circle(x, y, 12, ICE);
    for (let spark = 0; spark < 3; spark++) {
      const angle = tick / 7 + (spark * 2 * Math.PI) / 3;
      screen.fillCircle(x + 0.5 + Math.cos(angle) * 12, y + 0.5 + Math.sin(angle) * 12, 1, LIGHT);
    }
  } else if (look === "idle") {
    screen.circle(x, y, 12, 0x8490ad);
  }
}

/** How far an explosion close by throws the camera, in pixels. */
export function shake(age: number): number {
  return age >= 0 && age < 12 ? (age & 2 ? -1 : 1) * Math.ceil((12 - age) / 6) : 0;
}
