import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { readTiled } from "../../../extension/engine";
import { build, gameSource, imported, refusal } from "./project";

const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];

/** A picture that is one pixel high. */
function picture(...colors) {
  const png = new PNG({ width: colors.length, height: 1 });
  colors.forEach((color, x) => png.data.writeUInt32BE(color * 256 + 255, x * 4));
  return PNG.sync.write(png);
}

const SHEET = { tilewidth: 1, tileheight: 1, image: "sheet.png" };
const CELLS = [1, 0, 2, 3];
const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
const layer = (fields = {}) => ({ name: "ground", width: 2, height: 2, data: CELLS, ...fields });
const packed = (bytes, compression = "") =>
  layer({ encoding: "base64", compression, data: bytes.toString("base64") });
const map = (fields = {}) => ({
  ...{ orientation: "orthogonal", width: 2, height: 2, tilewidth: 1, tileheight: 1 },
  ...{ layers: [layer()], tilesets: [{ firstgid: 1, ...SHEET }], ...fields },
});
const project = (fields, files = {}, name = "level.tmj") => ({
  [name]: map(fields),
  "sheet.png": picture(RED, GREEN, BLUE),
  ...files,
});
const read = async (fields, files = {}, name = "level.tmj") =>
  readTiled(await imported(`./${name}`, project(fields, files, name)));
const external = (source) => ({ tilesets: [{ firstgid: 1, source }] });
const withObjects = (...objects) => ({ layers: [{ name: "things", objects }] });
const colors = ({ layers }) => layers.ground.tileset.map((tile) => tile?.getPixel(0, 0));
const cells = ({ layers }) => [0, 1, 2, 3].map((at) => layers.ground.get(at % 2, at >> 1));

describe("Importing a Tiled map", function () {
  this.timeout(20_000);

  it("reads CSV layers and an embedded tileset, from .tmj and .json", async () => {
    for (const name of ["level.tmj", "level.json"]) {
      const level = await read({}, {}, name);
      assert.deepEqual([cells(level), colors(level)], [CELLS, [RED, GREEN, BLUE]]);
    }
  });

  it("reads base64 layers: plain, zlib and gzip", async () => {
    const forms = [
      packed(BYTES),
      packed(deflateSync(BYTES), "zlib"),
      packed(gzipSync(BYTES), "gzip"),
    ];
    for (const form of forms) assert.deepEqual(cells(await read({ layers: [form] })), CELLS);
  });

  it("reads a JSON tileset in another folder", async () => {
    const files = { "sets/タイル 1.tsj": { ...SHEET, image: "../sheet.png" } };
    assert.deepEqual(colors(await read(external("sets/タイル 1.tsj"), files)), [RED, GREEN, BLUE]);
  });

  it("reads an XML tileset with spacing and a transparent colour", async () => {
    const xml = `\ufeff<?xml version="1.0"?>\r\n<tileset tilewidth="1" tileheight="1" spacing="1">
      <image source="a &amp; b.png" trans="0000ff"/></tileset>`;
    const files = { "set.tsx": xml, "a & b.png": picture(RED, GREEN, BLUE) };
    assert.deepEqual(colors(await read(external("set.tsx"), files)), [RED, undefined]);
  });

  it("numbers the tiles of several tilesets, and cuts those of a collection", async () => {
    const xml = `<tileset tilewidth="1" tileheight="1"><tile id="1" x="2" y="0" width="1" height="1">
      <image source="sheet.png"/></tile></tileset>`;
    const tilesets = [...map().tilesets, { firstgid: 4, source: "set.tsx" }];
    const level = await read({ tilesets }, { "set.tsx": xml });
    assert.deepEqual(colors(level), [RED, GREEN, BLUE, undefined, BLUE]);
  });

  it("keeps flips apart from tile numbers", async () => {
    const level = await read({
      layers: [layer({ data: [0x80000001, 0, 0x40000002, 0x20000003] })],
    });
    const flips = (column, row) =>
      Object.values(level.layers.ground.getFlip(column, row)).map(Number);
    assert.deepEqual(cells(level), CELLS);
    assert.equal([flips(0, 0), flips(0, 1), flips(1, 1)].join(" "), "1,0,0 0,1,0 0,0,1");
  });

  it("finds the layers and objects in groups, with their offsets", async () => {
    const properties = [{ name: "locked", type: "bool", value: true }];
    const door = { name: "扉", class: "door", x: 1, y: 2, width: 3, height: 4, properties };
    const inner = { name: "things", offsety: 20, objects: [door] };
    const layers = [
      { name: "a", layers: [packed(BYTES)] },
      { name: "b", offsetx: 10, layers: [inner] },
    ];
    const level = await read({ layers });
    assert.deepEqual(cells(level), CELLS);
    assert.deepEqual(level.objects, [
      {
        ...{ name: "扉", type: "door", layer: "things", x: 11, y: 22, width: 3, height: 4 },
        ...{ tile: 0, points: [], properties: { locked: true } },
      },
    ]);
  });

  it("gives a path's points as places on the map", async () => {
    const level = await read(withObjects({ x: 5, y: 6, polyline: [{ x: 1, y: -1 }] }));
    assert.deepEqual(level.objects[0].points, [{ x: 6, y: 5 }]);
  });

  it("gives a tile object its top left corner, and its tile's class and properties", async () => {
    const xml = `<tileset tilewidth="1" tileheight="1"><image source="sheet.png"/>
      <tile id="1" type="gem"><properties><property name="worth" type="int" value="5"/>
      <property name="shiny" type="bool" value="false"/><property name="tag" value="7"/>
      </properties></tile></tileset>`;
    const properties = [{ name: "shiny", value: true }];
    const gem = { gid: 0x80000002, type: "", x: 8, y: 8, width: 2, height: 4, properties };
    const level = await read({ ...external("set.tsx"), ...withObjects(gem) }, { "set.tsx": xml });
    const [{ x, y, tile, type, properties: all }] = level.objects;
    assert.deepEqual([x, y, tile, type], [8, 4, 2, "gem"]);
    assert.deepEqual(all, { worth: 5, shiny: true, tag: "7" });
  });

  it("follows a tileset's object alignment", async () => {
    const tilesets = [{ firstgid: 1, ...SHEET, objectalignment: "center" }];
    const object = { gid: 1, x: 8, y: 8, width: 2, height: 4 };
    const [{ x, y }] = (await read({ tilesets, ...withObjects(object) })).objects;
    assert.deepEqual([x, y], [7, 6]);
  });

  it("counts the tileset and its picture among the game's files", async () => {
    const source = gameSource({ top: 'import map from "./level.tmj";', state: "{ map }" });
    const { files } = await build(
      project(external("a.tsj"), { "a.tsj": SHEET, "game.ts": source }),
    );
    const names = files.map((file) => file.split(/[\\/]/).at(-1)).sort();
    assert.deepEqual(names, ["a.tsj", "game.ts", "level.tmj", "sheet.png"]);
  });

  const damaged = /layer "ground" is damaged/;
  for (const [what, fields, message, files] of [
    ["an isometric map", { orientation: "isometric" }, /only orthogonal/],
    ["an infinite map", { infinite: true }, /Untick Infinite/],
    ["Zstandard", { layers: [packed(BYTES, "zstd")] }, /Choose CSV or zlib/],
    ["damaged compression", { layers: [packed(BYTES, "zlib")] }, damaged],
    ["too much data", { layers: [packed(deflateSync(Buffer.alloc(999)), "zlib")] }, damaged],
    ["too few cells", { layers: [layer({ data: [1] })] }, damaged],
    ["a huge map", { width: 5000 }, /5000×2 tiles, and the limit is 4096×4096/],
    ["two layers of one name", { layers: [layer(), layer()] }, /called "ground". Rename one/],
    ["a shifted tile layer", { layers: [layer({ offsetx: 3 })] }, /"ground" has an offset/],
    ["an object template", withObjects({ template: "a.tx", x: 0, y: 0 }), /Detach/],
    ["a missing tileset", external("gone.tsx"), /tileset gone\.tsx is missing/],
    ["a damaged JSON tileset", external("a.tsj"), /tileset a\.tsj/, { "a.tsj": "{" }],
    ["JSON that is no tileset", external("a.tsj"), /tileset a\.tsj/, { "a.tsj": "{}" }],
    [
      "a cut XML tileset",
      external("a.tsx"),
      /tileset a\.tsx/,
      { "a.tsx": '<tileset tilewidth="1">' },
    ],
    [
      "a missing picture",
      external("a/a.tsj"),
      /picture a.sheet\.png is missing/,
      { "a/a.tsj": SHEET },
    ],
    ["a JPEG tileset", external("a.tsj"), /a\.jpg.*PNG/, { "a.tsj": { ...SHEET, image: "a.jpg" } }],
    ["a .tmj that is no map", {}, /not a Tiled map/, { "level.tmj": "{}" }],
    ["XML in a .tmj", {}, /JSON map/, { "level.tmj": '<?xml version="1.0"?><map/>' }],
  ] as const) {
    it(`refuses ${what}`, async () => {
      const error = await refusal("./level.tmj", project(fields, files));
      assert.match(error.message, /^level\.tmj: /);
      assert.match(error.message, message);
    });
  }

  it("says how to convert a .tmx", async () => {
    assert.match((await refusal("./a.tmx", { "a.tmx": "<map/>" })).message, /Save As.*\.tmj/);
  });

  it("names the line of a slip in the JSON", async () => {
    const { places } = await refusal("./a.tmj", { "a.tmj": '{\n"tilesets": [,\n}' });
    assert.match(`${places[0].file}:${places[0].line}`, /a\.tmj:2$/);
  });

  it("says what readTiled needs", () => {
    assert.throws(() => readTiled({}), /needs an imported map/);
  });
});
