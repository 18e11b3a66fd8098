import { distance, overlap, palette, random, Timer, vec } from "framepull";
import type { Point, Rect, Sound, TiledObject, UpdateContext } from "framepull";
import type { State } from "./game";
import { hurtHero, swordHits } from "./hero";
import strike from "./strike.sound.json";
import { destroy, give } from "./things";
import { obstacles, squareAround, things, walk, walls } from "./world";

// A foe's "kind" property in the map picks one of these. Its frame is counted in creatures.png.
const KINDS = {
  slime: { frame: 0, scale: 1, health: 2, speed: 0.45, leap: 4, color: palette.purple },
  bat: { frame: 2, scale: 1, health: 1, speed: 0.9, leap: 6, color: palette.blue },
  skeleton: { frame: 4, scale: 1, health: 3, speed: 0.65, leap: 5.5, color: palette.white },
  king: { frame: 6, scale: 2, health: 12, speed: 0.6, leap: 9, color: palette.red },
};
type Kind = typeof KINDS.slime;

const SIGHT = 88; // Foes notice the hero from this many pixels away.
const WAITING_DISTANCE = 28; // They come no nearer than this to a hero who is asleep.
const WARNING_TICKS = 30;

export interface Foe extends Rect {
  /** Where its object is in the map. */
  home: Point;
  wounds: number;
  /** The speed that a leap or a hit has given the foe. It dies away. */
  push: Point;
  /** The way in which the foe will leap when its crouch ends. */
  aim: Point;
  crouch: Timer;
  stun: Timer;
}

export function kindOf({ properties }: TiledObject): Kind {
  return Object.entries(KINDS).find(([name]) => name === properties.kind)?.[1] ?? KINDS.slime;
}

export function updateFoes(state: State, context: UpdateContext): void {
  for (const thing of things(state, "foe")) {
    // An object gets a new body when it is first seen, and when you have moved it in the map.
    let foe = state.foes[thing.id];
    if (!foe || distance(foe.home, thing) > 0) foe = state.foes[thing.id] = newFoe(thing);
    const kind = kindOf(thing);
    moveFoe(state, foe, kind);
    fight(state, foe, kind, context.sound);
    if (foe.wounds < kind.health) continue;
    destroy(state, thing.id, foe, kind.color);
    if (thing.properties.gives) give(state, thing.properties.gives, context);
  }
}

function newFoe(place: Point): Foe {
  const motion = { push: { x: 0, y: 0 }, aim: { x: 0, y: 0 } };
  return {
    ...squareAround(place, 10),
    ...motion,
    home: { x: place.x, y: place.y },
    wounds: 0,
    crouch: new Timer(),
    stun: new Timer(),
  };
}

function moveFoe(state: State, foe: Foe, kind: Kind): void {
  foe.stun.update();
  if (foe.crouch.update()) foe.push = vec.normalize(foe.aim, kind.leap);
  const away = distance(foe, state.hero);
  if (vec.length(foe.push) > 0.1) {
    walk(state, foe, foe.push);
    foe.push = vec.scale(foe.push, 0.9);
  } else if (state.hero.awake.done) {
    if (away > WAITING_DISTANCE && away < SIGHT * kind.scale) chase(state, foe, kind);
  } else if (foe.crouch.done && away < kind.leap * 9 && random.chance(0.04)) {
    foe.aim = vec.sub(state.hero, foe);
    foe.crouch.restart(WARNING_TICKS);
  } else if (foe.crouch.done && away < SIGHT * kind.scale) {
    chase(state, foe, kind);
  }
}

function chase(state: State, foe: Foe, kind: Kind): void {
  // A foe does not bother with a long way round.
  const options = { obstacles: obstacles(state), diagonal: true, maxCost: 16 };
  const path = walls.findPath(foe, state.hero, options);
  if (!path) return;
  const way = vec.sub(vec.center(path[0] ?? state.hero), vec.center(foe));
  walk(state, foe, vec.normalize(way, kind.speed));
}

function fight(state: State, foe: Foe, kind: Kind, sound: Sound): void {
  const body = squareAround(foe, foe.width * kind.scale);
  const isBig = kind.scale > 1;
  if (foe.stun.done && swordHits(state.hero, body)) {
    foe.wounds++;
    foe.stun.restart(isBig ? 30 : 14);
    foe.push = vec.normalize(vec.sub(foe, state.hero), 3 / kind.scale);
    // A hit puts only a small foe off its leap. That of a big one has to be dodged.
    if (!isBig) foe.crouch.restart(0);
    state.sparks.emit(body, { count: 6, life: [8, 16], speed: [1, 2.5] });
    state.camera.shake(2, 8);
    sound.play(strike);
  } else if ((foe.stun.done || isBig) && overlap(body, state.hero)) {
    hurtHero(state, foe, sound);
  }
}
