import assert from "node:assert/strict";
import { Simulation } from "../../../extension/simulation/simulation";
import { open, source } from "../support/workshop";

describe("What cannot be kept", () => {
  const reports = (shop) => shop.sent.filter(({ type }) => type === "notice").length;

  for (const [what, top, init, message] of [
    [
      "an iterator",
      "",
      "{ keys: new Set([1]).values() }",
      /^state\.keys is one of the language's own iterators/,
    ],
    [
      "an EventTarget",
      "export const bus = new EventTarget();",
      "{}",
      /^bus is an EventTarget, whose listeners/,
    ],
    [
      "the memory of WebAssembly",
      "export const memory = new WebAssembly.Memory({ initial: 1 });",
      "{}",
      /^memory is WebAssembly, whose memory no snapshot can read/,
    ],
    [
      "a generator that yields in a default value",
      "function* ask() { const { key = yield } = {}; }",
      "((script = ask()) => (script.next(), { script }))()",
      /^state\.script is a generator whose place cannot be kept/,
    ],
    ["a promise", "", "{ wait: [Promise.resolve()] }", /^state\.wait\[0\] is a promise/],
  ] as const) {
    it(`is reported once: ${what}`, async () => {
      const shop = (await open(top, `init: () => (${init})`)).run(100);
      assert.match(shop.notices.join(), message);
      assert.equal(reports(shop), 1);
    });
  }

  it("is never touched in order to find caches", async () => {
    const shop = await open(
      "const bus = new EventTarget(); let hits = 0;",
      `update(s, { tick }) { if (tick === 0) bus.addEventListener("hit", () => hits++); bus.dispatchEvent(new Event("hit")); s.hits = hits; }`,
    );
    assert.equal(shop.run(60).state.hits, 60);
  });

  it("is a cache behind a dirty flag that no snapshot has room for", async () => {
    const shop = await open(
      "let layer, dirty = false;",
      `update(s, { tick }) { dirty ||= tick === 5; },
      draw() { if (dirty) layer = new Uint8Array(17e6).map((_, at) => at); dirty = false; }`,
    );
    assert.match(shop.run(70).notices.join(), /^What draw has cached is larger than the 16 MB/);
  });

  it("is a native object after a hang", async () => {
    const shop = await open("", "init: () => ({ order: new Intl.Collator() })");
    await (await shop.run(40).hang()).save();
    assert.equal(shop.tick, 0);
    assert.match(
      shop.notices.join(),
      /^The game has started anew\..*state\.order is a native object/,
    );
  });

  it("is a simulation once another one of its game has begun", async () => {
    const { simulation } = (await open("", "")).session;
    const other = Simulation.restore(simulation.game, simulation.snapshot());
    assert.throws(() => simulation.step({}), /This simulation is stale/);
    other.aside(() => Simulation.start(other.game, { saved: [], players: [] }));
    assert.doesNotThrow(() => other.step({}));
  });
});

describe("Replay Input", () => {
  const play = async () => {
    const shop = await open(
      "let score = 0;",
      `fps: 2, init: () => ({ luck: Math.random() }),
      update(s, { input, saved }) { if (input.pressed("Space")) saved.set("presses", score += 1); s.seen = score; }`,
    );
    for (const type of ["down", "up", "down", "up"])
      shop
        .send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [{ type, key: "Space" }] })
        .run(99);
    await shop.edit("let score = 0;", "let score = 0, step = 10;");
    return shop.run(5).save({
      "game.ts": shop.files["game.ts"]
        .replace("+= 1", "+= step")
        .replace("score = 0", "score = 100"),
    });
  };

  it("plays the whole run again under the new code, saves nothing on the way, and plays on", async () => {
    const shop = await play();
    const { luck } = shop.state;
    assert.deepEqual(
      shop.supervisor.board.status.notices.map(({ offersReplay }) => offersReplay),
      [true],
    );
    const sent = shop.sent.length;
    shop.send({ type: "replayInput" });
    assert.deepEqual([shop.tick, shop.state, shop.notices], [405, { luck, seen: 120 }, []]);
    assert.ok(!shop.sent.slice(sent).some(({ type }) => type === "save"));
    assert.deepEqual([shop.run(1).tick, shop.replay().seen], [406, 120]);
    await (await shop.hang()).save();
    assert.deepEqual([shop.tick, shop.state.seen], [406, 120]);
  });

  it("stops before a tick that throws under the new code, and goes on after the fix", async () => {
    const shop = await (
      await play()
    ).edit("s.seen = score;", "if (score === 110) throw new Error('no');");
    assert.deepEqual(
      [shop.send({ type: "replayInput" }).tick, shop.fault.message],
      [0, "Error: no"],
    );
    await shop.edit("if (score === 110) throw new Error('no');", "s.seen = -score;");
    assert.deepEqual([shop.tick, shop.state.seen, shop.notices], [405, -120, []]);
    assert.equal(shop.run(1).tick, 406);
  });

  for (const [part, from, to] of [
    ["init", "Math.random()", "nothing()"],
    ["the top level", "step = 10", "step = nothing()"],
  ])
    it(`waits for the fix of an error in ${part}`, async () => {
      const shop = await play();
      const { luck } = shop.state;
      (await shop.edit(from, to)).send({ type: "replayInput" });
      assert.match(shop.fault.message, /nothing is not defined/);
      await shop.edit(to, from);
      assert.deepEqual([shop.tick, shop.state, shop.notices], [405, { luck, seen: 120 }, []]);
      assert.equal(shop.send({ type: "restart" }) && (await shop.save()).tick, 0);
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
