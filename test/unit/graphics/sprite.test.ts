import assert from "node:assert/strict";
import { Sprite } from "../../../extension/engine";
import { assertDraws, drawn } from "./pictures";

const LEGEND = { a: 0xa, b: 0xb, c: 0xc, d: 0xd, e: 0xe };
const sprite = Sprite.fromText("abc\nd.e", LEGEND);

describe("Sprite", () => {
  it("reads text art whatever its indentation and line ends", () => {
    assert.deepEqual(Sprite.fromText("\ufeff\r\n\t abc  \r\n    d e\r\n  ", LEGEND), sprite);
  });

  it("says what is wrong with bad art", () => {
    assert.throws(() => Sprite.fromText("ab\naz", LEGEND), /"z" in row 2, column 2/);
    assert.throws(() => Sprite.fromText("ab\na", LEGEND), /Row 2 .* 1 long, but row 1 is 2/);
    assert.throws(() => Sprite.fromText(" \n", LEGEND), /no rows/);
    assert.throws(() => Sprite.fromText("a", { ab: 1 }), /single characters/);
    assert.throws(() => Sprite.fromText("a", { a: "#fff" }), /colour is a number/);
    assert.throws(() => Sprite.fromRgba(1, 1, [1, 2, 3]), /needs 4 bytes, but got 3/);
    assert.throws(() => new Sprite(4097, 1), /1 to 4096/);
    assert.throws(() => sprite.slice(2, 0, 2, 1), /does not fit/);
    assert.throws(() => sprite.frame(0, 4), /does not fit/);
  });

  it("draws black, and leaves dots alone", () => {
    assertDraws(".1", (s) => {
      s.clear(1);
      s.sprite(Sprite.fromText("k.", { k: 0 }), 0, 0);
    });
  });

  it("multiplies a pixel's alpha by the screen's", () => {
    const bytes = [0, 255, 128, 255, 64].flatMap((alpha) => [200, 0, 0, alpha]);
    const reds = (alpha) =>
      drawn(5, 1, (s) => {
        s.setAlpha(alpha);
        s.sprite(Sprite.fromRgba(5, 1, bytes), 0, 0);
      }).pixels.map((color) => color >> 16);
    assert.deepEqual([...reds(1)], [0, 200, 101, 200, 50]);
    assert.deepEqual([...reds(0.5)], [0, 100, 50, 100, 25]);
  });

  for (const [options, picture] of [
    [{}, "abc d.e"],
    [{ flipX: true }, "cba e.d"],
    [{ flipY: true }, "d.e abc"],
    [{ scale: 2 }, "aabbcc aabbcc dd..ee dd..ee"],
    [{ scaleX: 2, flipX: true }, "ccbbaa ee..dd"],
    [{ scale: 0 }, "... ..."],
    [{ angle: Math.PI }, "e.d cba"],
    [{ pivot: { x: 1, y: 1 } }, ".e .."],
    [{ angle: Math.PI / 2, pivot: { x: 0, y: 2 } }, "da .b ec"],
    [{ recolor: { 0xa: 1, 0xe: 0xa } }, "1bc d.a"],
    [{ silhouette: 7 }, "777 7.7"],
  ]) {
    it(`draws with ${JSON.stringify(options)}`, () => {
      assertDraws(picture, (s) => s.sprite(sprite, 0, 0, options));
    });
  }

  it("draws the visible part of a hugely scaled sprite", () => {
    assertDraws("ab d.", (s) => s.sprite(sprite, 1 - 1e6, 1 - 1e6, { scale: 1e6 }));
    assertDraws(".. .a", (s) => s.sprite(sprite, 1, 1, { scale: Infinity }));
    const turned = { scale: 1e6, angle: 1, pivot: { x: 2.5, y: 0.5 } };
    assertDraws("cc cc", (s) => s.sprite(sprite, 0, 0, turned));
  });

  it("counts frames row by row, and wraps", () => {
    const colors = [0, 2.9, 3, 4, 6, -1].map((index) => sprite.frame(index, 1).getPixel(0, 0));
    assert.deepEqual(colors, [0xa, 0xc, 0xd, undefined, 0xa, 0xe]);
    assertDraws("c e", (s) => s.sprite(sprite.frames(1, 2)[2], 0, 0));
  });

  it("shares pixels with its slices, which stay within their edges", () => {
    const sheet = new Sprite(3, 2);
    const corner = sheet.slice(1, 0, 2, 2).slice(0, 1, 1, 1);
    corner.setPixel(0, 0, 5);
    corner.setPixel(1, 0, 6);
    assertDraws("... .5.", (s) => s.sprite(sheet, 0, 0));
  });
});
