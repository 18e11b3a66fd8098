import { approach, Camera, defineGame, overlap, palette, Particles, Timer, vec } from "framepull";
import type { Cell, Input, Point, Rect, Sound } from "framepull";
import { draw, HEIGHT, WIDTH } from "./draw";
import { frogs, resetFrogs, updateFrogs, type Frog } from "./frogs";
import { cellKey, COIN, FLAG, ground, LANTERN, MUSHROOM, SPIKES, start, things } from "./level";

// Change one of these and save, even in mid-air. Speeds are in pixels a tick.
const RUN_SPEED = 2;
const GRIP = 0.25;
const GRAVITY = 0.3;
const JUMP_SPEED = 5.8;
const SHORT_JUMP_SPEED = 2; // Letting go of the key slows a jump to this.
const BOUNCE_SPEED = 8.6;
const STOMP_SPEED = 5;
const MAX_FALL_SPEED = 6;
const COYOTE_TICKS = 6; // A jump still works this long after running off an edge,
const BUFFER_TICKS = 6; // and when it was pressed this long before landing.
const RESPAWN_TICKS = 30;
const CAMERA_PULL = 0.1;
const SPARKS = { vy: -1.5, gravity: 0.1, size: 3, colors: [palette.yellow, palette.white] };

interface Hero extends Rect {
  vx: number;
  vy: number;
  facing: number;
  coyote: number;
  buffer: number;
  jumping: boolean;
}

export interface State {
  hero: Hero;
  camera: Camera;
  checkpoint: Point;
  /** The coins that are taken and the lanterns that are lit. */
  touched: Set<string>;
  sparks: Particles;
  respawn: Timer;
  ticks: number;
  won: boolean;
}

export default defineGame({
  title: "Platformer",
  description: "Run, jump and collect coins on the way to the flag",
  controls: "{left} {right} run · {fire} jumps",
  // Without this line, a phone would get a button for each key that the game reads.
  touchPad: ["left", "right", "fire"],
  width: WIDTH,
  height: HEIGHT,

  init: newRun,

  update(state, { input, sound }) {
    if (state.won && wantsAnotherRun(state, input)) {
      Object.assign(state, newRun());
      return;
    }
    state.sparks.update();
    updateFrogs(state.camera);
    if (!state.won) play(state, input, sound);
    // The camera moves after the hero. It looks ahead by whole pixels, so that the two step together.
    const ahead = vec.add(state.hero, { x: Math.round(state.hero.vx * 20), y: 0 });
    state.camera.follow(ahead, { bounds: ground, pull: CAMERA_PULL });
  },

  draw,
});

/** A gamepad's A also jumps, so it counts only once the fireworks are over. */
function wantsAnotherRun({ sparks }: State, input: Input): boolean {
  if (input.pressed("PadA")) return sparks.bursts.length === 0;
  return input.pressed("start") || input.pressed("MouseLeft");
}

function newRun(): State {
  resetFrogs();
  return {
    hero: newHero(start),
    camera: new Camera(WIDTH, HEIGHT).follow(start, { bounds: ground, pull: 1 }),
    checkpoint: { x: start.x, y: start.y },
    touched: new Set(),
    sparks: new Particles(),
    respawn: new Timer(),
    ticks: 0,
    won: false,
  };
}

function newHero(feet: Point): Hero {
  const body = { x: feet.x - 4, y: feet.y - 13, width: 8, height: 13 };
  return { ...body, vx: 0, vy: 0, facing: 1, coyote: 0, buffer: 0, jumping: false };
}

function play(state: State, input: Input, sound: Sound): void {
  state.ticks++;
  if (state.respawn.update()) state.hero = newHero(state.checkpoint);
  if (!state.respawn.done) return;
  moveHero(state.hero, input, sound);
  for (const cell of things.cellsIn(state.hero)) touch(state, cell, sound);
  // Jumping over a lantern lights it too.
  const column = { ...state.hero, y: 0, height: things.height };
  for (const cell of things.cellsIn(column, [LANTERN])) touch(state, cell, sound);
  for (const frog of frogs.values()) meet(state, frog, sound);
  if (state.hero.y > ground.height) lose(state, sound);
}

function moveHero(hero: Hero, input: Input, sound: Sound): void {
  const direction = input.axis("left", "right");
  hero.vx = approach(hero.vx, direction * RUN_SPEED, GRIP);
  hero.facing = direction || hero.facing;

  const jumpKeys = ["fire", "a", "up"] as const;
  const pressed = jumpKeys.some((key) => input.pressed(key));
  hero.buffer = pressed ? BUFFER_TICKS : approach(hero.buffer, 0, 1);
  if (hero.buffer > 0 && hero.coyote > 0) {
    hero.vy = -JUMP_SPEED;
    hero.buffer = hero.coyote = 0;
    hero.jumping = true;
    sound.play("jump");
  }
  if (hero.jumping && !jumpKeys.some((key) => input.down(key))) {
    hero.vy = Math.max(hero.vy, -SHORT_JUMP_SPEED);
  }
  hero.vy = Math.min(hero.vy + GRAVITY, MAX_FALL_SPEED);

  const hits = ground.move(hero, hero.vx, hero.vy, { edges: ["left", "right"] });
  if (hits.left || hits.right) hero.vx = 0;
  if (hits.up || hits.down) hero.vy = 0;
  hero.coyote = hits.down ? COYOTE_TICKS : approach(hero.coyote, 0, 1);
}

function touch(state: State, cell: Cell, sound: Sound): void {
  const { hero, touched } = state;
  const middle = vec.center(cell);
  // Spikes and mushrooms fill only the lower half of their cell.
  const low = hero.y + hero.height > middle.y;
  if (cell.tile === SPIKES && low) {
    lose(state, sound);
  } else if (cell.tile === MUSHROOM && low && hero.vy >= 0) {
    hero.vy = -BOUNCE_SPEED;
    hero.coyote = 0;
    hero.jumping = false;
    sound.tone({ pitch: "C3", slideTo: "C6", wave: "triangle", duration: 0.25 });
  } else if ((cell.tile === COIN || cell.tile === LANTERN) && !touched.has(cellKey(cell))) {
    touched.add(cellKey(cell));
    if (cell.tile === LANTERN) state.checkpoint = { x: middle.x, y: cell.y + cell.height };
    state.sparks.emit(middle, { ...SPARKS, count: 8 });
    sound.play(cell.tile === COIN ? "coin" : "powerUp");
  } else if (cell.tile === FLAG) {
    state.won = true;
    state.sparks.emit(middle, { ...SPARKS, count: 60, life: [20, 80] });
    sound.play("win");
  }
}

/** The hero wins by coming down on a frog, and loses by touching it in any other way. */
function meet(state: State, frog: Frog, sound: Sound): void {
  const { hero } = state;
  if (frog.isFlat || !overlap(hero, frog)) return;
  if (hero.y + hero.height - hero.vy > frog.y + frog.height / 2) return lose(state, sound);
  frog.stomp();
  hero.vy = -STOMP_SPEED;
  hero.jumping = false;
  state.sparks.emit(frog, { ...SPARKS, count: 12 });
  sound.tone({ pitch: "G3", slideTo: "G5", wave: "square", duration: 0.12 });
}

function lose(state: State, sound: Sound): void {
  if (!state.respawn.done) return;
  state.respawn.restart(RESPAWN_TICKS);
  state.sparks.emit(state.hero, { ...SPARKS, count: 24 });
  state.camera.shake(3);
  sound.play("hit");
}
