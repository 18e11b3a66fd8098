import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { checkNotSource } from "../../../extension/node/check-not-source";
import { SaveStore } from "../../../extension/node/saves/save-store";
import { temporaryIn } from "../../../extension/node/temporary-files";
import { writeWhole } from "../../../extension/node/write-whole";
import { gameSource } from "../bundler/project";
import { framepull } from "../support/command-line";
import { DIST, useScratch } from "../support/scratch";

describe("writing a whole file", () => {
  const scratch = useScratch();
  const names = () => fs.readdirSync(scratch.folder).sort();

  /** The writer dies between making its temporary file and renaming it. */
  function killWhileWriting(name) {
    const script = `
      require("node:fs/promises").rename = () => process.kill(process.pid, "SIGKILL");
      require("./extension/node/write-whole").writeWhole(process.argv[1], "half");`;
    const before = names().length;
    spawnSync(process.execPath, ["--import=tsx", "-e", script, scratch.path(name)]);
    assert.equal(names().length, before + 1);
  }

  function makeOld(file) {
    const longAgo = new Date(Date.now() - 3600_000);
    fs.utimesSync(file, longAgo, longAgo);
  }

  it("removes what a killed write has left in the folder, and nothing else", async () => {
    makeOld(scratch.write("level.json.0123abcd", "the author's"));
    const [living, forgotten] = [0, 1].map(() => temporaryIn(scratch.folder));
    for (const file of [living, forgotten]) fs.writeFileSync(file, "");
    const kept = names().filter((name) => !forgotten.endsWith(name));
    killWhileWriting("game.html");
    makeOld(forgotten);
    await writeWhole(scratch.path("shot.png"), "whole");
    assert.deepEqual(names(), [...kept, "shot.png"]);
  });

  it("leaves nothing among the saves once any game has started, not even from version 0.3.0", async () => {
    killWhileWriting("blocks.json");
    makeOld(scratch.write("tanks.json.5f3a09c1", "{"));
    makeOld(scratch.write("tanks.json.damaged-5f3a09c1", "{"));
    await new SaveStore(scratch.path("other.json")).close();
    assert.deepEqual(names(), ["tanks.json.damaged-5f3a09c1"]);
  });

  it("takes the longest name that a file can have", async () => {
    await writeWhole(scratch.path(`${"x".repeat(251)}.png`), "whole");
    assert.equal(names().length, 1);
  });

  describe("over another", () => {
    beforeEach(() => {
      scratch.write("work/hop/game.ts", gameSource({ top: 'import "../art/hero.png";' }));
      scratch.write("work/run/game.ts", gameSource({}));
      scratch.write("elsewhere/swim/game.ts", gameSource({ top: 'import "./art/fish.png";' }));
      for (const name of ["work/art/hero", "work/art/shot", "elsewhere/swim/art/fish"])
        scratch.write(`${name}.png`, name);
    });
    const check = (name) =>
      checkNotSource(scratch.path(name), {
        distFolder: DIST,
        gameFiles: [],
        workspace: [scratch.path("work")],
      });

    it("is refused for a file of any game in the workspace or above the file, also through a link", async () => {
      fs.symlinkSync(scratch.path("work/art/hero.png"), scratch.path("link.gif"));
      await assert.rejects(
        check("work/art/hero.png"),
        /The game "hop" is built from .*hero\.png, so/,
      );
      await assert.rejects(check("link.gif"), /The game "hop" is built from/);
      await assert.rejects(check("elsewhere/swim/art/fish.png"), /The game "swim" is built from/);
      await check("work/art/shot.png");
    });

    it("is refused on the command line for another game's file", async () => {
      const args = "run run/game.ts --ticks 1 --png art/hero.png";
      const { code, stderr } = await framepull(args, scratch.path("work"));
      assert.match(`${code} ${stderr}`, /^1 The game "hop" is built from art\/hero\.png/);
      assert.equal(fs.readFileSync(scratch.path("work/art/hero.png"), "utf8"), "work/art/hero");
    });
  });
});
