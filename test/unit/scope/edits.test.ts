import assert from "node:assert/strict";
import { source, Workshop } from "../support/workshop";

const open = (top, fields, files = {}) =>
  Workshop.open({ "game.ts": source(top, fields), ...files });

describe("An edit at module level", function () {
  this.timeout(30_000);

  it("changes what play has not, also within an object that play has changed", async () => {
    const shop = await open(
      "let speed = 1, unused = 5; const rules = { gravity: 2, level: 0 };",
      "update(s, { tick }) { if (tick === 1) rules.level++; if (tick < 0) speed = unused = 0; s.seen = [speed, unused, { ...rules }]; }",
    );
    await shop
      .run(5)
      .edit(
        "speed = 1, unused = 5; const rules = { gravity: 2,",
        "speed = 3, unused = 6; const rules = { wind: 1, gravity: 4,",
      );
    assert.deepEqual(
      [shop.run(1).state.seen, shop.notices],
      [[3, 6, { wind: 1, gravity: 4, level: 1 }], []],
    );
  });

  for (const [declaration, step, from, to, message] of [
    [
      "let lives = 3",
      "lives--",
      "= 3",
      "= 5",
      /^lives now starts as 5, not 3\. The running game keeps/,
    ],
    [
      "class Foe { static next = 1 }",
      "Foe.next++",
      "= 1",
      "= 9",
      /^Foe\.next now starts as 9, not 1\./,
    ],
    ["const list = [1]", "list.push(0)", "[1]", "[2]", /^list now starts with another value/],
    [
      "let hero = { at: [1] }",
      "(hero = { n: tick }).n",
      "[1]",
      "[2]",
      /^hero now starts with another value/,
    ],
    ["let hero = { hp: 3 }", "hero.hp--", "hp: 3", "hp: 4", /^hero\.hp now starts as 4, not 3/],
  ] as const) {
    it(`offers a restart for as long as "${declaration}" is edited`, async () => {
      const fields = `update(s, { tick }) { s.value = ${step}; }`;
      const expected = (await open(declaration, fields)).run(6).state.value;
      const shop = await (await open(declaration, fields)).run(5).edit(from, to);
      assert.equal(shop.run(1).state.value, expected);
      assert.match((await shop.edit("width: 8", "width: 9")).notices.join(), message);
      assert.deepEqual((await shop.edit(to, from)).notices, []);
    });
  }

  it("keeps a variable while nothing assigns to it, when it moves to another file, and when another takes its name", async () => {
    const shop = await open("let score = 0;", "update(s) { score++; s.score = score; }");
    await shop.run(5).edit("score++;", "/* later */");
    await shop.run(5).edit("/* later */", "score++;");
    assert.equal(shop.run(1).state.score, 6);
    await shop.save({
      "score.ts": "let score = 0; export const add = () => ++score;",
      "game.ts": source('import { add } from "./score";', "update(s) { s.score = add(); }"),
    });
    assert.equal(shop.run(1).state.score, 7);
    await shop.save({
      "other.ts": "let score = 50; export const take = () => --score;",
      "game.ts": source(
        'import { take } from "./other"; import { add } from "./score";',
        "update(s) { s.score = [add(), take()]; }",
      ),
    });
    assert.deepEqual([shop.run(1).state.score, shop.notices], [[8, 49], []]);
  });

  it("shows in what the state refers to, wherever an item has moved in its list", async () => {
    const shop = await open(
      `const KINDS = [{ name: "bat", speed: 1 }, { name: "rat", speed: 2 }];
      let favourite = KINDS[0];
      class Foe { #hp = 3; hit() { return this.#hp -= 1; } }
      function title() { return "old"; }`,
      `init: () => ({ scene: title, foe: new Foe() }),
      update(s, { tick }) { s.kind ??= favourite; if (tick < 0) favourite = s.kind; s.seen = [s.kind.name, s.kind.speed, s.scene(), s.foe.hit()]; }`,
    );
    await shop
      .run(1)
      .edit('[{ name: "bat", speed: 1 }', '[{ name: "owl" }, { name: "bat", speed: 7 }');
    await (await shop.edit('"old"', '"new"')).edit("-= 1", "-= 10");
    assert.deepEqual([shop.run(1).state.seen, shop.notices], [["bat", 7, "new", -8], []]);
  });

  it("says when the state holds what the code has lost, and links it up again when that is back", async () => {
    const shop = await open(
      "const KINDS = { bat: { speed: 1 } };",
      "update(s) { s.kind ??= Object.values(KINDS)[0]; s.same = s.kind === Object.values(KINDS)[0]; }",
    );
    await shop.run(1).edit("bat:", "ba:");
    assert.match(
      shop.notices.join(),
      /^state\.kind refers to KINDS\.bat, which the code no longer has/,
    );
    await shop.run(40).edit("ba: { speed: 1", "bat: { speed: 2");
    assert.deepEqual([shop.run(1).state, shop.notices], [{ kind: { speed: 2 }, same: true }, []]);
  });

  it("drops what only draw has cached, but not what a tick changes later", async () => {
    const shop = await open(
      "const cache = new Map(); let shade; let flashes = 0; const big = new Sprite(2100, 2100);",
      `update(s, { tick }) { if (tick === 70) flashes += 1000; s.flashes = flashes; },
      draw(s, screen) { flashes++; for (let y = 0; y < 2100; y += 300) big.setPixel(0, y, 1); if (!cache.has(1)) cache.set(1, new Sprite(2100, 2100)).set(2, 0x10); screen.clear(cache.get(2) + (shade ??= 0x01)); }`,
    );
    await shop.run(10).edit("0x10)", "0x20)");
    assert.equal(shop.pixels[0], 0x21);
    await shop.run(90).edit("0x01", "0x02");
    assert.deepEqual(
      [shop.pixels[0], shop.run(1).state.flashes > 1000, shop.notices],
      [0x22, true, []],
    );
  });

  it("is not disturbed by the init that a reload runs, and takes what that newly sets up", async () => {
    const shop = await open(
      "let starts = 0, hero; const all = [];",
      "init() { starts++; hero = { x: 0 }; all.push({ n: 1 }); return {}; }, update(s) { hero.x++; s.seen = JSON.stringify([starts, hero, all]); }",
    );
    await shop.run(3).save({
      "game.ts": source(
        "let starts = 0, hero, pet; const all = [];",
        "init() { starts++; hero = { x: 0, hp: 3 }; pet = { owner: hero }; all.push({ n: 1, m: 2 }); return {}; }, update(s) { s.seen = [starts, hero, all, pet.owner === hero]; }",
      ),
    });
    assert.deepEqual(
      [shop.run(1).state.seen, shop.notices],
      [[1, { x: 3, hp: 3 }, [{ n: 1, m: 2 }], true], []],
    );
    assert.match(
      (await shop.edit("x: 0", "x: 5")).notices.join(),
      /^init now gives hero\.x = 5, not 0/,
    );
  });

  it("is all run anew by a restart", async () => {
    const shop = await open("let n = 0;", "update(s) { s.n = ++n; }");
    assert.equal(shop.run(5).send({ type: "restart" }).run(1).state.n, 1);
  });
});

describe("An edit that keeps the state", function () {
  this.timeout(30_000);

  /** Each game plays three ticks, is edited, and plays one more. `update` leaves what is checked in `s.seen`. */
  const CASES: Record<
    string,
    {
      top: string;
      init?: string;
      update: string;
      edits: string[][];
      seen: unknown;
      notice?: RegExp;
    }
  > = {
    "a constant reaches a closure": {
      top: "const SPEED = 1; class Hero { x = 0; move = () => (this.x += SPEED); }",
      init: "{ hero: new Hero() }",
      update: "s.seen = s.hero.move();",
      edits: [
        ["SPEED = 1", "SPEED = 10"],
        ["SPEED = 10", "SPEED = 100"],
      ],
      seen: 103,
    },
    "a value that a closure has captured is one of init's": {
      top: "const adder = (step) => () => step;",
      init: "{ add: adder(1) }",
      update: "s.seen = s.add();",
      edits: [["adder(1)", "adder(5)"]],
      seen: 1,
      notice: /^init now gives state\.add\.step = 5, not 1/,
    },
    "a closure that uses another variable is outdated": {
      top: "const SPEED1 = 1, SPEED2 = 2;",
      init: "{ get: () => SPEED1 }",
      update: "s.seen = s.get();",
      edits: [["=> SPEED1", "=> SPEED2"]],
      seen: 1,
      notice: /^state\.get was made before this edit/,
    },
    "captured variables keep their values in any order": {
      top: "const pair = ((p1, p2) => () => [p1++, p2++])(0, 100);",
      update: "s.seen = pair();",
      edits: [["[p1++, p2++]", "[p2++, p1++]"]],
      seen: [103, 3],
    },
    "an item of a list is found again by its values": {
      top: "const ITEMS = [{ label: 'sword' }, { label: 'potion' }, { label: 'key' }], STEPS = [() => 1, () => 2];",
      update: "s.item ??= ITEMS[1]; s.step ??= STEPS[1]; s.seen = [s.item.label, s.step()];",
      edits: [
        ["{ label: 'sword' }, ", ""],
        ["() => 1, () => 2", "() => 2, () => 1"],
        ["potion", "elixir"],
      ],
      seen: ["elixir", 2],
    },
    "an item that is deleted is not replaced by its neighbour": {
      top: "const ITEMS = [{ label: 'sword' }, { label: 'potion' }];",
      update: "s.item ??= ITEMS[0]; s.seen = s.item.label;",
      edits: [["{ label: 'sword' }, ", ""]],
      seen: "sword",
      notice: /^state\.item refers to ITEMS\[0\], which the code no longer has/,
    },
    "what nothing uses for a while is kept": {
      top: "let score = 0; const bag = []; const add = () => [++score, bag.push(0)];",
      update: "s.seen = add();",
      edits: [
        ["s.seen = add();", "/* later */"],
        ["/* later */", "s.seen = add();"],
      ],
      seen: [4, 4],
    },
    "a variable that was deleted and comes back says so": {
      top: "let score = 0;",
      update: "s.seen = ++score;",
      edits: [
        ["let score = 0;", "/* later */"],
        ["/* later */", "let score = 0;"],
      ],
      seen: 1,
      notice: /^score was missing from an earlier save/,
    },
    "renamed variables and classes go on": {
      top: "let score = 0; const bag = []; class Base { static next = 1; id = Base.next++; #n = 0; up() { return ++this.#n; } } class Foe extends Base {}",
      init: "{ foe: new Foe() }",
      update: "s.seen = [++score, bag.push(0), s.foe.up(), new Foe().id, s.foe instanceof Foe];",
      edits: [
        ["score", "points"],
        ["bag", "sack"],
        ["Base", "Entity"],
        ["Foe", "Enemy"],
      ],
      seen: [4, 4, 4, 5, true],
    },
    "what play has made gets the constant fields that are new in its class or its literal": {
      top: "const LIFE = 9; class Shot { x = 0; } class Rocket extends Shot { constructor() { super(); } life() {} } const spark = (x) => ({ x, age: 0 }); const sparks = [spark(1)];",
      update:
        "s.shots ??= [new Rocket(), new Rocket()]; sparks.length < 2 && sparks.push(spark(2)); s.seen = JSON.stringify([s.shots[0], s.shots[0].life(), s.shots[0].trail === s.shots[1].trail, sparks]);",
      edits: [
        ["x = 0; }", "x = 0; trail = []; }"],
        [
          "super(); } life() {}",
          "super(); this.fuel = 2 * LIFE; } #life = LIFE; life() { return this.#life; }",
        ],
        ["age: 0", "size: 3, age: 0"],
      ],
      seen: '[{"x":0,"trail":[],"fuel":18},9,false,[{"x":1,"size":3,"age":0},{"x":2,"age":0,"size":3}]]',
    },
    "a new field that depends on how play made an instance is not made up": {
      top: "class Shot { constructor(x) { this.x = x; } }",
      update: "s.shot ??= new Shot(4); s.seen = { ...s.shot };",
      edits: [
        ["this.x = x;", "this.x = x; this.fromX = x;"],
        ["width: 8", "width: 9"],
      ],
      seen: { x: 4 },
      notice: /^The new field fromX has no one value/,
    },
    "init's one item says nothing of another's own value": {
      top: "const make = (x) => ({ x });",
      init: "{ foes: [make(10)], hero: make(1) }",
      update:
        "s.foes[1] ??= make(77); if (s.hero.x === 1) s.hero = make(5); s.seen = JSON.stringify([s.foes, s.hero]);",
      edits: [["({ x })", "({ x, hp: 3, homeX: x + 1 })"]],
      seen: '[[{"x":10,"hp":3,"homeX":11},{"x":77,"hp":3}],{"x":5,"hp":3}]',
      notice: /^The new field homeX/,
    },
  };

  for (const [title, { top, init = "{}", update, edits, seen, notice = /^$/ }] of Object.entries(
    CASES,
  )) {
    it(title, async () => {
      const shop = (await open(top, `init: () => (${init}), update(s) { ${update} }`)).run(3);
      for (const [from, to] of edits) await shop.edit(from, to);
      assert.deepEqual(shop.run(1).state.seen, seen);
      assert.match(shop.notices.join(), notice);
    });
  }

  it("gives a player who joined at the start their own value, and makes up none for one who joined later", async () => {
    const shop = await open(
      "",
      `players: 4, init: () => ({ tanks: [] }),
      join(s, { id }) { const x = Math.floor(1000 * Math.random()); s.tanks.push({ id, x }); },
      update(s) { s.tanks[0].x += Math.random() < 2; }`,
    );
    shop
      .run(3)
      .session.advance(
        1,
        (record) => (record.joins = [{ id: 2, name: "Bo", isBot: false, connected: true }]),
      );
    const [first, second] = structuredClone(
      (await shop.edit("{ id, x }", "{ id, x, hp: 3, homeX: x }")).state.tanks,
    );
    assert.deepEqual(
      [first.homeX, first.hp, second.homeX, second.hp],
      [first.x - 4, 3, undefined, 3],
    );
    assert.match(shop.notices.join(), /^The new field homeX/);
  });
});

describe("What cannot be kept", function () {
  this.timeout(30_000);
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

describe("A NaN after a save", function () {
  this.timeout(30_000);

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
