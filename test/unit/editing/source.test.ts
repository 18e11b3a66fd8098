import assert from "node:assert/strict";
import fc from "fast-check";
import { importEdit, nameProblem } from "../../../extension/bundler/add-import";
import { applyEdits, editArt, findArt, openArt } from "../../../extension/bundler/text-art";
import { toPixel } from "../../../extension/editing/contents";
import { allCells } from "../../../extension/editing/grid";
import { palette, Sprite } from "../../../extension/engine";
import { holds } from "../support/seeded";
import { applyAll, spriteEdit, withCell } from "./arbitraries";

const SOURCES = [
  "// Sprite.fromText(`no`, {})\nconst hero = Sprite.fromText(`\n  .##\n  a b\n`, { '#': 0xff0000, a: palette.red, b: palette.red, });",
  "const INK = 0x10_20_30;\r\nconst KEY = {\r\n  x: INK, // Ink.\r\n  '★': 7\r\n};\r\nconst hero = Sprite.fromText(\r\n  `x.\r\n   ★x`,\r\n  KEY,\r\n);",
  "const hero = Sprite.fromText(`.`, {});",
];
const run = (source) =>
  new Function("Sprite", "palette", `${source}\nreturn hero;`)(Sprite, palette);
const pixelsOf = ({ data }) =>
  Uint32Array.from(data, (pixel: number) => (pixel ? toPixel(pixel & 0xffffff) : 0));
const edit = (source, change) => {
  const [art] = findArt(source);
  return applyEdits(source, editArt(source, art, change(openArt(source, art).content)));
};

describe("text art", () => {
  it("is after any edits what the engine makes of it, and with none the very same text", () => {
    const pixel = fc.constantFrom(
      0,
      ...[palette.red, palette.sky, 7, 0x123456].map((color) => toPixel(color)),
    );
    holds(
      fc.property(
        fc.constantFrom(...SOURCES),
        fc.array(spriteEdit(pixel), { maxLength: 5 }),
        (source, edits) => {
          let wanted;
          const edited = edit(source, (picture) => (wanted = applyAll(picture, edits)));
          assert.deepEqual(
            [run(edited).width, pixelsOf(run(edited))],
            [wanted.width, allCells(wanted)],
          );
          assert.deepEqual(openArt(edited, findArt(edited)[0]).content, wanted);
          if (edits.length === 0) assert.equal(edited, source);
        },
      ),
      300,
    );
  });

  it("keeps the characters of colours that the code computes, and is read-only without its legend", () => {
    const source =
      "const tank = (hull) => Sprite.fromText(`h.d`, { h: hull, d: mix(hull, 0, 0.5) });\nlet x = { a: Sprite.fromText(`z`, IMPORTED) };";
    const [tank, other] = findArt(source);
    assert.deepEqual([tank.name, other.name], ["tank", "a"]);
    assert.match(openArt(source, tank).note, /stand-ins here: h d$/);
    assert.equal(
      edit(source, (picture) => withCell(picture, 1, allCells(picture)[2])),
      source.replace("h.d", "hdd"),
    );
    assert.match(openArt(source, other).readOnly, /legend/);
  });
});

describe("the import of a new asset", () => {
  it("goes after the last import, under a name that is free", () => {
    const added = (source, file, noun = "Sound") => {
      const { start, text } = importEdit(source, file, noun);
      return source.slice(0, start) + text + source.slice(start);
    };
    assert.equal(
      added(
        'import {\r\n  a,\r\n} from "a"; // Why.\r\nconst jump = import("b");',
        "jump.sound.json",
      ),
      'import {\r\n  a,\r\n} from "a"; // Why.\r\nimport jumpSound from "./jump.sound.json";\r\nconst jump = import("b");',
    );
    const names = ["art/big foe-2.png", "1up.png", "new.png", "勇者.png"].map(
      (file) => added("", file, "Sprite").split(" ")[1],
    );
    assert.deepEqual(names, ["bigFoe2", "sprite1up", "newSprite", "勇者"]);
  });

  it("needs a name that every system allows, inside the game's folder", () => {
    assert.deepEqual(
      ["", "../a", "/a", "a?", "a/"].filter((name) => !nameProblem(name)),
      [],
    );
    assert.equal(nameProblem("art/勇者 2"), undefined);
  });
});
