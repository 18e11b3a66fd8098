import { lerp, type Point, type Rect } from "./geometry";

/**
 * Arithmetic on points as vectors. No function changes its arguments.
 * @example
 * ```ts
 * // The velocity of a foe that runs at the hero, at 2 pixels a tick.
 * const foe = { x: 200, y: 40 };
 * const velocity = vec.normalize(vec.sub(hero, foe), 2);
 * ```
 */
export const vec = {
  /**
   * The sum of two vectors.
   * @example
   * ```ts
   * vec.add({ x: 1, y: 2 }, { x: 10, y: 20 }); // { x: 11, y: 22 }
   * ```
   */
  add: (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y }),
  /**
   * The vector that leads from `b` to `a`.
   * @example
   * ```ts
   * const toPointer = vec.sub(input.mouse, hero);
   * ```
   */
  sub: (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y }),
  /**
   * The vector times a number.
   * @example
   * ```ts
   * vec.scale({ x: 4, y: -2 }, 0.5); // { x: 2, y: -1 }
   * ```
   */
  scale: ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor }),
  /**
   * How long the vector is.
   * @example
   * ```ts
   * vec.length({ x: 3, y: 4 }); // 5
   * ```
   */
  length: ({ x, y }: Point): number => Math.sqrt(x * x + y * y),
  /**
   * The dot product, which is positive while the two point the same way.
   * @example
   * ```ts
   * const guard = { x: 100, y: 50, facing: { x: -1, y: 0 } };
   * const isInFront = vec.dot(guard.facing, vec.sub(hero, guard)) > 0;
   * ```
   */
  dot: (a: Point, b: Point): number => a.x * b.x + a.y * b.y,
  /**
   * The vector with a length of 1, or of `length`. The zero vector stays as it is.
   * @example
   * ```ts
   * vec.normalize({ x: 3, y: 4 }, 10); // { x: 6, y: 8 }
   * ```
   */
  normalize(vector: Point, length: number = 1): Point {
    return vec.scale(vector, length / (vec.length(vector) || 1));
  },
  /**
   * The vector, turned clockwise by an angle in radians.
   * @example
   * ```ts
   * // The velocities of three bullets that fan out.
   * const shots = [-0.2, 0, 0.2].map((angle) => vec.rotate({ x: 4, y: 0 }, angle));
   * ```
   */
  rotate({ x, y }: Point, angle: number): Point {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: x * cos - y * sin, y: x * sin + y * cos };
  },
  /**
   * The direction of the vector, in radians clockwise from the right.
   * @example
   * ```ts
   * const arrow = { x: 80, y: 40, velocity: { x: 3, y: 1 } };
   * screen.sprite(sheet, arrow.x, arrow.y, { angle: vec.angle(arrow.velocity) });
   * ```
   */
  angle: ({ x, y }: Point): number => Math.atan2(y, x),
  /**
   * The vector in a direction, with a length of 1, or of `length`.
   * @example
   * ```ts
   * // The velocities of a ring of eight bullets.
   * const ring = Array.from({ length: 8 }, (_, i) => vec.fromAngle((i * Math.PI) / 4, 2));
   * ```
   */
  fromAngle: (angle: number, length: number = 1): Point => vec.rotate({ x: length, y: 0 }, angle),
  /**
   * The point that lies `amount` of the way from `from` (0) to `to` (1).
   * @example
   * ```ts
   * vec.lerp({ x: 0, y: 0 }, { x: 10, y: 20 }, 0.5); // { x: 5, y: 10 }
   * ```
   */
  lerp(from: Point, to: Point, amount: number): Point {
    return { x: lerp(from.x, to.x, amount), y: lerp(from.y, to.y, amount) };
  },
  /**
   * The point, moved straight towards `target` by at most `step`.
   * @example
   * ```ts
   * // Walks the hero to the pointer, at 2 pixels a tick.
   * Object.assign(hero, vec.approach(hero, input.mouse, 2));
   * ```
   */
  approach(point: Point, target: Point, step: number): Point {
    const way = vec.sub(target, point);
    if (vec.length(way) <= step) return { x: target.x, y: target.y };
    return vec.add(point, vec.normalize(way, step));
  },
  /**
   * The middle of a rectangle. Given a point with no size, it returns that position.
   * @example
   * ```ts
   * vec.center({ x: 10, y: 10, width: 8, height: 16 }); // { x: 14, y: 18 }
   * ```
   */
  center({ x, y, width = 0, height = 0 }: Point & Partial<Rect>): Point {
    return { x: x + width / 2, y: y + height / 2 };
  },
};
