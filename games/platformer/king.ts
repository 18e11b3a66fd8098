// The boss. His whole fight is a script that reads from top to bottom: `tween` moves him, `wait`
// lets time pass, and `together` does several things at once. Change a number in mid-fight and save.
import { clamp, together, tween, wait } from "framepull";
import type { Point, Rect, Script, Sound } from "framepull";
import { arena } from "./level";

export const KING_HEALTH = 3;
const DIZZY_TICKS = 150;
const WAVE_SPEED = 1.6;

// His pictures in sprites.png, from the left.
export const [SITTING, CROUCHING, LEAPING, DIZZY] = [0, 1, 2, 3];

const FLOOR = arena.y + arena.height;
const GATE = { width: 16, height: FLOOR };
const GATE_OPEN = -FLOOR;

export class King implements Rect {
  width = 26;
  height = 20;
  x = arena.x + arena.width - 80;
  y = FLOOR - this.height;
  pose = CROUCHING;
  speech = "";
  entrance = { ...GATE, x: arena.x, y: GATE_OPEN };
  exit = { ...GATE, x: arena.x + arena.width - GATE.width, y: 0 };
  waves: (Rect & { vx: number })[] = [];
  /** How hard he has hit the ground in this tick. */
  thud = 0;
  #script?: Script;

  constructor(public health = KING_HEALTH) {}

  get isFighting(): boolean {
    return this.#script !== undefined && this.health > 0;
  }

  update(hero: Point, sound: Sound): void {
    this.thud = 0;
    if (hero.x > arena.x + 64) this.#script ??= this.wake(hero);
    this.#script?.next();
    if (this.thud > 0) sound.play(this.thud > 4 ? "explosion" : "hit");
    for (const wave of this.waves) wave.x += wave.vx;
    this.waves = this.waves.filter(({ x }) => x > this.entrance.x + 8 && x < this.exit.x);
  }

  /** A new script interrupts whatever he was doing. */
  stomp(hero: Point): void {
    this.health--;
    this.waves = [];
    this.#script = this.health > 0 ? this.recover(hero) : this.giveUp();
  }

  *wake(hero: Point): Script {
    yield* tween(this.entrance, { y: 0 }, 20, "inQuad");
    this.thud = 3;
    this.pose = SITTING;
    if (this.health === KING_HEALTH) yield* this.say("Who woke the King?");
    yield* this.fight(hero);
  }

  /** With each hit that he has taken, he hops more often and rests less. */
  *fight(hero: Point): Script {
    const anger = KING_HEALTH - this.health;
    while (true) {
      for (let hop = 0; hop < 2 + anger; hop++) {
        this.pose = CROUCHING;
        yield* wait(40 - 8 * anger);
        yield* this.hopTo(this.x + clamp(hero.x - this.x, -80, 80));
      }
      yield* this.slam(hero);
      this.pose = DIZZY;
      yield* wait(DIZZY_TICKS - 20 * anger);
    }
  }

  *hopTo(x: number): Script {
    this.pose = LEAPING;
    yield* together(tween(this, { x: this.inArena(x) }, 56), this.upAndDown(64, 56));
    this.thud = 2;
    this.pose = SITTING;
    yield* wait(12);
  }

  *upAndDown(height: number, ticks: number): Script {
    yield* tween(this, { y: this.y - height }, ticks / 2, "outQuad");
    yield* tween(this, { y: this.y + height }, ticks / 2, "inQuad");
  }

  /** He leaps out of sight, and his shadow shows where he will come down. */
  *slam(hero: Point): Script {
    this.pose = LEAPING;
    yield* tween(this, { y: -60 }, 30, "outQuad");
    yield* tween(this, { x: this.inArena(hero.x - 9) }, 25, "inOutSine");
    yield* wait(20);
    yield* tween(this, { y: FLOOR - this.height }, 25, "inCubic");
    this.thud = 8;
    for (const vx of [-WAVE_SPEED, WAVE_SPEED]) {
      this.waves.push({ x: this.x + 9, y: FLOOR - 7, width: 8, height: 7, vx });
    }
  }

  *recover(hero: Point): Script {
    this.pose = CROUCHING;
    yield* wait(30);
    // He hops to the far side, which gives the hero room to land.
    const middle = arena.x + arena.width / 2;
    yield* this.hopTo(hero.x < middle ? middle + 90 : middle - 116);
    yield* this.fight(hero);
  }

  *giveUp(): Script {
    yield* wait(40);
    yield* this.say("Ow! Take the flag, then.");
    this.pose = LEAPING;
    yield* together(
      tween(this, { y: -100 }, 40, "outQuad"),
      tween(this.entrance, { y: GATE_OPEN }, 90, "inQuad"),
      tween(this.exit, { y: GATE_OPEN }, 90, "inQuad"),
    );
  }

  *say(speech: string): Script {
    this.speech = speech;
    yield* wait(110);
    this.speech = "";
  }

  inArena(x: number): number {
    return clamp(x, this.entrance.x + GATE.width + 3, this.exit.x - this.width - 3);
  }
}
