import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { distance, vec } from "../../../extension/engine";
import { loadScript } from "../../../extension/node/load-script";
import { Driver } from "../../../extension/simulation/driver";
import { bundleOnce, ROOT, writeProject } from "../bundler/project";
import { holds } from "../support/seeded";
import { find, FOLDER, readMap, visit, walls } from "./adventure-player";

const TILE = 16;
const elder = find(({ name }) => name === "Elder");
const king = find(({ name }) => name === "Slime King");
const door = find(({ type }) => type === "door");
const heartChest = find(({ properties }) => properties.gives === "heart");
const keyChest = find(({ properties }) => properties.gives === "key");

describe("Adventure", () => {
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

  /** The game with an edit of its map, which gets the map, its objects, and a way to paint a wall. */
  const edited = async (edit) => {
    const map = readMap();
    const wall = (column, row) => (map.layers[1].data[row * map.width + column] = 10);
    edit({ map, wall, objects: map.layers[3].objects });
    const folder = writeProject({});
    await fs.promises.cp(FOLDER, folder, { recursive: true });
    return build(writeProject({ "world.tmj": map }, folder));
  };
  const savedBy030 = (name) =>
    JSON.parse(
      fs.readFileSync(path.join(ROOT, `test/fixtures/adventure-0.3.0/${name}.json`), "utf8"),
    ).data;
  const resume = (saved, bundle = built) => title({ saved }, bundle).tap("fire").state;
  const savedAt = (column, row) => ({
    game: {
      place: vec.center(walls.cell(column, row)),
      maxHearts: 4,
      keys: 0,
      gone: [],
      opened: [heartChest.id],
    },
  });
  const cellOf = ({ hero }) => {
    const { column, row } = walls.cellAt(hero.x + 4, hero.y + 4);
    return [column, row];
  };
  const isPastDoor = ({ hero }) => hero.x >= 38 * TILE && hero.y < door.y + door.height;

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
    stepUntil(game.hold("left", "right"), ({ hearts }) => {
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

  it("continues a saved game in a new run", () => {
    const { saved, state } = open(start(), heartChest);
    const next = start({ saved }).state;
    assert.deepEqual([next.hearts, next.opened, next.gone], [4, state.opened, state.gone]);
    assert.ok(distance(next.hero, state.hero) < 0.01);
  });

  it("erases a saved game only after a yes, which no run of presses gives", () => {
    const saved = savedAt(12, 10);
    const asked = () => title({ saved }).tap("down").tap("fire");
    assert.deepEqual([asked().state.scene, asked().saved], ["title", saved]);
    const hasty = asked().tap("fire").tap("fire").tap("fire");
    assert.deepEqual(hasty.saved, saved);
    assert.equal(hasty.tap("up").tap("fire").state.hearts, 4);
    const fresh = asked().tap("down").tap("fire");
    assert.deepEqual(
      [fresh.state.scene, fresh.state.hearts, fresh.saved.game.opened],
      ["play", 3, []],
    );
  });

  for (const name of ["with-key", "door-open"]) {
    it(`opens a save of 0.3.0 whole: ${name}`, () => {
      const saved = savedBy030(name);
      const { hero, maxHearts, keys, gone, opened, language } = resume(saved);
      const { place, ...progress } = saved.game;
      assert.deepEqual([{ maxHearts, keys, gone, opened }, language], [progress, "ja"]);
      assert.ok(distance(vec.center(hero), place) < 0.01);
    });
  }

  it("puts a returning player outside the walls and objects that are new at their place", async () => {
    const bundle = await edited(({ map, wall, objects }) => {
      for (let at = 0; at < 9; at++) if (at !== 4) wall(12 + (at % 3), 9 + Math.floor(at / 3));
      wall(7, 10);
      objects.push({
        id: map.nextobjectid++,
        type: "bush",
        x: 10 * TILE,
        y: 13 * TILE,
        width: TILE,
        height: TILE,
      });
    });
    for (const [column, row, away] of [
      [13, 10, 2],
      [7, 10, 1],
      [10, 13, 1],
    ]) {
      const state = resume(savedAt(column, row), bundle);
      const [x, y] = cellOf(state);
      assert.deepEqual([Math.abs(x - column) + Math.abs(y - row), state.hearts], [away, 4]);
    }
  });

  it("never continues behind a door that is locked", async () => {
    const anywhere = fc.tuple(fc.integer({ min: 36, max: 60 }), fc.integer({ min: -2, max: 12 }));
    const isFine = (state) => !walls.touches(state.hero) && !isPastDoor(state);
    holds(
      fc.property(anywhere, ([column, row]) => isFine(resume(savedAt(column, row)))),
      10,
    );

    const moved = await edited(({ objects }) =>
      Object.assign(
        objects.find(({ id }) => id === door.id),
        { x: 24 * TILE, y: 10 * TILE, height: 2 * TILE },
      ),
    );
    assert.ok(cellOf(resume(savedAt(28, 11), moved))[0] < 24);
  });

  it("can still be won after its door was drawn anew, and the Sunstone given to a beaten foe", async () => {
    const saved = savedBy030("door-open");
    saved.game.place = vec.center(walls.cell(39, 9));
    const beaten = find(({ id, type }) => type === "foe" && saved.game.gone.includes(id));
    const bundle = await edited(({ map, objects }) => {
      objects.find(({ id }) => id === door.id).id = map.nextobjectid++;
      objects.find(({ id }) => id === beaten.id).properties = [
        { name: "gives", value: "sunstone" },
      ];
    });
    const state = resume(saved, bundle);
    assert.deepEqual([state.keys, state.gone.includes(beaten.id)], [1, false]);
    assert.ok(!isPastDoor(state));
  });

  it("spares a hero who is left alone beside a foe, until a key is pressed", () => {
    for (const seed of [1, 2, 3]) {
      const game = put(start({ seed }), 19, 6).step(3600);
      assert.deepEqual([game.state.scene, game.music], ["play", "song"]);
      stepUntil(game.hold("left", "right"), ({ scene }) => scene === "lost");
    }
  });

  it("is lost by not fighting, keeps its music, and goes on from the cave's mouth", () => {
    const game = put(start(), 25, 10).hold("right").step(70).hold("left");
    stepUntil(game, ({ scene }) => scene === "lost");
    assert.equal(game.release("left", "right").step(120).music, "song");
    const { scene, hearts, hero } = game.tap("fire").state;
    assert.deepEqual([scene, hearts, walls.cellAt(hero.x + 4, hero.y).column], ["play", 3, 26]);
  });

  it("takes new walls and objects, also with an unknown class or no properties", async () => {
    const first = readMap().nextobjectid;
    const bundle = await edited(({ map, wall, objects }) => {
      wall(11, 10);
      for (const type of ["foe", "villager", "chest", "door", "area", "dragon", ""]) {
        const id = map.nextobjectid++;
        const place = { x: 10 * TILE, y: (type === "villager" ? 11 : 6) * TILE };
        objects.push({ id, type, ...place, width: TILE, height: TILE });
      }
    });

    const game = title({}, bundle);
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
