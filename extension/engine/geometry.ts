/** A position, in pixels. */
export interface Point {
  /** Pixels from the left. */
  x: number;
  /** Pixels from the top. */
  y: number;
}

/** A width and a height, in pixels. */
export interface Size {
  /** Pixels across. */
  width: number;
  /** Pixels down. */
  height: number;
}

/** A rectangle, placed by its top left corner. */
export interface Rect extends Point, Size {}

/** A circle, placed by its centre. */
export interface Circle extends Point {
  /** Pixels from the centre to the edge. */
  radius: number;
}

/** The value, kept from going below `min` or above `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The value, wrapped into the range from `min` up to, but not including, `max`. */
export function wrap(value: number, min: number, max: number): number {
  if (max <= min) return min;
  if (value >= min && value < max) return value;
  const span = max - min;
  const wrapped = min + ((((value - min) % span) + span) % span);
  // Rounding can land a value just below `min` on `max` itself.
  return wrapped >= max ? min : wrapped;
}

/** The number that lies `amount` of the way from `from` (0) to `to` (1). */
export function lerp(from: number, to: number, amount: number): number {
  return from * (1 - amount) + to * amount;
}

/** The value, moved towards `target` by at most `step`. */
export function approach(value: number, target: number, step: number): number {
  return clamp(target, value - step, value + step);
}

/** The length of the straight line between two points. */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

/** The direction from one point to another, in radians: 0 is right and π/2 is down. */
export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** Whether two rectangles share some area. Rectangles that only touch do not. */
export function overlap(a: Rect, b: Rect): boolean {
  return (
    Math.max(a.x, b.x) < Math.min(a.x + a.width, b.x + b.width) &&
    Math.max(a.y, b.y) < Math.min(a.y + a.height, b.y + b.height)
  );
}

/** Whether two circles share some area. Circles that only touch do not. */
export function overlapCircles(a: Circle, b: Circle): boolean {
  return distance(a, b) < a.radius + b.radius;
}

/** Whether the point lies in the rectangle. The right and bottom edges are outside. */
export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
