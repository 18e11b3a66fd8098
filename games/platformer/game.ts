import { approach, clamp, defineGame, lerp, random } from "framepull";
import type { Cell, Input, Point, Rect, Sound } from "framepull";
import { draw, HEIGHT, WIDTH } from "./draw";
import { cellKey, COIN, FLAG, ground, LANTERN, MUSHROOM, SPIKES, start, things } from "./level";

// Change one of these and save, even in mid-air. Speeds are in pixels a tick.
const RUN_SPEED = 2;
const GRIP = 0.25;
const GRAVITY = 0.3;
const JUMP_SPEED = 5.8;
const SHORT_JUMP_SPEED = 2; // Letting go of the key slows a jump to this.
const BOUNCE_SPEED = 8.6;
const MAX_FALL_SPEED = 6;
const COYOTE_TICKS = 6; // A jump still works this long after running off an edge,
const BUFFER_TICKS = 6; // and when it was pressed this long before landing.
const RESPAWN_TICKS = 30;
const CAMERA_PULL = 0.1;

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
  camera: Point;
  checkpoint: Point;
  /** The coins that are taken and the lanterns that are lit. */
  touched: Set<string>;
  sparks: { x: number; y: number; vx: number; vy: number; life: number }[];
  respawnIn: number;
  ticks: number;
  won: boolean;
}

export default defineGame({
  title: "Platformer",
  description: "Run, jump and collect coins on the way to the flag",
  controls: "{left} {right} run · {fire}, {a} or {up} jumps",
  // Without this line, a phone would get a button for each key that the game reads.
  touchPad: ["left", "right", "fire"],
  width: WIDTH,
  height: HEIGHT,

  init: newRun,

  update(state, { input, sound }) {
    moveSparks(state);
    if (state.won) {
      if (input.pressed("start") || input.pressed("MouseLeft")) Object.assign(state, newRun());
      return;
    }
    state.ticks++;
    if (state.respawnIn > 0) {
      if (--state.respawnIn === 0) state.hero = newHero(state.checkpoint);
      return;
    }
    moveHero(state.hero, input, sound);
    for (const cell of things.cellsIn(state.hero)) touch(state, cell, sound);
    // Jumping over a lantern lights it too.
    const column = { ...state.hero, y: 0, height: things.height };
    for (const cell of things.cellsIn(column, [LANTERN])) touch(state, cell, sound);
    if (state.hero.y > ground.height) lose(state, sound);
    follow(state.camera, state.hero, CAMERA_PULL);
  },

  draw,
});

function newRun(): State {
  const hero = newHero(start);
  const camera = { x: 0, y: 0 };
  follow(camera, hero, 1);
  return {
    hero,
    camera,
    checkpoint: { x: start.x, y: start.y },
    touched: new Set(),
    sparks: [],
    respawnIn: 0,
    ticks: 0,
    won: false,
  };
}

function newHero(feet: Point): Hero {
  const body = { x: feet.x - 4, y: feet.y - 13, width: 8, height: 13 };
  return { ...body, vx: 0, vy: 0, facing: 1, coyote: 0, buffer: 0, jumping: false };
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

  const hits = ground.move(hero, hero.vx, hero.vy);
  hero.x = clamp(hero.x, 0, ground.width - hero.width);
  if (hits.left || hits.right) hero.vx = 0;
  if (hits.up || hits.down) hero.vy = 0;
  hero.coyote = hits.down ? COYOTE_TICKS : approach(hero.coyote, 0, 1);
}

function touch(state: State, cell: Cell, sound: Sound): void {
  const { hero, touched } = state;
  const middle = { x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 };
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
    burst(state, middle, 8);
    sound.play(cell.tile === COIN ? "coin" : "powerUp");
  } else if (cell.tile === FLAG) {
    state.won = true;
    burst(state, middle, 60);
    sound.play("win");
  }
}

function lose(state: State, sound: Sound): void {
  if (state.respawnIn > 0) return;
  state.respawnIn = RESPAWN_TICKS;
  burst(state, state.hero, 24);
  sound.play("hit");
}

/** Moves the camera part of the way to the hero, looking a little ahead. */
function follow(camera: Point, hero: Hero, pull: number): void {
  const x = clamp(hero.x + hero.vx * 20 - WIDTH / 2, 0, ground.width - WIDTH);
  const y = clamp(hero.y - HEIGHT / 2, 0, ground.height - HEIGHT);
  camera.x = lerp(camera.x, x, pull);
  camera.y = lerp(camera.y, y, pull);
}

function burst({ sparks }: State, { x, y }: Point, count: number): void {
  for (let i = 0; i < count; i++) {
    const life = random.int(12, 20 + count);
    sparks.push({ x, y, vx: random.range(-1.5, 1.5), vy: random.range(-3, 0), life });
  }
}

function moveSparks(state: State): void {
  for (const spark of state.sparks) {
    spark.vy += 0.1;
    spark.x += spark.vx;
    spark.y += spark.vy;
    spark.life--;
  }
  state.sparks = state.sparks.filter(({ life }) => life > 0);
}
