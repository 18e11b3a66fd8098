import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import fc from "fast-check";
import { placePath } from "../../../extension/node/saves/save-paths";
import { SaveStore } from "../../../extension/node/saves/save-store";
import { SaveCache } from "../../../extension/runtime/saves/save-cache";
import { until, useScratch } from "../support/scratch";
import { holds } from "../support/seeded";

describe("saves", () => {
  const scratch = useScratch();
  const onDisk = (name = "game.json") => JSON.parse(fs.readFileSync(scratch.path(name), "utf8"));

  async function open(name = "game.json") {
    const store = new SaveStore(scratch.path(name));
    const problems = [];
    for (const event of ["damaged", "failing"]) store.on(event, (text) => problems.push(text));
    scratch.defer(() => store.close());
    await store.opened;
    return Object.assign(store, { problems });
  }

  it("carry a version, and open again whole", async () => {
    const store = await open();
    store.write([
      ["best", "7"],
      ["__proto__", '"名前"'],
      ["gone", "1"],
    ]);
    store.write([["gone", null]]);
    await store.close();
    assert.equal(onDisk().format, 3);
    assert.deepEqual((await open()).entries, [
      ["best", "7"],
      ["__proto__", '"名前"'],
    ]);
  });

  it("open with a BOM and CRLF", async () => {
    scratch.write("game.json", '\ufeff{\r\n"format": 1,\r\n"data": { "best": 3 }\r\n}\r\n');
    assert.deepEqual((await open()).entries, [["best", "3"]]);
  });

  it("lose nothing when two windows write at once, and each learns of the other's", async () => {
    const stores = [await open(), await open()];
    stores.forEach((store, index) => store.write([[`key${index}`, "1"]]));
    await until(() => stores.every(({ entries }) => entries.length === 2));
    assert.deepEqual(onDisk().data, { key0: 1, key1: 1 });
  });

  for (const damaged of ['{"format":1,"data":{"best"', "", "[]", '{"format":1,"data":3}']) {
    it(`set ${JSON.stringify(damaged)} aside and say where`, async () => {
      scratch.write("game.json", damaged);
      const store = await open();
      store.write([["best", "1"]]);
      await store.close();
      const aside = /kept as (.*)$/.exec(store.problems[0])[1];
      assert.deepEqual([fs.readFileSync(aside, "utf8"), onDisk().data], [damaged, { best: 1 }]);
    });
  }

  it("never write over a later release's file", async () => {
    scratch.write("game.json", '{"format":4,"slots":[1]}');
    const store = await open();
    store.write([["best", "1"]]);
    await store.close();
    assert.match(store.problems[0], /newer Framepull/);
    assert.deepEqual(onDisk(), { format: 4, slots: [1] });
  });

  it("keep a record that could not be read when the game started", async () => {
    fs.mkdirSync(scratch.path("game.json"));
    const store = await open();
    assert.match(store.problems[0], /cannot load/);
    store.write([
      ["best", "1"],
      ["plays", "1"],
    ]);
    fs.rmdirSync(scratch.path("game.json"));
    scratch.write("game.json", '{"format":1,"data":{"best":900}}');
    await store.close();
    assert.deepEqual(onDisk().data, { best: 900, plays: 1 });
  });

  it("are whole after a kill in the middle of writing", async () => {
    const script = `
      const { writeSave } = require("./extension/node/saves/save-file");
      (async () => {
        for (let n = 0; n < 2000; n++) {
          await writeSave(process.argv[1], new Map([["big", JSON.stringify("x".repeat(9e5))]]));
          console.log(n);
        }
      })();`;
    const writer = spawn(process.execPath, [
      "--import=tsx",
      "-e",
      script,
      scratch.path("game.json"),
    ]);
    await once(writer.stdout, "data");
    await until(() => fs.readdirSync(scratch.folder).length > 1);
    writer.kill("SIGKILL");
    await once(writer, "close");
    assert.equal(onDisk().data.big.length, 9e5);
  });

  it("are written at close, although the system refuses the first tries", async () => {
    const store = await open();
    const { rename } = fs.promises;
    scratch.defer(() => (fs.promises.rename = rename));
    // This is what Windows does while a virus scanner has the file open.
    let refusals = 6;
    fs.promises.rename = (...paths) =>
      refusals-- > 0
        ? Promise.reject(Object.assign(new Error(), { code: "EPERM" }))
        : rename(...paths);
    store.write([["best", "7"]]);
    assert.deepEqual([await store.close(), refusals, onDisk().data], [undefined, -1, { best: 7 }]);
  });

  it("make their folder again, with all values, and go on hearing other windows", async () => {
    const store = await open("saves/game.json");
    store.write([["level", "3"]]);
    await until(() => fs.existsSync(scratch.path("saves/game.json")));
    await until(() => fs.readdirSync(scratch.path("saves")).length === 1);
    fs.rmSync(scratch.path("saves"), { recursive: true, maxRetries: 5 });
    store.write([["best", "7"]]);
    await until(() => fs.existsSync(scratch.path("saves/game.json")));
    assert.deepEqual(onDisk("saves/game.json").data, { level: 3, best: 7 });
    (await open("saves/game.json")).write([["level", "4"]]);
    await until(() => store.entries[0][1] === "4");
    assert.deepEqual(store.problems, []);
  });

  it("wait for the lock of a process that was killed", async () => {
    fs.mkdirSync(scratch.path("game.json.lock"));
    const longAgo = new Date(Date.now() - 4500);
    fs.utimesSync(scratch.path("game.json.lock"), longAgo, longAgo);
    const store = await open();
    store.write([["best", "7"]]);
    await store.close();
    assert.deepEqual([onDisk().data, store.problems], [{ best: 7 }, []]);
  });

  if (process.platform !== "win32") {
    describe("in a read-only folder", () => {
      /** Returns the way back. Root may write anywhere, so it gives up its rights meanwhile. */
      function lockFolder() {
        scratch.write("game.json", '{"format":1,"data":{"best":5}}');
        const user = process.geteuid();
        fs.chmodSync(scratch.folder, 0o555);
        if (user === 0) process.seteuid(65534);
        const unlock = () => {
          process.seteuid(user);
          fs.chmodSync(scratch.folder, 0o755);
        };
        scratch.defer(unlock);
        return unlock;
      }

      it("open before any retry, say so once, and are written as soon as they can be", async () => {
        const unlock = lockFolder();
        const store = await open();
        assert.deepEqual([store.entries, store.problems], [[["best", "5"]], []]);
        assert.match(await until(() => store.problems[0]), /game\.json: permission denied\.$/);
        store.write([["best", "7"]]);
        unlock();
        await until(() => store.problems.length > 1);
        assert.deepEqual([store.problems.slice(1), onDisk().data], [[undefined], { best: 7 }]);
      });

      it("give up at close, and say why", async () => {
        lockFolder();
        const store = await open();
        store.write([["best", "7"]]);
        assert.match(await store.close(), /permission denied/);
        assert.deepEqual(onDisk().data, { best: 5 });
      });
    });
  }

  it("keep the best of all windows' records, however their writes fall", () => {
    const step = fc.tuple(fc.nat(2), fc.option(fc.integer({ min: -50, max: 50 })));
    const property = fc.property(fc.array(step), fc.boolean(), (steps, isLower) => {
      const windows = [new SaveCache(), new SaveCache(), new SaveCache()];
      let stored;
      const write = (cache) => {
        cache.merge(stored);
        cache.beginWrite()();
        stored = new Map(cache.values);
      };
      for (const [index, score] of steps) {
        if (score === null) write(windows[index]);
        else windows[index].change([["best", `${score}`, isLower ? "lower" : "higher"]]);
      }
      windows.forEach(write);
      const scores = steps.flatMap(([, score]) => score ?? []);
      const best = scores.length > 0 ? `${Math[isLower ? "min" : "max"](...scores)}` : undefined;
      assert.equal(stored.get("best"), best);
    });
    holds(property);
  });

  it("let a record that follows a reset replace a better one", () => {
    const cache = new SaveCache();
    const stored = new Map([["best", "90"]]);
    cache.merge(stored);
    cache.change([
      ["best", null],
      ["best", "2", "higher"],
    ]);
    cache.merge(stored);
    assert.equal(cache.values.get("best"), "2");
  });

  it("go by a game's place", () => {
    const sources = [{ builtIn: "blocks" }, { entry: "/a/game.ts" }, { entry: "/b/game.ts" }];
    assert.equal(new Set(sources.map((source) => placePath("saves", source))).size, 3);
  });
});
