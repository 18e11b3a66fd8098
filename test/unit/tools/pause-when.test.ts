import assert from "node:assert/strict";
import { open } from "../support/workshop";
import { pause, settle } from "./value-shop";

const game = () =>
  open(
    "let laps = 0;",
    `init: () => ({ x: 0, foes: [] }),
    update(s, { tick }) { if (++s.x === 50) { s.x = 0; laps++; } if (tick === 200) s.boss = { hp: 1 }; }`,
  );
const isPaused = (shop) => shop.sent.findLast(({ type }) => type === "frame").time.paused;

describe("Pause When", () => {
  it("goes to the first tick of the history at which it holds, and then to each time that it comes to hold", async () => {
    const shop = (await game()).run(140);
    await shop.ask("pauseWhen", "x > 40 && laps >= 0 && state.foes.every((foe) => foe.x >= 0)");
    assert.deepEqual([shop.tick, isPaused(shop), shop.views.pauseWhen.state], [41, true, "found"]);
    await shop.ask("pauseWhen", "x > 40", true);
    assert.equal(shop.tick, 91);
    await shop.ask("pauseWhen", "x > 40", true);
    assert.deepEqual([shop.tick, shop.views.pauseWhen.state], [91, "waiting"]);
    assert.equal(shop.rewind(140).run(20).tick, 141);
  });

  it("waits through saves, stops within a batch of ticks, and does so once", async () => {
    const shop = (await game()).run(10);
    await shop.ask("pauseWhen", "state.boss.hp === 1");
    assert.deepEqual([isPaused(shop), shop.views.pauseWhen.state], [false, "waiting"]);
    await shop.edit("=== 50", "=== 60");
    for (let i = 0; i < 60; i++)
      shop.send({ type: "pull", id: ++shop.pulls, ticks: 4, events: [] });
    assert.deepEqual([shop.tick, isPaused(shop), shop.views.pauseWhen.tick], [201, true, 201]);
    assert.equal(shop.send({ type: "time", action: "play" }).run(5).tick, 206);
  });

  it("looks through a future under new code, and can be called off", async () => {
    const shop = await pause((await game()).run(140), 10);
    await shop.edit("=== 50", "=== 100");
    await shop.ask("pauseWhen", "x === 77");
    assert.equal(shop.tick, 77);
    await shop.ask("pauseWhen", "tick === 150");
    await shop.ask("pauseWhen");
    assert.deepEqual([shop.rewind(140).run(20).tick, shop.views.pauseWhen], [160, undefined]);
  });

  it("looks again after an edit in the past, says where new code throws, and ends with its run", async () => {
    const shop = await pause((await game()).run(140), 10);
    await shop.ask("pauseWhen", "x === 77;");
    await settle(await shop.edit("if (++s.x", "if (tick === 58) throw 1; if (++s.x"));
    assert.match(shop.views.pauseWhen.note, /ended at tick 58, where the game throws/);
    await settle(await shop.edit("if (tick === 58) throw 1; if (++s.x === 50", "if (++s.x === 99"));
    assert.deepEqual([shop.tick, shop.views.pauseWhen.state], [77, "found"]);
    await settle(shop.send({ type: "restart" }));
    assert.equal(shop.views.pauseWhen, undefined);
  });

  it("names what is undefined while it waits", async () => {
    const shop = (await game()).run(10);
    const notes = {
      "foes.lenght > 5": "foes.lenght is undefined now.",
      "state.boss.hp < 5": "state.boss is undefined now.",
      "x > 5000 && lasp > 1": "lasp is undefined now.",
      "typeof x === 'a.b' || foes.some((foe) => foe.x > Math.abs(1e3)) || x === undefined":
        undefined,
    };
    for (const [text, note] of Object.entries(notes)) {
      await shop.ask("pauseWhen", text);
      assert.equal(shop.views.pauseWhen.note, note);
    }
  });

  it("refuses a misspelt name, bad syntax, and whatever would change the game", async () => {
    const shop = (await game()).run(10);
    const refusals = {
      "bos.hp < 1": /The game has no bos\. .* write state\.bos\./,
      "x >": /x > is not an expression/,
      "x = 3": /would change the game. To compare two values, write ===/,
      "laps > 5 && x++": /would change the game/,
      "foes.sort()[0] < 1": /would change the game/,
      "Object.assign(state, { x: 0 })": /would change the game/,
      "foes.push(1)": /would change the game/,
    };
    for (const [text, error] of Object.entries(refusals))
      await assert.rejects(shop.ask("pauseWhen", text), error);
    await shop.ask("pauseWhen", "String(x) === 'a = b'");
    assert.deepEqual(shop.run(1).state, { x: 11, foes: [] });
  });
});
