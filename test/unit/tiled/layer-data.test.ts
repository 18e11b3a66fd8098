import assert from "node:assert/strict";
import { openFile } from "../../../extension/assets/editable/formats";
import { loadZstd, takeCells } from "../../../extension/assets/tiled/cells";
import { fromXml } from "../../../extension/assets/tiled/xml";
import { cellsIn, toGlobalIds } from "../../../extension/engine/tiled/data";
import { mapSourceOf } from "../../../extension/engine/tiled/source";
import {
  BYTES,
  CELLS,
  external,
  layer,
  map,
  packed,
  read,
  SHEET,
  xmlMap,
  zstdFrame,
} from "./small-map";

const idsOf = (data) =>
  toGlobalIds(cellsIn([...takeCells(data).values()][0].buffer as ArrayBuffer));

describe("A Tiled layer's data", () => {
  before(loadZstd);

  it("is never misread if its Zstandard has a checksum, whichever bit is wrong", () => {
    const frame = Buffer.concat([zstdFrame(BYTES), Buffer.from("22429dd4", "hex")]);
    frame[4] |= 4;
    const idsIn = (bytes) => idsOf(map({ layers: [packed(bytes, "zstd")] }));
    assert.deepEqual(idsIn(frame), CELLS);
    for (let bit = 8 * 5; bit < 8 * frame.length; bit++) {
      const damaged = Buffer.from(frame);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      assert.throws(() => idsIn(damaged), /layer "ground" cannot be read/);
    }
  });

  it("may have what XML allows: comments, CDATA, entities and end tags", () => {
    for (const data of [
      `<data><tile gid = '1' /><!-- <tile gid="9"/> --><tile></tile>\n<tile gid="2"/><tile gid="3"></tile></data>`,
      '<data encoding="csv">1,0,&#13;\n<!-- row 2 -->2,3</data>',
      `<data encoding="base64"><![CDATA[\n${BYTES.toString("base64")}\n]]></data>`,
    ])
      assert.deepEqual(idsOf(fromXml(xmlMap(data))), CELLS);
  });

  it("may be empty on an infinite map, and may write flipped tiles as signed numbers", () => {
    assert.deepEqual(
      idsOf(map({ infinite: true, layers: [packed(Buffer.alloc(0), "zlib")] })),
      [0, 0, 0, 0],
    );
    assert.equal(idsOf(map({ layers: [layer({ data: [1 - 2 ** 31, 0, 0, 0] })] }))[0], 2 ** 31 + 1);
  });
});

describe("A map in Tiled's old JSON", () => {
  const tileset = {
    ...SHEET,
    tileproperties: { 1: { solid: "true", tag: "7" } },
    tilepropertytypes: { 1: { solid: "bool" } },
    tiles: { 1: { objectgroup: { properties: { grip: 2 }, objects: [] } } },
  };

  it("keeps the properties of its tilesets and templates, and the place of an image", async () => {
    const layers = [
      { name: "things", objects: [{ template: "a.tj", properties: { own: "a" } }] },
      { name: "sky", type: "imagelayer", image: "sheet.png", x: 3, y: 4 },
    ];
    const files = { "a.json": tileset, "a.tj": { object: { properties: { shared: 1 } } } };
    const level = await read({ ...external("a.json"), layers }, files);
    assert.deepEqual(level.tiles[2].properties, { solid: true, tag: "7", grip: 2 });
    assert.deepEqual(level.objects[0].properties, { shared: 1, own: "a" });
    const { offsetx, offsety } = mapSourceOf(level).layers[1];
    assert.deepEqual([offsetx, offsety], [3, 4]);
  });

  it("is refused by the map editor, which says what to do", () => {
    const { tiles, ...plain } = tileset;
    for (const fields of [
      { properties: {} },
      ...[plain, { ...SHEET, tiles }].map((each) => ({ tilesets: [{ firstgid: 1, ...each }] })),
    ])
      assert.throws(
        () => openFile("map", Buffer.from(JSON.stringify(map(fields)))),
        /old JSON format.*save it with a later Tiled/,
      );
  });
});
