import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import fc from "fast-check";
import { open } from "../support/workshop";

/** It walks while the key is down, and saves at each tenth tick. */
const walker = (top = "") =>
  open(
    `const SPEED = 1; ${top}`,
    `init: () => ({ x: 0 }),
     update(s, { input, tick, saved }) {
       if (input.down("ArrowRight")) s.x += SPEED;
       if (tick % 10 === 0) saved.set("count", (saved.get("count") ?? 0) + 1);
     },
     draw: (s, screen) => screen.clear(s.x)`,
  );
const key = (shop, type) =>
  shop.send({ type: "pull", id: ++shop.pulls, ticks: 0, events: [{ type, key: "ArrowRight" }] });
const walk = (shop, ticks) => key(key(shop, "down").run(ticks), "up");
const seek = (shop, tick) => shop.send({ type: "seek", tick });
const saves = (shop) => shop.sent.filter(({ type }) => type === "save");
const lastTime = (shop) => shop.sent.findLast(({ type }) => type === "frame").time;

async function bookmark(shop) {
  const { recording, seconds } = await shop.ask("bookmark");
  shop.supervisor.setBookmark(recording);
  return seconds;
}

describe("Loop", () => {
  it("plays the same input again under the newest code, and saves nothing", async () => {
    const shop = walk((await walker()).run(20), 20).run(20);
    await seek(shop, 10).ask("toggleLoop");
    assert.deepEqual(shop.views.loop, { from: 10, to: 60, fps: 60 });
    const saved = saves(shop).length;
    key(shop, "down");
    assert.deepEqual([shop.run(50).state.x, shop.run(1).tick, shop.run(49).state.x], [20, 11, 20]);
    await shop.run(20).edit("SPEED = 1", "SPEED = 3");
    assert.deepEqual([shop.run(30).state.x, shop.run(50).state.x], [10 + 30, 60]);
    assert.equal(saves(shop).length, saved);

    // The key that went down during the loop counts once the game is played again.
    await shop.ask("toggleLoop");
    assert.deepEqual([shop.views.loop, lastTime(shop).paused], [undefined, true]);
    assert.equal(shop.send({ type: "time", action: "play" }).run(2).state.x, 66);
    assert.deepEqual([shop.replay().x, shop.notices], [66, []]);
  });

  it("takes the last seconds, has its ends moved, and keeps the future through a pause", async () => {
    const shop = await walker();
    await assert.rejects(shop.ask("toggleLoop"), /no input to loop/);
    await walk(shop, 400).ask("toggleLoop");
    assert.deepEqual(shop.views.loop, { from: 220, to: 400, fps: 60 });
    await seek(shop, 300).ask("markLoop", "to");
    await seek(shop, 50).ask("markLoop", "from");
    assert.deepEqual(shop.views.loop, { from: 50, to: 300, fps: 60 });
    await seek(shop, 350).ask("markLoop", "from");
    assert.deepEqual(shop.views.loop, { from: 350, to: 400, fps: 60 });
    assert.deepEqual([shop.rewind(5).run(1).tick, shop.session.timeline.end], [351, 400]);
    shop.send({ type: "restart" });
    assert.deepEqual([shop.views.loop, shop.run(70).tick], [undefined, 70]);
  });

  it("stops at an error, goes on after the fix, and lets the game close", async () => {
    const shop = walk(await walker(), 40);
    await shop.ask("toggleLoop");
    await shop.edit("s.x += SPEED;", "s.x += SPEED; if (tick === 25) throw Error('Oops');");
    assert.deepEqual([shop.run(100).tick, shop.notices], [25, ["Error: Oops"]]);
    await shop.edit("tick === 25", "tick === 99");
    assert.deepEqual([shop.run(15 + 40).state.x, shop.notices], [40, []]);
    shop.run(5).supervisor.stop();
    shop.process.drain();
    assert.ok(shop.supervisor.board.status.ended);
  });

  it("ends each whole round as the newest code alone would, whenever the saves come", async () => {
    const shop = walk((await walker()).run(10), 70);
    await seek(shop, 5).ask("toggleLoop");
    let speed = 1;
    const check = async (ticks, next) => {
      await shop.run(ticks).edit(`SPEED = ${speed};`, `SPEED = ${(speed = next)};`);
      assert.equal(shop.runTo(80).run(75).state.x, 70 * speed);
    };
    const edits = fc.asyncProperty(fc.nat(100), fc.nat(9), check);
    await fc.assert(edits, { seed: 24, numRuns: 12 });
    assert.equal(shop.session.timeline.first, 0);
  });
});

describe("Bookmark", () => {
  it("outlasts the history, saves and the game's process, and the run saves a replay", async () => {
    const shop = walk(await walker(), 120);
    assert.deepEqual([await bookmark(shop), shop.views.bookmarkTick], [2, 120]);
    for (let i = 0; i < 130; i++)
      shop.send({ type: "pull", id: ++shop.pulls, ticks: 60, events: [] });
    assert.ok(shop.session.timeline.first > 120);
    await shop.edit("s.x", "s.left");
    await shop.edit("{ x: 0 }", "{ left: 0 }");
    await shop.edit("SPEED = 1", "SPEED = 2");
    const [[, count]] = saves(shop).at(-1).changes;

    shop.send({ type: "restart" });
    assert.deepEqual([shop.tick, shop.state, shop.notices], [120, { left: 120 }, []]);
    assert.deepEqual(walk(shop, 5).replay(), { left: 130 });
    // What has been saved since is kept.
    assert.equal(Number(saves(shop).at(-1).changes[0][1]), Number(count) + 1);

    assert.equal(shop.send({ type: "restart", fromStart: true }).tick, 0);
    assert.equal(shop.send({ type: "replayInput" }).tick, 0);
    (await shop.hang()).send({ type: "restart" });
    await turn();
    shop.process.drain();
    assert.deepEqual([shop.tick, shop.state], [120, { left: 120 }]);
  });

  it("can be a moment from before a save, and leaves the history as it is", async () => {
    const shop = walk(await walker("let steps = () => SPEED;"), 50);
    await shop.edit("{ x: 0 }", "{ x: 0, hp: 3, steps }");
    await bookmark(seek(walk(shop.run(1), 10), 25));
    assert.deepEqual(shop.state, { x: 25 });
    assert.equal(seek(shop, 61).state.x, 60);
    assert.equal(shop.rewind(10).views.bookmarkTick, undefined);
    const { x, hp, steps } = shop.send({ type: "restart" }).state;
    assert.deepEqual([x, hp, steps()], [25, 3, 1]);
  });

  it("refuses a state that is not data, and is dropped for another game", async () => {
    const promised = await open("", "init: () => ({ later: Promise.resolve() })");
    await assert.rejects(promised.ask("bookmark"), /holds only data, and state.later is/);
    const shop = await open("", 'id: "one"');
    await bookmark(shop.run(9));
    await shop.edit('"one"', '"two"');
    assert.deepEqual(
      [shop.supervisor.hasBookmark, shop.send({ type: "restart" }).tick],
      [false, 0],
    );
  });
});

describe("a replay", () => {
  it("loops, and restarts at its bookmark, under the newest code", async () => {
    const shop = walk(await walker(), 300);
    shop.runtime.replay = structuredClone(shop.runtime.queries.recording());
    await seek(shop.send({ type: "restart" }), 50).ask("toggleLoop");
    assert.deepEqual(
      [shop.session.isReplay, shop.views.loop],
      [true, { from: 50, to: 230, fps: 60 }],
    );
    await shop.run(7).edit("SPEED = 1", "SPEED = 2");
    assert.equal(shop.runTo(230).run(10).state.x, 50 + 20);
    await bookmark(shop);
    shop.send({ type: "restart" });
    assert.deepEqual([shop.session.isReplay, shop.tick, shop.state.x], [true, 60, 120]);
    await shop.ask("passBookmark");
    assert.deepEqual([shop.send({ type: "restart" }).tick, shop.views.bookmarkTick], [0, 60]);
  });
});

describe("a paused picture", () => {
  it("says where older code has played or drawn it, until the input is played again", async () => {
    const shop = seek(walk(await walker(), 300), 250);
    assert.equal(shop.views.olderCode, undefined);
    await shop.edit("SPEED = 1;", "SPEED = 1; // The same code.");
    assert.equal(shop.views.olderCode, undefined);
    await shop.edit("SPEED = 1", "SPEED = 2");
    const at = (tick) => seek(shop, tick).views.olderCode;
    assert.deepEqual([at(249), at(251), at(250)], ["drawn", undefined, "played"]);
    await shop.ask("playAgain", 3);
    assert.deepEqual([shop.tick, shop.pixels[0], shop.views.olderCode], [250, 70 + 360, undefined]);
    await shop.ask("playAgain");
    assert.deepEqual([shop.pixels[0], at(0), seek(shop, 300).state.x], [500, undefined, 600]);
  });

  it("is known to be old where the new code throws in draw, or does not load", async () => {
    const shop = seek(walk(await walker(), 30), 20);
    await shop.edit("screen.clear(s.x)", "screen.clear(s.y.z)");
    assert.equal(lastTime(shop).isUndrawn, true);
    assert.equal(lastTime(seek(shop, 10)).isUndrawn, undefined);
    await shop.edit("s.y.z", "s.x");
    assert.equal(shop.supervisor.isBehind, false);
    await shop.edit("SPEED = 1", "SPEED = missing");
    assert.equal(shop.supervisor.isBehind, true);
    await assert.rejects(shop.ask("playAgain"), /does not load/);
    await assert.rejects(shop.ask("toggleLoop"), /does not load/);
  });
});
