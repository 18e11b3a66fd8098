import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { openFile, saveFile } from "../../../extension/assets/editable/formats";
import { listLayers } from "../../../extension/editing/contents";
import { allCells, toGrid } from "../../../extension/editing/grid";
import { readTiled, Screen } from "../../../extension/engine";
import {
  addLayer,
  changeTiles,
  resizeMap,
  turnStamp,
} from "../../../webview/editors/map/map-edits";
import { strokeTiles } from "../../../webview/editors/map/tile-tools";
import { turn } from "../../../webview/editors/shell/grid-edits";
import { linuxOnly } from "../../setup/after-test.cjs";
import { ROOT, writeProject } from "../bundler/project";
import { convert, differenceFromTiled, examplesFolder, importMap } from "../tiled/real-tiled";
import { applyAll, mapEdit, withCell } from "./arbitraries";

const open = (file) => openFile("map", fs.readFileSync(file));
const save = (file, content, original = fs.readFileSync(file)) =>
  fs.writeFileSync(file, saveFile("map", content, original));
const fill = (map, stamp) =>
  changeTiles(map, 0, (tiles) =>
    strokeTiles(
      tiles,
      [
        { x: 0, y: 0 },
        { x: 99, y: 99 },
      ],
      "rectangle",
      stamp,
    ),
  );
const STAMP = toGrid(2, 1, Uint32Array.of(17, 23));

async function pictureOf(file, width, height, x = 0, y = 0) {
  const screen = new Screen(width, height);
  screen.tiledMap(readTiled(await importMap(file)), x, y);
  return toGrid(width, height, screen.pixels);
}

describe("a map from the editor", () => {
  const folder = writeProject({
    "tiles.png": fs.readFileSync(path.join(ROOT, "games/adventure/tiles.png")),
  });
  const file = path.join(folder, "map.tmj");
  const { tilesets } = open(path.join(ROOT, "games/adventure/world.tmj")).content;
  const fresh = { ...openFile("map", Buffer.alloc(0)).content, tilesets };

  it("is opened by Tiled after any edits, which finds the same cells and objects, and draws the same", async () => {
    for (const edits of fc.sample(fc.array(mapEdit, { minLength: 6, maxLength: 12 }), {
      seed: 1,
      numRuns: 8,
    })) {
      // The edits may have left no tile to draw.
      const edited = addLayer(applyAll(fresh, edits), 0, true);
      const content = changeTiles(
        edited,
        listLayers(edited).findIndex(({ layer }) => layer.data),
        (tiles) => withCell(tiles, 0, 1),
      );
      save(file, content, Buffer.alloc(0));
      convert(file, path.join(folder, "again.tmj"));
      const gist = (map) =>
        map.layers.map(({ id, name, data, objects }) => [
          id,
          name,
          data,
          objects?.map(({ id, name, x, y }) => [id, name, x, y]),
        ]);
      assert.deepEqual(gist(open(path.join(folder, "again.tmj")).content), gist(content));
      // Tiled would draw the objects' outlines too.
      save(file, { ...content, layers: content.layers.filter(({ data }) => data) });
      assert.equal(await differenceFromTiled(file), 0);
    }
  });

  it("has a stamp that turns as its picture would", async () => {
    const stamped = (stamp) => {
      save(file, fill(fresh, stamp), Buffer.alloc(0));
      return pictureOf(file, 16 * stamp.width, 16 * stamp.height);
    };
    let [stamp, picture] = [STAMP, await stamped(STAMP)];
    for (const how of ["rotate", "rotate", "flipX", "rotate", "flipY", "rotate"] as const) {
      [stamp, picture] = [turnStamp(stamp, how), turn(picture, how)];
      assert.deepEqual(await stamped(stamp), picture, how);
    }
  });

  describe("that Tiled has saved", () => {
    before(linuxOnly);
    const examples = writeProject({});
    before(() => fs.cpSync(examplesFolder(), examples, { recursive: true }));
    const exported = (name) => {
      const target = path.join(examples, `${name}.tmj`);
      const source = path.join(examples, `${name}.tmx`);
      // Debian packs the larger ones.
      if (!fs.existsSync(source))
        fs.writeFileSync(source, gunzipSync(fs.readFileSync(`${source}.gz`)));
      convert(source, target);
      return target;
    };

    for (const name of [
      "desert",
      "sewers",
      "orthogonal-outside",
      "isometric_grass_and_water",
      "hexagonal-mini",
    ]) {
      it(`changes by one line for one cell, and keeps its picture when it grows: ${name}`, async () => {
        const target = exported(name);
        const before = String(fs.readFileSync(target)).split("\n");
        const { content, readOnly } = open(target);
        assert.equal(readOnly, undefined);
        save(
          target,
          changeTiles(content, 0, (tiles) => withCell(tiles, 5, allCells(tiles)[5] === 1 ? 2 : 1)),
        );
        const after = String(fs.readFileSync(target)).split("\n");
        assert.equal(after.filter((line, at) => line !== before[at]).length, 1);

        const corner = async (column, row) => {
          const { x, y } = Object.values(readTiled(await importMap(target)).layers)[0].cell(
            column,
            row,
          );
          return pictureOf(target, 200, 200, -x, -y);
        };
        // Tiled's picture has the outlines of shapes too.
        const [picture, apart] = [await corner(2, 2), await differenceFromTiled(target)];
        save(
          target,
          resizeMap(open(target).content, {
            x: -2,
            y: -4,
            width: content.width + 3,
            height: content.height + 4,
          }),
        );
        assert.deepEqual(await corner(4, 6), picture);
        assert.ok((await differenceFromTiled(target)) <= apart + 0.001);
      });
    }

    it("is read-only if it is infinite", () => {
      assert.match(open(exported("isometric_staggered_grass_and_water")).readOnly, /infinite/);
    });
  });
});
