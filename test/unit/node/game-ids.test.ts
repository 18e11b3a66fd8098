import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { idKey } from "../../../extension/runtime/saves/save-format";
import { openGame } from "../support/open-game";
import { useScratch } from "../support/scratch";
import { gameOf } from "../support/table";

/** Its caption is the ticks of this run, and the most that any run has had. */
const source = (fields = "") => `import { defineGame } from "framepull";
export default defineGame({
  ${fields}
  init: () => ({ n: 0 }),
  update(state, { saved, window }) {
    saved.keepBest("best", ++state.n);
    window.setCaption(state.n + " of " + saved.get("best", 0));
  },
  draw() {},
});`;

describe("whose saved data a game gets", () => {
  const scratch = useScratch();
  const open = (name, fields) => openGame(scratch, scratch.write(name, source(fields)));
  const edit = (game, name, fields) => game.after(() => scratch.write(name, source(fields)));
  const fileOf = (name) =>
    `file-${createHash("sha256").update(scratch.path(name)).digest("hex").slice(0, 16)}.json`;

  /** Closes a game, and returns the record in each save file. */
  async function records(game) {
    await game.dispose();
    const read = (name) => JSON.parse(fs.readFileSync(scratch.path(`saves/${name}`))).data.best;
    return Object.fromEntries(
      fs.readdirSync(scratch.path("saves")).map((name) => [name, read(name)]),
    );
  }

  it("goes by its id, wherever it is, and never reaches a built-in game's", async () => {
    scratch.write("saves/blocks.json", '{"format":1,"data":{"best":900}}');
    const first = await open("a/game.ts", 'id: "blocks",');
    assert.equal(await first.step(4), "4 of 4");
    await first.dispose();
    const second = await open("b/game.ts", 'id: "blocks",');
    assert.equal(await second.step(), "1 of 4");
    assert.deepEqual(await records(second), { "blocks.json": 900, "id-blocks.json": 4 });
  });

  it("copies the save of its place when it gets an id, once, and keeps its state", async () => {
    scratch.write(`saves/${fileOf("game.ts")}`, '{"format":1,"data":{"best":3}}');
    const game = await open("game.ts");
    assert.equal(await game.step(), "1 of 3");
    assert.equal(`${game.remapName}.json`, fileOf("game.ts"));
    assert.equal(await game.step(4), "5 of 5");
    await edit(game, "game.ts", 'id: "mine",');
    assert.equal(await game.step(2), "7 of 7");
    assert.equal(game.remapName, "id-mine");
    assert.deepEqual(await records(game), { [fileOf("game.ts")]: 5, "id-mine.json": 7 });
    assert.equal(await (await open("game.ts", 'id: "mine",')).step(), "1 of 7");
  });

  it("starts anew, with its own data, when another game takes its file", async () => {
    const game = await open("game.ts", 'id: "old",');
    await game.step(4);
    await edit(game, "game.ts", 'id: "new",');
    assert.equal(await game.step(), "1 of 1");
    assert.deepEqual(await records(game), { "id-old.json": 4, "id-new.json": 1 });
  });

  it("takes its save and its state along when it moves, and deletes no save in its way", async () => {
    const game = await open("a/game.ts");
    await game.step(4);
    scratch.write(`saves/${fileOf("b/game.ts")}`, '{"format":1,"data":{"best":900}}');
    fs.renameSync(scratch.path("a"), scratch.path("b"));
    await game.after(() => game.move(scratch.path("a/game.ts"), scratch.path("b/game.ts")));
    await edit(game, "b/game.ts", "width: 8,");
    assert.equal(await game.step(), "5 of 5");
    const [moved, aside, ...others] = Object.entries(await records(game)).sort();
    assert.deepEqual([moved, aside[1], others], [[fileOf("b/game.ts"), 5], 900, []]);
  });

  it("has one save through a link to its folder, unless the link's path has one already", async () => {
    const game = await open("real/game.ts");
    await game.step(4);
    await game.dispose();
    for (const link of ["new", "old"])
      fs.symlinkSync(scratch.path("real"), scratch.path(link), "junction");
    scratch.write(`saves/${fileOf("old/game.ts")}`, '{"format":1,"data":{"best":9}}');
    assert.equal(await (await openGame(scratch, scratch.path("new/game.ts"))).step(), "1 of 4");
    assert.equal(await (await openGame(scratch, scratch.path("old/game.ts"))).step(), "1 of 9");
  });

  it("refuses an id that could mean something in a path", () => {
    for (const id of ["../x", "a/b", "a\\b", "c:d", "", " ", "é", 7, null, "a\n"]) {
      assert.throws(() => gameOf({ id }), /The id must be a string of the letters/);
    }
    assert.throws(() => gameOf({ id: "x".repeat(65) }), /64 characters/);
    assert.equal(gameOf({ id: "com.Example.my_game-2" }).id, "com.Example.my_game-2");
  });

  it("keeps ids that differ in case apart on a disk that ignores it", () => {
    assert.notEqual(idKey("Hop").toLowerCase(), idKey("hop").toLowerCase());
  });
});
