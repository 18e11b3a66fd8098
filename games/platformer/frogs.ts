// A frog's behaviour is a generator: it reads from top to bottom, and each `yield` waits for the next tick.
// Change `patrol` and save. Each frog goes on from the `yield` at which it stands, even in mid-air.
import { distance, wait, type Point, type Rect, type Script } from "framepull";
import { frogHomes, ground } from "./level";

const GRAVITY = 0.2;
const MAX_FALL_SPEED = 6;
const HOP_LENGTH = 22;
const FLAT_TICKS = 180;

// Tiles of sprites.png.
const [SITTING, CROUCHING, LEAPING, FLAT] = [25, 26, 27, 28];

// Saves, rewinds and replays keep top-level variables, just as they keep the state.
/** The frogs, by the IDs of their objects in the map. */
export const frogs = new Map<number, Frog>();
export let stomps = 0;

export class Frog implements Rect {
  x: number;
  y: number;
  width = 12;
  height = 10;
  facing = -1;
  pose = SITTING;
  #vx = 0;
  #vy = 0;
  #isOnGround = true;
  #script: Script = this.patrol();

  constructor(readonly home: Point) {
    this.x = home.x - this.width / 2;
    this.y = home.y - this.height;
  }

  get isFlat(): boolean {
    return this.pose === FLAT;
  }

  update(): void {
    this.#script.next();
    this.#vy = Math.min(this.#vy + GRAVITY, MAX_FALL_SPEED);
    const hits = ground.move(this, this.#vx, this.#vy);
    if (hits.up || hits.down) this.#vy = 0;
    if (hits.down) this.#vx = 0;
    this.#isOnGround = hits.down;
  }

  /** A new script interrupts whatever the frog was doing. */
  stomp(): void {
    stomps++;
    this.#vx = this.#vy = 0;
    this.pose = FLAT;
    this.#script = this.recover();
  }

  *patrol(): Script {
    while (true) {
      for (let hop = 1; hop <= 2; hop++) {
        yield* wait(25);
        yield* this.leapTo(this.home.x - hop * HOP_LENGTH, 2);
      }
      this.pose = CROUCHING;
      yield* wait(40);
      yield* this.leapTo(this.home.x, 4.5);
    }
  }

  *recover(): Script {
    yield* wait(FLAT_TICKS);
    this.pose = SITTING;
    yield* this.patrol();
  }

  *leapTo(x: number, speed: number): Script {
    const ticksInAir = (2 * speed) / GRAVITY;
    this.#vx = (x - this.width / 2 - this.x) / ticksInAir;
    this.#vy = -speed;
    this.facing = Math.sign(this.#vx) || this.facing;
    this.pose = LEAPING;
    this.#isOnGround = false;
    while (!this.#isOnGround) yield;
    this.pose = SITTING;
  }
}

export function resetFrogs(): void {
  frogs.clear();
  stomps = 0;
}

/** A frog comes to life when its home is about to come into view, and anew when you have moved that in the map. */
export function updateFrogs(view: Rect): void {
  for (const [id, frog] of frogs) {
    if (frogHomes.some((home) => home.id === id && distance(home, frog.home) === 0)) frog.update();
    else frogs.delete(id);
  }
  for (const { id, x, y } of frogHomes) {
    if (!frogs.has(id) && x < view.x + view.width + 64) frogs.set(id, new Frog({ x, y }));
  }
}
