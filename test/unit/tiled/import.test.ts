import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { readTiled, shapesAt } from "../../../extension/engine";
import { build, gameSource, imported } from "../bundler/project";
import {
  RED,
  GREEN,
  BLUE,
  picture,
  SHEET,
  CELLS,
  BYTES,
  layer,
  packed,
  zstdFrame,
  map,
  project,
  read,
  external,
  withObjects,
  colors,
  cells,
} from "./small-map";

describe("Importing a Tiled map", () => {
  it("reads CSV layers and an embedded tileset, from .tmj and .json", async () => {
    for (const name of ["level.tmj", "level.json"]) {
      const level = await read({}, {}, name);
      assert.deepEqual([cells(level), colors(level)], [CELLS, [RED, GREEN, BLUE]]);
    }
  });

  it("reads base64 layers: plain, zlib, gzip and Zstandard", async () => {
    const forms = [
      packed(BYTES),
      packed(deflateSync(BYTES), "zlib"),
      packed(gzipSync(BYTES), "gzip"),
      packed(zstdFrame(BYTES), "zstd"),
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
        name: "扉",
        type: "door",
        layer: "things",
        x: 11,
        y: 22,
        width: 3,
        height: 4,

        tile: 0,
        points: [],
        properties: { locked: true },
        id: 0,
        layerId: 4,
        shape: "rectangle",
        angle: 0,
        flipX: false,
        flipY: false,
        visible: true,
        opacity: 1,
        text: "",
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

  it("keeps Tiled's JSON, with each layer's cells and with no paths", async () => {
    const data = [0x80000001, 0, 0x50000002, 3];
    const json = JSON.parse(
      JSON.stringify(await imported("./level.tmj", project({ layers: [layer({ data })] }))),
    );
    assert.deepEqual([json.layers[0].data, json.tilesets[0].image], [data, undefined]);
  });

  it("tells layers of one name apart", async () => {
    const names = ["ground", "ground", "ground 2", "__proto__"];
    const { layers } = await read({
      layers: names.map((name, at) => layer({ name, data: [at, 0, 0, 0] })),
    });
    assert.deepEqual(
      Object.entries(layers).map(([name, each]) => [name, each.get(0, 0)]),
      [
        ["ground", 0],
        ["ground 3", 1],
        ["ground 2", 2],
        ["__proto__", 3],
      ],
    );
  });

  it("collides with a layer where its offset has put it", async () => {
    const { ground } = (
      await read({ tilewidth: 10, tileheight: 10, layers: [layer({ offsetx: 5, offsety: -3 })] })
    ).layers;
    assert.deepEqual([ground.x, ground.y, ground.width], [5, -3, 20]);
    assert.deepEqual(ground.cellAt(15, 7), {
      column: 1,
      row: 1,
      tile: 3,
      x: 15,
      y: 7,
      width: 10,
      height: 10,
    });
    const body = { x: 16, y: -9, width: 2, height: 2 };
    assert.deepEqual([ground.move(body, 0, 99).down, body.y], [true, 5]);
  });

  it("keeps the columns, rows and pixels of an infinite map as Tiled has them", async () => {
    const chunks = [
      [-2, -4],
      [2, 0],
    ].map(([x, y]) => ({ x, y, width: 2, height: 2, data: CELLS }));
    const level = await read({
      infinite: true,
      layers: [
        { name: "ground", chunks },
        { name: "empty", chunks: [] },
      ],
    });
    const { ground, empty } = level.layers;
    assert.deepEqual([level.x, level.y, level.width, level.height], [-2, -4, 6, 6]);
    assert.deepEqual([empty.firstColumn, empty.firstRow, empty.columns], [-2, -4, 6]);
    assert.deepEqual(
      ground.find(3).map(({ column, row }) => [column, row]),
      [
        [-1, -3],
        [3, 1],
      ],
    );
    assert.equal(ground.cellAt(-1.5, -3.5).tile, 1);
  });

  it("reads class and list properties alike from XML and JSON", async () => {
    const xml = `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><properties>
      <property name="loot" type="class" propertytype="Loot"><properties>
        <property name="coins" type="int" value="7"/><property name="inner" type="class"/>
        <property name="keys" type="list"><item type="bool" value="true"/></property>
      </properties></property>
      <property name="waves" type="list"><item value="a"/><item type="list"><item type="float" value="0.5"/></item>
        <item type="class"><properties><property name="to" type="object" value="3"/></properties></item></property>
      <property name="speech"> "こん&amp;&#10;\r\nにちは" </property>
    </properties><objectgroup name="a"><properties><property name="x" value="007"/></properties></objectgroup></map>`;
    const item = (type, value) => ({ type, value });
    const properties = [
      { name: "loot", ...item("class", { coins: 7, inner: {}, keys: [item("bool", true)] }) },
      {
        name: "waves",
        ...item("list", [
          item("string", "a"),
          item("list", [item("float", 0.5)]),
          item("class", { to: 3 }),
        ]),
      },
      { name: "speech", value: ' "こん&\n\nにちは" ' },
    ];
    const layers = [{ name: "a", objects: [], properties: [{ name: "x", value: "007" }] }];
    for (const level of [
      readTiled(await imported("./a.tmx", { "a.tmx": xml })),
      await read({ properties, layers }),
    ]) {
      assert.deepEqual(level.properties, {
        loot: { coins: 7, inner: {}, keys: [true] },
        waves: ["a", [0.5], { to: 3 }],
        speech: ' "こん&\n\nにちは" ',
      });
      assert.deepEqual(level.layerProperties, { a: { x: "007" } });
    }
  });

  it("reads XML with thousands of entities", async () => {
    const objects = '<object x="1" y="1" name="&quot;a&quot; &amp; &#98;"/>'.repeat(5000);
    const xml = `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>${objects}</objectgroup></map>`;
    assert.equal(
      readTiled(await imported("./a.tmx", { "a.tmx": xml })).objects[4999].name,
      '"a" & b',
    );
  });

  it("fills objects in from their templates, whose tilesets the map may lack", async () => {
    const files = {
      "sets/set.tsj": { ...SHEET, image: "../sheet.png", tilecount: 3 },
      "t/bat.tx": `<template><tileset firstgid="11" source="../sets/set.tsj"/>
        <object name="bat" type="foe" gid="2147483660" width="4" height="2"><properties>
        <property name="a" type="int" value="1"/><property name="b" type="int" value="2"/></properties></object></template>`,
      "t/zone.tj": {
        type: "template",
        object: { name: "zone", ellipse: true, width: 5, height: 6 },
      },
    };
    const bat = { template: "t/bat.tx", x: 8, y: 8, properties: [{ name: "b", value: 9 }] };
    const objects = withObjects(bat, { template: "t/zone.tj", name: "pond", x: 1, y: 1 });
    for (const [tilesets, tile] of [
      [external("sets/set.tsj"), 2],
      [{ tilesets: [{ firstgid: 1, ...SHEET, tilecount: 3 }] }, 5],
    ] as const) {
      const [first, second] = (await read({ ...tilesets, ...objects }, files)).objects;
      assert.deepEqual(
        [first.type, first.tile, first.flipX, first.y, first.properties],
        ["foe", tile, true, 6, { a: 1, b: 9 }],
      );
      assert.deepEqual([second.name, second.shape, second.height], ["pond", "ellipse", 6]);
    }
  });

  it("gives the corners of what is turned, and projects the objects of an isometric map", async () => {
    const box = { x: 10, y: 0, width: 4, height: 2 };
    const round = ({ points }) =>
      points.map(({ x, y }) => `${Math.round(x)},${Math.round(y) + 0}`).join(" ");
    assert.equal(
      round((await read(withObjects({ ...box, rotation: 90 }))).objects[0]),
      "10,0 10,4 8,4 8,0",
    );
    const isometric = { orientation: "isometric", tilewidth: 4, tileheight: 2 };
    const [area, spot] = (
      await read({ ...isometric, ...withObjects(box, { x: 2, y: 2, point: true }) })
    ).objects;
    assert.deepEqual([round(area), area.x, area.width], ["14,5 18,7 16,8 12,6", 12, 6]);
    assert.deepEqual([spot.x, spot.y, spot.shape], [4, 2, "point"]);
  });

  it("tells a tile's class, properties and collision shapes, and places those as the tile is", async () => {
    const xml = `<tileset tilewidth="4" tileheight="4"><image source="big.png"/><tile id="0" class="slope">
      <properties><property name="grip" type="float" value="0.5"/></properties>
      <objectgroup><object name="top" x="0" y="0" width="3" height="1"/>
      <object x="0" y="4"><polygon points="0,0 4,-4 4,0"/></object></objectgroup></tile></tileset>`;
    const files = { "set.tsx": xml, "big.png": PNG.sync.write(new PNG({ width: 8, height: 4 })) };
    const data = [1, 0x80000001, 0x20000001, 2];
    const level = await read(
      { ...external("set.tsx"), tilewidth: 4, tileheight: 4, layers: [layer({ data })] },
      files,
    );
    assert.deepEqual(
      level.tiles.map(({ type, properties }) => [type, properties.grip]),
      [
        ["", undefined],
        ["slope", 0.5],
        ["", undefined],
      ],
    );
    const shapes = (column, row) => shapesAt(level, level.layers.ground, { column, row });
    const boxes = [shapes(0, 0), shapes(1, 0), shapes(0, 1)].map(([{ x, y, width, height }]) => [
      x,
      y,
      width,
      height,
    ]);
    assert.deepEqual(boxes, [
      [0, 0, 3, 1],
      [5, 0, 3, 1],
      [0, 4, 1, 3],
    ]);
    assert.deepEqual(shapes(1, 0)[1].points, [
      { x: 8, y: 4 },
      { x: 4, y: 0 },
      { x: 4, y: 4 },
    ]);
    assert.deepEqual([shapes(1, 1), shapes(9, 9)], [[], []]);
  });

  it("reads a picture that is inside the file, and leaves one with a transparent colour whole for others", async () => {
    const image = `data:image/png;base64,${picture(BLUE, RED).toString("base64")}`;
    const tilesets = [
      { firstgid: 1, ...SHEET, transparentcolor: "#ff0000" },
      { firstgid: 4, ...SHEET },
      { firstgid: 7, ...SHEET, image },
    ];
    assert.deepEqual(colors(await read({ tilesets })), [
      undefined,
      GREEN,
      BLUE,
      RED,
      GREEN,
      BLUE,
      BLUE,
      RED,
    ]);
  });

  it("counts the tileset and its picture among the game's files", async () => {
    const source = gameSource({ top: 'import map from "./level.tmj";', state: "{ map }" });
    const { files } = await build(
      project(external("a.tsj"), { "a.tsj": SHEET, "game.ts": source }),
    );
    const names = files.map((file) => file.split(/[\\/]/).at(-1)).sort();
    assert.deepEqual(names, ["a.tsj", "game.ts", "level.tmj", "sheet.png"]);
  });
});
