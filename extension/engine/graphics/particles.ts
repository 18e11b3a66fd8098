// Only bursts are kept, and each particle is worked out from its burst's seed and age when it is drawn. So
// thousands of particles are a few bytes of a snapshot.
import type { Point, Rect } from "../geometry";
import { checkColor } from "./color";
import type { Surface } from "./surface";

/**
 * A number, or the lowest and the highest value of a random number.
 * @example
 * ```ts
 * const life: Range = [20, 40];
 * // Each particle lasts from 20 to 40 ticks, and all have a speed of 2.
 * new Particles().emit(hero, { life, speed: 2 });
 * ```
 */
export type Range = number | readonly [min: number, max: number];

/**
 * How the particles of one burst look and move. Speeds are in pixels a tick.
 * @example
 * ```ts
 * const FIRE: ParticleOptions = { count: 30, gravity: -0.05, colors: [palette.yellow, palette.red], fade: true };
 * new Particles().emit(hero, FIRE);
 * ```
 */
export interface ParticleOptions {
  /** How many there are, up to 100,000. The default is 10. */
  count?: number;
  /** How many ticks each lasts. The default is 20 to 40. */
  life?: Range;
  /** How fast each sets off. The default is 0.3 to 1.5. */
  speed?: Range;
  /** Its direction in radians, where 0 is right and π/2 is down. The default is any. */
  angle?: Range;
  /** A speed to the right that is added to every particle's own speed. */
  vx?: number;
  /** A speed downwards that is added to every particle's own speed. */
  vy?: number;
  /** The speed downwards that each gains in a tick. */
  gravity?: number;
  /** The share of its speed that each loses in a tick, from 0 to 1. */
  drag?: number;
  /** Each gets one of these colours. The default is white. */
  colors?: readonly number[];
  /** Makes each go through all the colours in its life, in place of keeping one. */
  fade?: boolean;
  /** The side of each one's square at first. It shrinks to one pixel. The default is 2. */
  size?: Range;
  /** Ticks before they appear. */
  delay?: number;
}

/**
 * Particles that set off together, from a point or from all over a rectangle.
 * @example
 * ```ts
 * const sparks = new Particles();
 * sparks.emit(hero);
 * // Makes the sparks scroll with the ground.
 * for (const burst of sparks.bursts) burst.x -= 2;
 * ```
 */
export interface Burst extends ParticleOptions, Point, Partial<Omit<Rect, keyof Point>> {
  /** A whole number that decides all that is random in it. */
  seed: number;
  /** The ticks since it was emitted. */
  age: number;
}

const MAX_COUNT = 100_000;
const LIFE: Range = [20, 40];

const least = (range: Range): number => (typeof range === "number" ? range : range[0]);
const most = (range: Range): number => (typeof range === "number" ? range : range[1]);

/**
 * Sparks, dust and debris. Keep it in the state, and draw it with `screen.particles`.
 * @example
 * ```ts
 * // In init:
 * const sparks = new Particles();
 * // In update:
 * if (input.pressed("fire")) sparks.emit(hero, { count: 20, colors: [palette.yellow] });
 * sparks.update();
 * // In draw:
 * screen.particles(sparks);
 * ```
 */
export class Particles {
  /** The bursts that are under way. */
  bursts: Burst[] = [];

  /**
   * Lets particles fly from a point, or from all over a rectangle.
   * @example
   * ```ts
   * const dust = new Particles();
   * const feet = { x: hero.x, y: hero.y + hero.height, width: hero.width };
   * dust.emit(feet, { angle: [-Math.PI, 0], speed: [0.2, 0.6], colors: [palette.silver] });
   * ```
   */
  emit(
    { x, y, width = 0, height = 0 }: Point & Partial<Rect>,
    options: ParticleOptions = {},
  ): void {
    const seed = Math.floor(Math.random() * 2 ** 30);
    // A spread that is followed by more fields is 25 times as slow in Node 20.
    this.bursts.push(checkBurst(Object.assign({}, options, { x, y, width, height, seed, age: 0 })));
  }

  /** Moves all particles on by one tick. */
  update(): void {
    this.bursts = this.bursts.filter(
      (burst) => ++burst.age < (burst.delay ?? 0) + most(burst.life ?? LIFE),
    );
  }
}

function checkBurst(burst: Burst): Burst {
  const { count = 0, colors } = burst;
  if (!(count <= MAX_COUNT))
    throw new RangeError(`A burst may have 100,000 particles, not ${count}.`);
  if (colors && !(colors.length > 0))
    throw new TypeError("A burst's colors are a list, such as [palette.red].");
  colors?.forEach(checkColor);
  return burst;
}

const DIRECTIONS = 1024;
let cosines: Float64Array | undefined;

/** Scrambles the bits of a whole number. */
function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

/** @internal (left, top) is where the world's pixel (0, 0) is on the surface. */
export function drawBurst(surface: Surface, burst: Burst, left: number, top: number): void {
  const {
    count = 10,
    life = LIFE,
    speed = [0.3, 1.5],
    angle = [0, 2 * Math.PI],
    size = 2,
  } = checkBurst(burst);
  const {
    vx = 0,
    vy = 0,
    gravity = 0,
    drag = 0,
    colors = [0xffffff],
    fade,
    width = 0,
    height = 0,
  } = burst;
  const age = burst.age - (burst.delay ?? 0);
  if (!(age >= 0 && age < most(life))) return;
  const table = (cosines ??= Float64Array.from({ length: DIRECTIONS }, (_, at) =>
    Math.cos((2 * Math.PI * at) / DIRECTIONS),
  ));
  // How far a speed of 1 has led by now, and a gravity of 1.
  const flown = drag > 0 ? (1 - Math.pow(1 - Math.min(drag, 1), age)) / drag : age;
  const fallen = drag > 0 ? (age - flown) / drag : (age * (age - 1)) / 2;
  const [x, y] = [burst.x + vx * flown, burst.y + vy * flown + gravity * fallen];
  const steps = (range: Range, scale: number, count: number): [number, number] => [
    least(range) * scale,
    ((most(range) - least(range)) * scale) / count,
  ];
  const [minLife, perLife] = steps(life, 1, 1024);
  const [minReach, perReach] = steps(speed, flown, 1024);
  const [minTurn, perTurn] = steps(angle, DIRECTIONS / (2 * Math.PI), 4096);
  const [minSize, perSize] = steps(size, 1, 64);
  const seed = scramble(burst.seed | 0);

  for (let index = 0; index < count; index++) {
    const motion = scramble(seed + index);
    const lasts = minLife + (motion & 1023) * perLife;
    if (age >= lasts) continue;
    const look = scramble(motion + 1);
    const reach = minReach + ((motion >> 10) & 1023) * perReach;
    const turn = Math.floor(minTurn + (motion >>> 20) * perTurn + 0.5);
    const spent = age / lasts;
    const side = Math.ceil((minSize + (look & 63) * perSize) * (1 - spent));
    const across = x + reach * table[turn & (DIRECTIONS - 1)] + (((look >> 6) & 511) * width) / 512;
    const down =
      y +
      reach * table[(turn - DIRECTIONS / 4) & (DIRECTIONS - 1)] +
      (((look >> 15) & 511) * height) / 512;
    const x0 = Math.floor(across) + left - (side >> 1);
    const y0 = Math.floor(down) + top - (side >> 1);
    const color = colors[((fade ? spent : (look >>> 24) / 256) * colors.length) | 0];
    surface.fill(x0, y0, x0 + side, y0 + side, color & 0xffffff);
  }
}
