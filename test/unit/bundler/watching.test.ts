import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { FolderWatcher } from "../../../extension/node/folder-watcher";
import { openGame } from "../support/open-game";
import { until, useScratch } from "../support/scratch";
import { gameSource } from "./project";

describe("watching a game's files", () => {
  const scratch = useScratch();

  it("opens a folder's watch once, and again only when the folder is another", async () => {
    const heard = [];
    let starts = 0;
    const watcher = new FolderWatcher(
      (path) => heard.push(path),
      () => starts++,
    );
    scratch.defer(() => watcher.close());
    const hears = async (name) => {
      scratch.write(name, "");
      await until(() => heard.includes(scratch.path(name)));
    };
    scratch.write("game/art/a.ts", "");
    watcher.add(scratch.path("game/art"));
    await until(() => starts === 1);
    watcher.add(scratch.path("game/art"));
    await hears("game/art/b.ts");
    assert.equal(starts, 1);

    fs.rmSync(scratch.path("game/art"), { recursive: true });
    scratch.write("game/art/a.ts", "");
    watcher.add(scratch.path("game/art"));
    await hears("game/art/c.ts");

    // A watch hears nothing when its folder's parent is renamed.
    fs.renameSync(scratch.path("game"), scratch.path("old"));
    scratch.write("game/art/a.ts", "");
    watcher.add(scratch.path("game/art"));
    await hears("game/art/d.ts");
  });

  it("builds again when a file changes but keeps its time, or a folder is swapped for another", async () => {
    const write = (folder, word) => {
      const file = scratch.write(`${folder}/deep/word.ts`, `export const word = "${word}";`);
      fs.utimesSync(file, 1000, 1000);
    };
    write("game/lib", "old");
    const source = gameSource({
      top: 'import { word } from "./lib/deep/word";',
      update: "window.setCaption(word);",
    });
    const game = await openGame(scratch, scratch.write("game/game.ts", source));
    const shows = (word) => until(async () => (await game.step()) === word);
    write("game/lib", "new");
    await shows("new");
    write("other", "swapped");
    fs.renameSync(scratch.path("game/lib"), scratch.path("gone"));
    fs.renameSync(scratch.path("other"), scratch.path("game/lib"));
    await shows("swapped");
    write("game/lib", "edited");
    await shows("edited");
  });

  it("builds again when a folder is swapped that holds only other folders", async () => {
    const write = (folder, word) =>
      scratch.write(`${folder}/bats/word.ts`, `export const word = "${word}";`);
    write("game/art/foes", "old");
    write("other", "swapped");
    const source = gameSource({
      top: 'import { word } from "./art/foes/bats/word";',
      update: "window.setCaption(word);",
    });
    const game = await openGame(scratch, scratch.write("game/game.ts", source));
    const shows = (word) => until(async () => (await game.step()) === word);
    // The builds that follow the opening of the watches would find the swap by chance.
    await game.after(() => write("game/art/foes", "new"));
    fs.renameSync(scratch.path("game/art/foes"), scratch.path("gone"));
    fs.renameSync(scratch.path("other"), scratch.path("game/art/foes"));
    await shows("swapped");
    write("game/art/foes", "edited");
    await shows("edited");
  });

  it("builds again when a tsconfig's paths change, or those of the one that it extends", async () => {
    const pathsTo = (name) => `{ "compilerOptions": { "paths": { "look": ["${name}"] } } }`;
    for (const name of ["red", "green", "blue"])
      scratch.write(`${name}.ts`, `export default "${name}";`);
    scratch.write("shared/base.json", pathsTo("../green.ts"));
    scratch.write("tsconfig.json", pathsTo("./red.ts"));
    const source = gameSource({
      top: 'import look from "look";',
      update: "window.setCaption(look);",
    });
    const game = await openGame(scratch, scratch.write("games/hop/game.ts", source));
    assert.equal(await game.step(), "red");
    await game.after(() =>
      scratch.write("tsconfig.json", '\ufeff// Mine\r\n{ "extends": "./shared/base" }'),
    );
    assert.equal(await game.step(), "green");
    await game.after(() => scratch.write("shared/base.json", pathsTo("../blue.ts")));
    assert.equal(await game.step(), "blue");
  });

  it("does not build a file that a save has only emptied so far, but one that stays empty", async () => {
    const source = (caption) => gameSource({ update: `window.setCaption("${caption}");` });
    const game = await openGame(scratch, scratch.write("slow/game.ts", source("old")));
    // A machine that stalls between the two writes has made a longer gap than was meant.
    for (let gapMs = Infinity, round = 0; gapMs > 200; round++) {
      game.builds.length = 0;
      await game.after(async () => {
        const startMs = performance.now();
        scratch.write("slow/game.ts", "");
        await sleep(60);
        scratch.write("slow/game.ts", source(`new ${round}`));
        gapMs = performance.now() - startMs;
      });
    }
    assert.deepEqual(
      game.builds.map(({ bundle }) => bundle.code.includes("setCaption")),
      [true],
    );
    scratch.write("slow/game.ts", "");
    await until(() => game.supervisor.board.status.fault?.message.includes("exports no game"));
  });

  it("builds again when a missing file appears in a folder that it imports nothing else from", async () => {
    scratch.write("lib/deep/other.txt", "");
    const game = await openGame(scratch, scratch.write("far/game.ts", gameSource({})));
    const top = "const { word } = require( '../lib/deep/word');";
    scratch.write("far/game.ts", gameSource({ top, update: "window.setCaption(word);" }));
    await until(() => game.builds.at(-1).errors.length > 0);
    await game.after(() => scratch.write("lib/deep/word.ts", 'export const word = "found";'));
    assert.equal(await game.step(), "found");
  });
});
