// The solid part of a tile, as the edges that a body or a ray can hit.
import type { Point, Rect, Size } from "../geometry";
import { vec } from "../vec";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./blit";
import { cornersOf } from "./layout";

/**
 * The solid part of a tile, in pixels. `{ left, right }` is ground that is so high at the tile's two sides. A rectangle, or a list of
 * a polygon's corners, is measured from the tile's top left corner.
 *
 * @example
 * ```ts
 * const ramp: TileShape = { left: 0, right: 8 };
 * const post: TileShape = { x: 3, y: 0, width: 2, height: 8 };
 * map.move(hero, 1, 1, { shapes: { 2: ramp, 3: post } });
 * ```
 */
export type TileShape = { left: number; right: number } | Rect | readonly Point[];

/** @internal A line from `a` to `b`, which stops only what comes from the side that its `normal` points to. */
export interface Edge {
  a: Point;
  b: Point;
  normal: Point;
}

/** @internal */
export interface Outline {
  edges: Edge[];
  polygons: (readonly Point[])[];
}

/** @internal The outlines of a map's tiles. A tile that fills its cell has none. */
export interface Outlines {
  of(tile: number, flips: number): Outline | undefined;
  /** The most pixels by which an outline sticks out of its cell. */
  overhang: number;
}

/** @internal Its normal points to the left of the way from `a` to `b`, which is out of a clockwise polygon. */
export function edgeBetween(a: Point, b: Point): Edge {
  const [x, y] = [b.y - a.y, a.x - b.x];
  const length = Math.sqrt(x * x + y * y);
  return { a, b, normal: { x: x / length + 0, y: y / length + 0 } };
}

/** Positive if `point` is to the right of the way from `a` to `b`. */
function sideOf(a: Point, b: Point, point: Point): number {
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** Whether two sides of a polygon that are not neighbours cross or touch. */
function crossesItself(sides: Edge[]): boolean {
  const reaches = ({ a, b }: Edge, other: Edge): boolean =>
    sideOf(a, b, other.a) * sideOf(a, b, other.b) < 1e-9 &&
    Math.max(a.x, b.x) >= Math.min(other.a.x, other.b.x) &&
    Math.max(a.y, b.y) >= Math.min(other.a.y, other.b.y);
  return sides.some((side, at) =>
    sides
      .slice(at + 2, at === 0 ? -1 : undefined)
      .some((other) => reaches(side, other) && reaches(other, side)),
  );
}

/** @internal A line, and a polygon that crosses itself, stop a body from both sides. */
export function outlineOf(polygons: (readonly Point[])[], lines: Point[][] = []): Outline {
  const edges: Edge[] = [];
  for (const corners of [...polygons, ...lines.map((line) => [...line, ...[...line].reverse()])]) {
    const sides = corners
      .map((b, at) => edgeBetween(corners.at(at - 1)!, b))
      .filter(({ a, b }) => a.x !== b.x || a.y !== b.y);
    const area = sides.reduce((sum, { a, b }) => sum + sideOf(corners[0], a, b), 0);
    const turn = crossesItself(sides) ? 0 : area;
    sides.forEach((side, at) => {
      const { a, b, normal } = side;
      if (turn >= 0) edges.push(side);
      if (turn <= 0) edges.push(edgeBetween(b, a));
      // Where the outline turns right round, an edge with no length stops what comes along the line.
      if (vec.dot(normal, sides.at(at - 1)!.normal) < -0.999999)
        edges.push({ a, b: a, normal: { x: normal.y, y: 0 - normal.x } });
    });
  }
  return { edges, polygons };
}

/** @internal */
export function boxOutline(box: Rect): Outline {
  const corners = cornersOf(box);
  return {
    edges: corners.map((a, at) => edgeBetween(a, corners[(at + 1) % 4])),
    polygons: [corners],
  };
}

/** @internal */
export function isInside({ polygons }: Outline, x: number, y: number): boolean {
  return polygons.some((corners) =>
    corners.reduce((isIn, b, at) => {
      const a = corners.at(at - 1)!;
      return isIn !== (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y));
    }, false),
  );
}

/** @internal The outline of a shape that a game has given for a tile, mirrored as the tile is. */
export function shapeOutline(tile: number, shape: TileShape, cell: Size, flips: number): Outline {
  const { width, height } = cell;
  let corners = shape as readonly Point[];
  if (shape && typeof shape === "object" && !Array.isArray(shape)) {
    const { left, right } = shape as { left: number; right: number };
    const [topLeft, topRight, ...feet] = cornersOf({ x: 0, y: 0, width, height });
    corners =
      "width" in shape
        ? cornersOf(shape)
        : [{ ...topLeft, y: height - left }, { ...topRight, y: height - right }, ...feet];
  }
  const isInCell = (at: Point): boolean =>
    at?.x >= 0 && at.x <= width && at.y >= 0 && at.y <= height;
  if (!Array.isArray(corners) || corners.length < 3 || !corners.every(isInCell)) {
    throw new RangeError(
      `The shape of tile ${tile} must be { left, right }, a rectangle, or a list of three or more points, and lie within the tile's ${width}×${height} pixels.`,
    );
  }
  const flipped = corners.map((corner: Point) => {
    const { x, y } =
      flips & FLIP_DIAGONAL
        ? { x: (corner.y * width) / height, y: (corner.x * height) / width }
        : corner;
    return { x: flips & FLIP_X ? width - x : x, y: flips & FLIP_Y ? height - y : y };
  });
  return outlineOf([flipped]);
}
