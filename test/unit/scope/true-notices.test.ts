import assert from "node:assert/strict";
import { itFollows } from "./edit-cases";
import { open } from "../support/workshop";

describe("Tuning a number gives no notice", () =>
  itFollows({
    "a period": {
      top: "const EVERY = 40;",
      update: "if (tick % EVERY === 0) s.spawned = true; s.seen = Math.min(EVERY, 50);",
      edits: [["= 40", "= 30"]],
      seen: 30,
    },
    "a size": {
      top: "const COLS = 8;",
      init: "{ x: 0 }",
      update: "s.seen = s.x === COLS - 1;",
      draw: "screen.fillRect(0, 0, COLS * 2, 1, 0xffffff);",
      edits: [["COLS = 8", "COLS = 9"]],
      seen: false,
    },
    "a switch": {
      top: "const DIFFICULTY = 1;",
      update: "if (DIFFICULTY === 2) s.seen = 'hard';",
      edits: [["DIFFICULTY = 1", "DIFFICULTY = 2"]],
      seen: "hard",
    },
    "a cooldown": {
      top: "const DELAY = 12;",
      init: "{ cool: 0 }",
      update: "if (--s.cool <= 0) s.cool = DELAY; s.seen = s.cool === DELAY;",
      edits: [["= 12", "= 8"]],
      seen: false,
    },
    "a colour in an enum": {
      top: "enum Color { Sky = 0x112233 }",
      update: "",
      draw: "screen.clear(Color.Sky);",
      edits: [["0x112233", "0x112244"]],
    },
  }));

describe("A factory's new method shares the running variable", () =>
  itFollows({
    "when the old method reaches it through a helper": {
      top: "function foe() { let hp = 9; const hurt = () => --hp; return { step() { return hurt(); } }; }",
      init: "{ f: foe() }",
      update: "s.seen = [s.f.step(), s.f.hp?.()];",
      edits: [["{ step()", "{ hp() { return hp; }, step()"]],
      seen: [5, 5],
    },
    "when a getter and a setter hold it": {
      top: "function foe() { let hp = 9; return { get hp() { return hp; }, set hp(v) { hp = v; } }; }",
      init: "{ f: foe() }",
      update: "s.f.hp--; s.seen = [s.f.hp, s.f.peek?.()];",
      edits: [["{ get hp", "{ peek() { return hp; }, get hp"]],
      seen: [5, 5],
    },
    ...Object.fromEntries(
      [
        ["a list", "[() => ++gold]", "s.old[0]()"],
        ["a Map", "new Map([['earn', () => ++gold]])", "s.old.get('earn')()"],
        ["a generator", "(function* () { for (;;) yield ++gold; })()", "s.old.next().value"],
      ].map(([where, old, call]) => [
        `when the running code is in ${where}`,
        {
          top: `function make() { let gold = 0; return { old: ${old} }; }`,
          init: "make()",
          update: `s.seen = [${call}, s.gold?.()];`,
          edits: [["{ old:", "{ gold: () => gold, old:"]],
          seen: [4, 4],
        },
      ]),
    ),
  }));

describe("A level", () => {
  it("says that it cannot tell which of two equal levels has been edited", async () => {
    const shop = await open(
      "const LEVELS = [`#o.#`];",
      `update(s) { s.map ??= TileMap.fromText(LEVELS[0], { "#": 1, o: 2 }); s.seen = [0, 1, 2, 3].map((x) => s.map.get(x, 0)); }`,
    );
    await shop.run(3).edit("`#o.#`", "`#o.#`, `#o.#`");
    await shop.run(3).edit("[`#o.#`,", "[`#oo#`,");
    assert.deepEqual(shop.run(1).state.seen, [1, 2, 0, 1]);
    assert.match(shop.notices.join(), /^Two levels had the same text/);
  });
});

describe("A new getter of a literal", () =>
  itFollows({
    "reaches init's object": {
      init: "{ p: { hp: 3 } }",
      update: "s.p.hp--; s.seen = s.p.dead;",
      edits: [["hp: 3", "hp: 3, get dead() { return this.hp <= 0; }"]],
      seen: true,
    },
  }));

describe("Replay Input", () => {
  const play = async () => {
    const shop = await open("let n = 0;", "update(s, { tick }) { /*a*/ s.seen = ++n; }");
    return shop.run(400).edit("n = 0", "n = 100");
  };
  it("keeps the run if the process is ended before it has caught up", async () => {
    const shop = await (await play()).edit("/*a*/", "if (tick === 150) nope();");
    assert.equal(shop.send({ type: "replayInput" }).tick, 150);
    await (await shop.hang()).edit("nope();", "{}");
    assert.deepEqual([shop.tick, shop.state.seen], [150, 250]);
  });
  it("names the tick of a NaN that arises on the way", async () => {
    const shop = await (await play()).edit("/*a*/", "if (tick === 150) s.q += 1;");
    assert.match(shop.send({ type: "replayInput" }).notices.join(), /became NaN in tick 150/);
  });
});

describe("A notice that the game has settled", () => {
  for (const [where, top, init, lives] of [
    ["the state", "", "{ lives: START }", "s.lives"],
    ["a variable", "let lives = START;", "{}", "lives"],
  ])
    it(`stays away: ${where}`, async () => {
      const shop = await open(
        `const START = 3; ${top}`,
        `init: () => (${init}), update(s, { tick }) { if (tick === 20) ${lives} = START; if (tick === 1 || tick === 200) ${lives}--; }`,
      );
      await shop.run(3).edit("START = 3", "START = 5");
      assert.deepEqual(shop.run(150).notices, [], "It never went.");
      assert.deepEqual(shop.run(150).notices, [], `It is back: ${shop.notices}`);
    });
  it("goes once the level has been loaded again", async () => {
    const shop = await open(
      "const L = `#e..#`; function load() { const map = TileMap.fromText(L, { '#': 1, e: 3 }); return { map, foes: map.find(3).map((c) => (map.set(c.column, c.row, 0), { x: c.x })) }; }",
      "update(s, { tick }) { if (tick % 20 === 0) Object.assign(s, load()); }",
    );
    await shop.run(3).edit("#e..#", "#e.e#");
    assert.deepEqual([shop.run(200).state.foes.length, shop.notices], [2, []]);
  });
  it("goes when an edit of join is undone", async () => {
    const shop = await open(
      "",
      "players: 2, init: () => ({ all: [] }), join(s) { s.all.push({ x: 10 }); }, update(s) { s.all[0].x++; }",
    );
    await shop.run(3).edit("x: 10", "x: 20");
    await shop.run(3).edit("x: 20", "x: 10");
    assert.deepEqual(shop.notices, []);
  });
});

describe("A save", () =>
  itFollows({
    "names a new random number within one top-level statement": {
      top: "const cells = Array.from({ length: 6 }, () => ({ mine: Math.random() < 0.4, open: false }));",
      update: `if (tick === 0) cells.find((c) => !c.mine).open = true; s.seen = cells.some((c) => c.mine && c.open);`,
      edits: [["({ mine", "({ tint: Math.random(), mine"]],
      seen: true,
      notice: /cells/,
    },
  }));

describe("A notice is short, and stays while it is true", () => {
  it("for a star field that gets a speed", async () => {
    const shop = await open(
      "const stars = Array.from({ length: 80 }, () => ({ y: Math.random() * 99 }));",
      "update() { for (const star of stars) star.y++; }",
    );
    await shop.run(3).edit("* 99", "* 99, v: Math.random()");
    assert.ok(shop.notices.join().length < 1000, `${shop.notices.join().length} characters`);
  });
  it("after an endless loop", async () => {
    const shop = await open("const foe = (x) => ({ x });", "update(s) { s.f ??= foe(1); }");
    await shop.run(3).edit("{ x }", "{ x, home: x }");
    assert.match(shop.run(40).notices.join(), /home/);
    await (await shop.hang()).save();
    assert.equal(shop.run(40).state.f.home, undefined);
    assert.match(shop.notices.join(), /home/);
  });
});

describe("No needless notice", () =>
  itFollows({
    "when init also resets a list": {
      top: "let foes = []; function newGame() { return {}; }",
      init: "newGame()",
      update: "foes = [...foes, 1]; s.seen = foes.length;",
      edits: [["return {};", "foes = []; return {};"]],
      seen: 4,
    },
    "when a first value moves into init": {
      top: "let lives = 3; function newGame() { return {}; }",
      init: "newGame()",
      update: "s.seen = --lives;",
      edits: [
        ["lives = 3;", "lives;"],
        ["return {};", "lives = 3; return {};"],
      ],
      seen: -1,
    },
    "when a key is rebound and a field has its name": {
      init: "{ gun: { fire: 0 } }",
      update:
        'const { input } = arguments[1]; s.on = input.pressed("fire") || input.down("fire"); s.seen = s.gun.fire;',
      edits: [['"fire"', '"a"']],
      seen: 0,
    },
  }));
