// How wrestlers walk, dash, collide, fall in and swim. The numbers at the top are the game's feel, so try other ones.
import { clamp, distance, lerp, palette, vec, type Input, type Point, type Sound } from "framepull";
import {
  baleAt,
  FULL_RING,
  isHesitating,
  MIDDLE,
  RADIUS,
  standing,
  type State,
  type Wrestler,
} from "./state";

const WALK = 0.13;
const FRICTION = 0.92;
/** A dizzy wrestler slides further. */
const DIZZY_FRICTION = 0.95;
const [TAP_SPEED, FULL_SPEED] = [3.2, 5.2];
export const FULL_CHARGE = 36;
export const DASH_WAIT = 45;
/** `dashIn` counts down from DASH_WAIT. Above this number the dash is still going, and below it they catch their breath. */
export const DASH_END = 33;
const SQUIRT_WAIT = 80;
const SQUIRT_PUSH = 1.9;
/** Anything faster than walking breaks a bale, and makes a wrestler dizzy. */
const HARD = 1.7;
/** No bale breaks this early in a bout, so everyone has time to find their feet. */
export const SAFE_TICKS = 180;

const push = (wrestler: Wrestler, direction: Point, amount: number): void => {
  wrestler.speed = vec.add(wrestler.speed, vec.scale(direction, amount));
};

export function wrestle(state: State, me: Wrestler, input: Input, sound: Sound): void {
  const stick = vec.normalize({ x: input.axis("left", "right"), y: input.axis("up", "down") });
  const isSteering = stick.x !== 0 || stick.y !== 0;
  me.hasMoved ||= isSteering || input.down("dash");
  me.dashIn = Math.max(0, me.dashIn - 1);
  me.dizzy = Math.max(0, me.dizzy - 1);
  if (isSteering && me.dashIn < DASH_END) me.aim = stick;
  if (!me.dizzy) push(me, stick, me.charge ? WALK / 3 : WALK);
  me.speed = vec.scale(me.speed, me.dizzy ? DIZZY_FRICTION : FRICTION);
  if (isHesitating(state, me)) me.speed = vec.scale(me.speed, 0.7);
  Object.assign(me, vec.add(me, me.speed));
  if (me.outFor > 0) return swim(state, me, input, sound);

  // The button winds a dash up while it is held, and lets it go when it is released.
  if (me.dizzy || me.dashIn) me.charge = 0;
  else if (input.down("dash")) {
    if (++me.charge === FULL_CHARGE) sound.tone({ pitch: "E6", duration: 0.05, volume: 0.1 });
  } else if (me.charge) {
    me.aim = helpedAim(state, me);
    me.speed = vec.scale(me.aim, lerp(TAP_SPEED, FULL_SPEED, Math.min(1, me.charge / FULL_CHARGE)));
    [me.charge, me.dashIn] = [0, DASH_WAIT];
    sound.play("jump", { volume: 0.3, speed: 0.7 });
  }
  meetEdge(state, me, sound);
}

/** Keys give only eight directions, so a dash bends towards a rival who is nearly ahead. */
export function helpedAim(state: State, me: Wrestler): Point {
  const ways = standing(state)
    .filter((rival) => rival !== me && distance(rival, me) < 70)
    .map((rival) => vec.normalize(vec.sub(rival, me)));
  return ways.find((way) => vec.dot(way, me.aim) > 0.92) ?? me.aim;
}

/** A bale throws a wrestler back, but a hard hit breaks it. Beyond the ring is the water. */
function meetEdge(state: State, me: Wrestler, sound: Sound): void {
  const beyond = distance(me, MIDDLE) - state.ring;
  const outwards = vec.normalize(vec.sub(me, MIDDLE));
  const speed = vec.dot(me.speed, outwards);
  const isHeld = state.bales[baleAt(me)] || state.phase === "result";
  if (beyond > (isHeld ? 2 * RADIUS : 0)) {
    Object.assign(me, { outFor: 1, charge: 0, dizzy: 0, dashIn: SQUIRT_WAIT });
    const colors = [palette.white, palette.sky, palette.cyan];
    state.sparks.emit(me, { count: 40, vy: -1.6, gravity: 0.1, size: [2, 4], colors });
    state.camera.shake(4);
    sound.tone({ pitch: "A4", slideTo: "A2", duration: 0.35, wave: "triangle" });
    sound.tone({ pitch: "C7", slideTo: "C5", duration: 0.5, wave: "noise", volume: 0.2 });
  } else if (beyond > -RADIUS && isHeld) {
    Object.assign(me, vec.sub(me, vec.scale(outwards, Math.min(beyond + RADIUS, 2))));
    if (speed > 0) push(me, outwards, -1.6 * speed);
    if (speed > HARD && state.phase === "bout" && state.ticks > SAFE_TICKS)
      breakBale(state, baleAt(me), sound);
  }
}

export function breakBale(state: State, index: number, sound: Sound): void {
  if (!state.bales[index]) return;
  state.bales[index] = false;
  const place = vec.fromAngle((2 * Math.PI * index) / state.bales.length, state.ring);
  const colors = [palette.yellow, palette.peach];
  state.sparks.emit(vec.add(MIDDLE, place), { count: 18, size: [1, 3], drag: 0.03, colors });
  sound.play("explosion", { volume: 0.15, speed: 2 });
}

/** Whoever is out swims round the ring, and squirts water at those who still stand. */
function swim(state: State, me: Wrestler, input: Input, sound: Sound): void {
  me.outFor++;
  const offset = vec.sub(me, MIDDLE);
  const lane = clamp(vec.length(offset), state.ring + 17, FULL_RING + 20);
  Object.assign(me, vec.approach(me, vec.add(MIDDLE, vec.normalize(offset, lane)), 3));
  me.aim = vec.normalize(offset, -1);
  if (!input.down("dash") || me.dashIn > 0) return;
  me.dashIn = SQUIRT_WAIT;
  state.squirts.push({ x: me.x, y: me.y, speed: vec.scale(helpedAim(state, me), 2.5), age: 0 });
  sound.play("shoot", { volume: 0.15 });
}

export function collideAll(state: State, sound: Sound): void {
  const all = standing(state);
  all.forEach((one, at) => all.slice(0, at).forEach((other) => collide(state, one, other, sound)));
  state.squirts = state.squirts.filter((squirt) => {
    Object.assign(squirt, vec.add(squirt, squirt.speed));
    const target = all.find((each) => distance(each, squirt) < RADIUS + 3);
    if (!target) return ++squirt.age < 70;
    push(target, vec.normalize(squirt.speed), SQUIRT_PUSH);
    state.sparks.emit(squirt, { life: 14, colors: [palette.cyan, palette.white] });
    sound.play("blip", { volume: 0.3, speed: 0.6 });
    return false;
  });
}

/** Two who meet swap their speeds along the line between them, so a dasher stops and the victim flies. */
function collide(state: State, one: Wrestler, other: Wrestler, sound: Sound): void {
  const overlap = 2 * RADIUS - distance(one, other);
  if (overlap <= 0) return;
  const way = vec.normalize(vec.sub(other, one));
  const closing = Math.max(0, vec.dot(vec.sub(one.speed, other.speed), way));
  const isDash = closing > HARD && Math.max(one.dashIn, other.dashIn) > DASH_END - 6;
  for (const wrestler of [one, other]) {
    const away = vec.scale(way, wrestler === one ? -1 : 1);
    Object.assign(wrestler, vec.add(wrestler, vec.scale(away, overlap / 2)));
    push(wrestler, away, closing + 0.2);
    if (isDash && vec.dot(wrestler.speed, away) > HARD) wrestler.dizzy = 20;
  }
  if (closing > 1)
    sound.play("hit", { volume: Math.min(closing / 6, 1), speed: isDash ? 0.7 : 1.4 });
  if (!isDash) return;
  state.camera.shake(Math.min(closing, 5), 10);
  const colors = [palette.white, palette.yellow];
  state.sparks.emit(vec.lerp(one, other, 0.5), { speed: [1, 3], life: 12, size: 3, colors });
}
