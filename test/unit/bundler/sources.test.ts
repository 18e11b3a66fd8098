import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Bundler } from "../../../extension/bundler/bundle";
import { readGameEntry } from "../../../extension/bundler/find-games";
import { folderNameFor, writeGame } from "../../../extension/bundler/templates";
import { MAX_ASSET_BYTES } from "../../../extension/protocol/limits";
import { build, gameSource, imported, load, refusal, ROOT, writeProject } from "./project";

const where = ({ places: [{ file, line, column }] }) => `${path.basename(file)}:${line}:${column}`;

describe("Building a game", () => {
  it("imports JSON, with a BOM and CRLF too", async () => {
    const json = '\ufeff{\r\n"名前": [1, null], "tilesets": 2\r\n}';
    assert.deepEqual(await imported("./a.json", { "a.json": json }), {
      名前: [1, null],
      tilesets: 2,
    });
  });

  it("imports TypeScript and JavaScript modules of each kind", async () => {
    const files = {
      "a.mts": 'import b from "./b.js"; import c from "./c.CJS"; export default (b + c) as number;',
      "b.ts": 'export { default } from "./folder";',
      "folder/index.js": "export default 1;",
      "c.CJS": "module.exports = 2;",
    };
    assert.equal(await imported("./a.mts", files), 3);
  });

  it("imports pure npm packages, with no warning about their variables", async () => {
    const files = {
      "node_modules/modern/package.json": { type: "module", exports: "./main.js" },
      "node_modules/modern/main.js": `import old from "old";\nlet n = 1;\nfunction up() {\n  return ++n;\n}\nexport default up() + old;`,
      "node_modules/old/package.json": { module: "", main: "node.js", browser: "pure.js" },
      "node_modules/old/node.js": 'require("fs");',
      "node_modules/old/pure.js": 'module.exports = require("./n.json");',
      "node_modules/old/n.json": "40",
    };
    assert.equal(await imported("modern", files), 42);
    assert.deepEqual((await build({ ...files, "game.ts": 'import "modern";' })).warnings, []);
  });

  it("says why Node's modules cannot be imported", async () => {
    for (const name of ["fs", "node:fs", "fs/promises", "node:test", "vscode"]) {
      const error = await refusal(name);
      assert.ok(
        error.message.startsWith(`A game cannot import "${name}": it gets nothing from Node`),
      );
      assert.equal(where(error), "game.ts:1:19");
    }
  });

  it("points at the package that needs Node", async () => {
    const error = await refusal("impure", { "node_modules/impure/index.js": 'require("os");' });
    assert.match(error.message, /cannot import "os"/);
    assert.match(error.places[0].file, /impure.index\.js$/);
  });

  for (const [what, name, message, files] of [
    ["a missing package", "absent", /Cannot find the package "absent"/],
    ["a missing file", "./absent.png", /Cannot find the file ".\/absent.png"/],
    ["the test driver", "framepull/driver", /for tests/],
    ["another kind of file", "./a.flac", /MP3 and WAV/, { "a.flac": "" }],
    [
      "an effect with a wrong note",
      "./a.sound.json",
      /a\.sound\.json: tones\.0\.pitch is wrong/,
      { "a.sound.json": '{"tones": [{"pitch": "H9"}]}' },
    ],
    [
      "an effect with no tones",
      "./a.sound.json",
      /tones is missing/,
      { "a.sound.json": { tone: [] } },
    ],
    [
      "a song with no tracks",
      "./a.song.json",
      /a\.song\.json: tracks is missing/,
      { "a.song.json": {} },
    ],
    ["a song that is no object", "./a.song.json", /the file is wrong/, { "a.song.json": "null" }],
    [
      "a song with a wrong note",
      "./A.Song.JSON",
      /tracks\.1\.notes is wrong\. Step 3 is "H4"/,
      { "A.Song.JSON": { tracks: [{ notes: "C4" }, { notes: "| C4 - | H4" }] } },
    ],
    ["a style sheet", "./a.css", /MP3 and WAV/, { "a.css": "a {}" }],
    ["Shift JIS", "./a.ts", /a\.ts: the file is not UTF-8/, { "a.ts": Buffer.of(0x82, 0xa0) }],
  ] as const) {
    it(`refuses ${what}`, async () => assert.match((await refusal(name, files)).message, message));
  }

  it("refuses a file past the limit", async () => {
    const folder = writeProject({ "game.ts": 'import "./a.png";', "a.png": "" });
    fs.truncateSync(path.join(folder, "a.png"), MAX_ASSET_BYTES + 1);
    await assert.rejects(load(path.join(folder, "game.ts")), /limit of 64 MB/);
  });

  it("counts lines and columns as the editor does", async () => {
    for (const [source, expected] of [
      ["let a = ;", "game.ts:1:9"],
      ["\ufefflet a = ;", "game.ts:1:9"],
      ["\r\n\r\n\tlet a = ;\r\n", "game.ts:3:10"],
      ['\ufeff// 日本語\r\nlet 名 = "ゲーム🎮" + ;', "game.ts:2:19"],
    ]) {
      assert.equal(where((await build({ "game.ts": source })).errors[0]), expected);
    }
    const error = await refusal("./表 1.json", { "表 1.json": '\ufeff{\r\n"名前": oops}' });
    assert.equal(where(error), "表 1.json:2:7");
  });

  it("builds again after each change, through an error", async () => {
    const folder = writeProject({ "game.ts": gameSource({ top: 'import "./a";' }) });
    const bundler = new Bundler(path.join(folder, "game.ts"));
    const rebuild = (source) => (writeProject({ "a.ts": source }, folder), bundler.build());
    try {
      assert.match((await rebuild("console.log(111)")).bundle!.code, /111/);
      assert.equal((await rebuild("console.log(")).bundle, undefined);
      assert.match((await rebuild("console.log(222)")).bundle!.code, /222/);
    } finally {
      await bundler.dispose();
    }
  });
});

describe("New Game's templates", () => {
  const dist = path.join(ROOT, "dist");

  for (const template of fs.readdirSync(path.join(ROOT, "games"))) {
    it(`writes ${template} under any title, ready to run`, async () => {
      const title = '"$&" \\ ゲーム';
      const entry = await writeGame(dist, template, path.join(writeProject({}), "new"), title);
      assert.equal((await readGameEntry(entry))?.title, title);
      assert.equal((await load(entry)).title, title);
    });
  }

  it("never writes into a folder that exists", async () => {
    const folder = writeProject({ "game.ts": "mine" });
    await assert.rejects(writeGame(dist, "blank", folder, "A"), /is no empty folder/);
    assert.equal(fs.readFileSync(path.join(folder, "game.ts"), "utf8"), "mine");
  });

  it("makes folder names that every system allows", () => {
    const names = ["Bob's Big: Game?", "../宇宙 船", "CON", "?!"].map(folderNameFor);
    assert.deepEqual(names, ["bobs-big-game", "宇宙-船", "con-game", ""]);
  });
});
