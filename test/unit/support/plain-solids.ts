// Maps of tiles with any shapes, and the plain geometry that tests compare `move` and `raycast` with.
import fc from "fast-check";
import { TileMap } from "../../../extension/engine";

export const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
/** Whole numbers, which meet corners and seams exactly, and fractions. */
export const amount = (min, max) =>
  fc.oneof(
    whole(min, max),
    whole(min * 997, max * 997).map((n) => n / 997),
  );
export const corners = ({ x, y, width, height }) => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

const SQUARE = corners({ x: 0, y: 0, width: 8, height: 8 });
const point = fc.record({ x: amount(0, 8), y: amount(0, 8) });
/** Some are concave, and some cross themselves. */
const polygon = fc.oneof(
  fc.array(point, { minLength: 3, maxLength: 6 }),
  fc.constant(SQUARE.slice(1)),
  fc.constant(corners({ x: 0, y: 4, width: 8, height: 4 })),
);

/** 8×8 cells. Tile 1 is whole, and 2 to 4 have shapes. `polygons` gives each cell's shape in the map's pixels. */
export const worlds = fc
  .tuple(
    fc.tuple(polygon, polygon, polygon),
    fc.array(fc.tuple(whole(0, 7), whole(0, 7), whole(1, 4), whole(0, 7)), {
      maxLength: 45,
      size: "max",
    }),
  )
  .map(([[two, three, four], cells]) => {
    const [map, shapes] = [new TileMap(8, 8), { 2: two, 3: three, 4: four }];
    const byCell = new Map();
    for (const [column, row, tile, bits] of cells) {
      const flip = { flipX: !!(bits & 1), flipY: !!(bits & 2), flipDiagonal: !!(bits & 4) };
      map.set(column, row, tile, flip);
      const points = (shapes[tile] ?? SQUARE).map((at) => {
        const [x, y] = flip.flipDiagonal ? [at.y, at.x] : [at.x, at.y];
        return { x: 8 * column + (flip.flipX ? 8 - x : x), y: 8 * row + (flip.flipY ? 8 - y : y) };
      });
      byCell.set(row * 8 + column, points);
    }
    const polygons = () => [...byCell].filter(([at]) => map.tiles[at]).map(([, points]) => points);
    return { map, shapes, polygons, toString: () => JSON.stringify([shapes, cells]) };
  });

export const sidesOf = (points) => points.map((b, at) => [points.at(at - 1), b]);

export function holdsPoint(points, { x, y }) {
  const crossed = sidesOf(points).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x),
  );
  return crossed.length % 2 === 1;
}

/** Whether a polygon reaches more than `depth` into a box. */
export function reachesInto(points, box, depth = 1e-6) {
  const clips = ([a, b]) => {
    let [from, to] = [0, 1];
    for (const [axis, side] of [
      ["x", "width"],
      ["y", "height"],
    ]) {
      const ends = [box[axis] + depth, box[axis] + box[side] - depth];
      const times = ends.map((end) => (end - a[axis]) / (b[axis] - a[axis]));
      [from, to] = [Math.max(from, Math.min(...times)), Math.min(to, Math.max(...times))];
    }
    return from < to && (a.x !== b.x || a.y !== b.y);
  };
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return sidesOf(points).some(clips) || holdsPoint(points, middle);
}
