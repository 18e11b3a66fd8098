import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { readBdf } from "../../../extension/assets/bdf";
import { checkFormat, OutlineFont } from "../../../extension/assets/outline-font";
import { needsOf } from "../../../extension/bundler/outline-fonts";
import { Font, measureText, Screen, wrapText } from "../../../extension/engine";
import { packFont, toGlyph, unpackFont } from "../../../extension/engine/graphics/text/packed-font";
import { decodeValue } from "../../../extension/simulation/saved/decode";
import { encodeValue } from "../../../extension/simulation/saved/encode";
import { build, bundleOnce, gameSource, load, writeProject } from "../bundler/project";
import { framepull } from "../support/command-line";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { squares, writeFont } from "./write-font";

const A = [".#.", "###", "#.#"];
const V = ["#.#", "#.#", ".#."];
const LETTERS = {
  " ": [256, []],
  A: [512, squares(A)],
  V: [512, squares(V)],
  W: [512, squares(V)],
};
/** Has 600 Chinese letters too, of which 这 is one of the last. */
const LARGE = { ...LETTERS };
for (let code = 0x8fd9 - 590; code < 0x8fd9 + 10; code++)
  LARGE[String.fromCodePoint(code)] = LETTERS.A;

function fontOf(bytes, size = 8) {
  const font = new OutlineFont(bytes, size);
  return new Font(packFont(font.cut(font.codes)));
}

/** The blue of each pixel of a text, in the room that it is measured to take. */
function shades(text, options) {
  const { width, height } = measureText(text, options);
  const screen = new Screen(width, height);
  screen.clear(0);
  screen.text(text, 0, 0, 0xffffff, options);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => screen.getPixel(x, y) & 255),
  );
}
const art = (text, font) =>
  shades(text, { font }).map((row) =>
    row.map((shade) => ({ 0: ".", 255: "#" })[shade] ?? "?").join(""),
  );
const importOf = (attributes = 'size: "8"', name = "font") =>
  `import ${name} from "./a.ttf" with { ${attributes} };`;

describe("A TrueType or OpenType font", () => {
  it("has exactly its pixels at its design size and at multiples of it, in any em", () => {
    const rows = fc.array(fc.stringMatching(/^[#.]{4}$/), { minLength: 3, maxLength: 3 });
    const form = fc.record({
      isCff: fc.boolean(),
      isSymbol: fc.boolean(),
      em: fc.constantFrom(1000, 1024, 2048),
    });
    holds(
      fc.property(
        rows,
        form,
        fc.integer({ min: 5, max: 13 }),
        fc.integer({ min: 1, max: 4 }),
        (rows, form, design, zoom) => {
          const side = form.em / design;
          const letters = {
            A: [Math.round(4 * side), squares(rows, side)],
            B: [0, squares(["#"], side)],
          };
          const bytes = writeFont(letters, { ...form, ascent: Math.round(3 * side), descent: 0 });
          const wanted = rows.flatMap((row) =>
            Array(zoom).fill(row.replace(/./g, (pixel) => pixel.repeat(zoom))),
          );
          assert.deepEqual(art("A", fontOf(bytes, design * zoom)), wanted);
        },
      ),
      60,
    );
  });

  it("gives a real pixel font the glyphs of its BDF, and names its sizes", () => {
    const [ttf, bdf] = ["ttf", "bdf"].map((end) =>
      fs.readFileSync(`node_modules/galmuri/dist/Galmuri7.${end}`),
    );
    const font = new OutlineFont(ttf, 8);
    const { bitmaps } = readBdf(bdf);
    for (const [code, own] of font.cut(font.codes.filter((code) => code % 97 === 65)).bitmaps) {
      const [drawn, wanted] = [own, bitmaps.get(code)].map((bitmap) => toGlyph(bitmap, 0));
      assert.deepEqual([drawn.advance, drawn.runs], [wanted.advance, wanted.runs]);
    }
    assert.equal(font.warning, undefined);
    assert.match(new OutlineFont(ttf, 7).warning, /uneven at size 7\. It is exact at 8, 16, 24/);
  });

  describe("with curves", () => {
    const round = [
      [0, 0, 1],
      [0, 1024, 1],
      [1024, 1024, 1],
      [1024, 0, 1],
    ];
    const bytes = writeFont(
      { o: [1024, [round]], p: [1024, [round, round]] },
      { ascent: 1024, descent: 0, lineGap: 256 },
    );

    it("has smooth edges, which cover its area also where outlines overlap", () => {
      const font = fontOf(bytes, 24);
      const all = shades("o", { font }).flat();
      const area = all.reduce((sum, shade) => sum + shade / 255, 0);
      assert.ok(Math.abs(area / ((24 * 24 * 5) / 6) - 1) < 0.02, `${area}`);
      assert.ok(new Set(all).size > 4);
      assert.deepEqual(shades("p", { font }), shades("o", { font }));
      assert.equal(measureText("o\no", { font }).height, 24 + 6 + 24);
    });

    it("looks the same at the screen's edge, and enlarged", () => {
      const font = fontOf(bytes, 12);
      const whole = shades("o", { font });
      const screen = new Screen(5, 5);
      screen.clear(0);
      screen.text("o", -1, -1, 0xffffff, { font });
      const large = shades("o", { font, scale: 2 });
      for (let at = 0; at < 25; at++) {
        const [x, y] = [at % 5, Math.floor(at / 5)];
        assert.equal(screen.getPixel(x, y) & 255, whole[y + 1][x + 1]);
        assert.equal(large[2 * y + 1][2 * x], whole[y][x]);
      }
    });
  });

  const KERNINGS = {
    "a kern table": { kern: { AV: -128, AW: -128, VA: 128 } },
    "GPOS pairs": { gpos: { pairs: { AV: -128, AW: -128, VA: 128 } } },
    "GPOS classes with exceptions, which win over a kern table": {
      gpos: { pairs: { VA: 128, VV: 0, VW: 0 }, classes: ["AV", "VW", -128] },
      kern: { AA: -256 },
    },
  };
  for (const [name, options] of Object.entries(KERNINGS)) {
    it(`is drawn, measured, wrapped and aligned by ${name}`, () => {
      const font = fontOf(writeFont(LETTERS, options));
      assert.deepEqual(art("AVA", font), [
        ".#.#.#...#..",
        "####.#..###.",
        "#.#.#...#.#.",
        "............",
      ]);
      const widths = ["AA", "AV", "AW", "VA", "VV", "A\u00adV"].map(
        (text) => measureText(text, { font }).width,
      );
      assert.deepEqual(widths, [8, 7, 7, 9, 8, 7]);
      assert.deepEqual(wrapText("AV VA", { font, maxWidth: 7 }), ["AV", "V", "A"]);
      const screen = new Screen(8, 1);
      screen.clear(0);
      screen.text("AV", 8, 0, 1, { font, align: "right" });
      assert.deepEqual(
        [...Array(8).keys()].map((x) => screen.getPixel(x, 0)),
        [0, 0, 1, 0, 1, 0, 1, 0],
      );
    });
  }

  it("wraps no kerned line wider than it may be, nor earlier than it must", () => {
    const font = fontOf(writeFont(LETTERS, { kern: { "A ": -128, AV: -256, VA: 256 } }));
    holds(
      fc.property(
        fc.stringMatching(/^[AV]{1,6}( [AV]{1,6}){0,6}$/),
        fc.integer({ min: 4, max: 60 }),
        (text, maxWidth) => {
          const lines = wrapText(text, { font, maxWidth });
          for (const line of lines) assert.ok(measureText(line, { font }).width <= maxWidth);
          if (measureText(text, { font }).width <= maxWidth && !text.includes(" "))
            assert.equal(lines.length, 1);
          assert.equal(lines.join("").replaceAll(" ", ""), text.replaceAll(" ", ""));
        },
      ),
    );
  });

  it("is read or refused in plain words, whatever byte is damaged", () => {
    const files = [false, true].map((isCff) =>
      writeFont(LETTERS, { isCff, gpos: { pairs: { AV: -128 } } }),
    );
    holds(
      fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(255), (file, at, value) => {
        const bytes = Buffer.from(file).fill(value, at % file.length, (at % file.length) + 1);
        let font;
        try {
          checkFormat(bytes);
          font = fontOf(bytes);
        } catch (error) {
          return assert.match(error.message, /^(the font|this is|at size)/);
        }
        new Screen(8, 8).text("AV", 0, 0, 1, { font });
      }),
      100,
    );
  });
});

describe("The import of a font", () => {
  const good = writeFont(LETTERS);
  const REFUSALS = [
    ["", good, /give the font a size .* with \{ size: "16" \}/],
    ['size: "8px"', good, /size is a whole number of pixels from "1" to "256", not "8px"/],
    ['size: "0"', good, /not "0"/],
    ['size: "257"', good, /not "257"/],
    ['sise: "8"', good, /takes size and letters, but not sise/],
    ['size: "8", letters: "some"', good, /"all" or "used"/],
    ['size: "8"', "<html>", /not a TrueType or OpenType font/],
    ['size: "8"', "ttcf....", /a collection of fonts/],
    ['size: "8"', "wOF2....", /a WOFF2 font/],
    ['size: "8"', good.subarray(0, -9), /cut off/],
    ['size: "8"', writeFont(LETTERS, { tables: { glyf: [] } }), /no outlines/],
    [
      'size: "256", letters: "all"',
      writeFont(LARGE),
      /can have 512 letters .* would have 604\. .* letters: "used"/,
    ],
  ];
  it("names what is wrong, at its line", async () => {
    const lines = REFUSALS.map(([attributes], at) =>
      importOf(attributes, `f${at}`).replace("a.ttf", `${at}.ttf`),
    );
    const { errors } = await build({
      ...Object.fromEntries(REFUSALS.map(([, bytes], at) => [`${at}.ttf`, bytes])),
      "a.woff": "wOFF....",
      "game.ts": `${lines.join("\n")}\nimport web from "./a.woff";\nexport default [web, ${lines.map((_, at) => `f${at}`)}];`,
    });
    const messageAt = (line) => errors.find(({ places }) => places[0].line === line).message;
    REFUSALS.forEach(([, , message], at) => assert.match(messageAt(at + 1), message as RegExp));
    assert.match(messageAt(lines.length + 1), /^a\.woff: this is a WOFF font/);
  });

  it("finds the letters of strings and escapes in either case, and not those of comments", () => {
    const { codes } = needsOf('// 注\nconst a = ["я", `\\u8fd9${1}\\u{1f600}`, "e\\u0301"];', true);
    assert.deepEqual(new Set(String.fromCodePoint(...codes)), new Set("яЯ这😀éÉeE\u0301"));
    const reads = (code) => needsOf(code, true).readsTypedText;
    const typing = [
      "a += p.input.text",
      "const { text } = player.input",
      "update(s, { input: { text } }) {}",
    ];
    assert.deepEqual(typing.map(reads), [true, true, true]);
    assert.equal(reads("screen.text(line.text); move(input) // input.text"), false);
  });

  it("gives the editor and an export the same letters: the first, and those that the game has", async () => {
    const lettersIn = async (attributes, update, files = {}) => {
      const top = `${importOf(attributes)} import words from "./words.json"; const unused = "\\u8fd8";`;
      const source = gameSource({ top, state: "{ font, words }", update });
      const folder = writeProject({
        "a.ttf": writeFont(LARGE),
        "words.json": ["这"],
        "game.ts": source,
        ...files,
      });
      const [editor, page] = await Promise.all(
        [false, true].map((is) => bundleOnce(path.join(folder, "game.ts"), is)),
      );
      assert.deepEqual(page.bundle.assets, editor.bundle.assets);
      const { bitmaps } = unpackFont(inflateRawSync(Object.values(page.bundle.assets)[0]));
      return [...bitmaps.keys()];
    };
    assert.deepEqual((await lettersIn('size: "8"', "")).slice(256), [0x8fd8, 0x8fd9]);
    assert.equal((await lettersIn('size: "8"', "state.a = input.text")).length, 604);
    assert.equal(
      (await lettersIn('size: "8", letters: "used"', "state.a = input.text")).length,
      258,
    );
  });

  it("warns on the command line of a size at which a pixel font is uneven", async () => {
    const folder = writeProject({
      "game.ts": gameSource({ top: importOf('size: "13"'), state: "{ high: !!font }" }),
      "a.ttf": fs.readFileSync("node_modules/galmuri/dist/Galmuri9.ttf"),
    });
    for (const command of ["run game.ts --ticks 1", "export game.ts --out a.html"]) {
      const { code, stderr } = await framepull(command, folder);
      assert.equal(code, 0);
      assert.match(
        stderr,
        /^Warning: a.ttf: this pixel font is uneven at size 13. It is exact at 10, 20/,
      );
    }
  });

  it("gives a package's font the game's letters too", async () => {
    const folder = writeProject({
      "node_modules/theme/a.ttf": writeFont(LARGE),
      "node_modules/theme/index.js": `${importOf()} export { font };`,
      "game.ts": gameSource({
        top: 'import { font } from "theme";',
        state: '{ font, text: "这" }',
      }),
    });
    const { bundle } = await bundleOnce(path.join(folder, "game.ts"));
    const fonts = Object.values(bundle.assets).map((bytes) => unpackFont(inflateRawSync(bytes)));
    assert.deepEqual(
      fonts.map(({ bitmaps }) => bitmaps.has(0x8fd9)),
      [true],
    );
  });

  it("is found by a save after a move, although the game has other letters by then", async () => {
    const assetsOf = async (name, text) => {
      const source = gameSource({
        top: importOf().replace("a.ttf", name),
        state: `{ font, text: "${text}" }`,
      });
      const folder = writeProject({ [name]: writeFont(LARGE), "game.ts": source });
      return (await load(path.join(folder, "game.ts"))).assets;
    };
    const [before, after] = [await assetsOf("a.ttf", ""), await assetsOf("b.ttf", "这")];
    const json = encodeValue("run", [before.imports[0].value], before);
    assert.equal(decodeValue("run", json, after).value[0], after.imports[0].value);
  });

  it("stays in the state when a second size is imported", async () => {
    const shop = await open(importOf(), "init: () => ({ font })", { "a.ttf": writeFont(LETTERS) });
    await shop.run(1).save({
      "game.ts": `${importOf('size: "16"', "big")} const all = [big]; ${shop.files["game.ts"]}`,
      "a.ttf": writeFont({ ...LETTERS, A: [640, squares(A)] }),
    });
    assert.deepEqual([measureText("A", shop.run(1).state).width, shop.notices], [5, []]);
  });

  it("follows a save of the file, of its size and of a string, at two sizes and in the state", async () => {
    const shop = await open(
      `${importOf()} ${importOf('size: "16"', "big")} import { measureText } from "framepull";`,
      `init: () => ({ font, big }),
       update(state) { state.widths = [state.font, state.big].map((font) => measureText("A", { font }).width); }`,
      { "a.ttf": writeFont(LARGE) },
    );
    const widths = () => [...shop.run(1).state.widths];
    assert.deepEqual(widths(), [4, 8]);
    await shop.save({ "a.ttf": writeFont({ ...LARGE, A: [640, squares(A)] }) });
    assert.deepEqual(widths(), [5, 10]);
    await shop.edit('"A"', '"A这"');
    assert.deepEqual(widths(), [9, 18]);
    await shop.edit('"16"', '"24"');
    assert.deepEqual(widths(), [9, 27]);
    assert.deepEqual(shop.notices, []);
  });
});

describe("A letter that no font has", () => {
  const posted = (shop) => shop.sent.filter(({ type }) => type === "notice").length;

  it("is reported once with the cure, until an edit has cured it", async () => {
    const shop = await open("", 'draw(_, screen) { screen.text("这是", 0, 0, 1, {}); }', {
      "a.ttf": writeFont(LARGE),
    });
    assert.match(
      shop.run(3).notices.join(),
      /^The text's font lacks "这" \(U\+8FD9\), and so .* with \{ size/,
    );
    await shop.edit("0, 0, 1", "0, 0, 2");
    assert.deepEqual([shop.run(3).notices.length, posted(shop)], [1, 1]);
    await shop.save({
      "game.ts": importOf() + shop.files["game.ts"].replace("2, {}", "2, { font }"),
    });
    assert.deepEqual(shop.run(1).notices, []);

    await shop.edit('"这是"', "String.fromCodePoint(0x8fd9)");
    assert.match(shop.run(1).notices.join(), /font has "这" .* letters: "all"/);
    await shop.edit('size: "8"', 'size: "8", letters: "all"');
    assert.deepEqual(shop.run(1).notices, []);
  });

  it("is reported again if a save has only hidden it for a while", async () => {
    const shop = await open(
      "",
      'draw(_, screen, { tick }) { if (tick % 10 > 5) screen.text("这", 0, 0, 1); }',
    );
    assert.equal(shop.run(12).notices.length, 1);
    await shop.edit("0, 0, 1", "0, 0, 2");
    assert.equal(shop.run(10).notices.length, 1);
  });

  it("is not reported if a player has typed it, and a stream of them ends after a few", async () => {
    const shop = await open(
      "",
      `init: () => ({ text: "" }),
       update(state, { input, tick }) { state.text += input.text + (tick > 5 ? String.fromCodePoint(0x1f600 + tick) : ""); },
       draw({ text }, screen) { screen.text(text, 0, 0); }`,
    );
    shop
      .run(1)
      .send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [{ type: "text", text: "这👍" }] });
    assert.deepEqual([shop.run(2).state.text, shop.notices], ["这👍", []]);
    assert.match(shop.run(40).notices.join(), /and more/);
    assert.ok(posted(shop) <= 9);
  });

  it("is reported by framepull run, which still succeeds", async () => {
    const folder = writeProject({
      "game.ts": gameSource({ top: importOf(), draw: 'screen.text("A汉", 0, 0, 1, { font })' }),
      "a.ttf": writeFont(LETTERS),
    });
    const { code, stdout, stderr } = await framepull("run game.ts --ticks 1", folder);
    assert.deepEqual([code, stdout.trim()], [0, "{}"]);
    assert.match(stderr, /^The text's font lacks "汉" \(U\+6C49\)[^\n]*\n$/);
  });
});
