import assert from "node:assert/strict";
import path from "node:path";
import fc from "fast-check";
import { draftNumbers, SavedNumbers, withNumbers } from "../../../extension/bundler/number-lines";
import {
  findLiterals,
  readDigits,
  stepLiteral,
  writeDigits,
} from "../../../extension/bundler/number-literals";
import { artFileName } from "../../../extension/bundler/text-art";
import { toPixel } from "../../../extension/editing/contents";
import { toGrid } from "../../../extension/editing/grid";
import { Drafts } from "../../../extension/node/drafts";
import { rangeFor } from "../../../webview/tools/slider-range";
import { open } from "../support/workshop";

const SEEDED = { seed: 24, numRuns: 300 };
const decimal = fc
  .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.nat(4))
  .map(([units, decimals]) => (units / 10 ** decimals).toFixed(decimals));

/** What the game gets of an unsaved text, if all its lines are tuned. */
function running(savedText, text) {
  const saved = new SavedNumbers(savedText);
  return withNumbers(saved, draftNumbers(saved.lines, saved.lines.keys(), text) ?? {});
}

describe("a number literal", () => {
  it("steps by its last digit, in its own style", () => {
    const ups =
      "0.2 0.3, 0.9 1.0, 0.09 0.10, -0.1 0.0, -1 0, 9 10, .5 0.6, 5. 6, 0x0F 0x10, 0xfe 0xff, 0xAE 0xAF, " +
      "0b011 0b100, 1e-3 2e-3, 1.9E5 2.0E5, 9_999 10_000, 9007199254740993n 9007199254740994n";
    for (const [from, to] of ups.split(", ").map((pair) => pair.split(" ")))
      assert.equal(stepLiteral(from, 1), to);
    assert.deepEqual(
      ["0", "0.00", "0x00", "1.0"].map((from) => stepLiteral(from, -1)),
      ["-1", "-0.01", "-0x01", "0.9"],
    );
  });

  it("comes back as it was after as many steps down as up", () => {
    const check = (literal, steps) => {
      const there = stepLiteral(literal, steps);
      const { amount, decimals } = readDigits(there);
      assert.equal(amount, Number(there));
      assert.equal(writeDigits(literal, amount, decimals), there);
      assert.equal(stepLiteral(there, -steps), literal);
    };
    fc.assert(fc.property(decimal, fc.integer({ min: -500, max: 500 }), check), SEEDED);
  });

  it("has its minus sign unless that subtracts, and is not in a string, a comment or a name", () => {
    const found = findLiterals('f(-1, x -2, a[0]-3, "4", b5, `6${-7}`); /* 8 */ return -9 - -10;');
    assert.equal(found.map(({ value }) => value).join(" "), "-1 2 0 3 -7 -9 -10");
    const signs = findLiterals("x = { 1: 2 ** 3, a: b ? 4 : 5 }").map(({ maySign }) => maySign);
    assert.deepEqual(signs, [false, false, true, true, true]);
  });

  it("is a constant if it is the whole value of a top-level const", () => {
    const { constants } = new SavedNumbers(`
      export const A = 1, B: number = -2.5 // two
      const C = 3 as const; const SUM = 4 + 5, LIST = [6], TEXT = \`\${f(7)}\`;
      let d = 8, e = 9;
      function f(g = 10) { const H = 11; }
      for (const i = 12; ; ) {}
      const LAST = 0x10`);
    assert.equal(
      constants.map(({ name, value }) => `${name}=${value}`).join(" "),
      "A=1 B=-2.5 C=3 LAST=0x10",
    );
  });
});

describe("a slider's range", () => {
  it("holds the value on one of its steps, with room on both sides", () => {
    const check = (literals) => {
      let range;
      for (const digits of literals.map(readDigits)) {
        range = rangeFor(digits, range);
        assert.ok(range.min < digits.amount && digits.amount < range.max);
        assert.ok(range.decimals >= digits.decimals);
        assert.equal(range.decimals === 0, digits.decimals === 0);
        assert.equal(rangeFor({ ...digits, decimals: range.decimals }, range), range);
      }
    };
    fc.assert(fc.property(fc.array(decimal), check), SEEDED);
    assert.deepEqual(rangeFor(readDigits("5.8")), { min: 0, max: 20, decimals: 1 });
    assert.deepEqual(rangeFor(readDigits("0.3")), { min: 0, max: 1, decimals: 2 });
  });
});

describe("unsaved numbers", () => {
  const SAVED = "const A = 1; // one\r\nf(x-2, '3');\r\nrow(4);\r\nrow(5);\r\n";

  it("reach the saved code, whatever is half typed in other lines", () => {
    const junk = fc.constantFrom("", "`", "/*", "if (a", '"', "const B = 7", "}}");
    const check = (a, b, c, extra) => {
      const lines = [`const A = ${a}; // one`, `f(x- ${b}, '3');`, "row(4);", `row(${c});`];
      const text = lines.map((line, at) => `${extra[at]}\n${line}\n`).join("");
      assert.equal(running(SAVED, text).replace(/\s/g, ""), lines.join("").replace(/\s/g, ""));
      assert.doesNotMatch(running(SAVED, text), /--/);
    };
    const extras = fc.array(junk, { minLength: 4, maxLength: 4 });
    fc.assert(fc.property(decimal, decimal, decimal, extras, check), SEEDED);
  });

  it("wait for a save where the line has other changes, or cannot be told from another", () => {
    for (const [from, to] of [
      ["= 1", "= 2 +"],
      ["= 1", "= 08"],
      ["= 1", "= 2e"],
      ["'3'", "'4'"],
      ["row(4);", "row(9);\nrow(4);"],
    ])
      assert.equal(running(SAVED, SAVED.replace(from, to)), SAVED);
    assert.equal(running("y = 2 ** x;", "y = -2 ** x;"), "y = 2 ** x;");
    assert.equal(running("a = 1;", "  a  = 2; /* new"), "a = 2;");
  });

  it("run beside unsaved art, and a long drag leaves all of the history", async () => {
    const shop = await open(
      `const SPEED = 1;\nconst dot = Sprite.fromText(\`#\`, { "#": 7 }), padding = "${"x".repeat(40_000)}";`,
      "init: () => ({ x: 0 }), update(s) { s.x += SPEED; }, draw: (s, screen) => screen.sprite(dot, 0, 0)",
    );
    const [file, drafts] = [path.join(shop.folder, "game.ts"), new Drafts()];
    drafts.feed((message) => shop.bundler.drafts.receive(structuredClone(message)));
    const content = toGrid(1, 1, Uint32Array.of(toPixel(9)));
    drafts.set(path.join(file, artFileName("dot")), { kind: "art", content });
    const { text, lines } = new SavedNumbers(shop.files["game.ts"]);
    const tune = async (speed) => {
      const content = draftNumbers(lines, lines.keys(), text.replace("= 1;", `= ${speed};`));
      drafts.set(file, content && { kind: "numbers", content });
      shop.supervisor.load({ ...(await shop.bundler.build()).bundle, isDraft: true });
      shop.process.drain();
      const { x } = shop.state;
      assert.deepEqual([shop.run(1).state.x - x, shop.pixels[0]], [speed, 9]);
    };
    shop.run(100);
    for (let speed = -30; speed < 30; speed++) await tune(speed);
    await tune(1);
    assert.deepEqual([shop.session.timeline.first, shop.notices], [0, []]);
    assert.equal(shop.send({ type: "seek", tick: 50 }).state.x, 50);
  });
});
