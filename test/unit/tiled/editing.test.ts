import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { writeProject } from "../bundler/project";
import { framepull } from "../support/command-line";
import { open, source } from "../support/workshop";
import { PICTURES } from "./random-maps";

const TILESET = { firstgid: 1, name: "a", tilewidth: 8, tileheight: 8, image: "sheet.png" };
const mapOf = (width, layers, more = {}) => ({
  orientation: "orthogonal",
  width,
  height: width,
  tilewidth: 8,
  tileheight: 8,
  layers,
  tilesets: [TILESET],
  ...more,
});
const TOP = 'import map from "./a.tmj";';

/** A layer of one tile, with another in its last cell. */
function filled(name, side, tile) {
  const ids = new Uint32Array(side * side).fill(tile).fill(9, -1);
  return {
    name,
    encoding: "base64",
    compression: "zlib",
    data: deflateSync(ids, { level: 1 }).toString("base64"),
  };
}

describe("A map in the state, when it is edited,", () => {
  it("takes the edits to its objects, layers and properties that play has not touched", async () => {
    const things = (...objects) => ({
      id: 1,
      name: "things",
      objects: objects.map(([id, x, y]) => ({ id, x, y })),
    });
    const music = (value) => ({ properties: [{ name: "music", value }] });
    const shop = await open(
      TOP,
      `init: () => ({ ...readTiled(map) }), update(s, { tick }) { if (tick === 1) { s.objects[0].x = 50; s.objects.splice(1, 1); } }`,
      { ...PICTURES, "a.tmj": mapOf(1, [things([1, 0, 0], [2, 0, 0], [3, 0, 0])], music("calm")) },
    );
    const added = { id: 2, name: "new", data: [5] };
    await shop
      .run(5)
      .save({ "a.tmj": mapOf(1, [things([1, 7, 7], [2, 7, 7], [4, 8, 8]), added], music("wild")) });
    const { objects, layers, properties } = shop.state;
    assert.deepEqual(objects.map(({ id, x, y }) => [id, x, y]).sort(), [
      [1, 50, 7],
      [4, 8, 8],
    ]);
    assert.deepEqual([layers.new.get(0, 0), properties, shop.notices], [5, { music: "wild" }, []]);
  });

  it("follows a template and a tileset that are saved by themselves", async () => {
    const files = {
      ...PICTURES,
      "a.tmj": mapOf(1, [{ name: "things", objects: [{ id: 1, template: "a.tj" }] }], {
        tilesets: [{ firstgid: 1, source: "a.tsj" }],
      }),
      "a.tj": { object: { name: "bat" } },
      "a.tsj": TILESET,
    };
    const shop = await open(TOP, "init: () => ({ level: readTiled(map) })", files);
    await shop.run(1).save({ "a.tj": { object: { name: "rat" } } });
    await shop.run(1).save({ "a.tsj": { ...TILESET, tiles: [{ id: 0, type: "lava" }] } });
    assert.deepEqual(
      [shop.state.level.objects[0].name, shop.state.level.tiles[1].type, shop.notices],
      ["rat", "lava", []],
    );
  });

  for (const [where, top, init] of [
    ["that init reads", "", "readTiled(map)"],
    ["that is read at module level", "const level = readTiled(map);", "level"],
  ]) {
    it(`keeps the cells that were set in a large one ${where}, in a few bytes`, async () => {
      const SIDE = 1100;
      const large = (tile, side = SIDE) => ({
        "a.tmj": mapOf(side, [filled("ground", side, tile)]),
      });
      const shop = await open(
        TOP + top,
        `init: () => ({ level: ${init} }), update(s, { tick }) { if (tick === 40) s.level.layers.ground.set(0, 0, 4, { flipY: true }); s.fresh = readTiled(map).layers.ground.get(0, 0); }`,
        { ...PICTURES, ...large(1) },
      );
      const cells = () => [0, 1].map((column) => shop.state.level.layers.ground.get(column, 0));
      await shop.run(70).save(large(2));
      assert.deepEqual([cells(), shop.run(1).state.fresh, shop.notices], [[4, 2], 2, []]);
      assert.equal(shop.state.level.layers.ground.getFlip(0, 0).flipY, true);
      assert.ok(shop.session.simulation.snapshot().buffers.every(({ length }) => length < 2000));
      shop.rewind(20);
      assert.deepEqual(cells(), [2, 2]);
      await shop.run(30).save(large(3, SIDE + 1));
      assert.deepEqual(cells(), [3, 3]);
      assert.match(shop.notices.join(), /A large map has another size/);
    });
  }
});

describe("A map of 4096×4096 cells", () => {
  const game = source(
    'import map from "./MAP";',
    `init: () => ({ level: readTiled(map) }),
    update(s) { const all = Object.values(s.level.layers); all[0].set(5, 5, 7); s.seen = all.map((each) => [each.get(5, 5), each.get(4095, 4095)]); },
    draw(s, screen) { screen.setCamera(32000, 32000); screen.tiledMap(s.level); }`,
  );
  async function run(name, content) {
    const folder = writeProject({
      ...PICTURES,
      "game.ts": game.replace("MAP", name),
      [name]: content,
    });
    const { code, stdout, stderr } = await framepull("run game.ts --ticks 60 --png a.png", folder);
    assert.equal(code, 0, stderr);
    fs.rmSync(path.join(folder, name));
    return JSON.parse(stdout).seen;
  }

  it("runs with four layers, in the state", async () => {
    const layers = [1, 2, 3, 4].map((tile) => filled(`layer ${tile}`, 4096, tile));
    assert.deepEqual(await run("a.tmj", mapOf(4096, layers)), [
      [7, 9],
      [2, 9],
      [3, 9],
      [4, 9],
    ]);
  });

  it("runs as Tiled saves it by default", async () => {
    const csv = `${"1,".repeat(4096)}\n`.repeat(4096).slice(0, -3) + "9";
    const xml = `<map orientation="orthogonal" width="4096" height="4096" tilewidth="8" tileheight="8">
      <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
      <layer name="a"><data encoding="csv">\n${csv}\n</data></layer></map>`;
    assert.deepEqual(await run("a.tmx", xml), [[7, 9]]);
  });
});
