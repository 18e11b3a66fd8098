import assert from "node:assert/strict";
import path from "node:path";
import { Driver } from "../../../extension/simulation/driver";
import { load, writeProject } from "../bundler/project";
import { listings } from "../support/listings";
import { Workshop } from "../support/workshop";
import { typeErrors } from "./api-types";

const RECIPES = listings("docs/recipes.md", "ts");
const [PAUSE, CUTSCENE, LIGHTING, FIRST_RELEASE, SECOND_RELEASE] = RECIPES;

async function play(code, options = {}) {
  const game = await load(path.join(writeProject({ "game.ts": code }), "game.ts"));
  return new Driver<any>(() => game, options);
}

describe("The recipes", () => {
  it("compile as they stand", () => {
    const files = Object.fromEntries(RECIPES.map((code, index) => [`recipe-${index}.ts`, code]));
    assert.deepEqual(typeErrors(files), []);
  });

  it("pause a game with a menu, which keys and fingers work", async () => {
    const game = (await play(PAUSE)).step(10).tap("Enter").step(10);
    const { menu } = game.state;
    assert.deepEqual([menu.page, game.state.round.x], ["pause", 40]);

    game.tap("ArrowDown").tap("Enter").tap("ArrowRight").tap("Escape");
    assert.deepEqual([menu.page, game.state.speed, game.state.round.x], ["pause", 3, 40]);
    game.tap("Escape");
    assert.deepEqual([menu.page, game.state.round.x], [undefined, 43]);

    game.tap("PadStart");
    const { x, y } = menu.lines.find(({ label }) => label === "Start again");
    game
      .touch({ x: x + 5, y: y + 5 })
      .step()
      .touch()
      .step(2);
    assert.deepEqual([menu.page, game.state.speed], [undefined, 3]);
    assert.ok(game.state.round.x < 30);
  });

  it("play a cutscene, whose end is the same if it is skipped", async () => {
    const watched = (await play(CUTSCENE)).hold("left").step(100).release("left");
    const { world } = watched.state;
    assert.deepEqual([world.hero.x, world.speech.text], [90, "Halt! Who goes there?"]);
    const skipped = (await play(CUTSCENE)).step(100).tap("start");
    assert.deepEqual(skipped.state.world, watched.step(300).state.world);
    assert.equal(world.gate.height, 4);
    assert.equal(skipped.hold("right").step(5).state.world.hero.x, 100);
  });

  it("let a cutscene take a new line while it runs, and rewind", async () => {
    const shop = (await Workshop.open(CUTSCENE)).run(100);
    await shop.edit("the baker", "the cook");
    assert.equal(shop.run(120).state.world.speech.text, "Oh, the cook. In you go.");
    assert.deepEqual(
      [shop.rewind(150).state.world.speech.text, shop.notices],
      ["Halt! Who goes there?", []],
    );
  });

  it("light a hall around the hero and the torches", async () => {
    const game = await play(LIGHTING);
    const rgbAt = (x, y) => [16, 8, 0].map((shift) => (game.screen.getPixel(x, y) >> shift) & 255);
    assert.ok(rgbAt(136, 170)[0] > 150 && rgbAt(236, 170)[0] < 30);
    const [red, , blue] = rgbAt(56, 56);
    assert.ok(red > 2 * blue);
    game.hold("right").step(50);
    assert.ok(rgbAt(136, 170)[0] < 30 && rgbAt(236, 170)[0] > 150);
  });

  it("load the first release's save in the second, and the second's own", async () => {
    const first = (await play(FIRST_RELEASE)).tap("fire").tap("fire").tap("fire");
    const second = await play(SECOND_RELEASE, { saved: first.saved });
    assert.deepEqual(second.state.save, { version: 2, bag: { gold: 3, gems: 0 }, digs: 3 });
    const again = await play(SECOND_RELEASE, { saved: second.tap("fire").tap("fire").saved });
    assert.deepEqual(again.state.save, { version: 2, bag: { gold: 4, gems: 1 }, digs: 5 });

    const [test] = listings("docs/recipes.md", "js");
    const run = new Function("driveFile", "assert", `return (async () => {${test}})();`);
    await run((_file, options) => play(SECOND_RELEASE, options), assert);
  });
});
