import assert from "node:assert/strict";
import fc from "fast-check";
import { TileMap, vec } from "../../../extension/engine";
import { amount, corners, holdsPoint, sidesOf, whole, worlds } from "../support/plain-solids";
import { holds } from "../support/seeded";

const at = (x, y) => ({ x, y });
const text = (art) => TileMap.fromText(art, { "#": 1, "=": 2 });
/** A place that is in line with no corner. */
const anywhere = fc
  .tuple(whole(-20, 84), whole(-20, 84), whole(1, 9999))
  .map(([x, y, n]) => at(x + Math.sin(n), y + Math.sin(7 * n + 1)));

/** Tries every side of every polygon. */
function plainDistance(polygons, from, to) {
  if (polygons.some((points) => holdsPoint(points, from))) return 0;
  const cross = (a, b) => a.x * b.y - a.y * b.x;
  const ray = vec.sub(to, from);
  const times = polygons.flatMap(sidesOf).map(([a, b]) => {
    const [side, start] = [vec.sub(b, a), vec.sub(a, from)];
    const [time, along] = [side, ray].map((each) => cross(start, each) / cross(ray, side));
    return time >= 0 && time <= 1 && along >= 0 && along <= 1 ? time : Infinity;
  });
  return Math.min(...times) * vec.length(ray);
}

describe("raycast", () => {
  it("finds what trying every side of every shape finds", () => {
    const rect = fc.record({
      x: amount(0, 60),
      y: amount(0, 60),
      width: amount(1, 9),
      height: amount(1, 9),
    });
    const agrees = fc.property(
      worlds,
      anywhere,
      anywhere,
      rect,
      ({ map, shapes, polygons }, from, to, door) => {
        fc.pre(!holdsPoint(corners(door), from) && vec.length(vec.sub(to, from)) > 0);
        const hit = map.raycast(from, to, { shapes, obstacles: [door] });
        const distance = plainDistance([...polygons(), corners(door)], from, to);
        assert.equal(!hit, distance === Infinity);
        if (!hit) return;
        assert.ok(Math.abs(vec.length(vec.sub(hit, from)) - distance) < 1e-6);
        assert.ok(hit.obstacle === door || map.get(hit.cell.column, hit.cell.row) > 0);
        if (distance > 0) assert.ok(vec.dot(hit.normal, vec.sub(to, from)) < 0);
        assert.ok(Math.abs(vec.length(hit.normal) - Math.sign(distance)) < 1e-9);
      },
    );
    holds(agrees, 500);
  });

  it("stops where a thin body that falls stops", () => {
    const agrees = fc.property(
      worlds,
      anywhere,
      fc.subarray([1, 2, 3]),
      ({ map, shapes }, { x }, oneWay) => {
        const options = { shapes, oneWay, edges: ["down"] as const, maxSlope: 1e9 };
        const body = { x, y: -2, width: 1e-7, height: 1 };
        map.move(body, 0, 99, options);
        assert.ok(Math.abs(map.raycast(at(x, -1), at(x, 99), options).y - body.y - 1) < 1e-2);
      },
    );
    holds(agrees, 200);
  });

  it("never slips between two tiles that meet at a corner, or along a seam", () => {
    const map = text(`...#\n..#.\n.#..\n#...`);
    const crosses = fc.property(
      whole(1, 3),
      amount(0, 6),
      amount(1, 6),
      fc.boolean(),
      fc.constantFrom(-1, 1),
      (n, a, b, swap, sign) => {
        const [corner, way] = [
          at(8 * n, 32 - 8 * n),
          swap ? at(sign * a, sign * b) : at(sign * b, sign * a),
        ];
        const hit = map.raycast(vec.sub(corner, way), vec.add(corner, way));
        assert.ok(vec.length(vec.sub(hit, corner)) < 1e-6);
      },
    );
    holds(crosses);
    assert.equal(text(`.#\n.#`).raycast(at(0, 8), at(99, 8)).x, 8);
  });

  it("passes along a floor and by a corner, and leaves a surface that it starts on", () => {
    const map = text(`...#\n####`);
    const hit = { x: 24, y: 8, normal: at(-1, 0), cell: map.cell(3, 0) };
    assert.deepEqual(map.raycast(at(2, 8), at(99, 8)), hit);
    assert.equal(map.raycast(at(16, 8), at(32, -8)), undefined);
    assert.equal(map.raycast(at(8, 8), at(8, 0)), undefined);
    assert.equal(map.raycast(at(4, 0), at(4, 8)), undefined);
    for (const x of [0, 4, 9]) assert.deepEqual(map.raycast(at(4, 8), at(x, 9)).normal, at(0, -1));
  });

  it("ends at once inside a tile or an obstacle, unless that obstacle is one of its ends", () => {
    const map = text(`#..=`);
    assert.deepEqual(map.raycast(at(3, 3), at(3, 3)), {
      x: 3,
      y: 3,
      normal: at(0, 0),
      cell: map.cell(0, 0),
    });
    const [guard, hero] = [9, 40].map((x) => ({ x, y: 0, width: 4, height: 4 }));
    const options = { oneWay: [2], obstacles: [guard, hero] };
    assert.equal(map.raycast(guard, hero, options), undefined);
    assert.equal(map.raycast(guard, at(99, 2), options).obstacle, hero);
    assert.equal(map.raycast(at(10, 2), at(99, 2), options).obstacle, guard);
    assert.equal(map.raycast(at(28, 20), at(28, -9), options), undefined);
    assert.equal(map.raycast(at(28, -9), at(28, 20), options).y, 0);
  });

  it("never lets the manual's bullet through a foe that comes towards it", () => {
    const shots = fc.property(
      whole(1, 30),
      amount(0, 3),
      whole(0, 4),
      amount(60, 90),
      (speed, pace, side, x) => {
        const bullet = { x: 0, y: 4 - side / 2, width: side, height: side };
        const [map, foe, velocity] = [text("."), { x, y: 0, width: 8, height: 8 }, at(speed, 0)];
        for (;;) {
          foe.x -= pace;
          if (map.raycast(bullet, vec.add(vec.center(bullet), velocity), { obstacles: [foe] }))
            return;
          assert.ok((bullet.x += speed) < 200);
        }
      },
    );
    holds(shots);
  });

  it("looks only at the cells that it crosses, however long it is", () => {
    const map = TileMap.fromRows(Array(200).fill(Array(200).fill(1)));
    let looks = 0;
    const none = () => (looks++, false);
    assert.equal(map.raycast(at(-1e12, -1e12 + 3), at(1e12, 1e12 + 3), none), undefined);
    assert.ok(looks >= 399 && looks <= 600, `${looks}`);
    looks = 0;
    map.raycast(at(4, 4), at(20, 4), none);
    map.raycast(at(-1e12, -9), at(1e12, -9), none);
    assert.equal(looks, 3);
    assert.throws(() => map.raycast(at(0, 0), at(NaN, 0)), /two finite places/);
  });
});
