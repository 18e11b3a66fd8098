import assert from "node:assert/strict";
import fc from "fast-check";
import { afterTest } from "../../setup/after-test.cjs";
import { holds } from "../support/seeded";
import { newProject, open, source, Workshop } from "../support/workshop";
import { follow, goToChange, pause, settle } from "./value-shop";

const COUNTER = "init: () => ({ x: 0, sum: 0 }), update(s) { s.sum += s.x; }";
const set = async (shop, name, text) => {
  await (await follow(shop, name)).ask("setValue", text);
  return shop;
};

describe("Set Value", () => {
  it("changes a game that plays, and then rewinds and replays", async () => {
    const shop = await set((await open("", COUNTER)).run(40), "x", "2");
    assert.deepEqual(shop.run(60).state, { x: 2, sum: 120 });
    assert.deepEqual(shop.replay(), { x: 2, sum: 120 });
    assert.deepEqual((await pause(shop, 39)).state, { x: 0, sum: 0 });
    assert.deepEqual(shop.send({ type: "time", action: "forward" }).state, { x: 2, sum: 0 });
    assert.deepEqual((await pause(shop, 100)).state, { x: 2, sum: 120 });
    assert.deepEqual(await goToChange(shop), ["0 → 2 at tick 40, by Set Value"]);
    assert.deepEqual(shop.notices, []);
  });

  it("in the past, changes the recorded future, and stays under new code", async () => {
    const shop = await set(await pause((await open("", COUNTER)).run(100), 50), "x", "sum + 1");
    assert.deepEqual([shop.tick, shop.state.x], [50, 1]);
    assert.equal((await pause(shop, 100)).state.sum, 50);
    await (await pause(shop, 10)).edit("+= s.x", "+= 2 * s.x");
    assert.equal((await pause(shop, 100)).state.sum, 100);
    assert.deepEqual(await goToChange(shop), ["0 → 1 at tick 51, by Set Value"]);
    assert.deepEqual(shop.rewind(20).run(80).state, { x: 0, sum: 0 });
  });

  it("reaches variables, #private fields, Maps, typed arrays and generators, and outlasts a hang", async () => {
    const shop = await open(
      `let lives = 3; const RULES = { speed: 1 };
      class Foe { #hp = 3; get hp() { return this.#hp; } }
      function* count() { for (let n = 0; ; n++) yield n; }`,
      `init: () => ({ foe: new Foe(), bag: new Map([["key", false]]), cells: new Uint8Array(2), script: count() }),
      update(s) { lives += 0; s.seen = [lives, RULES.speed, s.foe.hp, s.bag.get("key"), s.cells[1], s.script.next().value].join(); }`,
    );
    shop.run(5);
    const values = {
      lives: "Infinity",
      "RULES.speed": "4",
      "foe.#hp": '"many"',
      'bag.get("key")': "true",
      "script.n": "100",
    };
    for (const [name, text] of Object.entries(values)) await set(shop, name, text);
    await shop.ask("followValue", { tick: 5, path: ["cells", 1], kind: "value", name: "cells[1]" });
    await shop.ask("setValue", "9");
    assert.equal(shop.run(60).state.seen, "Infinity,4,many,true,9,160");
    assert.equal(shop.replay().seen, "Infinity,4,many,true,9,160");
    await (await shop.hang()).save();
    assert.match(shop.run(1).state.seen, /^Infinity,4,many,true,9,/);
  });

  it("sets the thing that was chosen, though its list has shifted since", async () => {
    const shop = await open(
      "",
      "init: () => ({ foes: [{ hp: 1 }, { hp: 2 }, { hp: 3 }] }), update(s) { s.foes.push(s.foes.shift()); }",
    );
    await (await follow(shop, "foes[1].hp")).run(4).ask("setValue", "20");
    assert.deepEqual(shop.state.foes, [{ hp: 20 }, { hp: 3 }, { hp: 1 }]);
  });

  it("warns that an edit of earlier ticks may have moved the item that was set", async () => {
    const shop = await open("", "init: () => ({ foes: [{ hp: 1 }] }), update(s) { s.n = 1; }");
    await pause((await set(shop.run(80), "foes[0].hp", "9")).run(5), 10);
    await settle(await shop.edit("s.n = 1", "s.n = 2"));
    assert.match(shop.notices.join(), /^You set foes\[0\].hp at tick 80.*another item\.$/);
    assert.deepEqual(shop.rewind(20).notices, []);
  });

  it("refuses what it cannot do, and changes nothing", async () => {
    const shop = await open(
      "const SPEED = 2;",
      "init: () => ({ x: SPEED, list: [1], at: Object.freeze({ x: 1 }) })",
    );
    const refusals = [
      ["SPEED", "3", /SPEED cannot be set.*in the source/],
      ["at.x", "3", /at.x cannot be set/],
      ["x", "hello", /hello is not defined. A string needs quotes/],
      ["x", "[1]", /takes a number.*not Array\(1\)/],
      ["x", "1 +", /1 \+ is not an expression/],
      ["x", "list.pop()", /would change the game/],
    ];
    for (const [name, text, error] of refusals) await assert.rejects(set(shop, name, text), error);
    assert.deepEqual(shop.run(1).replay(), { x: 2, list: [1], at: { x: 1 } });
  });

  it("leaves a history that repeats and replays, in any order with play and seeks", async () => {
    const project = newProject();
    afterTest(() => project.bundler.dispose());
    const steps = fc.array(fc.tuple(fc.constantFrom("play", "seek", "set"), fc.nat(45)), {
      minLength: 4,
      maxLength: 12,
    });
    const property = fc.asyncProperty(steps, async (steps) => {
      const shop = await Workshop.open({ "game.ts": source("", COUNTER) }, project);
      /** By tick, what was set there. */
      let sets = [];
      for (const [step, n] of steps) {
        if (step === "seek") await pause(shop, n);
        else if (step === "set") sets[(await set(shop, "x", `${n}`)).tick] = n;
        else {
          sets = sets.slice(0, shop.tick + 1);
          shop.send({ type: "time", action: "play" }).run(n);
        }
      }
      await pause(shop, shop.session.timeline.end);
      const expected = { x: 0, sum: 0 };
      shop.send({ type: "time", action: "forward" });
      for (let tick = 0; tick < shop.tick; tick++)
        expected.sum += expected.x = sets[tick] ?? expected.x;
      assert.deepEqual([shop.state, shop.replay(), shop.notices], [expected, expected, []]);
    });
    await holds(property, 20);
  });
});
