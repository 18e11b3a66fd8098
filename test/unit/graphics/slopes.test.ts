import assert from "node:assert/strict";
import fc from "fast-check";
import { PNG } from "pngjs";
import { overlap, TileMap } from "../../../extension/engine";
import { amount, corners, reachesInto, whole, worlds } from "../support/plain-solids";
import { holds } from "../support/seeded";
import { external, layer, read } from "../tiled/small-map";

const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);
const ON_GROUND = { left: false, right: false, up: false, down: true };
const LEGEND = { "#": 1, "/": 2, L: 3, _: 4, "=": 5, "!": 6, "7": 7 };
const shapes = {
  2: { left: 0, right: 8 },
  3: { left: 8, right: 0 },
  4: { left: 4, right: 4 },
  6: [
    { x: 6, y: 8 },
    { x: 8, y: 0 },
    { x: 8, y: 8 },
  ],
  7: [
    { x: 0, y: 0 },
    { x: 8, y: 0 },
    { x: 8, y: 8 },
  ],
};
const text = (art) => TileMap.fromText(art, LEGEND);
const box = (x, feet, width = 6, height = 6) => ({ x, y: feet - height, width, height });
const hitsOf = (map, body, dx, dy, options = {}) => {
  const hits = [];
  map.move(body, dx, dy, { shapes, ...options, onHit: (hit) => hits.push(hit) });
  return hits;
};

describe("move, among tiles with shapes", () => {
  it("keeps a walker on any hills, at its full speed, in every tick", () => {
    const rises = fc.array(fc.constantFrom(-8, -4, -2, 0, 2, 4, 8), {
      minLength: 12,
      maxLength: 12,
    });
    const walks = fc.property(
      rises,
      amount(1, 20),
      fc.oneof(amount(1, 3), amount(1, 40), fc.constant(0.3)),
      fc.constantFrom(-1, 1),
      fc.constantFrom(0.01, 0.3, 6),
      fc.constantFrom(0, 4000),
      (rises, width, speed, sign, fall, first) => {
        const [map, shapes, heights] = [new TileMap(first + 12, 30), {}, [120]];
        rises.forEach((rise, at) => {
          // A slope stays within one tile.
          const from = heights[at];
          const floor = 8 * (rise < 0 ? Math.ceil(from / 8) - 1 : Math.floor(from / 8));
          const to = Math.min(Math.max(from + rise, floor), floor + 8);
          heights.push(to);
          if (from > floor || to > floor) {
            shapes[at + 2] = { left: from - floor, right: to - floor };
            map.set(first + at, 29 - floor / 8, at + 2);
          }
          for (let row = 30 - floor / 8; row < 30; row++) map.set(first + at, row, 1);
        });
        const heightAt = (x) => {
          const at = Math.min(Math.floor(x / 8), 11);
          return heights[at] + (heights[at + 1] - heights[at]) * (x / 8 - at);
        };
        const feetAt = (x) => {
          const under = heights.filter((_, at) => at * 8 > x && at * 8 < x + width);
          return 240 - Math.max(heightAt(x), heightAt(x + width), ...under);
        };
        let x = sign > 0 ? 0 : 96 - width;
        const body = box(first * 8 + x, feetAt(x), width);
        while ((x += sign * speed) >= 0 && x + width <= 96) {
          assert.deepEqual(map.move(body, sign * speed, fall, { shapes }), ON_GROUND);
          near(body.x, first * 8 + x);
          near(body.y + 6, feetAt(x));
        }
      },
    );
    holds(walks, 200);
  });

  it("never sticks among slopes and half tiles whose steps are at most half a tile", () => {
    const height = fc.constantFrom(0, 4, 8);
    const walks = fc.property(
      fc.array(fc.tuple(fc.constantFrom(-4, 0, 4), height), { minLength: 10, maxLength: 10 }),
      fc.oneof(whole(1, 16), amount(1, 16)),
      fc.constantFrom(0.3, 0.5, 1, 1.5, 2, 4, 7),
      fc.constantFrom(-1, 1),
      (cells, width, speed, sign) => {
        const [map, shapes] = [new TileMap(18, 5), {}];
        let last = 0;
        for (let column = 0; column < 18; column++) {
          // The ends of the map are flat, and the last cell before them comes down to the ground.
          const [jump, to] = cells[column - 3] ?? [0, 0];
          const left = Math.min(Math.max(last + jump, 0), 8);
          shapes[column + 2] = { left, right: (last = to) };
          if (left + to > 0) map.set(column, 3, column + 2);
          map.set(column, 4, 1);
        }
        const body = box(sign > 0 ? 0 : 144 - width, 32, width);
        for (let gone = 0; gone < 120; gone += speed) {
          const { left, right } = map.move(body, sign * speed, 0.2, { shapes });
          assert.ok(!left && !right, `at ${body.x}`);
        }
      },
    );
    holds(walks, 500);
  });

  it("never leaves a body inside a solid, at any speed and among any shapes", () => {
    const speed = fc.oneof(
      amount(-3, 3),
      amount(-90, 90),
      fc.constantFrom(0, 1e-9, -3e-10, 1e9, -Infinity),
    );
    const rect = fc.record({
      x: amount(0, 50),
      y: amount(0, 50),
      width: amount(1, 12),
      height: amount(1, 12),
    });
    const platform = fc.tuple(rect, amount(-9, 9), amount(-9, 9), fc.boolean());
    const stays = fc.property(
      worlds,
      rect,
      fc.array(fc.tuple(speed, speed), { minLength: 25, maxLength: 25 }),
      fc.array(rect, { maxLength: 2 }),
      fc.array(platform, { maxLength: 3 }),
      fc.record({ step: whole(0, 9), maxSlope: amount(0, 9) }, { requiredKeys: [] }),
      ({ map, shapes, polygons }, start, moves, obstacles, movers, how) => {
        const body = { ...start };
        const platforms = movers.map(([at, vx, vy, oneWay]) => ({ ...at, vx, vy, oneWay }));
        const isClear = (points) => !reachesInto(points, body);
        // The body digs itself room to start in.
        for (const { column, row } of map.cellsIn(body)) map.set(column, row, 0);
        obstacles = obstacles.filter((obstacle) => !overlap(obstacle, body));
        const walls = [...polygons(), ...obstacles.map(corners)];
        moves.forEach(([dx, dy], tick) => {
          for (const each of platforms) {
            if (tick % 6 === 5) [each.vx, each.vy] = [-each.vx, -each.vy];
            [each.x, each.y] = [each.x + each.vx, each.y + each.vy];
          }
          const options = { ...how, shapes, obstacles, platforms, edges: true };
          const { crushedBy } = map.move(body, dx, dy, options);
          assert.ok(walls.every(isClear), `In a wall in tick ${tick}: ${JSON.stringify(body)}`);
          assert.ok(
            Math.min(body.x, body.y, 64 - body.x - body.width, 64 - body.y - body.height) > -1e-6,
          );
          const isFree = platforms.every(
            (it) => it.oneWay || !reachesInto(corners(it), body, 2e-5),
          );
          assert.ok(isFree || crushedBy);
        });
      },
    );
    holds(stays, 250);
  });

  it("walks up and down half tiles, but not whole ones, and only as high as `step` says", () => {
    const map = text(`......#
                      .._#_.#
                      #######`);
    const body = box(0, 16);
    const feet = new Set();
    while (!map.move(body, 0.7, 0.2, { shapes }).right) feet.add(body.y + 6);
    assert.deepEqual([[...feet], body.x, body.y], [[16, 12, 8], 42, 10]);
    assert.deepEqual([map.move(body, -9, 0.2, { shapes, step: 3 }).left, body.x], [true, 40]);
    assert.deepEqual([map.move(body, -9, 0, { shapes }).left, body.x], [true, 40]);
    assert.deepEqual([map.move(body, -40, 1, { step: 8 }), body], [ON_GROUND, box(0, 16)]);
  });

  it("does not step where there is no headroom, and walks off a cliff", () => {
    const low = text(`.#\n._\n##`);
    const body = box(0, 16);
    assert.deepEqual([low.move(body, 5, 1, { shapes }).right, body], [true, box(2, 16)]);
    const runner = box(0, 8);
    assert.equal(text(`./...\n##...\n#####`).move(runner, 30, 0.5, { shapes }).down, false);
    assert.deepEqual(runner, box(30, 0.5));
  });

  it("crosses the seams of shapes that were drawn by hand, one-way or not", () => {
    const sloppy = {
      2: [
        { x: 0.1, y: 7.7 },
        { x: 7.8, y: 0.3 },
        { x: 8, y: 8 },
      ],
      3: [
        { x: 0.2, y: 0.1 },
        { x: 7.9, y: 7.6 },
        { x: 0, y: 8 },
      ],
    };
    const map = text(`../L..\n./..L.\n######`);
    for (const oneWay of [[], [2, 3]]) {
      for (const speed of [0.1, 1, 3]) {
        const body = box(0, 16);
        let top = 16;
        for (const dx of [speed, -speed]) {
          while (dx > 0 ? body.x < 40 : body.x > 1) {
            assert.deepEqual(map.move(body, dx, 0.2, { shapes: sloppy, oneWay }), ON_GROUND);
            top = Math.min(top, body.y + 6);
          }
          near(top, 0.1);
          top = 16;
        }
      }
    }
  });

  it("takes a steep slope for a wall, which a body slides down", () => {
    const map = text(`.!\n##`);
    const body = box(0, 8);
    assert.deepEqual([map.move(body, 20, 1, { shapes }).right, body], [true, box(8, 8)]);
    const faller = box(9.5, 0);
    assert.equal(map.move(faller, 0, 6, { shapes }).down, false);
    near(faller.x, 8.5);
    assert.equal(map.move(faller, 0, 1, { shapes, maxSlope: 4 }).down, true);
  });

  it("slides under a sloping ceiling until it is wedged", () => {
    const body = box(0, 6);
    const hits = hitsOf(text(`.7\n##`), body, 20, 0);
    near(body.x, 4);
    near(body.y, 2);
    assert.deepEqual(
      hits.map(({ cell }) => cell.tile),
      [7],
    );
  });

  it("stands still on a slope, jumps no higher from one, and lifts feet that were put into one", () => {
    const map = text(`../\n./#\n###`);
    const body = box(9, 12, 6, 8);
    for (let tick = 0; tick < 9; tick++)
      assert.deepEqual(map.move(body, 0, 3, { shapes }), ON_GROUND);
    near(body.x, 9);
    near(body.y + 8, 9);
    map.move(body, 2, -5, { shapes });
    near(body.y + 8, 4);
  });

  it("jumps up through a one-way slope, and drops through when it is left out", () => {
    const map = text(`./\n..\n##`);
    const body = box(8, 16, 4);
    const options = { shapes, solid: [1], oneWay: [2] };
    assert.equal(map.move(body, 0, -20, options).up, false);
    assert.equal(map.move(body, 0, 20, options).down, true);
    near(body.y + 6, 4);
    map.move(body, 0, 0.2, { ...options, oneWay: [] });
    map.move(body, 0.1, 20, options);
    assert.equal(body.y + 6, 16);
  });

  it("says what it hit, where, and with which normal", () => {
    const map = text(`...#\n./..\n####`);
    const [slope] = hitsOf(map, box(6, 0), 0, 30);
    assert.deepEqual(
      [slope.cell.tile, slope.normal.x, slope.normal.y].map((n) => n.toFixed(3)),
      ["2.000", "-0.707", "-0.707"],
    );
    near(slope.x, 12);
    near(slope.y, 12);
    const door = { x: 30, y: 8, width: 2, height: 8 };
    assert.deepEqual(hitsOf(map, box(18, 16), 20, 1, { obstacles: [door], shapes: false }), [
      { x: 30, y: 13, normal: { x: -1, y: 0 }, cell: undefined, obstacle: door },
      { x: 27, y: 16, normal: { x: 0, y: -1 }, cell: map.cell(3, 2) },
    ]);
    // Of two cells, it is the one under the middle of the body.
    assert.deepEqual(
      [20, 22].map((x) => hitsOf(map, box(x, 15), 0, 2)[0].cell.column),
      [2, 3],
    );
    assert.deepEqual(hitsOf(map, box(1, 6), -5, 0, { edges: true }), [
      { x: 0, y: 3, normal: { x: 1, y: 0 }, cell: undefined },
    ]);
  });

  it("names the tile whose shape is wrong", () => {
    for (const shape of [{ left: 0, right: 9 }, { left: 1 }, [{ x: 0, y: 0 }], "slope", null]) {
      assert.throws(
        () => text("/").move(box(0, 0), 0, 1, { shapes: { 2: shape as never } }),
        /The shape of tile 2 must be .* 8×8 pixels/,
      );
    }
  });
});

describe("move, on a map from Tiled", () => {
  const groundWith = async (objects, data, size = 8) => {
    const xml = `<tileset tilewidth="${size}" tileheight="${size}"><image source="big.png"/>
      <tile id="0"><objectgroup>${objects}</objectgroup></tile></tileset>`;
    const files = { "set.tsx": xml, "big.png": PNG.sync.write(new PNG({ width: 32, height: 16 })) };
    const layers = [layer({ data, offsetx: 100 })];
    return (await read({ ...external("set.tsx"), tilewidth: 8, tileheight: 8, layers }, files))
      .layers.ground;
  };
  const landing = (map, x, options?) => {
    const body = box(100 + x, -20, 1);
    return map.move(body, 0, 99, options).down ? Number((body.y + 6).toFixed(3)) : undefined;
  };

  it("collides with a tile's shapes as the tile is flipped and turned, just as with the option", async () => {
    const ground = await groundWith(
      `<object x="0" y="8"><polygon points="0,0 8,-4 8,0"/></object>`,
      [1, 0, 0, 0],
    );
    assert.equal(landing(ground, 3), 6);
    assert.equal(landing(ground, 3, { shapes: false }), 0);
    assert.equal(landing(ground, 3, { shapes: { 1: { left: 1, right: 1 } } }), 7);
    for (let bits = 0; bits < 8; bits++) {
      ground.set(0, 0, 1, { flipX: !!(bits & 1), flipY: !!(bits & 2), flipDiagonal: !!(bits & 4) });
      for (const x of [0, 2, 5, 7])
        assert.equal(
          landing(ground, x),
          landing(ground, x, { shapes: { 1: { left: 0, right: 4 } } }),
        );
    }
  });

  it("knows rectangles, turned ones, ellipses, lines and points", async () => {
    const landings = async (objects) => {
      const ground = await groundWith(objects, [1, 0, 0, 0]);
      return [0, 3.5].map((x) => landing(ground, x));
    };
    assert.deepEqual(await landings(`<object x="2" y="5" width="6" height="3"/>`), [undefined, 5]);
    assert.deepEqual(
      await landings(`<object x="4" y="1" width="5" height="5" rotation="45"/>`),
      [4, 1],
    );
    assert.deepEqual(
      await landings(`<object x="2" y="2" width="4" height="6"><ellipse/></object>`),
      [undefined, 2],
    );
    assert.deepEqual(
      await landings(`<object x="8" y="3"><polyline points="0,0 -8,0"/></object>`),
      [3, 3],
    );
    assert.deepEqual(await landings(`<object x="4" y="4"><point/></object>`), [0, 0]);
  });

  it("collides with the part of a large tile that is outside its cell", async () => {
    const ground = await groundWith(
      `<object x="10" y="2" width="4" height="4"/>`,
      [0, 0, 1, 0],
      16,
    );
    assert.deepEqual([landing(ground, 3), landing(ground, 11)], [undefined, 2]);
    assert.equal(ground.raycast({ x: 111, y: -50 }, { x: 111, y: 4 }).y, 2);
  });
});

describe("a platform", () => {
  const open = new TileMap(1, 1);
  const tick = (platforms) => platforms.forEach((it) => ((it.x += it.vx), (it.y += it.vy)));

  it("carries a rider at any speed and in any direction, in one part or in two", () => {
    const speeds = fc.array(fc.tuple(amount(-30, 30), amount(-30, 30)), {
      minLength: 20,
      maxLength: 20,
    });
    const rides = fc.property(speeds, fc.boolean(), amount(-1, 1), (speeds, oneWay, dx) => {
      const platforms = [0, 30].map((x) => ({
        x,
        y: 50,
        width: 30,
        height: 2,
        vx: 0,
        vy: 0,
        oneWay,
      }));
      const rider = box(27, 50);
      speeds.forEach(([vx, vy], at) => {
        tick(platforms.map((it) => Object.assign(it, { vx, vy })));
        assert.deepEqual(open.move(rider, dx, 0.2, { solid: [], platforms }), ON_GROUND);
        near(rider.x - platforms[0].x, 27 + dx * (at + 1));
        assert.equal(rider.y, platforms[0].y - 6);
      });
    });
    holds(rides);
  });

  it("pushes a body that is in its way at any speed, but if it is one-way only scoops it up", () => {
    for (const [vx, vy] of [
      [40, 0],
      [-40, 0],
      [0, 40],
      [0, -40],
    ]) {
      for (const oneWay of [false, true]) {
        const platform = { x: vx / 2, y: vy / 2, width: 6, height: 6, vx, vy, oneWay };
        const body = box(0, 6);
        const hits = hitsOf(open, body, 0, 0, { platforms: [platform] });
        const isPushed = !oneWay || vy < 0;
        assert.deepEqual([body.x, body.y], isPushed ? [vx * 0.65, vy * 0.65] : [0, 0]);
        assert.deepEqual(
          hits.map(({ normal, obstacle }) => [normal, obstacle]),
          isPushed ? [[{ x: vx / 40, y: vy / 40 }, platform]] : [],
        );
      }
    }
  });

  it("lets a body jump up through it if it is one-way", () => {
    const platforms = [{ x: 0, y: 20, width: 20, height: 4, vx: 0.5, vy: -0.5, oneWay: true }];
    const body = box(8, 40);
    for (let vy = -5; tick(platforms), !open.move(body, 0, (vy += 0.3), { platforms }).down;)
      assert.ok(body.y < 40);
    assert.deepEqual([body.x, body.y + 6], [8, platforms[0].y]);
  });

  it("crushes a body against a ceiling at any speed, and leaves the body flush with that", () => {
    const crushes = fc.property(amount(1, 40), fc.boolean(), (speed, oneWay) => {
      const lift = { x: 0, y: 30, width: 8, height: 2, vx: 0, vy: -speed, oneWay };
      const body = box(1, 30);
      for (let crushedBy; lift.y > 14 - 1e-4;) {
        assert.equal(crushedBy, undefined);
        tick([lift]);
        ({ crushedBy } = text("#").move(body, 0, 0, { platforms: [lift] }));
        if (lift.y < 14 - 1e-4) assert.equal(crushedBy, oneWay ? undefined : lift);
      }
      assert.deepEqual(body, box(1, 14));
    });
    holds(crushes);
  });

  it("leaves its rider at a wall, and sets a rider down on the ground", () => {
    const map = text(`..#\n...\n###`);
    const platforms = [{ x: 0, y: 8, width: 12, height: 2, vx: 1, vy: 0 }];
    const body = box(6, 8);
    const ride = (ticks) => {
      while (ticks--) {
        tick(platforms);
        assert.deepEqual(map.move(body, 0, 1, { platforms }), ON_GROUND);
      }
    };
    ride(8);
    assert.deepEqual(body, box(10, 8));
    Object.assign(platforms[0], { vx: 0, vy: 3 });
    ride(8);
    assert.deepEqual(body, box(10, 16));
  });
});
