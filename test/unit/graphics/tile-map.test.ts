import assert from "node:assert/strict";
import fc from "fast-check";
import { Sprite, TileMap } from "../../../extension/engine";
import { assertDraws } from "./pictures";

const sheet = Sprite.fromText("abee\ncdee", { a: 0xa, b: 0xb, c: 0xc, d: 0xd, e: 0xe });
const room = () =>
  TileMap.fromText(
    `#####
     #...#
     #.o.#
     #####`,
    { "#": 1, o: 2 },
    { tileWidth: 8, tileHeight: 6 },
  );

describe("TileMap", () => {
  it("gets and sets tiles, and is empty outside", () => {
    const map = room();
    map.set(1, 1, 9);
    map.set(5, 0, 9);
    assert.deepEqual([map.get(1, 1), map.get(0, 1), map.get(5, 0), map.get(-1, 1)], [9, 1, 0, 0]);
    assert.deepEqual([map.width, map.height], [40, 24]);
  });

  it("says what is wrong with a bad map", () => {
    assert.throws(() => TileMap.fromRows([[1], [1, 2]]), /Row 2/);
    assert.throws(() => TileMap.fromRows([[-1]]), /0 to 65535, not -1/);
    assert.throws(() => assertDraws(".", (s) => s.tileMap(room())), /no tileset/);
  });

  it("finds cells by pixel, rectangle and tile", () => {
    const coin = { column: 2, row: 2, tile: 2, x: 16, y: 12, width: 8, height: 6 };
    assert.deepEqual(room().cellAt(23.9, 12), coin);
    assert.deepEqual(room().find(2), [coin]);
    assert.deepEqual(room().cellsIn({ x: 8, y: 6, width: 24, height: 12 }), [coin]);
    assert.equal(
      room().touches(coin, (tile) => tile === 1),
      false,
    );
    const all = { x: -Infinity, y: -1e9, width: Infinity, height: 1e18 };
    assert.equal(room().cellsIn(all, [1]).length, 14);
  });

  it("stops a fast body flush against a tile, and lets it slide along", () => {
    const body = { x: 9, y: 7, width: 4, height: 4 };
    const hits = room().move(body, 1, 1e6, [1]);
    assert.deepEqual(hits, { left: false, right: false, up: false, down: true });
    assert.deepEqual([body.x, body.y], [10, 14]);
    assert.equal(room().move(body, 100, 0).right, true);
    assert.equal(body.x, 12);
  });

  it("never lets a moving body into a wall or through it", () => {
    const speed = fc.integer({ min: -500, max: 500 }).map((n) => n / 7);
    const side = fc.integer({ min: 1, max: 50 }).map((n) => n / 10);
    const walk = fc.property(
      side,
      side,
      fc.array(fc.tuple(speed, speed)),
      (width, height, moves) => {
        const [map, body] = [room(), { x: 9, y: 6.5, width, height }];
        for (const [dx, dy] of moves) {
          map.move(body, dx, dy);
          assert.deepEqual(map.cellsIn(body), []);
          assert.ok(body.x >= 8 && body.x < 32 && body.y >= 6 && body.y < 18);
        }
      },
    );
    fc.assert(walk, { seed: 1, numRuns: 500 });
  });

  it("draws from a sheet or a list, and skips tiles with no picture", () => {
    const rows = [[2, 0, 1, 3]];
    const map = TileMap.fromRows(rows, { tileWidth: 2, tileset: sheet });
    assertDraws("ee..ab.. ee..cd..", (s) => s.tileMap(map));
    const listed = TileMap.fromRows(rows, { tileset: sheet.frames(2, 1).slice(0, 2) });
    assertDraws("e..ab..", (s) => s.tileMap(listed, -1, 0));
    assertDraws("....cd..", (s) => s.tileMap(listed, 0, 0, [sheet.frame(2, 2, 1), null]));
  });

  it("flips diagonally first, as Tiled does", () => {
    const map = new TileMap(8, 1, { tileWidth: 2, tileset: sheet });
    for (let n = 0; n < 8; n++) {
      const flip = { flipX: !!(n & 1), flipY: !!(n & 2), flipDiagonal: !!(n & 4) };
      map.set(n, 0, 1, flip);
      assert.deepEqual(map.getFlip(n, 0), flip);
    }
    assertDraws("abbacddcaccabddb cddcabbabddbacca", (s) => s.tileMap(map));
  });

  it("draws a large picture that reaches in from a cell out of view", () => {
    const map = TileMap.fromRows([[1]], { tileWidth: 1, tileset: [sheet] });
    assertDraws("ee", (s) => s.tileMap(map, -2, 1));
  });

  it("reads only the tiles in view", () => {
    const map = new TileMap(1000, 1000, { tileWidth: 2, tileset: sheet });
    let reads = 0;
    map.tiles = new Proxy({}, { get: () => (reads++, 2) });
    assertDraws("eeee eeee", (s) => s.tileMap(map, -500, -500));
    assert.equal(reads, 2);
  });
});
