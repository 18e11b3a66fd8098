import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { distance } from "../../../extension/engine";
import { loadScript } from "../../../extension/node/load-script";
import { Driver } from "../../../extension/simulation/driver";
import { bundleOnce, writeProject } from "../bundler/project";
import { find, FOLDER, readMap, visit, walls } from "./adventure-player";

const TILE = 16;
const elder = find(({ name }) => name === "Elder");
const king = find(({ name }) => name === "Slime King");
const door = find(({ type }) => type === "door");
const heartChest = find(({ properties }) => properties.gives === "heart");
const keyChest = find(({ properties }) => properties.gives === "key");

describe("Adventure", function () {
  this.timeout(30_000);
  const build = async (folder) => (await bundleOnce(path.join(folder, "game.ts"))).bundle;
  let built;
  before(async () => (built = await build(FOLDER)));

  const title = (options = {}, bundle = built) =>
    new Driver<any>((origin) => loadScript({ id: 1, ...bundle }, origin), options).step();
  const start = (options = {}) => title(options).tap("fire");
  const put = (game, column, row) => {
    Object.assign(game.state.hero, { x: column * TILE + 4, y: row * TILE + 4 });
    return game;
  };
  const stepUntil = (game, isDone) => {
    for (const end = game.tick + 2000; !isDone(game.state); game.step()) assert.ok(game.tick < end);
    return game;
  };
  const open = (game, chest) => visit(game, chest, ({ opened }) => opened.includes(chest.id));

  it("is won with the buttons of the touch pad alone", () => {
    const game = visit(start(), elder, ({ speech }) => speech);
    open(open(game, heartChest), keyChest);
    visit(game, door, ({ gone }) => gone.includes(door.id));
    visit(game, king, ({ scene }) => scene === "won");
    assert.equal(game.saved.game, undefined);
    assert.equal(game.tap("fire").state.scene, "won");
    assert.equal(game.step(60).tap("fire").state.scene, "title");
  });

  it("keeps the door shut without the key", () => {
    const game = put(start(), door.x / TILE, door.y / TILE + 1);
    const { hero, speech } = game.hold("up").step(20).tap("fire").state;
    assert.match(speech, /locked/);
    assert.ok(hero.y >= door.y + door.height);
  });

  it("lets a foe walk round a wall to the hero", () => {
    const skeleton = find(({ properties }) => properties.kind === "skeleton");
    const game = put(start(), 30, 6);
    const { state } = game;
    state.gone.push(
      ...Object.keys(game.step().state.foes)
        .map(Number)
        .filter((id) => id !== skeleton.id),
    );
    const foe = state.foes[skeleton.id];
    assert.ok(walls.get(30, 4) && foe.y < 4 * TILE);
    stepUntil(game, ({ hearts }) => {
      assert.ok(!walls.touches(foe));
      return hearts < 3;
    });
    assert.ok(distance(foe, state.hero) < TILE);
  });

  it("speaks letter by letter, in the language that it remembers", () => {
    const { saved } = title().tap("down").tap("fire");
    assert.deepEqual(saved, { language: "ja" });
    const [english, japanese] = [{}, saved].map((saved) => {
      const game = visit(start({ saved }), elder, ({ speech }) => speech).step(10);
      assert.equal(game.state.speech, elder.properties[game.state.language]);
      assert.ok(game.state.letters > 0 && game.state.letters < 20);
      return [...game.tap("fire").screen.pixels];
    });
    assert.ok(english.filter((color, at) => color !== japanese[at]).length > 1000);
  });

  it("continues a saved game in a new run, or begins a new one", () => {
    const { saved, state } = open(start(), heartChest);
    const next = start({ saved }).state;
    assert.deepEqual([next.hearts, next.opened, next.gone], [4, state.opened, state.gone]);
    assert.ok(distance(next.hero, state.hero) < 0.01);
    const fresh = title({ saved }).tap("down").tap("fire").state;
    assert.deepEqual([fresh.scene, fresh.hearts, fresh.opened], ["play", 3, []]);
  });

  it("is lost by standing still, and goes on from the cave's mouth", () => {
    const game = put(start(), 25, 10).hold("right").step(70).release("right");
    stepUntil(game, ({ scene }) => scene === "lost");
    assert.equal(game.step(61).music, undefined);
    const { scene, hearts, hero } = game.tap("fire").state;
    assert.deepEqual([scene, hearts, walls.cellAt(hero.x + 4, hero.y).column], ["play", 3, 26]);
  });

  it("takes new walls and objects, also with an unknown class or no properties", async () => {
    const map = readMap();
    map.layers[1].data[10 * map.width + 11] = 10;
    const first = map.nextobjectid;
    for (const type of ["foe", "villager", "chest", "door", "area", "dragon", ""]) {
      const id = map.nextobjectid++;
      const place = { x: 10 * TILE, y: (type === "villager" ? 11 : 6) * TILE };
      map.layers[3].objects.push({ id, type, ...place, width: TILE, height: TILE });
    }
    const folder = writeProject({});
    fs.cpSync(FOLDER, folder, { recursive: true });
    writeProject({ "world.tmj": map }, folder);

    const game = title({}, await build(folder));
    Object.assign(game.state, start().state);
    assert.equal(game.tap("fire").state.speech, "…");
    game.step(5).tap("fire").hold("right").step(20);
    assert.equal(game.state.hero.x + game.state.hero.width, 11 * TILE);
    assert.ok(game.state.foes[first] && game.screen);
  });

  it("never throws or puts the hero in a wall under random input", () => {
    const keys = fc.subarray(["left", "right", "up", "down", "fire"]);
    const moves = fc.array(fc.tuple(keys, fc.integer({ min: 1, max: 30 })), { minLength: 30 });
    const places = fc.constantFrom([10, 10], [24, 10], [31, 7], [40, 15], [49, 17], [46, 6]);
    const property = fc.property(fc.nat(), places, moves, (seed, [column, row], moves) => {
      const game = put(start({ seed }), column, row);
      for (const [held, ticks] of moves) {
        game.hold(...held);
        for (let n = 0; n < ticks; n++) assert.ok(!walls.touches(game.step().state.hero));
        assert.ok(game.release(...held).screen);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 6 });
  });
});
