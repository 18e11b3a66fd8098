import assert from "node:assert/strict";
import fs from "node:fs";
import { Font, measureText, Sprite } from "../../../extension/engine";
import { imported, refusal } from "../bundler/project";
import { assertDraws, drawn, rowsOf } from "./pictures";

const glyph = (code, box, rows, advance = 4) =>
  `STARTCHAR c${code}\nENCODING ${code}\nDWIDTH ${advance} 0\nBBX ${box}\nBITMAP\n${rows.join("\n")}\nENDCHAR\n`;
const GLYPHS =
  glyph(65, "3 3 0 0", ["40", "A0", "E0"]) +
  glyph(106, "1 2 1 -1", ["8000", "80"], 3) +
  glyph(-1, "0 0 0 0", []);
const bdf = (glyphs = GLYPHS, properties = "FONT_ASCENT 3\nFONT_DESCENT 1") =>
  `STARTFONT 2.1\nCOMMENT \xa9\nFONTBOUNDINGBOX 3 5 0 -1\n${properties}\nCHARS 3\n${glyphs}ENDFONT\n`;
const read = (text) => imported("./文字 1.bdf", { "文字 1.bdf": text });

describe("A BDF font", function () {
  this.timeout(20_000);

  it("sets each glyph by its box and its advance, from a file with CRLF and a byte order mark too", async () => {
    for (const text of [
      bdf(),
      Buffer.from(bdf(), "latin1"),
      `\ufeff${bdf().replaceAll("\n", "\r\n")}`,
    ]) {
      const font = await read(text);
      assertDraws(".1......1. 1.1....1.1 111..1.111 .....1.... .1........", (s) =>
        s.text("AjA\nA", 0, 0, 1, { font }),
      );
      assert.deepEqual(measureText("AjA\nA", { font }), { width: 11, height: 8 });
    }
  });

  it("takes its height from its box if it has no ascent, and the letters that it lacks from ours", async () => {
    const font = await read(bdf(GLYPHS, ""));
    assert.equal(measureText("A", { font }).height, 5);
    assertDraws("...... .1.... 1.1... 111.1.", (s) => s.text("A.", 0, 0, 1, { font }));
  });

  it("may be numbered by JIS X 0208", async () => {
    const font = await read(
      bdf(
        glyph(0x2422, "1 1 0 2", ["80"]),
        'FONT_ASCENT 3\nCHARSET_REGISTRY "JISX0208.1983"\nCHARSET_ENCODING "0"',
      ),
    );
    assertDraws("1...1 .....", (s) => s.text("ああ", 0, 0, 1, { font }));
  });

  it("may be a real one, of 20,000 glyphs", async () => {
    const font = await read(fs.readFileSync("node_modules/galmuri/dist/Galmuri9.bdf"));
    const look = (y, options) => rowsOf(drawn(40, 12, (s) => s.text("冒険の書", 0, y, 1, options)));
    assert.deepEqual(look(0, { font }), look(2, {}));
  });

  for (const [what, text, message] of [
    ["another kind of file", "\0\x01 TrueType", /not a BDF font/],
    ["a file that is cut off", bdf().slice(0, -30), /cut off/],
    ["too few rows", bdf(glyph(65, "3 3 0 0", ["40"])), /the glyph "c65" is damaged/],
    [
      "rows that are not hexadecimal",
      bdf(glyph(65, "3 1 0 0", ["zz"])),
      /the glyph "c65" is damaged/,
    ],
    ["a huge glyph", bdf(glyph(65, "99999 99999 0 0", [])), /limit of 256×256/],
    ["no glyphs", bdf(""), /no glyphs/],
    ["too many glyphs", bdf("STARTCHAR\n".repeat(100_001)), /limit of 100,000 glyphs/],
  ] as const) {
    it(`is refused for ${what}`, async () =>
      assert.match((await refusal("./a.bdf", { "a.bdf": text })).message, message));
  }
});

describe("A font from a picture", () => {
  const art = (text, legend) => Sprite.fromText(text.replaceAll(" ", "\n"), legend);
  const grid = { width: 3, height: 2, characters: "Hi\nあ" };

  it("takes the text's colour if it has one colour, on transparency or on a background", () => {
    for (const legend of [{ "#": 0 }, { "#": 0xffffff, ".": 0x000080 }]) {
      const font = Font.fromGrid(art("#.#.#....... ###.#..##...", legend), grid);
      assertDraws("7.7....7.... 777....7..77", (s) => s.text("H iあ", 0, 0, 7, { font }));
    }
  });

  it("keeps several colours, but not in its shadow", () => {
    const font = Font.fromGrid(art("12..", { 1: 1, 2: 2 }), {
      width: 2,
      height: 1,
      characters: "a",
    });
    assertDraws("12. .99", (s) => s.text("a", 0, 0, 0xffffff, { font, shadow: 9 }));
  });

  it("can be proportional", () => {
    const font = Font.fromGrid(art("#.#.#.... ###.#..##", { "#": 1 }), {
      ...grid,
      proportional: true,
    });
    assertDraws("1.1.1..... 111.1...11", (s) => s.text("Hi あ", 0, 0, 1, { font }));
    assert.deepEqual(measureText("Hi", { font }), { width: 5, height: 2 });
  });

  it("begins at the space, and says what is wrong", () => {
    const sheet = art(".#", { "#": 1 });
    assertDraws("1.1", (s) => s.text("! !", 0, 0, 1, { font: Font.fromGrid(sheet, { width: 1 }) }));
    assert.throws(
      () => Font.fromGrid(sheet, { width: 1, characters: "abc" }),
      /3 characters, but its picture only 2 cells/,
    );
    assert.throws(() => Font.fromGrid(sheet, { width: 8 }), /does not fit/);
    assert.throws(() => measureText("a", { font: sheet as any }), /Font.fromGrid/);
  });
});
