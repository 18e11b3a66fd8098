import assert from "node:assert/strict";
import { open } from "../support/workshop";

const effect = (pitch) => JSON.stringify({ tones: [{ pitch }] });
const loopsOf = (shop) => shop.session.simulation.world.loops;
const pitchesOf = (shop) => loopsOf(shop).map(({ source }) => source.tones[0].fromHertz);
const LOOP_A = `update(s, { sound, tick }) {
  if (tick === 1) sound.play(a, { loop: true });
  if (tick === 40) sound.stop(a);
}`;

describe("A looping effect, when the game is edited,", () => {
  it("does not take the edit of another one that sounds the same", async () => {
    const shop = await open(`const a = ${effect(400)}; export const b = (${effect(400)});`, LOOP_A);
    await shop.run(5).edit(`(${effect(400)})`, `(${effect(700)})`);
    assert.deepEqual(pitchesOf(shop.run(1)), [400]);
    await shop.edit("400", "500");
    assert.deepEqual(pitchesOf(shop.run(1)), [500]);
    assert.deepEqual(pitchesOf(shop.runTo(45)), []);
  });

  it("plays on through a mistake, and takes the edit that mends it", async () => {
    const shop = await open(`const a = ${effect(400)};`, LOOP_A);
    await shop.run(5).edit("400", '"H9"');
    assert.deepEqual(pitchesOf(shop.run(1)), [400]);
    await shop.edit('"H9"', "800");
    assert.deepEqual([pitchesOf(shop.run(1)), shop.notices], [[800], []]);
  });

  it("can be stopped after its file has been renamed", async () => {
    const files = { "old.sound.json": effect(400), "new.sound.json": effect(400) };
    const shop = await open('import a from "./old.sound.json";', LOOP_A, files);
    await shop.run(5).edit("old.sound", "new.sound");
    assert.deepEqual([loopsOf(shop.run(1))[0].name, shop.notices], ["new.sound.json", []]);
    assert.deepEqual(pitchesOf(shop.runTo(45)), []);
  });

  it("plays on without a notice when its declaration is deleted", async () => {
    const shop = await open(`const a = ${effect(400)};`, LOOP_A);
    const code = shop.files["game.ts"].replace(LOOP_A, "").replace(/const a = .*;/, "");
    await shop.run(5).save({ "game.ts": code });
    assert.deepEqual([pitchesOf(shop.run(1)), shop.notices], [[400], []]);
  });

  it("is replaced if it is written out in a call that runs in every tick", async () => {
    const shop = await open(
      "",
      `update(s, { sound, tick }) {
        if (tick === 0) sound.play(${effect(50)}, { loop: true });
        sound.play(${effect(400)}, { loop: true });
        sound.play(${effect(90)}, { loop: true });
      }`,
    );
    shop.run(5);
    for (const pitch of [400, 401, 402]) {
      await shop.edit(`${pitch}`, `${pitch + 1}`);
      assert.deepEqual(pitchesOf(shop.run(1)), [50, pitch + 1, 90]);
    }
  });
});
