import assert from "node:assert/strict";
import fc from "fast-check";
import { TileMap } from "../../../extension/engine";
import { holds } from "../support/seeded";

const mapOf = (art) =>
  TileMap.fromText(art.replaceAll(" ", "\n"), { "#": 1, "=": 2, "~": 3 }, { tileWidth: 10 });
const at = (column, row) => ({ x: 10 * column + 5, y: 10 * row + 5 });
const steps = (path) => path?.map(({ column, row }) => `${column}${row}`).join(" ");

describe("move", () => {
  const map = mapOf(".... .==. ....");
  const moved = (x, y, dx, dy, options) => {
    const body = { x, y, width: 4, height: 4 };
    const hits = map.move(body, dx, dy, options);
    return [
      body.x,
      body.y,
      Object.keys(hits)
        .filter((side) => hits[side])
        .join(),
    ];
  };

  it("lands on a one-way platform, and passes it in every other direction", () => {
    const options = { oneWay: [2] };
    assert.deepEqual(moved(12, 0, 0, 99, options), [12, 6, "down"]);
    assert.deepEqual(moved(12, 6, 1, 0.3, options), [13, 6, "down"]);
    assert.deepEqual(moved(12, 25, 0, -24, options), [12, 1, ""]);
    assert.deepEqual(moved(0, 12, 35, 0, options), [35, 12, ""]);
    // Feet that have not cleared its top fall back through.
    assert.deepEqual(moved(12, 7, 0, 15, options), [12, 22, ""]);
    assert.deepEqual(moved(12, 6, 0, 15, { solid: [1] }), [12, 21, ""]);
  });

  it("stops at the map's edges, or at some of them", () => {
    assert.deepEqual(moved(2, 2, -9, -Infinity, { edges: true }), [0, 0, "left,up"]);
    assert.deepEqual(moved(2, 2, 1e9, 99, { edges: true }), [36, 26, "right,down"]);
    assert.deepEqual(moved(2, 2, -9, 99, { edges: ["left", "right"] }), [0, 101, "left"]);
    assert.deepEqual(moved(-20, 2, -1, 0, { edges: true }), [-20, 2, "left"]);
    assert.deepEqual(moved(-20, 2, 1, 0, { edges: true }), [-19, 2, ""]);
  });
});

describe("findPath", () => {
  it("leads round solid tiles, from the first step to the goal", () => {
    const map = mapOf(".#. .#. ...");
    assert.equal(steps(map.findPath(at(0, 0), at(2, 0))), "01 02 12 22 21 20");
    assert.equal(steps(map.findPath({ x: 8, y: 0, width: 30, height: 4 }, at(2, 1))), "21");
    assert.equal(steps(map.findPath(at(0, 0), at(2, 0), { solid: [2] })), "10 20");
    assert.deepEqual(map.findPath(at(0, 0), at(0, 0)), []);
  });

  it("cuts no corner of a solid cell", () => {
    assert.equal(
      steps(mapOf(".#. ... ...").findPath(at(0, 0), at(2, 2), { diagonal: true }))?.length,
      8,
    );
    assert.equal(
      steps(mapOf("... ... ...").findPath(at(0, 0), at(2, 2), { diagonal: true })),
      "11 22",
    );
  });

  it("finds none, or leads as near as it can", () => {
    const map = mapOf("..#. ..#.");
    for (const goal of [at(3, 0), at(2, 0), at(9, 0), { x: NaN, y: 0 }])
      assert.equal(map.findPath(at(0, 0), goal), undefined);
    assert.equal(map.findPath(at(-1, 0), at(0, 0)), undefined);
    assert.equal(steps(map.findPath(at(0, 0), at(3, 0), { nearest: true })), "10");
    assert.throws(
      () => map.findPath(at(0, 0), at(1, 0), { cost: () => 0 }),
      /must be 1 or more, not 0/,
    );
  });

  it("is as cheap as any path", () => {
    const SIDE = 7;
    const prices = [1, Infinity, 2, 5];
    const cells = fc.array(fc.constantFrom(0, 0, 1, 2, 3), {
      minLength: SIDE * SIDE,
      maxLength: SIDE * SIDE,
    });
    holds(
      fc.property(cells, fc.nat(SIDE - 1), fc.nat(SIDE - 1), (tiles, column, row) => {
        const map = TileMap.fromRows(
          Array.from({ length: SIDE }, (_, y) => tiles.slice(y * SIDE, (y + 1) * SIDE)),
          { tileWidth: 10 },
        );
        const least = tiles.map((_, index) => (index === 0 ? 0 : Infinity));
        for (let round = 0; round < tiles.length; round++) {
          tiles.forEach((tile, index) => {
            const around = [
              index - SIDE,
              index + SIDE,
              index % SIDE > 0 ? index - 1 : -1,
              index % SIDE < SIDE - 1 ? index + 1 : -1,
            ];
            for (const other of around)
              least[index] = Math.min(least[index], (least[other] ?? Infinity) + prices[tile]);
          });
        }
        const path = map.findPath(at(0, 0), at(column, row), { cost: (tile) => prices[tile] });
        assert.equal(
          path?.reduce((sum, { tile }) => sum + prices[tile], 0) ?? Infinity,
          least[row * SIDE + column],
        );
      }),
    );
  });

  it("crosses the largest map without searching all of it", () => {
    let asked = 0;
    const path = new TileMap(4096, 4096, { tileWidth: 10 }).findPath(at(0, 0), at(4095, 4095), {
      cost: () => (asked++, 1),
    });
    assert.deepEqual([path?.length, asked < 100_000], [8190, true]);
  });
});

describe("obstacles", () => {
  const map = new TileMap(5, 3, { tileWidth: 10 });
  const door = { x: 20, y: 0, width: 10, height: 20 };

  it("stop a body flush at any speed, let it slide along, and let it out if it starts inside", () => {
    const body = { x: 0.1, y: 5, width: 4, height: 4 };
    assert.equal(map.move(body, 100, 2, { obstacles: [door] }).right, true);
    assert.deepEqual([body.x, body.y], [16, 7]);
    body.x = 22;
    assert.equal(map.move(body, 9, 0, { obstacles: [door] }).right, false);
    assert.equal(map.move(body, -9, 0, { obstacles: [door] }).left, true);
    assert.equal(body.x, 30);
  });

  it("are gone round by a path, unless that costs too much", () => {
    const find = (options) => map.findPath({ x: 5, y: 5 }, { x: 45, y: 5 }, options)?.length;
    const obstacles = [door];
    assert.deepEqual(
      [
        find({}),
        find({ obstacles }),
        find({ obstacles, maxCost: 8 }),
        find({ obstacles, maxCost: 7 }),
      ],
      [4, 8, 8, undefined],
    );
  });
});
