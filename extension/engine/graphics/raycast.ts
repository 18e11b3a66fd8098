// `TileMap.raycast`. A ray is followed as two threads, one just to its left and one just to its right, and it ends when both have
// been cut. So it passes along a wall or by a corner, but never through a seam or between two tiles that meet at their corners.
import type { Point } from "../geometry";
import { vec } from "../vec";
import { checkOrthogonal, type Hit } from "./collide";
import { isInside, type Edge } from "./outline";
import { grown, swept, type Solid, type Solids } from "./solids";

/** Places that are fewer pixels apart than this are the same. */
const SAME = 1e-8;
/** How far the threads are from the ray where they begin, in pixels. */
const ASIDE = 1e-6;

/** Where a thread is cut. One that begins inside a solid has no edge. */
interface Cut {
  distance: number;
  solid: Solid;
  edge?: Edge;
}

export function castRay(solids: Solids, source: Point, target: Point): Hit | undefined {
  checkOrthogonal(solids.map, "Rays");
  const [from, to] = [vec.center(source), vec.center(target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  if (!Number.isFinite(length)) {
    throw new RangeError(
      `A ray needs two finite places, not (${from.x}, ${from.y}) and (${to.x}, ${to.y}).`,
    );
  }
  const way = length > 0 ? { x: dx / length, y: dy / length } : { x: 1, y: 0 };
  const cuts: (Cut | undefined)[] = [undefined, undefined];
  const cut = (thread: number, distance: number, solid: Solid, edge?: Edge): void => {
    if (distance < (cuts[thread]?.distance ?? Infinity)) cuts[thread] = { distance, solid, edge };
  };
  const startsIn = (solid: Solid, side: number): boolean =>
    isInside(
      solid.outline,
      from.x - solid.x + (way.x - side * way.y * 0.5) * ASIDE,
      from.y - solid.y + (way.y + side * way.x * 0.5) * ASIDE,
    );
  const test = (solid: Solid, mayHoldStart: boolean): void => {
    const [x, y] = [from.x - solid.x, from.y - solid.y];
    for (const edge of solid.outline.edges) {
      const { a, b, normal } = edge;
      const speed = normal.x * way.x + normal.y * way.y;
      if (speed >= 0 || (solid.isOneWay && !solids.isFloor(normal))) continue;
      // As the edge faces the ray, `a` is further to the ray's right than `b` is.
      const right = way.x * (a.y - y) - way.y * (a.x - x);
      const left = way.x * (b.y - y) - way.y * (b.x - x);
      const distance = (normal.x * (a.x - x) + normal.y * (a.y - y)) / speed;
      if (distance < -SAME || distance > length - SAME) continue;
      if (left < -SAME && right >= -SAME) cut(0, distance, solid, edge);
      if (left <= SAME && right > SAME) cut(1, distance, solid, edge);
    }
    if (!mayHoldStart || solid.isOneWay) return;
    // An edge at the very start comes first, since it has a normal.
    for (const thread of [0, 1]) if (startsIn(solid, 2 * thread - 1)) cut(thread, SAME, solid);
  };

  const start = { ...from, width: 0, height: 0 };
  for (const solid of solids.othersIn(grown(swept(start, dx, dy), 1), start)) {
    if (solid.obstacle !== source && solid.obstacle !== target) test(solid, true);
  }
  const end = (): number => Math.max(cuts[0]?.distance ?? length, cuts[1]?.distance ?? length);
  visitAlong(solids, from, way, end, test);

  const [one, other] = cuts;
  if (!one || !other) return undefined;
  const isTie = Math.abs(one.distance - other.distance) <= 2 * SAME;
  const { distance, solid, edge } = (isTie ? one.edge : one.distance > other.distance)
    ? one
    : other;
  if (!edge) return solids.describe(solid, { x: 0, y: 0 }, from);
  const place = vec.add(from, vec.scale(way, Math.max(distance, 0)));
  return solids.describe(solid, edge.normal, place, vec.add(edge.a, solid), vec.add(edge.b, solid));
}

/** One axis, in cells: where the ray starts, how far it goes with each pixel of its length, how near a cell must be, and the map's ends. */
type RayAxis = Record<"start" | "speed" | "margin" | "first" | "last", number>;

/** Visits the solid tiles that a ray may touch inside the map, one column or row at a time, until it is further along than `end` says. */
function visitAlong(
  solids: Solids,
  from: Point,
  way: Point,
  end: () => number,
  visit: (solid: Solid, mayHoldStart: boolean) => void,
): void {
  const { layout, columns, rows, tileWidth, tileHeight } = solids.map;
  const axisOf = (axis: "x" | "y", size: number, first: number, count: number): RayAxis => ({
    start: (from[axis] - layout[axis]) / size,
    speed: way[axis] / size,
    margin: (solids.overhang + 100 * ASIDE) / size,
    first,
    last: first + count - 1,
  });
  const across = axisOf("x", tileWidth, layout.firstColumn, columns);
  const down = axisOf("y", tileHeight, layout.firstRow, rows);
  const isX = Math.abs(across.speed) >= Math.abs(down.speed);
  const [main, side] = isX ? [across, down] : [down, across];
  // The ray is beside the map, on the slower axis, before `enters` and after `leaves`.
  const limits = [side.first - side.margin, side.last + 1 + side.margin];
  const times = limits.map((limit) => (limit - side.start) / side.speed);
  const [enters, leaves] = [Math.max(Math.min(...times), 0), Math.max(...times)];
  if (!(enters <= leaves) || enters === Infinity) return;
  const step = Math.sign(main.speed);
  const nearest = Math.floor(main.start + main.speed * enters - step * main.margin);
  let line = step > 0 ? Math.max(nearest, main.first) : Math.min(nearest, main.last);
  for (let stop = Math.min(end(), leaves); line >= main.first && line <= main.last; line += step) {
    const near = (line + 0.5 - step * (0.5 + main.margin) - main.start) / main.speed;
    if (near > stop) return;
    const one = side.start + side.speed * Math.max(near, 0);
    const other = side.start + side.speed * (near + (1 + 2 * main.margin) / (step * main.speed));
    const last = Math.min(Math.floor(Math.max(one, other) + side.margin), side.last);
    const first = Math.max(Math.floor(Math.min(one, other) - side.margin), side.first);
    for (let at = first; at <= last; at++) {
      const solid = isX ? solids.tileAt(line, at) : solids.tileAt(at, line);
      if (!solid) continue;
      visit(solid, near <= 0);
      stop = Math.min(end(), leaves);
    }
  }
}
