import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { PNG } from "pngjs";
import { gameSource } from "../support/probe.mjs";
import { eventually } from "../support/wait.mjs";
import { Site } from "./site.mjs";

const saying = (text, more = {}) =>
  gameSource({
    width: 64,
    height: 48,
    draw: (state, screen) => screen.text("TEXT", 1, 3, 0xffffff, { maxWidth: 60 }),
    ...more,
  }).replace("TEXT", text);

describe("text in an exported page", function () {
  const site = new Site();
  const hasFont = (name) =>
    fs.readFileSync(site.file(name), "utf8").includes("SIL OPEN FONT LICENSE");

  it("is as in the editor, and brings the large font and its licence only where that is needed", async () => {
    const { Screen } = createRequire(import.meta.url)("../../../dist/engine.js");
    const sizes = [];
    for (const text of ["Señor, ΑΩ и мир. Wrapped!", "こんにちは、AÑO Привет 안녕하세요"]) {
      const name = site.exportSource(`game-${sizes.length}`, saying(text));
      assert.equal(hasFont(name), sizes.push(fs.statSync(site.file(name)).size) === 2);
      const screen = new Screen(64, 48);
      screen.text(text, 1, 3, 0xffffff, { maxWidth: 60 });
      const panel = await site.open(name);
      await eventually(async () => {
        const picture = await panel.picture();
        assert.deepEqual(
          screen.pixels.map((_, at) => picture.at(at % 64, at >> 6)),
          screen.pixels,
        );
      });
    }
    assert.ok(sizes[1] - sizes[0] > 100_000, `${sizes}`);
    assert.deepEqual(
      [
        hasFont(site.exportSource("two", saying("Hi", { players: 2 }))),
        hasFont(site.export("blocks", "blocks.html")),
      ],
      [true, false],
    );
  });

  it("has the picture of framepull run in an imported font, and few of that font's 5 MB", async () => {
    site.write("large.ttf", fs.readFileSync("node_modules/galmuri/dist/Galmuri11.ttf"));
    const source = saying("AVTo. Añо мир").replace("maxWidth: 60", "maxWidth: 60, font");
    const name = site.exportSource(
      "own",
      `import font from "./large.ttf" with { size: "12" };\n${source}`,
    );
    const args = [
      "dist/cli.js",
      "run",
      site.file("own.ts"),
      "--ticks",
      "1",
      "--png",
      site.file("own.png"),
    ];
    execFileSync(process.execPath, args);
    const { data } = PNG.sync.read(fs.readFileSync(site.file("own.png")));
    const wanted = Array.from({ length: 64 * 48 }, (_, at) => data.readUIntBE(4 * at, 3));
    assert.ok(wanted.includes(0xffffff));
    const panel = await site.open(name);
    await eventually(async () => {
      const picture = await panel.picture();
      assert.deepEqual(
        wanted.map((_, at) => picture.at(at % 64, at >> 6)),
        wanted,
      );
    });
    assert.ok(fs.statSync(site.file(name)).size < 400_000);
  });
});
