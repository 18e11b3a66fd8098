import assert from "node:assert/strict";
import path from "node:path";
import { bundleOnce, gameSource, writeProject } from "./project";

const map = (name) => ({
  orientation: "orthogonal",
  width: 1,
  height: 1,
  tilewidth: 1,
  tileheight: 1,
  tilesets: [],
  layers: [{ name, objects: [] }],
});

describe("An export needs the large font", () => {
  const using = (file) => ({ top: `import a from "./${file}";`, state: "{ a }" });

  for (const [needs, what, parts, files] of [
    [
      false,
      "for our own letters, or for those that no font has",
      { draw: 'screen.text("AÑO Привет Ωμέγα e\\u0301 😀\\u00a0", 0, 0);' },
    ],
    [
      false,
      "for comments and names",
      { update: "/* こんにちは */ const 勇者 = 1; state.n = 勇者;" },
    ],
    [
      false,
      "for a field called text",
      {
        top: "function move(s, input) { s.n = input.down('a'); }",
        update: "move(state, input); state.a = state.line.text;",
      },
    ],
    [false, "for a map in English", using("a.tmj"), { "a.tmj": map("sign") }],
    [true, "for a string", { draw: 'screen.text("こ", 0, 0);' }],
    [true, "for an escape in a template", { draw: "screen.text(`\\ud55c${state.n}`, 0, 0);" }],
    [true, "for JSON", using("a.json"), { "a.json": { hello: "你好" } }],
    [true, "for a map", using("a.tmj"), { "a.tmj": map("看板") }],
    [true, "for typed text", { update: "state.name += input.text;" }],
    [
      true,
      "for typed text that is taken apart",
      { update: "const { text } = input; state.name += text;" },
    ],
    [
      true,
      "for typed text in a function's parameters",
      { top: "const read = ({ text }) => text;", update: "state.name += read(input);" },
    ],
    [
      true,
      "for typed text under another name",
      { top: "function read(keys) { return keys.text; }", update: "state.name += read(input);" },
    ],
  ] as any) {
    it(`${needs ? "" : "not "}${what}`, async () => {
      const folder = writeProject({ ...files, "game.ts": gameSource(parts) });
      assert.equal((await bundleOnce(path.join(folder, "game.ts"), true)).bundle.needsFont, needs);
    });
  }
});
