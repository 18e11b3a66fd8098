/**
 * A position, in pixels.
 * @example
 * ```ts
 * const home: Point = { x: 40, y: 96 };
 * // Any object with an x and a y is a point, so the hero's rectangle is a point too.
 * if (distance(hero, home) < 8) sound.play("win");
 * ```
 */
export interface Point {
  /** Pixels from the left. */
  x: number;
  /** Pixels from the top. */
  y: number;
}

/**
 * A width and a height, in pixels.
 * @example
 * ```ts
 * const area = ({ width, height }: Size) => width * height;
 * area({ width: 16, height: 8 }); // 128
 * ```
 */
export interface Size {
  /** Pixels across. */
  width: number;
  /** Pixels down. */
  height: number;
}

/**
 * A rectangle, placed by its top left corner.
 * @example
 * ```ts
 * const door: Rect = { x: 200, y: 80, width: 16, height: 32 };
 * if (overlap(hero, door)) sound.play("win");
 * ```
 */
export interface Rect extends Point, Size {}

/**
 * A circle, placed by its centre.
 * @example
 * ```ts
 * const ball: Circle = { x: 128, y: 64, radius: 4 };
 * screen.fillCircle(ball.x, ball.y, ball.radius, palette.white);
 * ```
 */
export interface Circle extends Point {
  /** Pixels from the centre to the edge. */
  radius: number;
}

/**
 * The value, kept from going below `min` or above `max`.
 * @example
 * ```ts
 * clamp(300, 0, 255); // 255
 * // Keeps the hero on a screen that is 256 pixels wide.
 * hero.x = clamp(hero.x, 0, 256 - hero.width);
 * ```
 */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/**
 * The value, wrapped into the range from `min` up to, but not including, `max`.
 * @example
 * ```ts
 * wrap(-1, 0, 4); // 3
 * // A hero who leaves on the right comes back on the left.
 * hero.x = wrap(hero.x + 2, 0, 256);
 * ```
 */
export function wrap(value: number, min: number, max: number): number {
  if (max <= min) return min;
  if (value >= min && value < max) return value;
  const span = max - min;
  const wrapped = min + ((((value - min) % span) + span) % span);
  // Rounding can land a value just below `min` on `max` itself.
  return wrapped >= max ? min : wrapped;
}

/**
 * The number that lies `amount` of the way from `from` (0) to `to` (1).
 * @example
 * ```ts
 * lerp(10, 20, 0.25); // 12.5
 * // In each tick, the hero covers a tenth of the way to the pointer.
 * hero.x = lerp(hero.x, input.mouse.x, 0.1);
 * ```
 */
export function lerp(from: number, to: number, amount: number): number {
  return from * (1 - amount) + to * amount;
}

/**
 * The value, moved towards `target` by at most `step`.
 * @example
 * ```ts
 * // Friction: a speed drops by 0.5 in each tick, and stops at exactly 0.
 * approach(2, 0, 0.5); // 1.5
 * approach(0.25, 0, 0.5); // 0
 * ```
 */
export function approach(value: number, target: number, step: number): number {
  return clamp(target, value - step, value + step);
}

/**
 * The length of the straight line between two points.
 * @example
 * ```ts
 * distance({ x: 0, y: 0 }, { x: 3, y: 4 }); // 5
 * const isNear = distance(hero, input.mouse) < 32;
 * ```
 */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

/**
 * The direction from one point to another, in radians: 0 is right and π/2 is down.
 * @example
 * ```ts
 * // Aims a bullet at the pointer, at 4 pixels a tick.
 * const velocity = vec.fromAngle(angleTo(hero, input.mouse), 4);
 * ```
 */
export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/**
 * Whether two rectangles share some area. Rectangles that only touch do not.
 * @example
 * ```ts
 * let coins = [{ x: 64, y: 32, width: 8, height: 8 }];
 * // Removes the coins that the hero has reached.
 * coins = coins.filter((coin) => !overlap(hero, coin));
 * ```
 */
export function overlap(a: Rect, b: Rect): boolean {
  return (
    Math.max(a.x, b.x) < Math.min(a.x + a.width, b.x + b.width) &&
    Math.max(a.y, b.y) < Math.min(a.y + a.height, b.y + b.height)
  );
}

/**
 * Whether two circles share some area. Circles that only touch do not.
 * @example
 * ```ts
 * const ship = { x: 0, y: 0, radius: 6 };
 * overlapCircles(ship, { x: 9, y: 0, radius: 4 }); // true
 * overlapCircles(ship, { x: 10, y: 0, radius: 4 }); // false
 * ```
 */
export function overlapCircles(a: Circle, b: Circle): boolean {
  return distance(a, b) < a.radius + b.radius;
}

/**
 * Whether the point lies in the rectangle. The right and bottom edges are outside.
 * @example
 * ```ts
 * const button = { x: 96, y: 120, width: 64, height: 16 };
 * if (input.pressed("MouseLeft") && contains(button, input.mouse)) sound.play("blip");
 * ```
 */
export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
