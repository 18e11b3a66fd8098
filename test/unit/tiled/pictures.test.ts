import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { linuxOnly } from "../../setup/after-test.cjs";
import { writeProject } from "../bundler/project";
import { randomMaps, writeBothWays } from "./random-maps";
import { convert, differenceFromTiled, examplesFolder } from "./real-tiled";

/** Qt samples a picture that is scaled or turned in fixed point, so some pixels at the seams come from next door. */
const SEAMS = 0.005;

describe("screen.tiledMap, beside tmxrasterizer", function () {
  this.timeout(300_000);

  describe("on Tiled's own examples", () => {
    before(linuxOnly);
    let folder;
    before(() => {
      folder = writeProject({});
      execFileSync("cp", ["-r", `${examplesFolder()}/.`, folder]);
      for (const name of fs.readdirSync(folder, { recursive: true }) as string[]) {
        const file = path.join(folder, name);
        if (name.endsWith(".gz"))
          fs.writeFileSync(file.slice(0, -3), gunzipSync(fs.readFileSync(file)));
      }
    });

    for (const [name, allowed = 0] of [
      ["desert"],
      ["hexagonal-mini"],
      ["isometric_grass_and_water"],
      ["isometric_staggered_grass_and_water"],
      ["orthogonal-outside"],
      ["perspective_walls"],
      ["sewers"],
      ["rpg/island"],
      ["sewer_automap/sewers"],
      ["test_hexagonal_tile_60x60x30", SEAMS],
      ["sticker-knight/map/sandbox", SEAMS],
      ["sticker-knight/map/sandbox2", SEAMS],
    ] as [string, number?][]) {
      it(`draws ${name}`, async () => {
        const file = path.join(folder, `${name}.tmx`);
        // The outlines of shapes are for the author's eyes.
        const judged = file.replace(/\.tmx$/, "-judged.tmx");
        const shapes = /<object (?![^>]*\b(gid|template)=)([^>]*\/>|[^]*?<\/object>)/g;
        fs.writeFileSync(judged, fs.readFileSync(file, "utf8").replace(shapes, ""));
        // tmxrasterizer does not read templates.
        if (name.includes("sandbox")) convert(judged, judged, "--detach-templates");
        const difference = await differenceFromTiled(file, { judged, timeMs: 730 });
        assert.ok(difference <= allowed, `${difference} of the pixels differ`);
      });
    }
  });

  for (const orientation of ["orthogonal", "isometric", "staggered", "hexagonal"]) {
    it(`draws ${orientation} maps pixel for pixel, from JSON and from the XML that Tiled makes of it`, async () => {
      for (const [index, map] of fc
        .sample(randomMaps(orientation), { seed: 1, numRuns: 12 })
        .entries()) {
        const { json, xml } = writeBothWays(map, `${orientation}-${index}`);
        for (const file of [json, xml]) {
          assert.equal(
            await differenceFromTiled(file, { judged: xml, timeMs: 50 + 100 * index }),
            0,
            file,
          );
        }
      }
    });

    it(`draws ${orientation} maps with scaled and turned tiles`, async () => {
      for (const [index, map] of fc
        .sample(randomMaps(orientation, true), { seed: 2, numRuns: 8 })
        .entries()) {
        const file = writeBothWays(map, `${orientation}-turned-${index}`).xml;
        const difference = await differenceFromTiled(file);
        assert.ok(difference <= SEAMS, `${difference} of the pixels of ${file} differ`);
      }
    });
  }
});
