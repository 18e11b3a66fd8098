import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PNG } from "pngjs";
import { gameSource, ROOT, writeProject } from "../bundler/project";
import { soundFile } from "../sound/sox.mjs";

// The built files, since these are what authors get.
const fromDist = createRequire(path.join(ROOT, "dist/"));
const { drive, driveFile } = fromDist("./driver.js");
const { defineGame, Sprite } = fromDist("./engine.js");

const gameWith = (update, init: any = () => ({})) => defineGame({ init, update, draw() {} });
const entryWith = (parts) => path.join(writeProject({ "game.ts": gameSource(parts) }), "game.ts");

describe("The driver", () => {
  it("holds, releases and taps keys, which also work their actions", () => {
    const record = (state, { input }) => state.push(input.phase("left"));
    const game = drive(gameWith(record, () => []));
    game.step().hold("ArrowLeft").step(2).release("ArrowLeft").step().tap("left");
    assert.equal(game.state.join(), "up,pressed,held,released,pressed,released");
    assert.equal(game.tick, 6);
  });

  it("moves the mouse", () => {
    const game = drive(gameWith((state, { input }) => (state.x = input.mouse.x)));
    assert.equal(game.moveMouse(12, 34).step().state.x, 12);
  });

  it("draws a state that the test has set, with the test's own sprites", () => {
    const dot = Sprite.fromText("r", { r: 0xff0000 });
    const game = drive({
      ...gameWith(() => {}),
      draw: ({ x }, screen) => screen.sprite(dot, x, 0),
    });
    game.state.x = 5;
    assert.equal(game.screen.pixels.indexOf(0xff0000), 5);
  });

  it("gives the game a clock that starts at a fixed time and follows its ticks, and leaves the test its own", () => {
    const own = [Date, Math.sin, WeakMap, performance.now];
    const game = drive({
      ...gameWith(
        (state) => (state.now = [new Date().toISOString(), Date.now(), performance.now()]),
      ),
      fps: 10,
    });
    assert.deepEqual(game.step(16).state.now, ["2000-01-01T12:00:01.500Z", 946728001500, 1500]);
    assert.deepEqual([Date, Math.sin, WeakMap, performance.now], own);
    assert.ok(new Date().getFullYear() > 2000);
  });

  it("seeds a file's top level too", async () => {
    const entry = entryWith({
      top: "const luck = Math.random();",
      state: "{ luck, roll: Math.random() }",
    });
    const [a, b, c] = await Promise.all(
      [1, 1, 2].map(async (seed) => (await driveFile(entry, { seed })).state),
    );
    assert.deepEqual(a, b);
    assert.equal(new Set([a.luck, a.roll, c.luck]).size, 3);
  });

  it("seeds each game apart from the others and from the test", () => {
    const { random } = Math;
    const dice = gameWith((state) => (state.roll = Math.random()));
    const [a, b, c] = [1, 1, 2].map((seed) => drive(dice, { seed })).map((game) => game.step());
    assert.equal(a.state.roll, b.state.roll);
    assert.notEqual(a.state.roll, c.state.roll);
    assert.equal(Math.random, random);
  });

  it("gives saved data to the game, and shows what it saved and played", () => {
    const update = (_, { saved, sound }) => {
      saved.set("best", saved.get("best", 0) + 1);
      sound.tone({ pitch: 440 });
    };
    const game = drive(gameWith(update), { saved: { best: 5 } }).step(2);
    assert.deepEqual([game.saved, game.sounds.length], [{ best: 7 }, 2]);
  });

  it("refuses a wrong key, count or game", () => {
    const game = drive(gameWith(() => {}));
    assert.throws(() => game.hold("Rigth"), /Rigth/);
    assert.throws(() => game.step(-1), /number of ticks/);
    assert.throws(() => drive({}), /no init function/);
  });

  it("lets a game's error through with its message", () => {
    assert.throws(() => drive(gameWith(() => assert.fail("Out of lives"))).step(), /Out of lives/);
  });

  it("starts built-in games by id", async () => {
    assert.equal((await driveFile("square")).tap("ArrowRight").state.x, 136);
  });

  it("names source lines in the errors of a game that it built", async () => {
    const game = await driveFile(entryWith({ update: "state.a.b;" }));
    assert.throws(() => game.step(), /TypeError[^]*game\.ts:5:/);
    await assert.rejects(driveFile(entryWith({ state: "absent" })), /game\.ts:4:/);
    await assert.rejects(driveFile(entryWith({ top: "let = ;" })), /Build error[^]*game\.ts:1:/);
  });

  it("names the effects and the music that played", async () => {
    const folder = writeProject({
      "sounds/door.ogg": soundFile("ogg", "synth 1 sine 440"),
      "sounds/step.sound.json": { tones: [] },
      "game.ts": `import door from "./sounds/door.ogg"; import step from "./sounds/step.sound.json"; import { defineGame } from "framepull";
        export default defineGame({ init: () => ({}), draw() {}, update(_, { sound }) { sound.play("coin"); sound.play(door); sound.play(step); sound.tone({}); sound.music(door); } });`,
    });
    const game = (await driveFile(path.join(folder, "game.ts"))).step();
    assert.deepEqual(
      [game.effects, game.music],
      [["coin", "sounds/door.ogg", "sounds/step.sound.json"], "sounds/door.ogg"],
    );
    assert.deepEqual(
      game.sounds.map(({ name }) => name),
      ["coin", "coin", "coin", "sounds/door.ogg", undefined],
    );
  });

  it("writes a PNG, with its labels, into a folder that it makes", () => {
    const draw = (_, screen) => (screen.setPixel(0, 0, 0x123456), screen.label("名", 2, 0));
    const game = drive(defineGame({ width: 12, height: 12, init: () => ({}), update() {}, draw }));
    const file = path.join(writeProject({}), "shots/a.png");
    game.writePng(file, 3);
    const { width, data } = PNG.sync.read(fs.readFileSync(file));
    assert.deepEqual(
      [width, data.readUInt32BE(8), data.includes(Buffer.alloc(4, 255))],
      [36, 0x123456ff, true],
    );
    assert.throws(() => game.writePng(file, 1.5), /whole scale from 1 to 16, not 1.5/);
  });

  it("takes and gives saved values that JSON cannot hold", () => {
    const game = drive(
      gameWith((_, { saved }) => saved.set("seen", saved.get("seen", new Set()).add(2))),
      { saved: { seen: new Set([1]) } },
    );
    assert.deepEqual(game.step().saved, { seen: new Set([1, 2]) });
  });
});
