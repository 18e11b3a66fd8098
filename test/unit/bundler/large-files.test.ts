// Each of these files is a few megabytes. A reader whose time grew with the square of that would take many minutes.
import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { readPng } from "../../../extension/assets/png";
import { readSound } from "../../../extension/assets/sound/read-sound";
import { editArt, findArt, openArt } from "../../../extension/bundler/text-art";
import { readTiled, Sprite } from "../../../extension/engine";
import { layer, map, picture } from "../tiled/small-map";

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

describe("A reader copes with", () => {
  it("many layers of one name, on an infinite map", () => {
    const layers = [...many(30_000, () => ({ name: "a", objects: [] })), layer()];
    const { layerProperties } = readTiled(map({ infinite: true, tilesets: [], layers }));
    assert.equal(Object.keys(layerProperties).at(-2), "a 30000");
  });

  it("many tilesets, tiles and objects", () => {
    const [count, size] = [30_000, { tilewidth: 1, tileheight: 1, sprite: new Sprite(200, 200) }];
    const tilesets = many(count, (at) => ({ ...size, firstgid: at + 1 }));
    tilesets.at(-1).tiles = many(count, (id) => ({ id, type: `tile ${id}` }));
    const objects = many(2 * count - 1, (at) => ({ gid: at + 1, x: 0, y: 0 }));
    const level = readTiled(map({ tilesets, layers: [{ name: "a", objects }] }));
    assert.equal(level.objects.at(-1).type, "tile 29999");
  });

  it("much text art, and much space within it", () => {
    const pieces = many(20_000, () => "Sprite.fromText(`a`, COLORS)").join();
    const source = `const RED = 1; const COLORS = { a: RED }; const all = [${pieces}];`;
    const { name, legend } = findArt(source).at(-1);
    assert.deepEqual([name, [...legend.colors]], ["all 20000", [["a", 1]]]);

    const spaced = `Sprite.fromText(\`a\n${" ".repeat(1_000_000)}a\`, { a: 1 })`;
    const [art] = findArt(spaced);
    assert.equal(editArt(spaced, art, openArt(spaced, art).content)[0].text.length, 1_000_003);
  });

  it("sound files that only look as if something began at every byte", () => {
    for (const piece of ["\xff", "\xff\xfb\x90", "OggS", "APETAGEX", "ID3\x03\0\0\0\0\0\0"]) {
      const bytes = Buffer.alloc(2_000_000, piece, "latin1");
      assert.throws(
        () => readSound(Buffer.concat([Buffer.of(0), bytes.subarray(0, -1)])),
        /not an OGG|cut off/,
      );
    }
  });

  it("a PNG whose second header claims a huge size", () => {
    const png = picture(1);
    const header = Buffer.from(png.subarray(8, 33));
    header.writeUInt32BE(30_000, 8);
    header.writeUInt32BE(30_000, 12);
    header.writeUInt32BE(crc32(header.subarray(4, 21)), 21);
    assert.throws(
      () => readPng(Buffer.concat([png.subarray(0, 33), header, png.subarray(33)])),
      /two headers/,
    );
  });
});
