import { SpatialGrid, type Player, type Point, type Sound } from "framepull";
import { advance, steer } from "./driving";
import { collect } from "./pickups";
import { BLAST_RADIUS, fire, fly, targetOf } from "./shells";
import { EARSHOT, playHit, playImpact, playPickup, playShot } from "./sounds";
import { dropPickup, spawn } from "./spawning";
import { noteChange } from "./standings";
import type { State } from "./state";
import { isSafe, SECOND, SIGHT, TANK, type Tank } from "./tank";

export const WRECK_TICKS = 1.5 * SECOND;
/** Covers a tank's size, and the few pixels that it and a shell can move in a tick. */
const TOUCH = TANK + 12;

/** What the parts of one tick share. */
interface Battle {
  state: State;
  sound: Sound;
  /** The tanks that were whole when the tick began, by where they were then. */
  grid: SpatialGrid<Tank>;
}

function near({ grid }: Battle, { x, y }: Point, reach: number): Tank[] {
  return grid.query(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1);
}

/** One tick of the fight. predict.ts takes the same steps in the same order, for one tank. */
export function fight(state: State, players: readonly Player[], sound: Sound): void {
  const tanks = [...state.tanks.values()];
  for (const tank of tanks) {
    if (tank.wreckedAt && state.clock >= tank.wreckedAt + WRECK_TICKS) spawn(tank, state, tanks);
  }
  const whole = tanks.filter((tank) => !tank.wreckedAt);
  const battle = { state, sound, grid: new SpatialGrid(whole, 4 * TANK) };

  for (const { id, input } of players) {
    const tank = state.tanks.get(id)!;
    if (tank.wreckedAt) continue;
    if (steer(tank, input)) {
      const other = advance(tank, state.terrain, near(battle, tank, TOUCH));
      if (other?.facing === tank.facing) hit(battle, tank, other, "rammed");
    }
    if (fire(tank, input)) playShot(sound, tank, near(battle, tank, EARSHOT));
  }
  // Shells fly after all tanks have moved, so that none slips past a moving one.
  for (const tank of tanks) if (tank.shell) moveShell(battle, tank);

  for (const pickup of state.pickups) {
    const taker = near(battle, pickup, TOUCH).find((tank) => collect(tank, pickup));
    if (!taker) continue;
    playPickup(sound, taker);
    state.pickups = state.pickups.filter((other) => other !== pickup);
  }
  dropPickup(state, tanks);
}

function moveShell(battle: Battle, shooter: Tank): void {
  const shell = shooter.shell!;
  const target = targetOf(shell, near(battle, shell, TOUCH));
  const impact = fly(shooter, battle.state.terrain, target && "spark");
  if (!impact) return;
  if (target) hit(battle, shooter, target, "hit");
  if (impact.kind !== "grenade") return playImpact(battle.sound, impact, [shooter]);

  const around = near(battle, impact, SIGHT / 2);
  playImpact(battle.sound, impact, around);
  for (const tank of around) {
    const distance = Math.hypot(tank.x + TANK / 2 - impact.x, tank.y + TANK / 2 - impact.y);
    if (tank !== shooter && distance <= BLAST_RADIUS + 4) hit(battle, shooter, tank, "blew up");
  }
}

/** The victim becomes a wreck, which nothing can touch, so one contact scores once. */
function hit(battle: Battle, scorer: Tank, victim: Tank, verb: string): void {
  if (victim.wreckedAt || isSafe(victim)) return;
  scorer.score++;
  scorer.scoredAt = victim.wreckedAt = battle.state.clock;
  scorer.news = `You ${verb} ${victim.name}`;
  victim.score--;
  victim.news = `${scorer.name} ${verb} you`;
  noteChange(battle.state);
  playHit(battle.sound, scorer, victim, near(battle, victim, SIGHT / 2));
}
