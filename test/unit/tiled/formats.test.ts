import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { readTiled, Screen } from "../../../extension/engine";
import { writeProject } from "../bundler/project";
import { randomMaps, writeBothWays } from "./random-maps";
import { convert, importMap } from "./real-tiled";

const contentOf = async (file) => {
  const { layers, objects, x, width } = readTiled(await importMap(file));
  const cells = Object.entries(layers).map(([name, { tiles, flips }]) => [name, tiles, flips]);
  return { cells, objects, x, width };
};

describe("The forms in which Tiled saves a map", function () {
  this.timeout(120_000);

  for (const infinite of [false, true]) {
    it(`all give the same ${infinite ? "infinite" : "fixed"} map`, async () => {
      const isWanted = (map) =>
        map.infinite === infinite && map.layers.some(({ objects }) => objects?.length);
      const [map] = fc.sample(randomMaps("orthogonal", true).filter(isWanted), {
        seed: 3,
        numRuns: 1,
      });
      const { xml } = writeBothWays(map, "csv");
      const expected = await contentOf(xml);
      const text = fs.readFileSync(xml, "utf8");

      for (const [name, attributes] of Object.entries({
        xml: "",
        base64: 'encoding="base64"',
        zlib: 'encoding="base64" compression="zlib"',
        gzip: 'encoding="base64" compression="gzip"',
        zstd: 'encoding="base64" compression="zstd"',
      })) {
        // Tiled saves all layers in the form of the last that it has read.
        const last = `<layer name="last" width="5" height="4"><data ${attributes}/></layer></map>`;
        const folder = writeProject(
          { "asked.tmx": text.replace("</map>", last) },
          path.dirname(xml),
        );
        for (const extension of ["tmx", "tmj"]) {
          const saved = path.join(folder, `${name}.${extension}`);
          convert(path.join(folder, "asked.tmx"), saved);
          if (extension === "tmx")
            assert.ok(
              fs.readFileSync(saved, "utf8").includes(`<data ${attributes}`.trim() + ">"),
              name,
            );
          const { cells, ...rest } = await contentOf(saved);
          assert.deepEqual({ cells: cells.slice(0, -1), ...rest }, expected, saved);
        }
      }
    });
  }

  it("may have a byte order mark and CRLF", async () => {
    const { xml } = writeBothWays(
      fc.sample(randomMaps("isometric"), { seed: 4, numRuns: 1 })[0],
      "plain",
    );
    const windows = path.join(path.dirname(xml), "マップ 1.TMX");
    fs.writeFileSync(windows, `\ufeff${fs.readFileSync(xml, "utf8").replaceAll("\n", "\r\n")}`);
    assert.deepEqual(await contentOf(windows), await contentOf(xml));
  });
});

describe("A map whose image layer has no PNG", () => {
  it("is imported, and says so only if that layer is drawn", async () => {
    const size = { width: 1, height: 1, tilewidth: 1, tileheight: 1 };
    const layers = [{ name: "sketch", image: "../private/sketch.jpg" }];
    const folder = writeProject({
      "a.tmj": { orientation: "orthogonal", ...size, tilesets: [], layers },
    });
    const level = readTiled(await importMap(path.join(folder, "a.tmj")));
    const screen = new Screen(1, 1);
    screen.tiledMap(level, 0, 0, { except: ["sketch"] });
    assert.throws(
      () => screen.tiledMap(level),
      /"sketch" cannot be drawn: its picture sketch.jpg is missing/,
    );
  });
});
