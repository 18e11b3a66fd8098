import { approach, Camera, defineGame, Menu, overlap, palette, Particles } from "framepull";
import { Timer, vec } from "framepull";
import type { Cell, Input, Point, Rect, SavedData, Sound, UpdateContext } from "framepull";
import { CONTROLS, draw, HEIGHT, WIDTH } from "./draw";
import { frogs, resetFrogs, updateFrogs, type Frog } from "./frogs";
import hillsSong from "./hills.song.json";
import { DIZZY, King } from "./king";
import kingSong from "./king.song.json";
import { arena, cellKey, countCoins, ground, liftsAt, start, things } from "./level";
import { COIN, FLAG, LANTERN, MUSHROOM, PLANK, SPIKES } from "./level";
import { formatTime, optionsIn, updateMenu, type Page } from "./menus";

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

interface Run {
  hero: Hero;
  king: King;
  camera: Camera;
  checkpoint: Point;
  /** The coins that are taken and the lanterns that are lit. */
  touched: Set<string>;
  sparks: Particles;
  respawn: Timer;
  ticks: number;
  /** What the last page says, once the flag is reached. */
  result: string;
}

export interface State extends Run {
  menu: Menu<Page>;
}

export default defineGame({
  title: "Platformer",
  description: "Run, jump and collect coins, and get past the Frog King to the flag",
  actions: {
    jump: ["Space", "KeyZ", "ArrowUp", "KeyW", "PadA"],
    pause: ["Escape", "KeyP", "PadStart"],
  },
  controls: CONTROLS,
  // Without this line, a phone would get a button for each key that the game reads.
  touchPad: ["left", "right", "jump", "pause"],
  width: WIDTH,
  height: HEIGHT,

  init: (): State => ({ ...newRun(), menu: new Menu<Page>("title") }),

  update(state, context) {
    const { menu } = state;
    if (updateMenu(menu, context, state.result)) Object.assign(state, newRun());
    context.sound.music(state.king.isFighting ? kingSong : hillsSong, { fade: 0.5 });
    if (menu.page && !state.result) return;

    state.sparks.update();
    updateFrogs(state.camera);
    if (state.result) celebrate(state);
    else play(state, context);
    moveCamera(state);
  },

  draw,
});

function newRun(): Run {
  resetFrogs();
  return {
    hero: newHero(start),
    king: new King(),
    camera: new Camera(WIDTH, HEIGHT).follow(start, { bounds: ground, pull: 1 }),
    checkpoint: { x: start.x, y: start.y },
    touched: new Set(),
    sparks: new Particles(),
    respawn: new Timer(),
    ticks: 0,
    result: "",
  };
}

function newHero(feet: Point): Hero {
  const body = { x: feet.x - 4, y: feet.y - 13, width: 8, height: 13 };
  return { ...body, vx: 0, vy: 0, facing: 1, coyote: 0, buffer: 0, jumping: false };
}

function play(state: State, { input, sound, saved }: UpdateContext): void {
  state.ticks++;
  if (state.respawn.update()) {
    state.hero = newHero(state.checkpoint);
    // The king goes back to sleep, but the hits that he has taken still count.
    if (state.king.isFighting) state.king = new King(state.king.health);
  }
  const { hero, king, camera, respawn } = state;
  const { shake } = optionsIn(saved);
  king.update(hero, sound);
  if (king.thud > 0) camera.shake(king.thud * shake);
  if (!respawn.done) return;

  moveHero(state, input, sound);
  for (const cell of things.cellsIn(hero)) touch(state, cell, sound);
  // Jumping over a lantern lights it too, and jumping over the flag wins.
  const column = { ...hero, y: 0, height: things.height };
  for (const cell of things.cellsIn(column, [LANTERN])) touch(state, cell, sound);
  if (things.touches(column, [FLAG])) win(state, sound, saved);
  for (const frog of frogs.values()) meetFrog(state, frog, sound);
  if (king.isFighting) meetKing(state, sound);
  if (hero.y > ground.height) lose(state, sound);
  if (!respawn.done) camera.shake(6 * shake);
}

/** The hero comes down. The menu waits for the fireworks, so that a late jump does not press its button. */
function celebrate({ hero, menu, sparks }: State): void {
  if (ground.move(hero, 0, 2).down) hero.vy = 0;
  if (!menu.page && sparks.bursts.length === 0) menu.open("won");
}

/** The camera moves after the hero. It looks ahead by whole pixels, so that the two step together. */
function moveCamera({ camera, hero, king }: State): void {
  let target = vec.add(hero, { x: Math.round(hero.vx * 20), y: 0 });
  if (king.isFighting) target = vec.center(arena);
  if (king.speech) target = { x: king.x + king.width / 2, y: king.y - 10 };
  camera.zoom = approach(camera.zoom, king.speech ? 2 : 1, 0.05);
  camera.follow(target, { bounds: ground, pull: CAMERA_PULL });
}

function moveHero({ hero, king, ticks }: State, input: Input, sound: Sound): void {
  // The hero stands still while the king speaks.
  const direction = king.speech ? 0 : input.axis("left", "right");
  hero.vx = approach(hero.vx, direction * RUN_SPEED, GRIP);
  hero.facing = direction || hero.facing;

  hero.buffer = input.pressed("jump") ? BUFFER_TICKS : approach(hero.buffer, 0, 1);
  if (hero.buffer > 0 && hero.coyote > 0) {
    hero.vy = -JUMP_SPEED;
    hero.buffer = hero.coyote = 0;
    hero.jumping = true;
    sound.play("jump");
  }
  if (hero.jumping && !input.down("jump")) {
    hero.vy = Math.max(hero.vy, -SHORT_JUMP_SPEED);
  }
  hero.vy = Math.min(hero.vy + GRAVITY, MAX_FALL_SPEED);

  const hits = ground.move(hero, hero.vx, hero.vy, {
    oneWay: [PLANK],
    platforms: liftsAt(ticks),
    obstacles: [king.entrance, king.exit],
    edges: ["left", "right"],
  });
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
  }
}

function comesDownOn(hero: Hero, foe: Rect): boolean {
  return hero.y + hero.height - hero.vy <= foe.y + foe.height / 2;
}

function bounceOff({ hero, sparks }: State, foe: Rect, sound: Sound): void {
  hero.vy = -STOMP_SPEED;
  hero.jumping = false;
  sparks.emit(foe, { ...SPARKS, count: 12 });
  sound.tone({ pitch: "G3", slideTo: "G5", wave: "square", duration: 0.12 });
}

/** The hero wins by coming down on a frog, and loses by touching it in any other way. */
function meetFrog(state: State, frog: Frog, sound: Sound): void {
  if (frog.isFlat || !overlap(state.hero, frog)) return;
  if (!comesDownOn(state.hero, frog)) return lose(state, sound);
  frog.stomp();
  bounceOff(state, frog, sound);
}

/** The king's crown protects him, except while he is dizzy. Then he is harmless too. */
function meetKing(state: State, sound: Sound): void {
  const { hero, king } = state;
  if (king.waves.some((wave) => overlap(hero, wave))) return lose(state, sound);
  if (!overlap(hero, king)) return;
  if (!comesDownOn(hero, king)) {
    if (king.pose !== DIZZY) lose(state, sound);
  } else if (hero.vy > 0) {
    hero.y = king.y - hero.height;
    bounceOff(state, king, sound);
    if (king.pose !== DIZZY) return;
    king.stomp(hero);
    sound.play("powerUp");
  }
}

function win(state: State, sound: Sound, saved: SavedData): void {
  const isRecord = saved.keepBest("bestTicks", state.ticks, { lowerIsBetter: true });
  const record = isRecord ? "Your best time!" : `Best: ${formatTime(saved.get("bestTicks", 0))}`;
  state.result = `${countCoins(state.touched)} coins in ${formatTime(state.ticks)}\n${record}`;
  state.hero.vx = 0;
  state.sparks.emit(state.hero, { ...SPARKS, count: 60, life: [20, 80] });
  sound.play("win");
}

function lose(state: State, sound: Sound): void {
  if (!state.respawn.done) return;
  state.respawn.restart(RESPAWN_TICKS);
  state.sparks.emit(state.hero, { ...SPARKS, count: 24 });
  sound.play("hit");
}
