import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { readTiled, Screen } from "../../../extension/engine";
import { writeProject } from "../bundler/project";
import { randomMaps, writeBothWays } from "./random-maps";
import { convert, convertToOldJson, importMap } from "./real-tiled";
import { picture } from "./small-map";

const contentOf = async (file) => {
  const { layers, objects, x, width } = readTiled(await importMap(file));
  const cells = Object.entries(layers).map(([name, { tiles, flips }]) => [name, tiles, flips]);
  return { cells, objects, x, width };
};

describe("The forms in which Tiled saves a map", () => {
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

  it("include the JSON of Tiled 1.1, with all its properties, animations and shapes", async () => {
    const properties = (name) => `<properties><property name="${name}" value="7"/>
      <property name="count" type="int" value="7"/><property name="solid" type="bool" value="true"/></properties>`;
    const folder = writeProject({
      "sheet.png": picture(1, 2, 3),
      "a.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">${properties("map")}
        <tileset firstgid="1" name="a" tilewidth="1" tileheight="1">${properties("set")}<image source="sheet.png"/>
          <tile id="0">${properties("plain")}</tile>
          <tile id="2" type="lava">${properties("tile")}<animation><frame tileid="1" duration="50"/></animation>
            <objectgroup><object id="1" x="0" y="0" width="1" height="1">${properties("shape")}</object></objectgroup></tile>
        </tileset>
        <group id="1" name="group"><layer id="2" name="ground" width="2" height="1">${properties("layer")}<data encoding="csv">1,3</data></layer></group>
        <objectgroup id="3" name="things"><object id="1" gid="3" x="0" y="1">${properties("object")}</object></objectgroup></map>`,
    });
    const [xml, old] = ["a.tmx", "a.json"].map((name) => path.join(folder, name));
    convertToOldJson(xml, old);
    assert.match(fs.readFileSync(old, "utf8"), /"tileproperties"/);
    const described = async (file) => {
      const map = await importMap(file);
      const { tiles, objects, properties, layerProperties } = readTiled(map);
      const { animation } = map.tilesets[0].tiles.find(({ id }) => id === 2);
      // That format has no ids for layers.
      return {
        tiles,
        properties,
        layerProperties,
        animation,
        object: { ...objects[0], layerId: 0 },
      };
    };
    const expected = await described(xml);
    assert.deepEqual(expected.tiles[1].properties, { plain: "7", count: 7, solid: true });
    assert.deepEqual(await described(old), expected);
  });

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
