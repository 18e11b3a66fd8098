import assert from "node:assert/strict";
import { open } from "../support/workshop";

describe("An edit that keeps the state", () => {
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
    "a field that all of a thousand literals get reaches their copies": {
      top: `const KINDS = [${Array.from({ length: 1000 }, (_, id) => `{ id: ${id} }`)}];`,
      update: "s.foe ??= { ...KINDS[999] }; s.seen = s.foe.hp;",
      edits: [["{ id:", "{ hp: 3, id:"]],
      seen: 3,
    },
    "a field in which the last of a thousand literals differs is left out": {
      top: `const KINDS = [${Array.from({ length: 1000 }, (_, id) => `{ id: ${id}, /* hp: ${id < 999 ? 3 : 9}, // */\n}`)}];`,
      update: "s.foe ??= { ...KINDS[999] }; s.seen = s.foe.hp ?? 'none';",
      edits: [["/* hp", "hp"]],
      seen: "none",
      notice:
        /^The new field hp is missing from state\.foe, since other code makes objects that look the same/,
    },
    "each object gets a list of its own, also in a dictionary": {
      top: "const make = (x) => ({ x });",
      init: "{ byId: { a: make(1) } }",
      update: "s.byId.b ??= make(2); s.seen = [s.byId.b.path, s.byId.a.path !== s.byId.b.path];",
      edits: [["({ x })", "({ x, path: [] })"]],
      seen: [[], true],
    },
    "a new field goes only to items of the right sort": {
      top: "const coin = () => ({ kind: 'coin', value: 5 });\nconst ghost = () => ({ hp: 1, value: 1, kind: 'ghost' });",
      init: "{ things: [{ kind: 'hero', hp: 3 }, coin()] }",
      update:
        "s.things[2] ??= { ...s.things[1] }; s.things[3] ??= ghost(); s.seen = s.things.map((thing) => `${Object.keys(thing)}`);",
      edits: [["value: 5", "value: 5, spin: 0"]],
      seen: ["kind,hp", "kind,value,spin", "kind,value,spin", "hp,value,kind"],
    },
    "a field that could not be given is tried again, and its notice goes": {
      top: "const make = (x) => ({ x });",
      update: "s.seen ??= make(5);",
      edits: [
        ["({ x })", "({ x, hp: x })"],
        ["hp: x", "hp: 3"],
      ],
      seen: { x: 5, hp: 3 },
    },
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
    "a closure takes the edit of its body": {
      top: "const SPEED1 = 1, SPEED2 = 2;",
      init: "{ get: () => SPEED1 }",
      update: "s.seen = s.get();",
      edits: [["=> SPEED1", "=> SPEED2"]],
      seen: 2,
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
      notice:
        /^The new field fromX is missing from state\.shot, since its value depends on how each was made/,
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
