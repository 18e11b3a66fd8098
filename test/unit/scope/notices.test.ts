import assert from "node:assert/strict";
import { open, source } from "../support/workshop";

describe("What cannot be kept", () => {
  const reports = (shop) => shop.sent.filter(({ type }) => type === "notice").length;

  for (const [what, top, init, message] of [
    [
      "a generator in the state",
      "function* waves() { yield 1; }",
      "{ script: waves() }",
      /^state\.script is a generator.*Keep that as a number/,
    ],
    [
      "a generator at module level",
      "function* count() { yield 1; } export const ids = count();",
      "{}",
      /^ids is a generator/,
    ],
    ["a promise", "", "{ wait: [Promise.resolve()] }", /^state\.wait\[0\] is a promise/],
  ] as const) {
    it(`is reported once: ${what}`, async () => {
      const shop = (await open(top, `init: () => (${init})`)).run(100);
      assert.match(shop.notices.join(), message);
      assert.equal(reports(shop), 1);
    });
  }

  it("is a closure's own code, which is reported only while that is edited", async () => {
    const shop = await open(
      "const step = () => 1;",
      "init() { let n = 0; return { next: () => n += step() * 10 }; }, update(s) { s.n = s.next(); }",
    );
    assert.deepEqual(
      [(await shop.run(1).edit("=> 1;", "=> 2;")).run(1).state.n, shop.notices],
      [30, []],
    );
    await (await shop.edit("* 10", "* 100")).edit("width: 8", "width: 9");
    assert.match(
      shop.notices.join(),
      /^state\.next was made before this edit, and keeps its old code/,
    );
    assert.deepEqual((await shop.edit("* 100", "* 10")).notices, []);
  });

  const withClosure = () =>
    open("", "init() { let n = 0; return { next: () => ++n }; }, update(s) { s.n = s.next(); }");

  it("is a closure after a hang, once the code has changed", async () => {
    const shop = await (await withClosure()).run(40).edit("width: 8", "width: 9");
    await (await shop.run(40).hang()).save();
    assert.equal(shop.tick, 0);
    assert.match(
      shop.notices.join(),
      /^The game has started anew\..*state\.next is a function.*the code has changed/,
    );
  });

  it("is a closure after a hang, if playing it again would take too long", async () => {
    const shop = await (await withClosure()).run(90).hang();
    await Object.assign(shop, { msPerReading: 100 }).save();
    assert.deepEqual([shop.tick, /more than 5 s/.test(shop.notices.join())], [0, true]);
  });

  it("is not a closure after a hang, however long ago the history lost the start, and after a rewind", async () => {
    const shop = await open(
      "",
      "fps: 2, init() { let n = 0; return { next: () => ++n }; }, update(s) { s.n = s.next(); }",
    );
    await (await shop.run(300).rewind(280).run(5).hang()).save();
    assert.deepEqual([shop.tick, shop.run(1).state.n, shop.notices], [285, 286, []]);
  });
});

describe("A NaN after a save", () => {
  for (const [where, from, to] of [
    ["in update", "s.x += 1", "s.x += s.spee"],
    ["in a new field", "x: 0", "x: 0, speed: undefined * 2"],
  ]) {
    it(`can be undone under the newest code: ${where}`, async () => {
      const shop = await open("", "init: () => ({ x: 0 }), update(s) { s.x += 1; }");
      await shop.run(40).edit(from, to);
      await shop.run(70).save({
        "game.ts": source("", "init: () => ({ x: 0, speed: 2 }), update(s) { s.x += s.speed; }"),
      });
      const { text, offersGoBack } = shop.supervisor.board.status.notices.find(
        ({ kind }) => kind === "nan",
      );
      assert.deepEqual([/became NaN in tick 40/.test(text), offersGoBack], [true, true]);
      shop.send({ type: "time", action: "undoNan" }).run(40);
      assert.deepEqual([shop.state, shop.tick, shop.notices], [{ x: 120, speed: 2 }, 80, []]);
    });
  }
});
