import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { Driver } from "../../../extension/simulation/driver";
import { load, ROOT, writeProject } from "../bundler/project";
import { Workshop } from "../support/workshop";
import { TILE, win } from "./platformer-route";

const FOLDER = path.join(ROOT, "games/platformer");
const WIDE_GAP = { from: 65 * TILE, to: 70 * TILE, top: 9 * TILE };
/** The home of the first frog. */
const FROG = { x: 296, y: 9 * TILE };

describe("Platformer", () => {
  let loaded;
  before(async () => (loaded = await load(path.join(FOLDER, "game.ts"))));

  const start = (game = loaded) => new Driver<any>(() => game, {}).step().tap("Enter").step(2);
  const startAt = (x, feet) => {
    const game = start();
    Object.assign(game.state.hero, { x, y: feet - game.state.hero.height });
    return game.step();
  };
  const stepUntil = (game, done) => {
    for (let ticks = 0; !done(game.state); ticks++) {
      assert.ok(ticks < 600, `Stuck at ${JSON.stringify(game.state.hero)}`);
      game.step();
    }
    return game;
  };

  it("can be played past the king to the flag without a fall, and again", () => {
    const game = win(start());
    assert.ok(game.state.touched.size > 20 && game.sounds.length > 20);
    assert.match(game.state.result, /^\d+\/41 coins in \d+\.\d s\nYour best time!$/);
    assert.equal(game.saved.bestTicks, game.state.ticks);
    // A jump that comes just too late does not begin another run.
    assert.ok(game.tap("PadA").step(2).state.result);
    stepUntil(game, ({ menu }) => menu.lines.length > 0).tap("PadA");
    const { hero, king, ticks, result } = game.state;
    assert.deepEqual([hero.x, king.health, ticks < 3, result], [44, 3, true, ""]);
  });

  it("stands still while it is paused, and does not jump at the key that goes on", () => {
    const game = start().hold("right").step(9).tap("Escape").step();
    const before = structuredClone([game.state.hero, game.state.ticks]);
    assert.deepEqual([game.step(30).state.hero, game.state.ticks], before);
    const { hero } = game.tap("Space").step(3).state;
    assert.ok(hero.x > before[0].x && hero.y === before[0].y);
  });

  it("goes on at each key that pauses it, whichever line is selected", () => {
    for (const key of ["KeyP", "Escape", "PadStart", "pause"]) {
      const game = start().tap(key).step().tap("down");
      assert.equal(game.state.menu.page, "pause");
      assert.equal(game.tap(key).step().state.menu.page, undefined);
    }
  });

  it("lets the king be hurt only while he is dizzy, and keeps his hurts after a loss", () => {
    const game = startAt(135 * TILE, 11 * TILE);
    game.state.hero.x = 144 * TILE;
    const dropOn = ({ hero, king }) => {
      Object.assign(hero, { x: king.x + 9, y: king.y - 16, vy: 3 });
      return stepUntil(game, () => hero.vy < 0).state.king.health;
    };
    assert.equal(dropOn(game.step(30).state), 3);
    // The hero waits above the fight.
    stepUntil(game, ({ hero, king }) => ((hero.y = -200), king.waves.length > 0));
    assert.equal(dropOn(game.state), 2);
    game.state.hero.y = 999;
    const { hero, king } = stepUntil(game.step(), ({ respawn }) => respawn.done).state;
    assert.deepEqual([hero.x, king.health, king.isFighting], [135 * TILE + 4, 2, false]);
    assert.ok(king.entrance.y + king.entrance.height <= 0);
  });

  it("jumps higher while the key is held", () => {
    const height = (ticks) => {
      const game = start();
      const before = game.state.hero.y;
      game.hold("KeyZ").step(ticks).release("KeyZ");
      return before - stepUntil(game, ({ hero }) => hero.vy >= 0).state.hero.y;
    };
    assert.ok(height(2) < 1.2 * TILE && height(18) > 3 * TILE, `${height(2)}, ${height(18)}`);
  });

  it("takes a jump that is pressed just before landing", () => {
    const game = stepUntil(startAt(48, 8 * TILE), ({ hero }) => hero.y + hero.height > 10.5 * TILE);
    assert.ok(game.hold("Space").step(5).state.hero.vy < -4);
  });

  it("lets only a jump at the very edge, or just after it, cross the wide gap", () => {
    const crossings: number[] = [];
    for (let offset = -40; offset <= 40; offset += 2) {
      const game = startAt(WIDE_GAP.from - 80, WIDE_GAP.top).hold("ArrowRight");
      stepUntil(game, ({ hero }) => hero.x >= WIDE_GAP.from + offset).hold("Space");
      stepUntil(game, ({ hero, respawn }) => !respawn.done || hero.x > WIDE_GAP.to);
      if (game.state.respawn.done) crossings.push(offset);
    }
    assert.ok(crossings.length >= 6 && crossings.length <= 10, `${crossings}`);
    assert.ok(crossings[0] < 0 && crossings.at(-1)! > 4, `${crossings}`);
  });

  it("goes back to the last lantern after spikes", () => {
    const game = startAt(33 * TILE, 11 * TILE);
    game.state.hero.x = 23 * TILE;
    assert.ok(!game.step().state.respawn.done);
    assert.equal(stepUntil(game, ({ respawn }) => respawn.done).state.hero.x, 33 * TILE + 4);
  });

  it("shows an edited map and sheet with the state that it had", async () => {
    const folder = writeProject({});
    await fs.promises.cp(FOLDER, folder, { recursive: true });
    const map = JSON.parse(fs.readFileSync(path.join(folder, "level.tmj"), "utf8"));
    map.layers.find(({ name }) => name === "ground").data[5 * map.width + 1] = 1;
    fs.writeFileSync(path.join(folder, "level.tmj"), JSON.stringify(map));
    const sheet = PNG.sync.read(fs.readFileSync(path.join(folder, "sprites.png")));
    sheet.data.writeUInt32BE(0x123456ff, 0);
    fs.writeFileSync(path.join(folder, "sprites.png"), PNG.sync.write(sheet));

    const edited = start(await load(path.join(folder, "game.ts")));
    const { camera } = Object.assign(edited.state, start().state);
    assert.equal(edited.screen.getPixel(TILE, 5 * TILE - camera.y), 0x123456);
  });

  it("loses the hero who walks into a frog, and bounces one who lands on it", () => {
    assert.ok(!startAt(FROG.x - 4, FROG.y).state.respawn.done);
    const game = stepUntil(startAt(FROG.x - 4, FROG.y - 30), ({ hero }) => hero.vy < 0);
    // The flat frog does no harm, until it gets up again.
    assert.ok(game.step(170).state.respawn.done);
    assert.ok(game.step(5).state.hero.y + game.state.hero.height === FROG.y);
    stepUntil(game, ({ respawn }) => !respawn.done);
  });
});

/** The game as an author has it open, with no menu in its way. */
async function openShop() {
  const names = fs.readdirSync(FOLDER);
  const files = names.map((name) => [name, fs.readFileSync(path.join(FOLDER, name))]);
  const texts = files.map(([name, bytes]) => [
    name,
    /\.png$/.test(name) ? bytes : `${bytes}`.replace('Menu<Page>("title")', "Menu<Page>()"),
  ]);
  return Workshop.open(Object.fromEntries(texts));
}

describe("The king of the Platformer, in the middle of his fight", () => {
  it("goes on as before after a rewind, an edit and a new process", async () => {
    const shop = await openShop();
    await shop.edit("state.sparks.update();", "Object.assign(state.hero, { x: 2300, y: -200 });");
    const track = (ticks) =>
      Array.from({ length: ticks }, () => `${shop.run(1).state.king.x},${shop.state.king.y}`);
    shop.run(190);
    const undisturbed = track(300);
    assert.ok(new Set(undisturbed).size > 150);
    await shop.rewind(190).edit("WAVE_SPEED = 1.6", "WAVE_SPEED = 2", "king.ts");
    await (await shop.run(50).hang()).save();
    const rest = undisturbed.slice(shop.tick - 190);
    assert.deepEqual([track(rest.length), shop.notices], [rest, []]);
  });
});

describe("A frog of the Platformer, in the middle of a hop", () => {
  const MID_HOP = 35;
  const open = async () => {
    const shop = await openShop();
    // The frogs are in a top-level variable, which this shows to the test.
    await shop.edit("state.sparks.update();", "state.sparks.update(); state.frogs = frogs;");
    return shop.run(MID_HOP);
  };
  const place = (shop) => {
    const [{ x, y, width, height }] = shop.state.frogs.values();
    return { x: Math.round(x + width / 2), y: Math.round(y + height) };
  };
  const track = (shop, ticks) => Array.from({ length: ticks }, () => place(shop.run(1)));

  it("goes on as before after a rewind, and in a new process", async () => {
    const shop = await open();
    assert.ok(place(shop).y < FROG.y - 5);
    const undisturbed = track(shop, 200);
    assert.deepEqual(track(shop.rewind(MID_HOP), 200), undisturbed);
    await (await shop.rewind(MID_HOP).run(50).hang()).save();
    assert.ok(shop.tick > MID_HOP);
    const rest = undisturbed.slice(shop.tick - MID_HOP);
    assert.deepEqual([track(shop, rest.length), shop.notices], [rest, []]);
  });

  it("lands where it was going after an edit, and then follows the new script", async () => {
    const shop = await open();
    const before = place(shop);
    await shop.edit("hop <= 2", "hop <= 3", "frogs.ts");
    assert.deepEqual([place(shop), shop.notices], [before, []]);
    const landings = track(shop, 260).filter(({ y }, at, all) => y === FROG.y && all[at - 1].y < y);
    const hops = new Set(landings.map(({ x }) => Math.round(Math.abs(FROG.x - x) / 22)));
    assert.deepEqual([...hops], [1, 2, 3, 0]);
  });
});
