import assert from "node:assert/strict";
import { measureText } from "../../../extension/engine";
import { assertDraws, drawn, rowsOf } from "./pictures";

const look = (text) => rowsOf(drawn(30, 20, (s) => s.text(text, 0, 0, 1))).join(" ");

describe("text", () => {
  it("draws glyphs one pixel apart", () => {
    assertDraws(
      `1...1..1.
       1...1....
       1...1.11.
       11111..1.
       1...1..1.
       1...1..1.
       1...1.111`,
      (s) => s.text("Hi", 0, 0, 1),
    );
  });

  it("has a glyph of its own for all of ASCII, the arrows and common accents", () => {
    const ascii = Array.from({ length: 95 }, (_, n) => String.fromCharCode(32 + n));
    const characters = [...ascii, ..."←↑→↓×♥·éèêëñçï日"];
    assert.equal(new Set(characters.map(look)).size, characters.length);
  });

  it("falls back to the base letter, and else to one box a character", () => {
    assert.equal(look("ŽŁğ’"), look("ZLg'"));
    assert.equal(look("e\u0301♥\ufe0f"), look("é♥"));
    assert.equal(look("😀≠"), look("日本"));
    assertDraws("11111 1...1", (s) => s.text("日", 0, 0, 1));
  });

  it("measures lines, and gives all digits one width", () => {
    assert.deepEqual(measureText("Hi"), { width: 9, height: 9 });
    assert.deepEqual(measureText("i\r\nHi", { scale: 2 }), { width: 18, height: 38 });
    assert.deepEqual(measureText(""), { width: 0, height: 9 });
    assert.equal(measureText(1234567890).width, 59);
  });

  it("aligns each line by itself", () => {
    const tops = (align) => {
      const rows = rowsOf(drawn(11, 11, (s) => s.text("T\n!", 5, 0, 1, { align })));
      return [rows[0], rows[10]];
    };
    assert.deepEqual(tops("left"), [".....11111.", ".....1....."]);
    assert.deepEqual(tops("center"), ["...11111...", ".....1....."]);
    assert.deepEqual(tops("right"), ["11111......", "....1......"]);
    assert.throws(() => tops("middle"), /not "middle"/);
  });

  it("scales, to any size, and casts a shadow", () => {
    assertDraws("11.. 11.. 1122", (s) => s.text("!", 0, 0, 1, { scale: 2, shadow: 2 }));
    assertDraws("11 1.", (s) => s.text("F", 1 - 1e9, 1 - 1e9, 1, { scale: 1e9 }));
    assertDraws(".. .1", (s) => s.text("F", 1, 1, 1, { scale: Infinity }));
  });
});
