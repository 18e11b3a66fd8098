import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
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
});
