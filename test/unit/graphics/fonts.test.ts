import assert from "node:assert/strict";
import fs from "node:fs";
import { readBdf } from "../../../extension/assets/bdf";
import { Font, measureText, Sprite, wrapText } from "../../../extension/engine";
import { packFont } from "../../../extension/engine/graphics/text/packed-font";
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

describe("A BDF font", () => {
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

  const dot = (code) => glyph(code, "1 1 0 2", ["80"]);
  const declaring = (charset) => {
    const [, registry, encoding] = /(.*)-(.*)/.exec(charset);
    return `CHARSET_REGISTRY "${registry}"\nCHARSET_ENCODING "${encoding}"`;
  };
  const lettersOf = (codes, properties) =>
    String.fromCodePoint(
      ...readBdf(Buffer.from(bdf(codes.map(dot).join(""), properties))).bitmaps.keys(),
    );

  it("is numbered by the character set that its properties or its name declare", () => {
    for (const [charset, codes, letters] of [
      ["ISO10646-1", [0x80, 0x416], "\x80Ж"],
      ["ISO8859-1", [0xe9, 0x416], "éЖ"],
      ["iso8859-2", [0xb1], "ą"],
      ["ISO8859-3", [0xa5, 0xa6], "Ĥ"],
      ["ISO8859-9", [0x80, 0xf0], "\x80ğ"],
      ["ISO8859-11", [0xa1], "ก"],
      ["ISO8859-16", [0xaa], "Ș"],
      ["KOI8-R", [0xf6], "Ж"],
      ["Microsoft-CP1251", [0xc6], "Ж"],
      ["Windows-1252", [0x80], "€"],
      ["IBM-CP437", [3, 65, 0x82, 0xdb], "♥Aé█"],
      ["IBM-866", [0x86], "Ж"],
      ["Apple-Roman", [0x8e], "é"],
      ["TIS620.2533-0", [0xa1], "ก"],
      ["JISX0201.1976-0", [0x5c, 0xb1], "¥ｱ"],
      ["JISX0208.1990-0", [0x2422, 0x2f21], "あ"],
      ["JISX0212.1990-0", [0x3021], "丂"],
      ["KSC5601.1987-0", [0x3021], "가"],
      ["GB2312.1980-0", [0x3021], "啊"],
      ["GBK-0", [0x8140], "丂"],
      ["Big5.ETen-0", [0xa440], "一"],
    ] as const) {
      assert.equal(lettersOf(codes, declaring(charset)), letters, charset);
      assert.equal(
        lettersOf(codes, `FONT -a-b-medium-r-normal--8-80-75-75-c-80-${charset}`),
        letters,
      );
    }
    assert.equal(lettersOf([0x416], "FONT my-own-font"), "Ж");
  });

  it("is refused if its character set is unknown, or lacks its codes", () => {
    for (const charset of [
      "Adobe-FontSpecific",
      "KSC5601.1992-3",
      "JISX0213.2000-1",
      "ISO8859-12",
    ]) {
      const message = `character set, ${charset.toUpperCase()}, cannot be read`;
      assert.throws(() => lettersOf([65], declaring(charset)), new RegExp(message));
    }
    assert.throws(
      () => lettersOf([0x416], declaring("KOI8-R")),
      /code 1046, which .* KOI8-R lacks/,
    );
  });

  const fontOf = (...glyphs) => new Font(packFont(readBdf(Buffer.from(bdf(glyphs.join(""))))));
  const block = (code) => glyph(code, "3 2 0 0", ["E0", "E0"]);

  it("draws no placeholder for a tab, a soft hyphen or a joiner", () => {
    const font = fontOf(...[120, 45, 9, 0xad, 0x200b, 0x200d, 0xfe0f].map(block));
    const look = (text) => rowsOf(drawn(30, 4, (s) => s.text(text, 0, 0, 1, { font })))[2];
    for (const unseen of "\u00ad\u200b\u200d\ufe0f") assert.equal(look(`x${unseen}x`), look("xx"));
    assert.equal(look("x\tx"), "111.................111.......");
    assert.deepEqual(wrapText("xx\u00adxx", { font, maxWidth: 12 }), ["xx-", "xx"]);
  });

  it("lays its marks on their letters, clear of them, and ours where it has none", () => {
    const draw = (font, text) => (s) => s.text(text, 0, 2, 1, { font });
    // One mark is drawn in a cell of its own, and the other back from the end of the letter.
    for (const acute of [glyph(0x301, "1 1 2 1", ["80"]), glyph(0x301, "1 1 -2 3", ["80"], 0)]) {
      const font = fontOf(block(120), block(101), acute);
      for (const text of ["x\u0301x", "éx"])
        assertDraws("....... .1..... ....... 111.111 111.111", draw(font, text));
    }
    assertDraws("....... 111.... ....... 111.111", draw(fontOf(block(120)), "x\u0304x"));
  });

  it("may have any number of comments, before its start and in its header", () => {
    const comments = "COMMENT Free to use. \n".repeat(100_000);
    const glyphs = Array.from({ length: 20_000 }, (_, code) => dot(code).replace(/DWIDTH.*\n/, ""));
    assert.equal(
      readBdf(Buffer.from(comments + bdf(glyphs.join(""), comments))).bitmaps.size,
      20_000,
    );
    assert.throws(() => readBdf(Buffer.from(`${comments}# stray\n${bdf()}`)), /"# stray" is none/);
    assert.throws(() => readBdf(Buffer.from(comments)), /not a BDF font/);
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

  it("gives one cell to a letter with its accents, and one to a mark that begins a line", () => {
    const sheet = art("#.#. .##. ...#", { "#": 1 });
    const font = Font.fromGrid(sheet, {
      width: 1,
      height: 3,
      characters: "ẹ\u0300♥\ufe0fก\r\n\u0e38",
    });
    assertDraws("1.1 .11 ..1", (s) => s.text("ẹ\u0300♥ก\u0e38", 0, 0, 1, { font }));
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
