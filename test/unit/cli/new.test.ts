import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { gameSource, writeProject } from "../bundler/project";
import { CLI, exec, framepull } from "../support/command-line";

describe("framepull new", () => {
  it("makes a game that runs, with a title and an id of its own", async () => {
    const cwd = writeProject({});
    const { code, stdout } = await exec(
      process.execPath,
      [CLI, "new", 'jam/star-chase "星"', "--template", "platformer"],
      cwd,
    );
    assert.equal(code, 0);
    assert.match(stdout, /framepull play .jam.star-chase/);
    const folder = path.join(cwd, 'jam/star-chase "星"');
    assert.match(
      fs.readFileSync(path.join(folder, "game.ts"), "utf8"),
      /id: "star-chase-\w+",\n {2}title: "Star Chase \\"星\\""/,
    );
    const { king } = JSON.parse((await framepull("run game.ts --ticks 3", folder)).stdout);
    assert.equal(king.health, 3);
  });

  it("keeps the files of a project that npm and git have begun", async () => {
    const own = { "package.json": '{ "name": "mine" }', ".gitignore": "secrets\n" };
    const cwd = writeProject({ ...own, "package-lock.json": "{}", "node_modules/a/index.js": "" });
    assert.equal((await framepull("new .", cwd)).code, 0);
    for (const [name, text] of Object.entries(own)) {
      assert.equal(fs.readFileSync(path.join(cwd, name), "utf8"), text);
    }
  });

  it("takes a folder that has only hidden files, and refuses any other, and an unknown template", async () => {
    const cwd = writeProject({ ".git/HEAD": "" });
    assert.equal((await framepull("new .", cwd)).code, 0);
    for (const [args, message] of [
      ["new .", /is no empty folder/],
      ["new game.ts", /game\.ts exists/],
      ["new b --template ../games", /no template "..\/games". There are: adventure, blank/],
    ] as const) {
      const { code, stderr } = await framepull(args, cwd);
      assert.equal(code, 1);
      assert.match(stderr, message);
    }
    assert.ok(!fs.existsSync(path.join(cwd, "b")));
  });
});

describe("A folder as a command's game", () => {
  const game = (name) => gameSource({ state: `{ name: "${name}" }` });
  const files = {
    "square/game.ts": game("mine"),
    "square/other.ts": game("other"),
    "blocks/notes.txt": "",
    "deep/src/main.js": game("deep"),
    "two/a.ts": game("a"),
    "two/b.ts": game("b"),
    "broken/game.ts": "export default oops(",
  };
  const run = (name) => framepull(`run ${name} --ticks 1`, writeProject(files));

  it("means its game.ts or its only game, and comes before a built-in game of its name", async () => {
    assert.deepEqual(JSON.parse((await run("square")).stdout), { name: "mine" });
    assert.deepEqual(JSON.parse((await run("deep/")).stdout), { name: "deep" });
    assert.equal((await run("blocks")).code, 0);
  });

  it("lists its games if there are several, and names the mistake in its game.ts", async () => {
    assert.match((await run("two")).stderr, /several games in two.*\n {2}two.a\.ts\n {2}two.b\.ts/);
    assert.match((await run("broken")).stderr, /game\.ts:1/);
  });
});
