import { lerp, type Point, type Rect } from "./geometry";

/** Arithmetic on points as vectors. Each function makes a new point, and changes none. */
export const vec = {
  /** The sum of two vectors. */
  add: (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y }),
  /** The vector that leads from `b` to `a`. */
  sub: (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y }),
  /** The vector times a number. */
  scale: ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor }),
  /** How long the vector is. */
  length: ({ x, y }: Point): number => Math.sqrt(x * x + y * y),
  /** The dot product, which is positive while the two point the same way. */
  dot: (a: Point, b: Point): number => a.x * b.x + a.y * b.y,
  /** The vector with a length of 1, or of `length`. The zero vector stays as it is. */
  normalize(vector: Point, length: number = 1): Point {
    return vec.scale(vector, length / (vec.length(vector) || 1));
  },
  /** The vector, turned clockwise by an angle in radians. */
  rotate({ x, y }: Point, angle: number): Point {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: x * cos - y * sin, y: x * sin + y * cos };
  },
  /** The direction of the vector, in radians clockwise from the right. */
  angle: ({ x, y }: Point): number => Math.atan2(y, x),
  /** The vector in a direction, with a length of 1, or of `length`. */
  fromAngle: (angle: number, length: number = 1): Point => vec.rotate({ x: length, y: 0 }, angle),
  /** The point that lies `amount` of the way from `from` (0) to `to` (1). */
  lerp(from: Point, to: Point, amount: number): Point {
    return { x: lerp(from.x, to.x, amount), y: lerp(from.y, to.y, amount) };
  },
  /** The point, moved straight towards `target` by at most `step`. */
  approach(point: Point, target: Point, step: number): Point {
    const way = vec.sub(target, point);
    if (vec.length(way) <= step) return { x: target.x, y: target.y };
    return vec.add(point, vec.normalize(way, step));
  },
  /** The middle of a rectangle. That of a point is the point. */
  center({ x, y, width = 0, height = 0 }: Point & Partial<Rect>): Point {
    return { x: x + width / 2, y: y + height / 2 };
  },
};
