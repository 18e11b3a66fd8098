import assert from "node:assert/strict";
import { open, source } from "../support/workshop";

describe("An edit at module level", () => {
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
    await shop.run(1).edit("bat: { speed: 1 }", "rat: 0");
    assert.match(
      shop.notices.join(),
      /^state\.kind refers to KINDS\.bat, which the code no longer has/,
    );
    await shop.run(40).edit("rat: 0", "bat: { speed: 2 }");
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
