import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { findModuleVariables } from "../../../extension/bundler/module-variables";
import { build, gameSource, ROOT } from "./project";

const warned = (source) =>
  findModuleVariables(source, "a.ts").map(({ text }) => text!.split('"')[1]);
const inUpdate = (top, update) => warned(gameSource({ top, update }));

describe("The warning about module-level variables", () => {
  it("names the variable at its declaration, and the cure", async () => {
    const source = gameSource({ top: "\ufeffexport let 点数 = 0;", update: "点数++;" });
    const { bundle, warnings } = await build({ "game.ts": source.replaceAll("\n", "\r\n") });
    const [{ message, places }] = warnings;
    assert.deepEqual(
      [Boolean(bundle), warnings.length, places[0].line, places[0].column],
      [true, 1, 1, 12],
    );
    assert.match(message, /^"点数" changes while the game runs.*Keep it in the state/);
  }).timeout(20_000);

  for (const [top, update] of [
    ["let a = 0;", "a += 1;"],
    ["let a = 0;", "if (input.down('a')) --a;"],
    ["let a = 0;", "show(a, 1); a = 2;"],
    ["var a;", "a ??= 1;"],
    ["const a = [];", "a.push(1);"],
    ["const a = { x: [0] };", "a.x[0] = 1;"],
    ["const a = { x: 0 };", "++a.x;"],
    ["const a = new Map<string, number>();", "a.set('x', 1);"],
    ["let a = 0;\nconst bump = (by: number): void => {\n  a += by;\n};", ""],
    ["let a = 0;\nconst bump = (\n  by: number,\n) => {\n  a += by;\n};", ""],
    ["let a = 0;\nexport class B {\n  id = a++;\n}", ""],
  ]) {
    it(`comes for ${JSON.stringify(`${top} ${update}`)}`, () => {
      assert.deepEqual(inUpdate(top, update), ["a"]);
    });
  }

  for (const [top, update] of [
    ["let a = 2;", "state.a = a; state.b = a <= 1 || a === 2;"],
    ["const a = { x: 1 };", "state.x += a.x; state[a.x] = 1;"],
    ["const a = [];\nfor (let i = 0; i < 9; i++) {\n  a.push(i);\n}", ""],
    ["const a = {};\n[1, 2].forEach((n) => {\n  a[n] = n;\n});", ""],
    ["const a = new Map();\nfor (const n of [1].map((n) => n * 2)) a.set(n, n);", ""],
    ["let a = 0;\nconst ids = [1, 2].map(() => a++);", ""],
    ["const a = [];", "const a = []; a.push(1);"],
    ["const a = [];", "const { b, a } = state; a.push(1);"],
    ["const a = [];\nfunction add({ a }: State): void {\n  a.push(1);\n}", ""],
    ["const a = [];\nfunction add(\n  b: number,\n  a: number[],\n) {\n  a.push(1);\n}", ""],
    ["const a = [];", "state.lists.forEach(a => a.push(1));"],
    ["const a = 1;\nclass B {\n  a = 2;\n}", ""],
    ["let a = 1;", "log('a = 2', `\na++`); /* a = 3 */ // a = 4\n"],
  ]) {
    it(`stays away for ${JSON.stringify(`${top} ${update}`)}`, () => {
      assert.deepEqual(inUpdate(top, update), []);
    });
  }

  it("stays away for all of this project's games", () => {
    const games = path.join(ROOT, "games");
    const files = fs.readdirSync(games, { recursive: true, encoding: "utf8" });
    for (const file of files.filter((name) => name.endsWith(".ts"))) {
      assert.deepEqual(warned(fs.readFileSync(path.join(games, file), "utf8")), [], file);
    }
  });
});
