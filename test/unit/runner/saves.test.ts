import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { SaveStore, savePath } from "../../../extension/runner/save-store";
import { until, useScratch } from "../support/scratch";

describe("saves", function () {
  this.timeout(20_000);
  const scratch = useScratch();
  const onDisk = () => JSON.parse(fs.readFileSync(scratch.path("game.json"), "utf8"));

  async function open() {
    const store = new SaveStore(scratch.path("game.json"));
    const troubles = [];
    store.on("trouble", (text) => troubles.push(text));
    scratch.defer(() => store.close());
    await store.opened;
    return Object.assign(store, { troubles });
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
    assert.equal(onDisk().format, 1);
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
      const aside = /kept as (.*)$/.exec(store.troubles[0])[1];
      assert.deepEqual([fs.readFileSync(aside, "utf8"), onDisk().data], [damaged, { best: 1 }]);
    });
  }

  it("never write over a later release's file", async () => {
    scratch.write("game.json", '{"format":2,"slots":[1]}');
    const store = await open();
    store.write([["best", "1"]]);
    await store.close();
    assert.match(store.troubles[0], /newer Framepull/);
    assert.deepEqual(onDisk(), { format: 2, slots: [1] });
  });

  it("keep a record that could not be read when the game started", async () => {
    fs.mkdirSync(scratch.path("game.json"));
    const store = await open();
    assert.match(store.troubles[0], /cannot load/);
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
      const { writeSave } = require("./extension/runner/save-file");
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

  it("go by a game's place", () => {
    const sources = [{ builtIn: "blocks" }, { entry: "/a/game.ts" }, { entry: "/b/game.ts" }];
    assert.equal(new Set(sources.map((source) => savePath("saves", source))).size, 3);
  });
});
