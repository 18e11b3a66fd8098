import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { source, Workshop } from "../support/workshop";

const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];

/** A picture whose first pixels have these colours. */
function picture(width, height, ...colors) {
  const png = new PNG({ width, height });
  colors.forEach((color, at) => png.data.writeUInt32BE(color * 256 + 255, at * 4));
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 });
}

const snapshotBytes = ({ session }) => {
  const { json, buffers } = session.simulation.snapshot();
  return json.length + buffers.reduce((sum, { length }) => sum + length, 0);
};

describe("A picture in the state", () => {
  const open = (sheet, update = "") =>
    Workshop.open({
      "sheet.png": sheet,
      "game.ts": source(
        'import sheet from "./sheet.png";',
        `init: () => ({ sheet, hero: sheet.slice(1, 1, 1, 1), first: sheet.frame(0, 1) }),
        update(s, { tick }) { ${update} },
        draw(s, screen) { screen.sprite(s.first, 0, 0); screen.sprite(s.hero, 1, 0); screen.sprite(s.sheet.slice(1, 0, 1, 1), 2, 0); }`,
      ),
    });
  const shown = (shop) => shop.pixels.slice(0, 3);

  it("costs a few bytes, shows each edit, leaves the history whole, and is as it was in the past", async () => {
    const shop = await open(picture(2048, 2048, 1));
    for (const color of [2, 3, 4]) {
      await shop.run(40).save({ "sheet.png": picture(2048, 2048, color) });
      assert.deepEqual([shown(shop)[0], shop.notices], [color, []]);
    }
    assert.ok(snapshotBytes(shop) < 2000, `${snapshotBytes(shop)} bytes`);
    const past = [5, 85, 45, 120].map((tick) => shown(shop.send({ type: "seek", tick }))[0]);
    assert.deepEqual([past, shop.notices], [[1, 3, 2, 4], []]);
  });

  it("travels once, however often the code changes", async () => {
    const shop = await open(picture(2, 2, RED));
    const { send } = shop.process;
    const lengths = [];
    shop.process.send = (message) => (
      lengths.push(...Object.values(message.script.assets).map(({ length }) => length)),
      send(message)
    );
    await shop.edit("width: 8", "width: 9");
    assert.deepEqual([lengths, shown(shop)[0]], [[0], RED]);
  });

  it("keeps its place on a sheet that grows, and its pixels on one that loses it", async () => {
    const shop = await open(picture(2, 2, RED, 1, 2, GREEN));
    await shop.run(1).save({ "sheet.png": picture(3, 2, RED, 1, 0, 0, BLUE) });
    assert.deepEqual([shown(shop), shop.notices], [[RED, BLUE, 1], []]);
  });

  it("keeps the pixels that play has painted, through an edit and a rewind", async () => {
    const shop = await open(
      picture(2, 2, RED, 1, 1, 1),
      "if (tick === 35) s.hero.setPixel(0, 0, 7);",
    );
    await shop.run(70).save({ "sheet.png": picture(2, 2, GREEN, 2, 2, 2) });
    assert.deepEqual(shown(shop), [GREEN, 7, 2]);
    assert.deepEqual(
      [shown(shop.rewind(20)), shown(shop.run(20)), shop.notices],
      [[GREEN, 2, 2], [GREEN, 7, 2], []],
    );
  });
});

describe("A large map", () => {
  it("can be saved many times, and the history still reaches back to the start", async () => {
    const map = (tile) => ({
      orientation: "orthogonal",
      width: 256,
      height: 256,
      tilewidth: 1,
      tileheight: 1,

      tilesets: [],
      layers: [{ name: "ground", width: 256, height: 256, data: Array(256 * 256).fill(tile) }],
    });
    const game = source(
      'import map from "./a.tmj"; const { ground } = readTiled(map).layers;',
      "draw(s, screen) { screen.clear(ground.get(9, 9)); }",
    );
    const shop = await Workshop.open({ "game.ts": game, "a.tmj": map(1) });
    for (let tile = 2; tile <= 20; tile++) await shop.run(5).save({ "a.tmj": map(tile) });
    assert.deepEqual([shop.pixels[0], shop.send({ type: "seek", tick: 0 }).pixels[0]], [20, 1]);
  });
});

for (const [where, top, init, later] of [
  ["that init reads", "", "{ level: readTiled(map) }", ""],
  ["that update reads", "", "{}", "s.level ??= readTiled(map);"],
  ["that is read at module level", "const level = readTiled(map);", "{ level }", ""],
]) {
  describe(`A map in the state ${where}`, () => {
    const map = (data, width = 2, columns = 4) => ({
      orientation: "orthogonal",
      width,
      height: data.length / width,
      tilewidth: 1,
      tileheight: 1,
      layers: [{ name: "ground", width, height: data.length / width, data }],
      tilesets: [
        { firstgid: 1, name: "tiles", columns, tilewidth: 1, tileheight: 1, image: "tiles.png" },
      ],
    });
    const open = async () =>
      (
        await Workshop.open({
          "tiles.png": picture(4, 1, 0x11, 0x12, 0x13, 0x14),
          "level.tmj": map([1, 1, 1, 1]),
          "game.ts": source(
            `import map from "./level.tmj"; ${top}`,
            `init: () => (${init}), update(s, { tick }) { ${later} if (tick === 2) s.level.layers.ground.set(0, 0, 4); },
            draw(s, screen) { if (s.level) screen.tileMap(s.level.layers.ground, 0, 0); }`,
          ),
        })
      ).run(5);
    const cells = ({ state }) => [...state.level.layers.ground.tiles];

    it("keeps the cells that play changed, and takes the edits to the others and to the tiles", async () => {
      const shop = await (await open()).save({ "level.tmj": map([2, 2, 1, 3]) });
      assert.deepEqual([cells(shop), shop.notices], [[4, 2, 1, 3], []]);
      await shop.save({
        "level.tmj": map([2, 1, 2, 3]),
        "tiles.png": picture(4, 1, 0x21, 0x22, 0x23, 0x24),
      });
      assert.deepEqual(
        [cells(shop), shop.pixels.slice(0, 2), shop.notices],
        [[4, 1, 2, 3], [0x24, 0x21], []],
      );
    });

    for (const [what, edited] of [
      ["size", map([2, 2, 2, 2, 2, 2], 3)],
      ["shape", map([2, 2, 2, 2], 4)],
      ["tile numbering", map([2, 2, 2, 2], 2, 2)],
    ]) {
      it(`keeps its own and offers a restart for another ${what}`, async () => {
        const shop = await (await open()).save({ "level.tmj": edited });
        await shop.run(1).edit("width: 8", "width: 9");
        assert.deepEqual(cells(shop), [4, 1, 1, 1]);
        assert.equal(shop.supervisor.board.status.notices[0].offersRestart, true);
        assert.match(shop.notices.join(), /another size, other layers or other tile numbers/);
      });
    }
  });
}
