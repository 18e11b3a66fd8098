// What tmxrasterizer 1.8 cannot judge: parallax, the settings of later versions, and the game's own part.
import assert from "node:assert/strict";
import fc from "fast-check";
import { readTiled, Screen, Sprite } from "../../../extension/engine";
import { assertDraws, drawn, rowsOf } from "../graphics/pictures";
import { holds } from "../support/seeded";

const art = (text) => Sprite.fromText(text.replaceAll(" ", "\n"), { 1: 1, 2: 2, 3: 3, 4: 4 });
const tileset = (text, size = 1, more = {}) => ({
  firstgid: 1,
  tilewidth: size,
  tileheight: size,
  sprite: art(text),
  ...more,
});
const level = (fields) =>
  readTiled({
    orientation: "orthogonal",
    width: 2,
    height: 1,
    tilewidth: 1,
    tileheight: 1,
    tilesets: [tileset("1234")],
    ...fields,
  });
const tiles = (name, data, more = {}) => ({ name, data, ...more });

describe("screen.tiledMap", () => {
  it("lines layers up while the parallax origin is in the middle of the view", () => {
    const layers = [
      { name: "far", parallaxx: 0.5, layers: [tiles("hills", [1, 0], { parallaxx: 0.5 })] },
      tiles("near", [0, 2]),
    ];
    const map = level({ layers, parallaxoriginx: 1 });
    const seen = (camera, options = {}) =>
      rowsOf(drawn(10, 1, (s) => (s.setCamera(camera, 0), s.tiledMap(map, 0, 0, options))))[0];
    assert.deepEqual(
      [seen(-4), seen(0), seen(-8), seen(0, { parallax: false })],
      ["....12....", ".2.1......", ".....1...2", "12........"],
    );
  });

  it("scales tiles to the grid, in screen.tileMap too, and keeps their shape if the tileset says so", () => {
    const fields = { tilewidth: 4, tileheight: 2, layers: [tiles("a", [0, 1])] };
    const big = "1122 1122 3344 3344";
    const stretched = level({ ...fields, tilesets: [tileset(big, 4, { tilerendersize: "grid" })] });
    assertDraws("....1122 ....3344", (s) => s.tiledMap(stretched));
    assertDraws("....1122 ....3344", (s) => s.tileMap(stretched.layers.a));
    const fitted = level({
      ...fields,
      tilesets: [tileset(big, 4, { tilerendersize: "grid", fillmode: "preserve-aspect-fit" })],
    });
    assertDraws(".....12. .....34.", (s) => s.tiledMap(fitted));
  });

  it("slants an oblique map", () => {
    const map = level({
      orientation: "oblique",
      height: 2,
      skewx: 1,
      layers: [tiles("a", [1, 2, 3, 4])],
    });
    assertDraws(".12. ..34", (s) => s.tiledMap(map));
  });

  it("fills the map's rectangle with its background, and blends layers and objects as they say", () => {
    const objects = [{ gid: 4, x: 1, y: 1, opacity: 0.5 }];
    const map = level({
      backgroundcolor: "#000008",
      layers: [tiles("a", [1, 0], { mode: "add" }), { name: "b", objects }],
    });
    assertDraws("962", (s) => (s.tiledMap(map), s.setPixel(2, 0, 2)));
    assertDraws("1..", (s) => s.tiledMap(map, 0, 0, { only: ["a"] }));
  });

  it("draws only some layers, or all but some, by their names or their groups'", () => {
    const map = level({
      layers: [
        tiles("a", [1, 1]),
        { name: "top", layers: [tiles("b", [0, 2]), tiles("hidden", [3, 0], { visible: false })] },
      ],
    });
    assertDraws("11", (s) => s.tiledMap(map, 0, 0, { except: ["top"] }));
    assertDraws(".2", (s) => s.tiledMap(map, 0, 0, { only: ["top"] }));
    assertDraws("3.", (s) => s.tiledMap(map, 0, 0, { only: ["hidden"] }));
    assert.throws(
      () => drawn(1, 1, (s) => s.tiledMap(map, 0, 0, { only: ["c"] })),
      /no layer called "c". It has "a", "b", "hidden"/,
    );
    assert.throws(() => drawn(1, 1, (s) => s.tiledMap({})), /takes what readTiled makes/);
  });

  it("shows the cells and the objects as the game has changed them, in a copy of the map too", () => {
    const objects = [1, 2].map((id) => ({ id, gid: 2 + id, x: 1 + id, y: 1 }));
    const map = level({ layers: [tiles("a", [1, 1]), { name: "b", objects }] });
    map.layers.a.set(1, 0, 2);
    map.objects[1].x++;
    assertDraws("12..4", (s) => s.tiledMap({ ...map, objects: map.objects.slice(1) }));
  });

  it("animates tiles by the time played, and stops at a frame that lasts no time", () => {
    const frames = (...durations) => durations.map((duration, tileid) => ({ tileid, duration }));
    const map = level({
      tilesets: [
        tileset("1234", 1, {
          tiles: [
            { id: 0, animation: frames(100, 50) },
            { id: 3, animation: frames(100, 100, 0) },
          ],
        }),
      ],
      layers: [tiles("a", [1, 4])],
    });
    const at = (timeMs) => rowsOf(drawn(2, 1, (s) => (s.reset(timeMs), s.tiledMap(map))))[0];
    assert.deepEqual([0, 99, 100, 150, 1e6].map(at), ["11", "11", "22", "12", "23"]);
  });

  it("draws any part of any map as it is in the whole, and nothing at a place that is not finite", () => {
    const maps = fc.record({
      orientation: fc.constantFrom("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
      staggeraxis: fc.constantFrom("x", "y"),
      staggerindex: fc.constantFrom("odd", "even"),
      skewx: fc.integer({ min: -3, max: 3 }),
      tileoffset: fc.record({
        x: fc.integer({ min: -9, max: 9 }),
        y: fc.integer({ min: -9, max: 9 }),
      }),
    });
    holds(
      fc.property(maps, fc.nat(50), fc.nat(50), ({ tileoffset, ...fields }, x, y) => {
        const sheet = tileset(Array(7).fill("12341234321432").join(" "), 7, { tileoffset });
        const data = Array.from({ length: 36 }, (_, at) => 1 + (at % 2) + (at % 8) * 2 ** 29);
        const map = level({
          ...fields,
          width: 6,
          height: 6,
          tilewidth: 6,
          tileheight: 4,
          hexsidelength: 2,
          tilesets: [sheet],
          layers: [tiles("a", data)],
        });
        const whole = rowsOf(drawn(60, 60, (s) => s.tiledMap(map, 12, 12)));
        const part = rowsOf(drawn(5, 5, (s) => s.tiledMap(map, 12 - x, 12 - y)));
        assert.deepEqual(
          part,
          whole.slice(y, y + 5).map((row) => row.slice(x, x + 5)),
        );
        for (const far of [NaN, Infinity, -Infinity])
          assert.deepEqual(
            drawn(5, 5, (s) => s.tiledMap(map, far, 0)).pixels,
            new Screen(5, 5).pixels,
          );
      }),
    );
  });
});

describe("cellAt", () => {
  const grids = fc.record({
    orientation: fc.constantFrom("isometric", "staggered", "hexagonal"),
    staggeraxis: fc.constantFrom("x", "y"),
    staggerindex: fc.constantFrom("odd", "even"),
    hexsidelength: fc.constantFrom(4, 8),
  });
  const groundOf = (fields) =>
    level({
      ...fields,
      width: 6,
      height: 6,
      tilewidth: 32,
      tileheight: 16,
      layers: [tiles("a", Array(36).fill(0), { offsetx: 3 })],
    }).layers.a;

  it("finds the diamond or the hexagon that a pixel lies in", () => {
    const inside = fc.double({ min: -0.49, max: 0.49, noNaN: true });
    holds(
      fc.property(
        grids,
        fc.integer({ min: -3, max: 8 }),
        fc.integer({ min: -3, max: 8 }),
        inside,
        inside,
        (fields, column, row, u, v) => {
          const ground = groundOf(fields);
          const { x, y, width, height } = ground.cell(column, row);
          const side = fields.orientation === "hexagonal" ? fields.hexsidelength : 0;
          // Towards a cell's two points it narrows from its whole length to that of its straight side.
          const narrowed = (own, other, length) =>
            own * (length - 2 * Math.abs(other) * (length - side));
          const [dx, dy] =
            fields.staggeraxis === "x"
              ? [narrowed(u, v, width), v * height]
              : [u * width, narrowed(v, u, height)];
          const found = ground.cellAt(x + width / 2 + dx, y + height / 2 + dy);
          assert.deepEqual([found.column, found.row], [column, row]);
        },
      ),
      500,
    );
  });

  it("is what a path on such a map steps through, from each cell to one that touches it", () => {
    holds(
      fc.property(grids, fc.nat(35), fc.nat(35), (fields, from, to) => {
        const ground = groundOf(fields);
        const [start, goal] = [from, to].map((at) => ground.cell(at % 6, Math.floor(at / 6)));
        const path = [start, ...ground.findPath(start, goal)];
        assert.deepEqual(path.at(-1), goal);
        path.slice(1).forEach((cell, at) => {
          const [dx, dy] = [cell.x - path[at].x, cell.y - path[at].y];
          const under = (share) =>
            ground.cellAt(path[at].x + 16 + dx * share, path[at].y + 8 + dy * share);
          assert.deepEqual([under(0.49), under(0.51)], [path[at], cell]);
        });
      }),
    );
  });

  it("is offered in place of colliding rectangles", () => {
    assert.throws(
      () => groundOf({ orientation: "isometric" }).move({ x: 0, y: 0, width: 1, height: 1 }, 1, 0),
      /is isometric. Use cellAt/,
    );
  });
});
