import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { readTiled } from "../../../extension/engine";
import { refusal } from "../bundler/project";
import {
  SHEET,
  CELLS,
  BYTES,
  layer,
  packed,
  zstdFrame,
  project,
  external,
  withObjects,
  xmlMap,
} from "./small-map";

describe("Importing a Tiled map that has a fault", () => {
  const damaged = /layer "ground" cannot be read/;
  const chunk = (x) => ({ x, y: 0, width: 2, height: 2, data: CELLS });
  for (const [what, fields, message, files] of [
    ["an unknown orientation", { orientation: "round" }, /orientation is "round", and must be/],
    ["a tile size of 0", { tilewidth: 0 }, /tilewidth is 0, and must be >=1/],
    [
      "an offset that is no number",
      { layers: [layer({ offsetx: "3" })] },
      /layers.0.offsetx is "3"/,
    ],
    [
      "a cell that is no number",
      { layers: [layer({ data: [1, "2", 3, 4] })] },
      /not a whole number/,
    ],
    [
      "too high a tile",
      { layers: [layer({ data: [70_000, 0, 0, 0] })] },
      /70000, and the limit is 65535/,
    ],
    [
      "chunks that lie too far apart",
      { infinite: true, layers: [{ name: "a", chunks: [chunk(-3000), chunk(3000)] }] },
      /6002×2 tiles/,
    ],
    [
      "too many huge layers",
      { width: 4096, height: 4096, layers: Array(5).fill(layer()) },
      /5 tile layers, and at its size the limit is 4/,
    ],
    ["damaged Zstandard", { layers: [packed(BYTES, "zstd")] }, damaged],
    [
      "too little Zstandard",
      { layers: [packed(zstdFrame(BYTES.subarray(4)), "zstd")] },
      /3 cells, not 4/,
    ],
    ["too much Zstandard", { layers: [packed(zstdFrame(Buffer.alloc(28)), "zstd")] }, damaged],
    ["damaged compression", { layers: [packed(BYTES, "zlib")] }, damaged],
    [
      "too much data",
      { layers: [packed(deflateSync(Buffer.alloc(999)), "zlib")] },
      /too many cells/,
    ],
    [
      "empty base 64",
      { layers: [packed(Buffer.alloc(0), "zlib")] },
      /"ground" cannot be read \(it has no data/,
    ],
    ["a tile layer with no data", { layers: [{ name: "ground", type: "tilelayer" }] }, /no data/],
    ["no chunks on a fixed map", { layers: [{ name: "ground", chunks: [] }] }, /no data/],
    [
      "bytes after the last cell",
      { layers: [packed(Buffer.concat([BYTES, Buffer.of(1)]))] },
      damaged,
    ],
    [
      "a stray character in base 64",
      { layers: [{ ...packed(BYTES), data: `*${packed(BYTES).data}` }] },
      /base 64 is damaged/,
    ],
    [
      "an unknown compression",
      { layers: [packed(deflateSync(BYTES), "lz4")] },
      /"lz4" is not one of Tiled's/,
    ],
    ["a cell past 32 bits", { layers: [layer({ data: [2 ** 32 + 1, 0, 0, 0] })] }, damaged],
    [
      "a layer of another shape",
      { layers: [layer({ width: 4, height: 1 })] },
      /4×1 tiles, and the map is 2×2/,
    ],
    ["a layer that begins elsewhere", { layers: [layer({ x: 1 })] }, /begins at the tile 1, 0/],
    [
      "chunks that overlap",
      { infinite: true, layers: [{ name: "a", chunks: [chunk(0), chunk(1)] }] },
      /chunk at 1, 0 overlaps/,
    ],
    [
      "groups that are nested too deeply",
      {
        layers: Array(66)
          .fill(0)
          .reduce((layers) => [{ name: "a", layers }], []),
      },
      /limit of 64 groups/,
    ],
    [
      "a template whose copies would fill the memory",
      withObjects(...Array(1000).fill({ template: "a.tj" })),
      /larger than the limit of 64 MB/,
      { "a.tj": { object: { name: "a".repeat(100_000) } } },
    ],
    ...[
      "",
      "<data/>",
      '<data encoding="csv">\n</data>',
      '<data encoding="base64" compression="zlib"> </data>',
      '<data encoding="hex">01020304</data>',
      '<data><tile/><tile gid="x"/><tile/><tile/></data>',
    ].map(
      (data) =>
        [
          `the XML layer ${JSON.stringify(data)}`,
          {},
          damaged,
          { "level.tmj": xmlMap(data) },
        ] as const,
    ),
    ["too few cells", { layers: [layer({ data: [1] })] }, damaged],
    ["a huge map", { width: 5000 }, /5000×2 tiles, and the limit is 4096×4096/],
    [
      "a missing template",
      withObjects({ template: "a.tx", x: 0, y: 0 }),
      /template a\.tx is missing/,
    ],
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
    ["an empty file", {}, /the file is empty/, { "level.tmj": "" }],
    ["a .tmj that is no map", {}, /not a Tiled map/, { "level.tmj": "{}" }],
    [
      "XML that is cut off",
      {},
      /not a Tiled map \(.*in line 2/,
      { "level.tmj": "<map>\n<layer></map>" },
    ],
    ["XML that is no map", {}, /not a Tiled map/, { "level.tmj": '<?xml version="1.0"?><map/>' }],
  ] as const) {
    it(`refuses ${what}`, async () => {
      const error = await refusal("./level.tmj", project(fields, files));
      assert.match(error.message, /^level\.tmj: /);
      assert.match(error.message, message);
    });
  }

  it("names the line of a slip in the JSON", async () => {
    const { places } = await refusal("./a.tmj", { "a.tmj": '{\n"tilesets": [,\n}' });
    assert.match(`${places[0].file}:${places[0].line}`, /a\.tmj:2$/);
  });

  it("says what readTiled needs", () => {
    assert.throws(() => readTiled({}), /needs an imported map/);
  });
});
