import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { writeProject } from "../bundler/project";
import { CLI, exec, framepull } from "../support/command-line";

describe("framepull new", function () {
  this.timeout(30_000);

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
    assert.equal(JSON.parse((await framepull("run game.ts --ticks 3", folder)).stdout).ticks, 3);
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
