import assert from "node:assert/strict";
import fc from "fast-check";
import { TileMap } from "../../../extension/engine";
import { ORIENTATIONS, PLAIN_LAYOUT } from "../../../extension/engine/graphics/layout";
import { plainMove } from "../support/plain-move";
import { plainPath } from "../support/plain-path";
import { holds } from "../support/seeded";

const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const list = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength, size: "max" });
const rect = (place, side) => fc.record({ x: place, y: place, width: side, height: side });

/** A map with scattered tiles, and the outlines of rooms. A room that sticks out cuts the map in two. */
const maps = (layout) =>
  fc
    .tuple(
      whole(1, 70),
      whole(1, 70),
      layout,
      whole(0, 45),
      list(rect(whole(-9, 50), whole(2, 80)), 3),
    )
    .map(([columns, rows, layout, percent, rooms]) => {
      const tiles = Uint16Array.from({ length: columns * rows }, (_, at) => {
        const [column, row] = [at % columns, Math.floor(at / columns)];
        const depthIn = ({ x, y, width, height }) =>
          Math.min(column - x, row - y, x + width - column, y + height - row);
        if (rooms.some((room) => depthIn(room) === 0 || depthIn(room) === 1)) return 1;
        return Math.floor(Math.abs(Math.sin(at + percent)) * 1e6) % 100 < percent
          ? 1 + (at % 3)
          : 0;
      });
      const grid = { columns, rows, tileWidth: 8, tileHeight: 6, layout };
      return TileMap.ofGrid(grid, [], { tiles, flips: new Uint8Array(tiles.length) });
    });

describe("findPath beside a plain search", () => {
  const layouts = fc
    .tuple(fc.constantFrom(...ORIENTATIONS), whole(-3, 3), whole(-3, 3), fc.boolean(), fc.boolean())
    .map(([orientation, firstColumn, firstRow, shiftsColumns, shiftsEven]) => ({
      ...PLAIN_LAYOUT,
      ...{ orientation, firstColumn, firstRow, shiftsColumns, shiftsEven },
      ...(orientation === "hexagonal" && { side: 2 }),
      ...(orientation === "oblique" && { skewX: 3, skewY: -1 }),
    }));
  const place = fc.tuple(whole(-2, 102), whole(-2, 102));
  const options = fc.record({
    solid: maybe(fc.constantFrom([1], [1, 2], (tile) => tile !== 2)),
    diagonal: fc.boolean(),
    nearest: fc.boolean(),
    obstacles: maybe(list(rect(whole(-200, 500), whole(0, 90)), 12)),
    maxCost: fc.oneof(fc.constant(undefined), fc.constant(undefined), whole(0, 90)),
  });
  const cellIn = (map, [across, down]) =>
    map.cell(
      map.firstColumn + Math.floor((across * map.columns) / 100),
      map.firstRow + Math.floor((down * map.rows) / 100),
    );

  it("finds the same paths, on any grid and while the map changes", () => {
    const searches = list(fc.tuple(place, place, options, place), 6);
    holds(
      fc.property(maps(layouts), searches, (map, all) => {
        for (const [start, goal, how, changed] of all) {
          const [from, to, { column, row, tile }] = [start, goal, changed].map((at) =>
            cellIn(map, at),
          );
          assert.deepEqual(map.findPath(from, to, how), plainPath(map, from, to, how));
          map.set(column, row, tile ? 0 : 1);
        }
      }),
      500,
    );
  });

  it("takes the same of two diagonal ways to the nearest cell, whose lengths differ only by rounding", () => {
    const how = { diagonal: true, nearest: true };
    holds(
      fc.property(maps(fc.constant(PLAIN_LAYOUT)), list(fc.tuple(place, place), 8), (map, all) => {
        for (const ends of all) {
          const [from, to] = ends.map((at) => cellIn(map, at));
          assert.deepEqual(map.findPath(from, to, how), plainPath(map, from, to, how));
        }
      }),
      300,
    );
  });

  it("asks a cost the same questions, even one that searches too", () => {
    const other = new TileMap(3, 3);
    holds(
      fc.property(maps(layouts), place, place, options, (map, start, goal, how) => {
        const search = (find) => {
          const asked = [];
          const cost = (tile, column, row) => {
            if (asked.push(`${tile} ${column} ${row}`) % 50 === 0)
              other.findPath({ x: 0, y: 0 }, { x: 20, y: 20 });
            return tile === 1 ? Infinity : 1 + (asked.length % 7) / 3;
          };
          return [find(map, cellIn(map, start), cellIn(map, goal), { ...how, cost }), asked.join()];
        };
        assert.deepEqual(
          search((_, ...rest) => map.findPath(...rest)),
          search(plainPath),
        );
      }),
      100,
    );
  });

  it("looks at few cells for a goal in a sealed room, and finds the way once that is opened", () => {
    const map = TileMap.fromRows(Array(200).fill(Array(200).fill(2)));
    for (const [x, y] of [
      [149, 150],
      [151, 150],
      [150, 149],
      [150, 151],
    ])
      map.set(x, y, 1);
    let looks = 0;
    const solid = (tile) => ++looks > 0 && tile === 1;
    const search = () => map.findPath(map.cell(0, 0), map.cell(150, 150), { solid });
    assert.equal(search(), undefined);
    assert.ok(looks < 2000, `${looks} of 40,000 cells`);
    map.set(151, 150, 0);
    assert.equal(search().length, 302);
  });
});

describe("move beside a plain move", () => {
  it("ends at the same places, among obstacles that move too", () => {
    const tenths = (min, max) =>
      fc.oneof(
        whole(min, max),
        whole(10 * min, 10 * max).map((n) => n / 10),
      );
    const delta = fc.oneof(
      { arbitrary: tenths(-4, 4), weight: 6 },
      tenths(-90, 90),
      fc.constantFrom(0, Infinity, -Infinity, NaN),
    );
    const bodies = list(rect(tenths(-10, 70), tenths(-1, 16)), 25);
    const moves = list(fc.tuple(fc.nat(), delta, delta, fc.boolean()), 40);
    const options = fc.record({ oneWay: maybe(fc.constant([2])), edges: fc.boolean() });
    holds(
      fc.property(
        maps(fc.constant(PLAIN_LAYOUT)),
        bodies,
        moves,
        options,
        (map, start, all, how) => {
          const play = (move) => {
            const obstacles = structuredClone(start);
            return all.map(([which, dx, dy, isGhost]) => {
              const body = obstacles[which % obstacles.length];
              if (!body) return undefined;
              // A ghost goes through the others, and so comes to push them.
              return [move(map, body, dx, dy, isGhost ? how : { ...how, obstacles }), { ...body }];
            });
          };
          assert.deepEqual(
            play((_, ...rest) => map.move(...rest)),
            play(plainMove),
          );
        },
      ),
      400,
    );
  });
});
