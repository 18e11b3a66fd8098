import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { OpenGame } from "../../../extension/node/open-game";
import { readReplay } from "../../../extension/node/sharing/replay-file";
import { afterTest } from "../../setup/after-test.cjs";
import { gameSource, ROOT, writeProject } from "../bundler/project";
import { framepull } from "../support/command-line";
import { DIST, until } from "../support/scratch";
import { pixelsOf } from "../support/table";
import { readGif } from "./read-gif.mjs";

const { drive, driveFile } = createRequire(path.join(ROOT, "dist/"))("./driver.js");

const COUNTER = {
  top: "let calls = 0;",
  state: "{ n: 0, x: 0, next: () => ++calls }",
  update: `if (tick === 0) window.setSize(4, 2);
    if (input.pressed("Space")) state.hero.jump();
    state.n = state.next();
    if (input.down("right")) state.x++;`,
  draw: "screen.clear(state.n);",
};

describe("replays from tests, and their pictures", () => {
  let cwd;
  beforeEach(() => (cwd = writeProject({ "game.ts": gameSource(COUNTER) })));

  const at = (name) => path.join(cwd, name);
  const replay = (options = "") => framepull(`replay game.ts a.replay ${options}`.trim(), cwd);
  const content = () => JSON.parse(`${gunzipSync(fs.readFileSync(at("a.replay")))}`);
  const shownIn = (name) => PNG.sync.read(fs.readFileSync(at(name))).data.readUIntBE(0, 3);

  it("has a test's input, and stops after --ticks with a PNG and a GIF", async () => {
    const game = await driveFile(cwd);
    game.step(5).hold("ArrowRight").step(695).saveReplay(at("a.replay"));
    const whole = await replay("--gif a.gif");
    assert.deepEqual([whole.code, whole.stderr, JSON.parse(whole.stdout).x], [0, "", 695]);
    const { lengthMs, frames } = readGif(fs.readFileSync(at("a.gif")));
    assert.deepEqual([lengthMs, frames[0].at(0, 0), frames.at(-1).at(0, 0)], [10_000, 102, 700]);

    const part = await replay("--ticks 9 --png a.png --scale 2");
    assert.deepEqual([JSON.parse(part.stdout).x, shownIn("a.png")], [4, 9]);
    assert.match((await replay("--ticks 701")).stderr, /has 700 ticks, so it cannot run for 701/);
    assert.match((await replay("--png game.ts")).stderr, /is left alone/);
  });

  it("ends with the tick that threw, and has the picture before it", async () => {
    const game = await driveFile(cwd);
    assert.equal(game.step(3).state.n, 3);
    assert.throws(() => game.step(4).tap("Space"), /TypeError/);
    game.saveReplay(at("a.replay"));
    const { code, stderr } = await replay("--png a.png");
    assert.match(stderr, /^The game stopped in update[^]*game\.ts:6:[^]*run 7 of its 8 ticks/);
    assert.deepEqual([code, shownIn("a.png")], [1, 7]);
  });

  it("opens in a panel at an error in draw after ten minutes, and can go back to any tick", async () => {
    const draw = 'screen.clear(state.n); if (state.x > 0) throw new Error("Moved.");';
    writeProject({ "game.ts": gameSource({ ...COUNTER, draw }) }, cwd);
    (await driveFile(cwd)).step(36_000).hold("ArrowRight").step().saveReplay(at("a.replay"));
    const bytes = fs.readFileSync(at("a.replay"));
    const replay = await readReplay({ name: "a", size: bytes.length, read: async () => bytes });
    const options = { distFolder: DIST, savesFolder: at("saves"), replay };
    const game = new OpenGame({ entry: at("game.ts") }, options);
    afterTest(() => game.dispose());
    const { supervisor } = game;
    const shown = { tick: 0, pixel: 0 };
    supervisor.on("present", ({ tick, picture }) => {
      shown.tick = tick ?? shown.tick;
      if (picture) shown.pixel = pixelsOf(picture)[0];
    });
    await until(() => shown.tick === 36_001);
    const { heading, places } = supervisor.board.status.fault;
    assert.deepEqual(
      [heading, places[0].line, shown.pixel],
      ["The game stopped in draw", 9, 36_000],
    );
    supervisor.receive({ type: "seek", tick: 12_345 });
    await until(() => shown.pixel === 12_345);
    assert.deepEqual(supervisor.board.status.notices, []);
  });

  it("starts after the test has last set the scene, and says when the code plays otherwise", async () => {
    const game = await driveFile(cwd);
    const { state } = game.step(3);
    state.x = 50;
    game.hold("ArrowRight").step(2);
    state.x = 100;
    for (let i = 0; i < 200; i++) game.step();
    game.saveReplay(at("a.replay"));
    const { stdout, stderr } = await replay();
    assert.deepEqual([stderr, JSON.parse(stdout).x, content().ticks], ["", 300, 200]);

    writeProject({ "game.ts": gameSource(COUNTER).replace("x++", "x--") }, cwd);
    const changed = await replay();
    assert.match(changed.stderr, /changed since the test ran.\nAt tick 205, the state is not/);
    assert.equal(changed.code, 1);

    state.x = 0;
    assert.throws(() => game.step().saveReplay(at("a.replay")), /No replay leads to this state/);
  });

  it("claims no change of code that it does not know, or that another version has built", async () => {
    const imported = { init: () => ({ x: 0 }), update: (state) => void state.x++, draw() {} };
    const source = gameSource({ state: "{ x: 0 }", update: "state.x++;" });
    writeProject({ "game.ts": source }, cwd);
    const game = drive(imported);
    game.state.x = 10;
    game.step(5).saveReplay(at("a.replay"));
    assert.deepEqual(await replay(), { code: 0, stdout: '{"x":15}\n', stderr: "" });

    const file = { ...content(), version: "0.3.9" };
    file.game.code = "built another way";
    fs.writeFileSync(at("a.replay"), gzipSync(JSON.stringify(file)));
    assert.match((await replay()).stderr, /^This comes from Framepull 0\.3\.9.*cannot tell/);
  });
});
