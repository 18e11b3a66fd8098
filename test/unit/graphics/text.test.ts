import assert from "node:assert/strict";
import fc from "fast-check";
import { measureText, wrapText } from "../../../extension/engine";
import { holds } from "../support/seeded";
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

  it("gives each letter of many languages a look of its own", () => {
    const tall = (letter) => rowsOf(drawn(14, 20, (s) => s.text(letter, 1, 6, 1))).join(" ");
    for (const letters of [
      "AÁÀÂÃÄÅĀĂĄaáàâãäåāăąNÑŃŇnñńňOÖŐØoöőøZŽŹŻzžźżLŁlłSŞȘsşșGĞgğIİiıEẾỆeếệUƯuư",
      "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊ",
      "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюяЄЇҐєїґЉЊЂЋЏљњђћџ",
      "こんにちはコンニチハ日本語冒険、。「」안녕하세요",
    ]) {
      const looks = [...letters, "😀"].map(tall);
      assert.deepEqual(
        [...letters].filter((_, at) => looks.lastIndexOf(looks[at]) !== at),
        [],
      );
    }
  });

  it("stands other alphabets on our baseline, and keeps Japanese and Korean within the line", () => {
    const inked = (text) =>
      rowsOf(drawn(60, 20, (s) => s.text(text, 0, 5, 1))).flatMap((row, y) =>
        row.includes("1") ? y - 5 : [],
      );
    for (const text of ["HE", "ПЖЯ", "ΩΣΔ"]) assert.deepEqual(inked(text), [0, 1, 2, 3, 4, 5, 6]);
    for (const text of ["ae", "жя", "απ"]) assert.deepEqual(inked(text), [2, 3, 4, 5, 6]);
    assert.deepEqual(inked("日本語한"), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
  });

  it("joins a letter and its mark, and shows one box for a character that no font has", () => {
    assert.equal(look("e\u0301♥\ufe0fか\u3099"), look("é♥が"));
    assert.equal(look("’\u00a0𝐀"), look("' A"));
    assertDraws("11111. 1...1.", (s) => s.text("😀", 0, 0, 1));
  });

  it("draws every combining mark, on a letter that has no composed form with it too", () => {
    const tall = (text) => rowsOf(drawn(30, 30, (s) => s.text(text, 4, 12, 1))).join(" ");
    const marks = Array.from({ length: 0x70 }, (_, at) => String.fromCharCode(0x300 + at));
    for (const letter of ["а", "ẹ", "q", "Ж", "é", "あ", " ", ""]) {
      const lost = marks.filter((mark) => tall(letter + mark) === tall(letter || " "));
      // This one is a joiner, which is not meant to be seen.
      assert.deepEqual(lost, ["\u034f"], letter);
    }
    assert.equal(tall("за\u0301мок"), tall("зáмок"));
    assert.equal(tall("і\u0301"), tall("í"));
    assert.deepEqual(measureText("ẹ\u0300"), measureText("e"));
    assert.equal(measureText(`e${"\u0301".repeat(100_000)}`).width, measureText("e").width);
  });

  const GRAPHEMES = ["m", "ẹ\u0300", "q\u0323\u0307", "👍🏽", "👩‍👩‍👧", "🇯🇵", "♥\ufe0f", "ｶﾞ", " \u0301"];

  it("never cuts a grapheme, and reveals each one whole", () => {
    const picture = (text, reveal?) =>
      drawn(90, 20, (s) => s.text(text, 0, 8, 1, { reveal })).pixels;
    const texts = fc.array(fc.constantFrom(...GRAPHEMES), { minLength: 1, maxLength: 8 });
    holds(
      fc.property(texts, fc.nat(40), fc.nat(8), (graphemes, maxWidth, reveal) => {
        const ends = graphemes.map((_, at) => graphemes.slice(0, at + 1).join(""));
        const lines = wrapText(graphemes.join(""), { maxWidth });
        lines.forEach((_, at) => assert.ok(ends.includes(lines.slice(0, at + 1).join(""))));
        assert.equal(lines.join(""), ends.at(-1));
        assert.deepEqual(
          picture(ends.at(-1), reveal),
          picture(graphemes.slice(0, reveal).join("")),
        );
      }),
    );
  });

  it("shows one box for an emoji of several code points", () => {
    for (const emoji of ["👍🏽", "👩‍👩‍👧", "🇯🇵"]) assert.equal(look(emoji), look("😀"));
  });

  it("wraps where Unicode allows it", () => {
    const wrapped = (text, like) => wrapText(text, { maxWidth: measureText(like).width });
    assert.deepEqual(wrapped("one two  three", "one two"), ["one two", "three"]);
    assert.deepEqual(wrapped("well-known\r\n\nfact", "known-"), ["well-", "known", "", "fact"]);
    assert.deepEqual(wrapped("at 10\u00a0km", "at 10 k"), ["at", "10\u00a0km"]);
    assert.deepEqual(wrapped("to\u00adgether", "gether"), ["to-", "gether"]);
    assert.deepEqual(wrapped("to\u00ad", "gether"), ["to\u00ad"]);
    assert.deepEqual(wrapped("mmmmm", "mm"), ["mm", "mm", "m"]);
    // No line begins with a full stop, a small kana or a closing bracket, and none ends with an opening one.
    assert.deepEqual(wrapped("あいう。えちょ「お」", "あいう"), [
      "あい",
      "う。え",
      "ちょ",
      "「お」",
    ]);
    assert.deepEqual(wrapText("ab", { maxWidth: 0 }), ["a", "b"]);
    assert.throws(() => wrapText("a", { maxWidth: NaN }), /maxWidth is a number/);
  });

  const prose = fc.string({
    unit: fc.constantFrom(..."am W-.,\nこ。「ょ」한Жé"),
    maxLength: 40,
    size: "max",
  });
  const layouts = fc.record({
    maxWidth: fc.integer({ min: 24, max: 90 }),
    scale: fc.constantFrom(1, 1.5, 2),
    align: fc.constantFrom("left", "center", "right"),
  });

  it("keeps within maxWidth, loses no letter, and draws what it measures", () => {
    holds(
      fc.property(prose, layouts, (text, options) => {
        const [lines, { width, height }] = [wrapText(text, options), measureText(text, options)];
        assert.ok(width <= options.maxWidth);
        assert.equal(lines.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
        const plain = { ...options, maxWidth: undefined };
        assert.deepEqual(measureText(lines.join("\n"), plain), { width, height });
        const picture = (words, how) =>
          drawn(200, height + 4, (s) => s.text(words, 100, 2, 1, how)).pixels;
        assert.deepEqual(picture(text, options), picture(lines.join("\n"), plain));
      }),
    );
  });

  it("reveals letters where they stand in the whole text", () => {
    holds(
      fc.property(prose, layouts, fc.nat(40), (text, options, reveal) => {
        const picture = (count) =>
          drawn(200, 200, (s) => s.text(text, 100, 2, 1, { ...options, reveal: count })).pixels;
        const [some, more] = [picture(reveal), picture(reveal + 1)];
        assert.ok(some.every((pixel, at) => pixel <= more[at]));
        assert.deepEqual(picture(text.length), picture(undefined));
        assert.ok(!picture(0).includes(1));
      }),
    );
    assertDraws("1.... 1.... 1....", (s) => s.text("!!!", 0, 0, 1, { reveal: 1.9 }));
  });

  it("sets lines as far apart as it is told", () => {
    assert.equal(measureText("a\nb\nc", { lineHeight: 12, scale: 2 }).height, 66);
    assert.deepEqual(
      rowsOf(drawn(1, 14, (s) => s.text("\n!", 0, 0, 1, { lineHeight: 12 }))).join(""),
      "............11",
    );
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
