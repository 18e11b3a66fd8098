import assert from "node:assert/strict";
import { runJob } from "../../../extension/node/run-job";
import { build, gameSource } from "../bundler/project";
import { openGame } from "../support/open-game";
import { DIST, useScratch } from "../support/scratch";

const list = (length, make) => Array.from({ length }, (_, at) => make(at));

const ITEMS = JSON.stringify(
  list(9000, (id) => ({ id, name: `item ${id}`, place: { x: id, y: 2 * id }, tags: ["a", "b"] })),
);
const coin = (id) => ({ id, x: id, y: 0, properties: [{ name: "worth", value: id }] });
const MAP = JSON.stringify({
  orientation: "orthogonal",
  ...{ width: 1, height: 1, tilewidth: 16, tileheight: 16, tilesets: [] },
  layers: [{ name: "coins", objects: list(10_000, (at) => coin(at + 1)) }],
});

describe("a game's memory", () => {
  const scratch = useScratch();

  async function run(top, update, ticks) {
    const { bundle } = await build({ "game.ts": gameSource({ top, update }) });
    return runJob(DIST, bundle, { ticks, seed: 1 });
  }

  for (const [what, top, state] of [
    ["a large JSON file", 'import all from "./items.json";', "{ n: 0 }"],
    [
      "a map of 10,000 objects, and a closure in the state",
      'import { readTiled } from "framepull"; import map from "./map.tmj"; const all = readTiled(map).objects;',
      "{ n: 0, act: ((n) => () => n + all.length)(1) }",
    ],
  ]) {
    it(`lasts through many saves with ${what}`, async () => {
      scratch.write("items.json", ITEMS);
      scratch.write("map.tmj", MAP);
      const save = (round) => {
        const update = `window.setCaption("${round} " + ++state.n + " " + (all.length >= 9000));`;
        return scratch.write("game.ts", gameSource({ top, state, update }));
      };
      const game = await openGame(scratch, save(0));
      for (let round = 1; round <= 14; round++) {
        await game.after(() => save(round));
        assert.equal(await game.step(), `${round} ${round} true`);
      }
    });
  }

  it("does not count garbage, however much there is", async () => {
    // Each tick makes 400 MB, and lets go of it.
    const update = `const fill = () => Array.from({ length: 25 }, () => new Array(1e6).fill(0.5));
      const both = [fill(), fill()];
      state.sum = tick + both.flat().length;`;
    assert.deepEqual(JSON.parse((await run("", update, 5)).stateJson), { sum: 54 });
  });

  it("counts no buffers that have been let go of, and still notices a hang close to the limit", async () => {
    const update = `const held = new Uint8Array(45e7).fill(1); for (;;) new Uint8Array(1e7).fill(held[tick]);`;
    await assert.rejects(run("", update, 1), /more than 2 s/);
  });

  for (const [what, item] of [
    ["arrays", "new Array(1e6).fill(0.5)"],
    ["buffers", "new Uint8Array(8e6).fill(1)"],
  ]) {
    it(`ends a game that holds too much in ${what}, and names the line`, async () => {
      const update = `const all = []; while (all.length < 80) all.push(${item}); while (all.length);`;
      await assert.rejects(run("", update, 1), /out of memory: the limit is 512 MB[^]*game\.ts:5/);
    });
  }

  it("is not spent on listing each literal of a JSON file", async () => {
    const top = 'import all from "./items.json";';
    const { bundle } = await build({ "items.json": ITEMS, "game.ts": gameSource({ top }) });
    assert.ok(bundle.code.length < 1.5 * ITEMS.length, `${bundle.code.length} characters`);
  });
});
