// The real builder process, with a stand-in for the file watching of Windows, macOS and drives that have none.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildGame, watchBuild } from "../../../extension/node/live-build";
import { SaveStore } from "../../../extension/node/saves/save-store";
import { DIST, until, useScratch } from "../support/scratch";
import { unwatchable } from "./other-systems.cjs";
import { gameSource } from "./project";

describe("watching a game's files on other systems", () => {
  const scratch = useScratch();
  const word = (text) => `export const word = "${text}";`;
  const importer = (from) =>
    gameSource({ top: `import { word } from "${from}";`, update: "window.setCaption(word);" });

  /** A dist folder whose builder first calls that function of the stand-in. */
  function distFor(system, ...args) {
    const [standIn, builder, given] = [
      path.join(__dirname, "other-systems.cjs"),
      path.join(DIST, "builder.js"),
      args,
    ].map((value) => JSON.stringify(value));
    scratch.write(
      "dist/builder.js",
      `require(${standIn}).${system}(...${given}); require(${builder});`,
    );
    return scratch.path("dist");
  }

  function watch(dist, entry, options = {}) {
    let last;
    scratch.defer(watchBuild(dist, entry, (result) => (last = result), options));
    return {
      builds: (text) => until(() => last?.bundle?.code.includes(`"${text}"`)),
      fails: () => until(() => last?.errors.length > 0),
    };
  }

  describe("Windows", () => {
    const handles = () => JSON.parse(fs.readFileSync(scratch.path("handles.json"), "utf8"));
    async function open(workspace = undefined) {
      const { platform } = os;
      scratch.defer(() => (os.platform = platform));
      os.platform = () => "win32";
      scratch.write("work/games/hop/lib/deep/word.ts", word("first"));
      const entry = scratch.write("work/games/hop/game.ts", importer("./lib/deep/word"));
      const game = watch(distFor("windows", scratch.path("handles.json")), entry, { workspace });
      await game.builds("first");
      return game;
    }

    it("locks no folder of the workspace against renaming", async () => {
      const game = await open(scratch.path("work"));
      scratch.write("work/games/hop/lib/deep/word.ts", word("second"));
      await game.builds("second");
      assert.deepEqual(handles(), [scratch.path("work")]);

      fs.renameSync(scratch.path("work/games/hop/lib"), scratch.path("work/games/hop/kit"));
      await game.fails();
      scratch.write("work/games/hop/game.ts", importer("./kit/deep/word"));
      await game.builds("second");
      scratch.write("work/games/hop/kit/deep/word.ts", word("third"));
      await game.builds("third");
      assert.deepEqual(handles(), [scratch.path("work")]);
    });

    it("lets go of a deleted folder, whose events never end, and builds when it is back", async () => {
      const game = await open();
      await until(() => handles().join() === scratch.path("work/games/hop"));
      fs.rmSync(scratch.path("work/games/hop"), { recursive: true });
      await game.fails();
      await until(() => handles().every((folder) => fs.existsSync(folder)));
      scratch.write("work/games/hop/lib/deep/word.ts", word("back"));
      scratch.write("work/games/hop/game.ts", importer("./lib/deep/word"));
      await game.builds("back");
    });
  });

  it("finds a write that macOS has lost while a watch opened, and hears of a name in NFD", async () => {
    const boss = "game/ボス.ts".normalize("NFD");
    const lostWrite = [scratch.write("game/word.ts", word("first")), word("lost")];
    scratch.write("game/lib/more.ts", "");
    const entry = scratch.write("game/game.ts", `import "./lib/more"; ${importer("./word")}`);
    const game = watch(distFor("mac", scratch.path("game/lib"), lostWrite), entry);
    await game.builds("lost");
    scratch.write(boss, word("boss"));
    scratch.write("game/game.ts", importer("./ボス"));
    await game.builds("boss");
  });

  describe("a drive that cannot be watched", () => {
    const write = (text) => scratch.write("game/word.ts", word(text));
    const entry = () => scratch.write("game/game.ts", importer("./word"));

    it("runs a game and reloads it", async () => {
      write("first");
      const game = watch(distFor("unwatchable", scratch.path("tried")), entry());
      await game.builds("first");
      for (const text of ["second", "third"]) {
        write(text);
        await game.builds(text);
      }
    });

    it("exports a game with no attempt to watch", async () => {
      write("first");
      const dist = distFor("unwatchable", scratch.path("tried"));
      const { bundle } = await buildGame(dist, { entry: entry() }, { purpose: "export" });
      assert.match(bundle.code, /"first"/);
      assert.equal(fs.existsSync(scratch.path("tried")), false);
    });

    it("shares saved data between two windows", async () => {
      const realWatch = fs.watch;
      scratch.defer(() => (fs.watch = realWatch));
      unwatchable(scratch.path("tried"));
      const stores = [0, 1].map(() => new SaveStore(scratch.path("saves/hop.json")));
      for (const store of stores) scratch.defer(() => store.close());
      await until(() => fs.existsSync(scratch.path("tried")));
      for (const best of ["1", "2"]) {
        stores[0].write([["best", best]]);
        await until(() => stores[1].entries[0]?.[1] === best);
      }
      assert.deepEqual(await Promise.all(stores.map((store) => store.close())), [
        undefined,
        undefined,
      ]);
    });
  });
});
