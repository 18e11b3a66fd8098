import { Animator, overlap, Timer, vec } from "framepull";
import type { Input, Point, Rect, Sound } from "framepull";
import type { State } from "./game";
import hurt from "./hurt.sound.json";
import swing from "./swing.sound.json";
import { squareAround, walk } from "./world";

// Change one of these and save, even in the middle of a fight.
const SPEED = 1.3; // This is in pixels a tick.
const SWORD_SIZE = 24;
const SWING_TICKS = 14;
const SAFE_TICKS = 80; // Nothing can hurt the hero for this long after a hit.
const AWAKE_TICKS = 150; // With no key down for this long the hero dozes off, and foes keep their distance.

export const HERO_SIZE = 8;
const KEYS = ["left", "right", "up", "down", "use", "a", "start"] as const;

// These are the columns of hero.png.
const STAND = { frames: [0] };
const WALK = { frames: [1, 2, 3, 0], ticks: 7 };

export interface Hero extends Rect {
  facing: Point;
  /** The speed that a hit has given the hero. It dies away. */
  push: Point;
  animator: Animator;
  swing: Timer;
  safe: Timer;
  /** When this is done, the hero is asleep. So the game can run beside you while you draw. */
  awake: Timer;
}

export function newHero(place: Point): Hero {
  const motion = { facing: { x: 0, y: 1 }, push: { x: 0, y: 0 }, animator: new Animator() };
  const timers = { swing: new Timer(), safe: new Timer(), awake: new Timer(AWAKE_TICKS) };
  return { ...squareAround(place, HERO_SIZE), ...motion, ...timers };
}

export function moveHero(state: State, input: Input): void {
  const { hero } = state;
  hero.swing.update();
  hero.safe.update();
  hero.awake.update();
  if (KEYS.some((key) => input.down(key))) hero.awake.restart(AWAKE_TICKS);
  const way = { x: input.axis("left", "right"), y: input.axis("up", "down") };
  const isWalking = hero.swing.done && vec.length(way) > 0;
  // On a diagonal, the hero keeps facing the way that was pressed first.
  if (isWalking && vec.dot(way, hero.facing) <= 0) hero.facing = way.x ? { x: way.x, y: 0 } : way;
  hero.animator.play(isWalking ? WALK : STAND);
  walk(state, hero, vec.add(vec.normalize(way, isWalking ? SPEED : 0), hero.push));
  hero.push = vec.scale(hero.push, 0.8);
}

export function inFrontOf(hero: Hero, size: number): Rect {
  return squareAround(vec.add(vec.center(hero), vec.scale(hero.facing, size / 2)), size);
}

export function swingSword(hero: Hero, sound: Sound): void {
  if (!hero.swing.done) return;
  hero.swing.restart(SWING_TICKS);
  sound.play(swing);
}

export function swordHits(hero: Hero, target: Rect): boolean {
  return hero.swing.progress < 0.6 && overlap(inFrontOf(hero, SWORD_SIZE), target);
}

export function hurtHero(state: State, foe: Rect, sound: Sound): void {
  const { hero } = state;
  if (!hero.safe.done || hero.awake.done) return;
  state.hearts--;
  hero.safe.restart(SAFE_TICKS);
  hero.push = vec.normalize(vec.sub(vec.center(hero), vec.center(foe)), 5);
  state.camera.shake(4);
  sound.play(hurt);
}
