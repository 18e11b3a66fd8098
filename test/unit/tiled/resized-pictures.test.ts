import assert from "node:assert/strict";
import fc from "fast-check";
import { openFile } from "../../../extension/assets/editable/formats";
import { readScenery } from "../../../extension/assets/editable/scenery";
import { readTiled, Screen } from "../../../extension/engine";
import { readLevel } from "../../../webview/editors/map/level";
import { countNewTiles, renumber } from "../../../webview/editors/map/renumber";
import { imported } from "../bundler/project";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { colourOf, mapOf, recordOf, sheetOf, SIDE } from "./sheets";

const SECOND = sheetOf(2, 1, {}, 1);

/** The colour of each cell in the first row, and last that of the object under it. */
function coloursOf(level) {
  const screen = new Screen(level.width, level.height);
  screen.clear(0);
  screen.tiledMap(level, 0, 0);
  const row = Array.from({ length: level.width / SIDE }, (_, at) => screen.getPixel(at * SIDE, 0));
  return [...row, screen.getPixel(0, SIDE)];
}

/** What `mapOf(columns, rows)` must show with a picture of another size. */
function expected(columns, rows, across = columns, down = rows) {
  const first = Array.from({ length: columns * rows }, (_, id) => {
    const [column, row] = [id % columns, Math.floor(id / columns)];
    return column < across && row < down ? colourOf(column, row) : 0;
  });
  return [...first, colourOf(0, 0, 1), colourOf(1, 0, 1), first.at(-1)];
}

function inEditor(content, sheet) {
  const references = { tilesets: structuredClone(content.tilesets), images: [], templates: [] };
  const read = (name) => (name === "a.png" ? sheet : SECOND);
  const files = { locate: (_kind, _from, name) => name, read };
  return readLevel(content, readScenery(references, "level.tmj", files).scenery);
}
const contentOf = (map) => openFile("map", Buffer.from(JSON.stringify(map))).content;

describe("a map whose tileset's picture has another size", () => {
  const count = fc.integer({ min: 1, max: 5 });
  const cuts = fc.record({ margin: fc.nat(1), spacing: fc.nat(2) });

  it("shows the tiles that it showed, before and after the new ones are added", () => {
    holds(
      fc.property(count, count, count, count, cuts, (columns, rows, across, down, cut) => {
        const sheet = sheetOf(across, down, cut);
        const before = inEditor(contentOf(mapOf(columns, rows, cut)), sheet);
        assert.deepEqual(coloursOf(before.map), expected(columns, rows, across, down));
        const { tilesets } = before.data;
        const kept = Math.min(across, columns) * Math.min(down, rows);
        assert.equal(countNewTiles(tilesets[0], tilesets), across * down - kept);

        const content = renumber(before.content, tilesets[0], tilesets);
        // The page has the old scenery for a moment.
        for (const { map, data } of [
          readLevel(content, before.scenery),
          inEditor(content, sheet),
        ]) {
          assert.equal(countNewTiles(data.tilesets[0], data.tilesets), 0);
          assert.deepEqual(coloursOf(map).slice(-3, -1), expected(columns, rows).slice(-3, -1));
        }
        const { map } = inEditor(content, sheet);
        assert.deepEqual(coloursOf(map), coloursOf(before.map));
        assert.equal(map.tiles[map.layers.ground.get(columns * rows - 1, 0)].type, "last");
        assert.equal(map.layers.ground.tileset.filter(Boolean).length, across * down + 2);
        // The picture's change can still be undone.
        assert.deepEqual(
          coloursOf(inEditor(content, sheetOf(columns, rows, cut)).map),
          expected(columns, rows),
        );
      }),
    );
  });

  it("has its terrains renumbered too, and refuses numbers past the limit", () => {
    const map: any = mapOf(2, 2, {});
    const wangsets = (tile) => [
      { tile: -1, colors: [{ tile }], wangtiles: [{ tileid: tile, wangid: [2] }] },
    ];
    map.tilesets[0].wangsets = wangsets(2);
    const widened = () => {
      const { content, data } = inEditor(contentOf(map), sheetOf(3, 2, {}));
      return renumber(content, data.tilesets[0], data.tilesets).tilesets as any[];
    };
    assert.deepEqual([widened()[0].wangsets, widened()[1].firstgid], [wangsets(3), 1005]);
    map.tilesets.push({ ...map.tilesets[1], firstgid: 65_000 });
    assert.equal(widened()[1].firstgid, 7);
    map.tilesets[2].firstgid = 65_534;
    assert.throws(widened, /more than 65535 tiles/);
  });

  const cut = { margin: 1, spacing: 2 };
  const { imagewidth } = recordOf(3, 2, cut);
  const { firstgid, ...own } = mapOf(3, 2, cut).tilesets[0];
  const xml = (columns, width) =>
    `<tileset tilewidth="2" tileheight="2" margin="1" spacing="2" ${columns}><image source="a.png" ${width}/></tileset>`;
  for (const [what, source, content] of [
    ["JSON", "a.tsj", own],
    ["XML", "a.tsx", xml('columns="3"', "")],
    ["old XML, which has only the picture's width", "a.tsx", xml("", `width="${imagewidth}"`)],
  ] as [string, string, unknown][]) {
    it(`shows them in a game, with a tileset file in ${what}`, async () => {
      const map: any = mapOf(3, 2, cut);
      map.tilesets[0] = { firstgid, source };
      for (const across of [2, 5]) {
        const files = {
          "a.tmj": map,
          [source]: content,
          "a.png": sheetOf(across, 3, cut),
          "b.png": SECOND,
        };
        assert.deepEqual(
          coloursOf(readTiled(await imported("./a.tmj", files))),
          expected(3, 2, across),
        );
      }
    });
  }

  it("shows the cells that were painted with the new tiles of a single row", () => {
    const map = mapOf(4, 1, {});
    Object.assign(map.tilesets[0], recordOf(2, 1, {}));
    assert.deepEqual(coloursOf(inEditor(contentOf(map), sheetOf(4, 1, {})).map), expected(4, 1));
  });

  it("shows them in a running game whose state holds the map, with no notice", async () => {
    const shop = await open(
      'import map from "./a.tmj";',
      "init: () => ({ level: readTiled(map) })",
      {
        "a.tmj": mapOf(3, 2, cut),
        "a.png": sheetOf(3, 2, cut),
        "b.png": SECOND,
      },
    );
    for (const across of [5, 3]) {
      await shop.run(1).save({ "a.png": sheetOf(across, 2, cut) });
      assert.deepEqual([coloursOf(shop.state.level), shop.notices], [expected(3, 2), []]);
    }
  });
});
