import assert from "node:assert/strict";
import fc from "fast-check";
import { afterTest } from "../../setup/after-test.cjs";
import { holds } from "../support/seeded";
import { newProject, open, source, Workshop } from "../support/workshop";
import { follow, goToChange, pause, settle } from "./value-shop";

/** A game in which `write` runs in the ticks 20 and 100. */
const writing = (top, state, write) =>
  open(
    top,
    `init: () => (${state}),
    update(s, { tick }) {
      if (tick === 20 || tick === 100) {
        ${write}
      }
      s.other = tick;
    }`,
  );

describe("Go to Previous Change", () => {
  const KINDS = [
    ["a field", "", "{ hero: { hp: 5 } }", "hero.hp", "s.hero.hp--;", "4 → 3"],
    [
      "an object that is replaced",
      "",
      "{ at: { x: 0 } }",
      "at.x",
      "s.at = { x: s.at.x + 1 };",
      "1 → 2",
    ],
    [
      "Object.assign",
      "",
      "{ at: { x: 0 } }",
      "at.x",
      "Object.assign(s.at, { x: tick });",
      "20 → 100",
    ],
    ["a new field", "", "{}", "late", "s.late = String(tick);", '"20" → "100"'],
    ["a variable", "let score = 0;", "{}", "score", "score += 10;", "10 → 20"],
    [
      "a call's result",
      "let n = 0;\nfunction one() {\nreturn 1;\n}",
      "{}",
      "n",
      "n += one();",
      "1 → 2",
    ],
    ["a swap", "let a = 1, b = 2;", "{}", "a", "[a, b] = [b, a];", "2 → 1"],
    ["a module's object", "const RULES = { n: 0 };", "{}", "RULES.n", "RULES.n++;", "1 → 2"],
    ["a Map", "", "{ m: new Map([['a', 0]]) }", 'm.get("a")', "s.m.set('a', tick);", "20 → 100"],
    ["an item", "", "{ grid: [[0, 0], [0, 0]] }", "grid[1][0]", "s.grid[1][0]++;", "1 → 2"],
    ["a push", "", "{ list: [] }", "list", "s.list.push(1);", "1 → 2"],
    ["a length", "", "{ list: [1, 2, 3] }", "list", "s.list.length--;", "2 → 1"],
    ["a Map's size", "", "{ m: new Map() }", "m", "s.m.set(tick, 1);", "1 → 2"],
  ];
  for (const [kind, top, state, name, write, change] of KINDS) {
    it(`finds the tick and the line for ${kind}`, async () => {
      const shop = await follow((await writing(top, state, write)).run(150), name);
      assert.deepEqual(await goToChange(shop), [`${change} at tick 101`, write]);
      assert.equal(shop.tick, 101);
      assert.deepEqual((await goToChange(shop)).slice(1), [write]);
      assert.equal(shop.tick, 21);
      assert.deepEqual(await goToChange(shop), ["It does not change before this in the history."]);
      assert.deepEqual(await goToChange(shop, 1), [`${change} at tick 101`, write]);
      assert.deepEqual(shop.rewind(150).run(60).notices, []);
    });
  }

  it("finds writes to #private fields, and to the variables of closures and generators", async () => {
    const shop = await writing(
      `class Foe { #hp = 3; hurt() {
        this.#hp--;
      } }
      const counter = () => { let n = 0; return () => {
        n += 2;
      }; };
      function* steps() { let step = 0; for (;;) {
        step += 3;
        yield;
      } }`,
      "{ foe: new Foe(), count: counter(), script: steps() }",
      "s.foe.hurt(); s.count(); s.script.next();",
    );
    const found = [];
    for (const name of ["foe.#hp", "count.n", "script.step"])
      found.push(
        await goToChange(await follow(await pause(shop.runTo(150), 150), name)),
        await pause(shop, 150).then(() => []),
      );
    assert.deepEqual(found.flat(), [
      ...["2 → 1 at tick 101", "this.#hp--;"],
      ...["2 → 4 at tick 101", "n += 2;"],
      ...["3 → 6 at tick 101", "step += 3;"],
    ]);
  });

  it("lists each write of a tick, with the calls that led to it, in the newest code", async () => {
    const shop = await writing(
      "function clamp(s) {\ns.x = Math.min(s.x, 15);\n}",
      "{ x: 0 }",
      "s.x += 10;\nclamp(s);",
    );
    await shop
      .run(150)
      .edit("function clamp", "const unused = 1;\nconst more = unused;\nfunction clamp");
    const { writes } = await (await follow(shop, "x")).ask("goToChange", -1);
    assert.deepEqual(
      writes.map(({ value, places }) => [value, ...shop.linesAt(places)]),
      [
        ["20", "s.x += 10;"],
        ["15", "s.x = Math.min(s.x, 15);", "clamp(s);"],
      ],
    );
  });

  it("follows a thing as its list shifts, back to the line that made it and on to the line that removed it", async () => {
    const shop = await open(
      "",
      `init: () => ({ foes: [] }),
      update(s, { tick }) {
        if (tick % 10 === 0) s.foes.push({ born: tick, hp: 3 });
        for (const foe of s.foes) if (tick === foe.born + 33) foe.hp = 1;
        s.foes = s.foes.filter((foe) => tick < foe.born + 95);
      }`,
    );
    const keys = async () =>
      (await shop.ask("state", { path: ["foes"] })).rows.map(({ key }) => key);
    await pause(shop.run(300), 190);
    const [key] = await keys();
    await follow(shop, "foes[0].hp");
    assert.deepEqual(shop.views.value, { name: "foes[0].hp", text: "1", canSet: true });
    const [text, line] = await goToChange(shop);
    assert.deepEqual([text, shop.views.value.name], ["3 → 1 at tick 134", "foes[6].hp"]);
    assert.match(line, /foe.hp = 1/);
    assert.equal((await keys())[6], key);
    assert.match((await goToChange(shop)).join(), /^It appeared at tick 101,.*push/);
    await goToChange(shop, 1);
    assert.match((await goToChange(shop, 1)).join(), /^It was removed at tick 196,.*filter/);
    assert.equal(shop.views.value.text, "not there");
  });

  it("stops where new code throws, and says so", async () => {
    const shop = await pause((await writing("", "{ x: 0 }", "s.x++;")).run(150), 30);
    await shop.edit("s.other = tick;", "if (tick === 60) throw new Error('No');");
    await follow(shop, "x");
    assert.deepEqual(await goToChange(shop, 1), [
      "It does not change between here and tick 60. The ticks after that cannot be run again.",
    ]);
    assert.equal(shop.fault, undefined);
  });

  it("does not run the last tick of a report that hangs there", async () => {
    const shop = await pause((await writing("", "{ x: 0 }", "s.x++;")).run(101), 50);
    shop.toolbox.past.endsInHang = true;
    assert.deepEqual(await goToChange(await follow(shop, "x"), 1), [
      "It does not change after this in the history.",
    ]);
    await shop.ask("pauseWhen", "x === 2");
    assert.deepEqual([shop.views.graph.bars.at(-1), shop.views.pauseWhen.state], [null, "waiting"]);
  });

  it("refuses a game that is not deterministic", async () => {
    const shop = await open(
      "",
      "init: () => ({ x: 0, y: 0 }), update(s) { s.y = globalThis.hidden = (globalThis.hidden ?? 0) + 1; }",
    );
    afterTest(() => delete globalThis.hidden);
    await pause(shop.run(10)).then(() => shop.send({ type: "time", action: "play" }));
    shop.send({ type: "pull", id: ++shop.pulls, ticks: 8, events: [] }).run(100);
    await follow(shop, "x");
    await assert.rejects(goToChange(shop), /not deterministic/);
  });
});

describe("the graph of a value", () => {
  it("goes along the whole history, follows a save in the past, and goes on after a restart", async () => {
    const shop = await open("", "init: () => ({ x: 0 }), update(s) { s.x += 2; }");
    await follow(await pause(shop.run(100), 50), "x");
    const { first, end, bars, range } = shop.views.graph;
    assert.deepEqual([first, end, range, bars[25]], [0, 100, ["0", "200"], [0.25, 0.25]]);
    await settle(await shop.edit("+= 2", "+= 4"));
    assert.deepEqual(shop.views.graph.range, ["0", "300"]);
    await settle(shop.send({ type: "restart" }));
    await pause(shop.run(10));
    assert.deepEqual([shop.views.graph.range, shop.views.value.text], [["0", "40"], "40"]);
    await shop.ask("followValue");
    assert.deepEqual([shop.views.graph, shop.views.value], [undefined, undefined]);
  });

  it("stays with a thing that is made after an edit, though its place is another", async () => {
    const shop = await open(
      "",
      `init: () => ({ foes: [{ hp: 1 }, { hp: 2 }] }),
      update(s, { tick }) { if (tick === 30) s.foes.shift(); if (tick === 60) s.foes.push({ hp: 4 }); }`,
    );
    await pause(await follow(await pause(shop.run(100), 80), "foes[1].hp"), 10);
    await pause(await shop.edit("=== 30", "=== 300"), 80);
    assert.deepEqual([shop.views.value.name, shop.views.value.text], ["foes[2].hp", "4"]);
    await pause(await (await pause(shop, 10)).edit("=== 60", "=== 600"), 80);
    assert.equal(shop.views.value.text, "not there");
  });

  it("keeps hold of a thing for longer than the history while the game plays", async () => {
    const shop = await open(
      "",
      "fps: 1, init: () => ({ foes: [{ n: 0 }, { n: 7 }] }), update(s) { s.foes.reverse(); }",
    );
    await pause((await follow(shop, "foes[1].n")).run(301));
    assert.ok(shop.session.timeline.first > 100);
    assert.deepEqual([shop.views.value.name, shop.views.value.text], ["foes[0].n", "7"]);
  });

  it("is of the same thing at every tick, however the lists are stirred", async () => {
    const project = newProject();
    afterTest(() => project.bundler.dispose());
    const game = (ops) =>
      source(
        `const OPS = ${JSON.stringify(ops)};`,
        `init: () => ({ made: 0, a: [], b: new Set() }),
        update(s, { tick }) {
          const [op, n] = OPS[tick % OPS.length];
          if (op < 2) s.a.splice(n % (s.a.length + 1), 0, { id: ++s.made });
          if (op === 2) s.a = s.a.filter((_, at) => at !== n);
          if (op === 3) s.a.reverse();
          if (op === 4 && s.a[n]) s.b.add(s.a.splice(n, 1)[0]);
          if (op === 5) s.b.delete([...s.b][n]);
        }`,
      );
    const ops = fc.array(fc.tuple(fc.nat(5), fc.nat(3)), { minLength: 3, maxLength: 12 });
    const property = fc.asyncProperty(
      ops,
      fc.integer({ min: 1, max: 120 }),
      fc.nat(),
      async (ops, tick, pick) => {
        const shop = await Workshop.open({ "game.ts": game([[0, 0], ...ops]) }, project);
        const ids = () => [...shop.state.a, ...shop.state.b].map(({ id }) => id);
        const alive = [ids(), ...Array.from({ length: 120 }, () => (shop.run(1), ids()))];
        await pause(shop, tick);
        fc.pre(shop.state.a.length > 0);
        const at = pick % shop.state.a.length;
        const { id } = shop.state.a[at];
        await follow(shop, `a[${at}].id`);
        const { bars, range } = shop.views.graph;
        assert.equal(range, undefined);
        assert.deepEqual(
          bars.map(Boolean),
          alive.map((each) => each.includes(id)),
        );
      },
    );
    await holds(property, 20);
  });
});
