import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Bundler } from "../../../extension/bundler/bundle";
import { Animator } from "../../../extension/engine";
import { fixedOrigin } from "../../../extension/protocol/record";
import { loadScript } from "../../../extension/node/load-script";
import { decodeValue } from "../../../extension/simulation/saved/decode";
import { encodeValue } from "../../../extension/simulation/saved/encode";
import { afterTest } from "../../setup/after-test.cjs";
import { bundleOnce, load, refusal, writeProject } from "../bundler/project";
import { SimulatedMatch } from "../match/simulated";
import { open, source } from "../support/workshop";
import { aseprite, cel, HIDDEN, layer, slice, tags } from "./write.mjs";

const TOP = 'import { Animator } from "framepull"; import hero from "./hero.aseprite";';

/** It has a frame of each colour, a tag of them all, and a hidden layer whose pixel is `hat` in the first frame. */
function hero(colors, { hat = 9, boxWidth = 1, ...options }: any = {}) {
  const frames = colors.map((color) => [cel(0, [0xff000000 + color])]);
  frames[0].unshift(
    ...[layer("body"), layer("hat", { flags: HIDDEN }), cel(1, [0xff000000 + hat])],
    ...[tags(["walk", 0, colors.length - 1]), slice("box", 0, [0, 0, 0, boxWidth, 1])],
  );
  return aseprite(frames, options);
}

describe("An Aseprite file in a running game", () => {
  const holding = (fields = "") =>
    open(
      TOP,
      `init: () => ({ look: hero.frames[1], part: hero.frames[1].slice(0, 0, 1, 1), hat: hero.layers.hat.frames[0],
        clip: hero.tags.walk, box: hero.slices.box[0], animator: new Animator() }),
      update(s) { s.animator.play(s.clip); },
      draw(s, screen) { [s.look, s.part, s.hat, hero.frames[s.animator.frame]].forEach((each, x) => screen.sprite(each, x, 0)); }, ${fields}`,
      { "hero.aseprite": hero([1, 2, 3]) },
    );
  const shown = (shop) => [...shop.run(1).pixels.slice(0, 4), ...shop.notices];

  it("shows each save in the frames, layers, clips and slices that the state holds, and is as it was in the past", async () => {
    const shop = await holding();
    assert.deepEqual(shown(shop.run(6)), [2, 2, 9, 2]);
    await shop.save({ "hero.aseprite": hero([4, 5, 6, 7], { hat: 8, ms: 1000, boxWidth: 3 }) });
    assert.deepEqual(shown(shop), [5, 5, 8, 4]);
    assert.deepEqual([shop.state.clip.ticks, shop.state.box.width], [[60, 60, 60, 60], 3]);
    await shop.save({ "hero.aseprite": hero([1, 6, 1, 1], { height: 2 }) });
    assert.deepEqual([shown(shop), shop.state.look.height], [[6, 6, 9, 2 + 4], 2]);
    assert.deepEqual(shop.send({ type: "seek", tick: 3 }).pixels.slice(0, 4), [2, 2, 9, 1]);
  });

  it("goes on drawing when the frame that an animator is at is deleted", async () => {
    const shop = await holding();
    await shop
      .run(15)
      .send({ type: "time", action: "pause" })
      .save({ "hero.aseprite": hero([4, 5]) });
    assert.deepEqual([shop.state.animator.frame, shop.notices], [0, []]);
  });

  it("reaches a new process and a replay", async () => {
    const shop = await holding();
    assert.equal(shop.run(40).replay().animator.age, 39);
    await (await shop.hang()).save({ "hero.aseprite": hero([4, 5, 6]) });
    assert.deepEqual(shown(shop).slice(0, 3), [5, 5, 9]);
  });

  it("times its clips by the game's fps, even for the top level, and when the fps is edited", async () => {
    const top = `${TOP} const FIRST = hero.tags.walk.ticks[0];`;
    const files = { "hero.aseprite": hero([1]) };
    const shop = await open(top, "fps: 30, update(s) { s.ticks = FIRST; }", files);
    assert.equal(shop.run(1).state.ticks, 3);
    assert.equal((await shop.edit("fps: 30", "fps: 144")).run(1).state.ticks, 14.4);
  });

  it("gets a layer's pictures as soon as the code uses them", async () => {
    const shop = await open(TOP, "draw(s, screen) { screen.sprite(hero.frames[0], 0, 0); }", {
      "hero.aseprite": hero([1]),
    });
    await shop.edit("hero.frames", "hero.layers.hat.frames");
    assert.equal(shop.run(1).pixels[0], 9);
  });
});

describe("An Aseprite file's import", () => {
  const entryOf = (code, name = "hero.aseprite", bytes = hero([1, 2, 3])) =>
    path.join(
      writeProject({
        [name]: bytes,
        "game.ts": source(`import hero from "./${name}";`, `init: () => ${code}`),
      }),
      "game.ts",
    );

  for (const [code, wanted] of [
    ["[hero.frames, hero.tags, { layers: 1 }]", ""],
    ["hero", ""],
    ["hero.layers.hat", "hat"],
    ['[hero.layers["body"], hero.frames]', "body"],
    ["Object.values(hero.layers)", "body hat"],
    ["[hero].map((art) => art.layers.hat)", "body hat"],
  ])
    it(`carries the layers "${wanted}" in an export that has ${code}`, async () => {
      const { bundle } = await bundleOnce(entryOf(code), true);
      const { imports } = loadScript({ id: 1, ...bundle! }, fixedOrigin(0)).assets;
      const names = imports.flatMap(({ file }) => /0%20of%20(\w+)/.exec(file)?.[1] ?? []);
      assert.equal(names.join(" "), wanted);
    });

  it("lets saved data find a frame again after an edit, a resize or a move, and names one that is gone", async () => {
    const assetsOf = async (name?, bytes?) =>
      (await load(entryOf("hero.layers.hat", name, bytes))).assets;
    const assets = await assetsOf();
    // The last two are the hat's empty frames, which share their pixels.
    const sprites = [2, 4].map((at) => assets.imports[at].value);
    const json = encodeValue("run", sprites, assets);
    assert.match(json, /frame%201%20of%20hat/);
    const read = (other) => {
      const { value, gaps } = decodeValue("run", json, other) as any;
      return gaps[0]?.cause ?? value[0].getPixel(0, 0);
    };
    assert.equal(read(await assetsOf(undefined, hero([4, 5, 6, 7], { width: 3 }))), 6);
    assert.equal(read(await assetsOf("art/moved.ase")), 3);
    assert.match(read(await assetsOf(undefined, hero([4, 5]))), /hero\.aseprite \(frame 2\)/);
  });

  it("lets a saved clip and its animator follow their tag, and stands in for a tag that is gone", async () => {
    const versionOf = async (...tagged) => {
      const frames = [[layer("body"), tags(...tagged)], [], [], []];
      const { assets } = await load(entryOf("hero.tags", undefined, aseprite(frames)));
      return assets;
    };
    const assets = await versionOf(["die", 2, 3]);
    const clip: any = assets.imports.find(({ value }: any) => value.frames?.[0] === 2).value;
    const animator = new Animator();
    animator.play({ ...clip, loop: false });
    const json = encodeValue("run", { clip, animator }, assets);
    const read = (text, other) => {
      const { value, gaps } = decodeValue("run", text, other) as any;
      return { value, seen: [value.clip.frames, value.animator.frame, gaps[0]?.cause] };
    };
    const [moved, gone] = [await versionOf(["die", 0, 2]), await versionOf(["idle", 2, 3])];
    assert.deepEqual(read(json, moved).seen, [[0, 1, 2], 0, undefined]);
    const { value, seen } = read(json, gone);
    assert.deepEqual(seen.slice(0, 2), [[0], 0]);
    assert.match(seen[2], /hero\.aseprite \(the tag die\)/);
    assert.deepEqual(read(encodeValue("run", value, gone), assets).seen, [[2, 3], 2, undefined]);
  });

  it("reaches a rollback guest who joins late, at any fps", async () => {
    const game = source(
      TOP,
      `fps: 30, players: 2, netcode: "rollback", init: () => ({ animator: new Animator() }),
      update(s) { s.animator.play(hero.tags.walk); s.look = hero.layers.body.frames[s.animator.frame]; s.sum = (s.sum ?? 0) + s.look.getPixel(0, 0); }`,
    );
    const folder = writeProject({ "game.ts": game, "hero.aseprite": hero([1, 2, 3]) });
    const table = new SimulatedMatch(await load(path.join(folder, "game.ts")));
    table.buildsApart = true;
    table.run(500);
    const guest = table.join(2);
    table.run(1500);
    table.frozen = true;
    table.run(600);
    const { rollback } = guest.runtime.netcode;
    rollback.runTo(rollback.end, () => assert.fail());
    const sumAt = (ticks) =>
      Array.from({ length: ticks }, (_, at) => 1 + (Math.floor(at / 3) % 3)).reduce(
        (a, b) => a + b,
      );
    assert.ok(rollback.tick > 45);
    assert.equal(rollback.simulation.world.state.sum, sumAt(rollback.tick));
    assert.deepEqual([guest.said.filter(({ driftedAt }) => driftedAt), table.failures], [[], []]);
  });

  it("says which limit the layers are past, and builds again once the code does without them", async () => {
    const names = Array.from({ length: 101 }, (_, at) => layer(`${at}`));
    const entry = entryOf("hero.layers", undefined, aseprite([names, ...Array(999).fill([])]));
    const bundler = new Bundler(entry);
    afterTest(() => bundler.dispose());
    for (let build = 0; build < 2; build++)
      assert.match((await bundler.build()).errors[0].message, /layers that the game uses.*100,000/);
    fs.writeFileSync(entry, fs.readFileSync(entry, "utf8").replace("hero.layers", "hero.frames"));
    assert.deepEqual((await bundler.build()).errors, []);
  });

  it("is a build error that names the file, if that is bad", async () => {
    const { message } = await refusal("./a.ase", { "a.ase": hero([1]).subarray(0, 150) });
    assert.equal(message, "a.ase: the Aseprite file is cut off.");
  });
});
