import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { PNG } from "pngjs";
import { writeProject } from "../bundler/project";
import { convert } from "./real-tiled";

const KEY_COLOR = 0xff00ff;

/** A picture in which no two pixels are alike, with some that are clear, translucent or of the key colour. */
export function noisyPicture(width, height, seed = 1) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const bits = Math.imul(at + 977 * seed, 0x9e3779b1) >>> 0;
    const [color, alpha] =
      bits % 11 === 0 ? [KEY_COLOR, 255] : [bits >>> 8, [0, 128][bits % 7] ?? 255];
    png.data.writeUInt32BE(color * 256 + alpha, 4 * at);
  }
  return PNG.sync.write(png);
}

export const PICTURES = {
  "sheet.png": noisyPicture(52, 52, 1),
  "tall.png": noisyPicture(10, 22, 2),
  "wide.png": noisyPicture(18, 6, 3),
};

const between = (min, max) => fc.integer({ min, max });
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const [COLUMNS, ROWS, CHUNK] = [5, 4, 16];

const layerSettings = some({
  visible: fc.constantFrom(true, true, false),
  opacity: fc.constantFrom(0.5, 0.8),
  tintcolor: fc.constantFrom("#ff8040", "#c080ffc0"),
  offsetx: between(-9, 9),
  offsety: between(-9, 9),
});

/** Of a sheet that has at least 9 tiles, and of a collection that begins at 100. */
const tile = fc.oneof(between(1, 9), fc.constantFrom(100, 103));

/** Maps in Tiled's JSON form, with all that Tiled 1.8 can draw. With `transforms`, their objects are scaled and turned. */
export function randomMaps(orientation, transforms = false) {
  const flips = between(0, orientation === "hexagonal" && transforms ? 15 : 7).map((bits) => {
    const own = orientation !== "hexagonal" ? bits << 1 : transforms ? bits : (bits >> 1) << 2;
    return own * 2 ** 28;
  });
  const cell = fc.oneof(
    fc.constant(0),
    fc.tuple(tile, flips).map(([number, bits]) => number + bits),
  );
  const cells = (count) => fc.array(cell, { minLength: count, maxLength: count });
  const chunk = (x, y) =>
    cells(CHUNK * CHUNK).map((data) => ({
      x,
      y,
      width: CHUNK,
      height: CHUNK,
      data: [1, ...data.slice(1)],
    }));

  const object = fc
    .tuple(
      fc.record({
        x: between(0, 20),
        y: between(0, 12),
        tile,
        flips: between(0, 3),
        visible: fc.constantFrom(true, true, true, false),
      }),
      transforms
        ? fc.record({
            width: between(4, 30),
            height: between(4, 30),
            rotation: fc.constantFrom(0, 90, 180, 33, -120),
          })
        : fc.constant({}),
    )
    .map(([{ x, y, tile, flips, visible }, rest]) => ({
      x: 4 * x,
      y: 4 * y,
      gid: tile + flips * 2 ** 30,
      visible,
      ...rest,
    }));

  return fc.boolean().chain((infinite) => {
    const content = infinite
      ? fc.tuple(chunk(-CHUNK, -CHUNK), chunk(0, -CHUNK)).map((chunks) => ({ chunks }))
      : cells(COLUMNS * ROWS).map((data) => ({ data }));
    const tileLayer = content.map((own) => ({
      type: "tilelayer",
      width: COLUMNS,
      height: ROWS,
      ...own,
    }));
    const plain = fc.oneof(
      tileLayer,
      fc.record({
        type: fc.constant("objectgroup"),
        // On an isometric map, tmxrasterizer sorts objects otherwise than Tiled's editor does.
        draworder: fc.constantFrom("index", orientation === "isometric" ? "index" : "topdown"),
        objects: fc.array(object, { maxLength: 5 }),
      }),
      some({
        repeatx: fc.boolean(),
        repeaty: fc.boolean(),
        transparentcolor: fc.constant("#ff00ff"),
      }).map((own) => ({
        type: "imagelayer",
        name: `image ${+!!own.repeatx} ${+!!own.repeaty}`,
        image: "tall.png",
        ...own,
      })),
    );
    const dressed = (layer) =>
      fc.tuple(layer, layerSettings).map(([own, settings]: any) => ({
        name: "layer",
        opacity: 1,
        visible: true,
        ...own,
        ...settings,
      }));
    const group = fc
      .array(dressed(plain), { maxLength: 2 })
      .map((layers) => ({ type: "group", layers }));
    const tilesetSettings = some({
      tileoffset: fc.record({ x: between(-5, 5), y: between(-5, 5) }),
      objectalignment: fc.constantFrom("topleft", "top", "right", "center", "bottomright"),
    });
    return fc
      .record({
        size: fc.constantFrom([8, 8], [12, 8], [16, 8]),
        sheetTile: fc.constantFrom([8, 8], [12, 14], [14, 10]),
        sheet: some({
          margin: between(0, 2),
          spacing: between(0, 2),
          transparentcolor: fc.constant("#ff00ff"),
        }),
        settings: fc.tuple(tilesetSettings, tilesetSettings),
        renderorder: fc.constantFrom("right-down", "right-up", "left-down", "left-up"),
        staggeraxis: fc.constantFrom("x", "y"),
        staggerindex: fc.constantFrom("odd", "even"),
        hexsidelength: fc.constantFrom(2, 4),
        ground: tileLayer,
        layers: fc.array(dressed(fc.oneof(plain, plain, group)), { minLength: 1, maxLength: 4 }),
      })
      .map(({ size, sheetTile, sheet, settings, ground, layers, ...rest }) => ({
        type: "map",
        version: "1.8",
        orientation,
        infinite,
        width: COLUMNS,
        height: ROWS,
        ...rest,
        tilewidth: size[0],
        tileheight: size[1],
        layers: [{ name: "ground", opacity: 1, visible: true, ...ground }, ...layers],
        tilesets: [
          {
            firstgid: 1,
            name: "sheet",
            image: "sheet.png",
            imagewidth: 52,
            imageheight: 52,
            tilewidth: sheetTile[0],
            tileheight: sheetTile[1],
            ...sheet,
            ...settings[0],
            tiles: [{ id: 2, animation: [4, 0, 7].map((tileid) => ({ tileid, duration: 100 })) }],
          },
          {
            firstgid: 100,
            name: "things",
            tilewidth: 18,
            tileheight: 22,
            columns: 0,
            ...settings[1],
            tiles: [
              { id: 0, image: "tall.png" },
              { id: 3, image: "wide.png" },
            ],
          },
        ],
      }));
  });
}

/** Writes a map as JSON, and has Tiled save that as XML. */
export function writeBothWays(map, name, folder = writeProject({})) {
  const [json, xml] = ["tmj", "tmx"].map((extension) => path.join(folder, `${name}.${extension}`));
  writeProject({ ...PICTURES, [`${name}.tmj`]: map }, folder);
  convert(json, xml);
  // Tiled 1.8 overlooks in JSON that an image repeats.
  fs.writeFileSync(
    xml,
    fs
      .readFileSync(xml, "utf8")
      .replace(/name="image (\d) (\d)"(?![^>]*repeat)/g, '$& repeatx="$1" repeaty="$2"'),
  );
  return { json, xml };
}
