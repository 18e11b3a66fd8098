import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { instrumentPart } from "../../../extension/bundler/instrument/part";
import { gameSource, writeProject } from "../bundler/project";
import { framepull } from "../support/command-line";

describe("an author's mistakes on the command line", () => {
  it("never write over a file that the game is built from", async () => {
    const files = {
      "game.ts": gameSource({
        top: 'import "./rules"; import "./dot.png"; import "lib"; import art from "./art.png"; import type { T } from "./types";',
      }),
      "types.ts": "export type T = 1;",
      "art.png": "not drawn yet",
      "rules.ts": "export {};",
      "dot.png": PNG.sync.write(new PNG({ width: 1, height: 1 })),
      "tsconfig.json": "{}",
      "node_modules/lib/index.js": "",
    };
    const folder = writeProject(files);
    fs.symlinkSync(folder, path.join(folder, "link"), "junction");
    for (const args of [
      "export game.ts --out game.ts",
      "export game.ts --out types.ts",
      "run game.ts --ticks 1 --png art.png",
      "export game.ts --out link/tsconfig.json",
      "run game.ts --ticks 1 --png ./dot.png --record fine.replay",
      "run link/game.ts --ticks 1 --gif rules.ts",
      "run game.ts --ticks 1 --record node_modules/lib/index.js",
    ]) {
      const { code, stdout, stderr } = await framepull(args, folder);
      assert.deepEqual([code, stdout], [1, ""], args);
      assert.match(
        stderr,
        /^(The game is built from \S+|types\.ts is source code), so that file is left alone/,
      );
    }
    for (const [name, content] of Object.entries(files)) {
      assert.deepEqual(fs.readFileSync(path.join(folder, name)), Buffer.from(content));
    }
    assert.equal(fs.existsSync(path.join(folder, "fine.replay")), false);
  });

  it("get the line of an id to add when a game without one is exported", async () => {
    const folder = writeProject({ "game.ts": gameSource({}) });
    const { code, stderr } = await framepull("export game.ts --out a.html", folder);
    assert.match(`${code} ${stderr}`, /^0 This game has no id.*\n {2}id: "untitled-game-\w+",\n$/);
    const line = stderr.split("\n")[1];
    writeProject({ "game.ts": gameSource({}).replace("  init", `${line}\n  init`) }, folder);
    assert.equal((await framepull("export game.ts --out a.html", folder)).stderr, "");
  });

  const withField = (field) => gameSource({}).replace("  draw", `  ${field},\n  draw`);
  for (const [what, source, expected] of [
    [
      "a thrown string",
      gameSource({ update: 'if (tick === 2) throw "oops";' }),
      /'oops'\n.*update.*game\.ts:5:/,
    ],
    [
      "an object thrown by a helper",
      gameSource({ top: "function fail() { throw { code: 7 }; }", draw: "fail();" }),
      /code: 7 }\n.*game\.ts:1:.*\n.*game\.ts:6:/,
    ],
    ["a bad width", withField("width: 5000"), /width must be.*\n.*game\.ts:6:3/],
    ["a bad id", `\ufeff${withField('id: "../x"')}`, /The id must be.*\n.*game\.ts:6:7/],
    ["a state that is no object", gameSource({ state: "7" }), /init returned 7.*\n.*game\.ts:4:3/],
    ["a missing part", gameSource({}).replace("draw(", "paint("), /no draw.*\n.*game\.ts:3:16/],
  ]) {
    it(`have a line for ${what}`, async () => {
      const { stderr } = await framepull(
        "run game.ts --ticks 5",
        writeProject({ "game.ts": source }),
      );
      assert.match(stderr, expected);
    });
  }

  it("leave alone a throw that is no statement", () => {
    const code =
      'a = ["throw x", `throw ${b.throw}`, /throw x/]; // throw x\nclass A { throw = 1; }';
    assert.doesNotMatch(
      instrumentPart(`${code} b.throw in a; c = { throw() {} };`, "own").code,
      /noteThrow/,
    );
  });
});
