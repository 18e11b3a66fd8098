import assert from "node:assert/strict";
import { stateQueries } from "../../../extension/tools/state-rows";
import { open } from "../support/workshop";
import { itFollows } from "./edit-cases";
describe("A save", () =>
  itFollows({
    "gives an instance that init made a new arrow function which acts on it": {
      top: "class Boss { x = 0; }",
      init: "{ boss: new Boss() }",
      update: "const got = s.boss.hit?.(); s.seen = [s.boss.x, got];",
      edits: [["x = 0;", "x = 0; hit = () => ++this.x;"]],
      after: 5,
      seen: [5, 5],
    },
    "gives the state a new closure which acts on it": {
      top: "function make() { const s = { gold: 0 }; return s; }",
      init: "make()",
      update: "s.menu?.[0].act(); s.seen = s.gold;",
      edits: [["return s;", "s.menu = [{ act: () => s.gold++ }]; return s;"]],
      after: 5,
      seen: 5,
    },
    "binds a new bound method to the running instance": {
      top: "class Boss { x = 0; hit() { this.x++; } }",
      init: "{ boss: new Boss() }",
      update: "s.boss.onHit?.(); s.seen = s.boss.x;",
      edits: [["x = 0;", "x = 0; onHit = this.hit.bind(this);"]],
      after: 5,
      seen: 5,
    },
    "lets a factory's new method share the variables of its running ones": {
      top: "function foe() { let x = 0; return { step() { return ++x; } }; }",
      init: "{ f: foe() }",
      update: "s.seen = [s.f.step(), s.f.pos?.()];",
      edits: [["{ step()", "{ pos() { return x; }, step()"]],
      seen: [4, 4],
    },
    "names what a new random number at the top level has changed": {
      top: "const cells = Array.from({ length: 6 }, () => ({ mine: Math.random() < 0.4, open: false }));",
      update: `if (tick === 0) cells.find((c) => !c.mine).open = true;
        s.seen = cells.map((c) => (c.mine ? "*" : ".") + (c.open ? "O" : "")).join(" ");`,
      edits: [["const cells", "const tint = Math.random();\nconst cells"]],
      seen: ". *O * . . *",
      notice:
        /^The top level draws its random numbers in another order now, so these have other values: cells\./,
    },
    "names random constants that have changed places": {
      top: "const a = Math.floor(Math.random() * 100);\nconst b = Math.floor(Math.random() * 100);",
      update: "s.seen = [a, b];",
      edits: [
        ["const a = Math.floor(Math.random() * 100);\n", ""],
        ["export default", "const a = Math.floor(Math.random() * 100);\nexport default"],
      ],
      seen: [41, 16],
      notice: /other values: b, a\./,
    },
    "does not take a similar class in the same place for the old one": {
      top: 'class Coin { x = 0; step() { return "coin"; } }',
      init: "{ all: [] }",
      update: "if (tick === 0) s.all.push(new Coin()); s.seen = s.all.map((e) => e.step());",
      edits: [
        [
          'class Coin { x = 0; step() { return "coin"; } }',
          'class Spike { x = 0; step() { return "spike"; } }',
        ],
        [
          "if (tick === 0) s.all.push(new Coin());",
          "if (tick === 500) s.all.unshift(new Spike());",
        ],
      ],
      seen: ["coin"],
      notice: /Coin/,
    },
    "tells an edited level from one that is inserted before it": {
      top: "const LEVELS = [`#o.#`, `#.o#`];",
      update: `s.map ??= TileMap.fromText(LEVELS[1], { "#": 1, o: 2 }); s.seen = [0, 1, 2, 3].map((x) => s.map.get(x, 0));`,
      edits: [["`#.o#`", "`####`, `#oo#`"]],
      seen: [1, 2, 2, 1],
    },
    "goes on from the same step of a cutscene whose steps change places": {
      top: `function* wait(n) { while (n-- > 0) yield; }
function* cut(s) {
 s.log.push("a"); yield* wait(9);
 s.log.push("b"); yield* wait(9);
 s.log.push("c"); yield* wait(9);
 s.log.push("end"); }`,
      init: "{ log: [] }",
      ticks: 12,
      update: "(s.g ??= cut(s)).next(); s.seen = s.log;",
      edits: [
        [
          ` s.log.push("b"); yield* wait(9);\n s.log.push("c"); yield* wait(9);`,
          ` s.log.push("c"); yield* wait(9);\n s.log.push("b"); yield* wait(9);`,
        ],
      ],
      after: 50,
      seen: ["a", "b", "end"],
    },
    "does not give init's value to a state that has loaded another level": {
      top: "const LEVELS = [{ w: 10 }, { w: 20 }]; function load(n) { return { n, x: 0 }; }",
      init: "load(0)",
      update: "if (tick === 1) Object.assign(s, load(1)); s.seen = [s.n, s.w];",
      edits: [["n, x: 0", "n, x: 0, w: LEVELS[n].w"]],
      seen: [1, undefined],
      notice: /^The new field w is missing from state,/,
    },
    "says that init now takes a number from a counter that play has used": {
      top: "let nextId = 1; class Player { x = 0; } class Foe { id = nextId++; }",
      init: "{ p: new Player(), foes: [] }",
      update: "if (tick === 0) s.foes.push(new Foe()); s.seen = s.p.id !== s.foes[0].id;",
      edits: [["x = 0;", "id = nextId++; x = 0;"]],
      seen: false,
      notice: /^init now gives nextId = 2, not 1\./,
    },
    "fills a declared field that gets a first value": {
      top: "class Foe { hp: number; }",
      init: "{ foes: [] }",
      update: "if (tick === 0) s.foes.push(new Foe()); s.seen = s.foes[0].hp;",
      edits: [["hp: number;", "hp = 3;"]],
      seen: 3,
    },
    "reaches a level whose text is trimmed": {
      top: "const LEVELS = [`\n#o#\n#.#\n`];",
      update: `s.map ??= TileMap.fromText(LEVELS[0].trim(), { "#": 1, o: 2 }); s.seen = s.map.get(1, 1);`,
      edits: [["#.#", "#o#"]],
      seen: 2,
    },
    "says that a new marker in a level has made no foe": {
      top: "const L = `#e..#`; function load() { const map = TileMap.fromText(L, { '#': 1, e: 3 }); const foes = map.find(3).map((c) => (map.set(c.column, c.row, 0), { x: c.x })); return { map, foes }; }",
      update: "if (tick === 0) Object.assign(s, load()); s.seen = s.foes.length;",
      edits: [["#e..#", "#e.e#"]],
      seen: 1,
      notice: /^A map has a new tile 3,/,
    },
    ...Object.fromEntries(
      [
        ["a string constant changes", 'const PLAY = "play";', "PLAY", '"play"', '"playing"'],
        [
          "a number enum becomes a string enum",
          "enum Mode { Title, Play }",
          "Mode.Play",
          "Title, Play",
          'Title = "title", Play = "play"',
        ],
        [
          "an as-const enum is renumbered",
          "const Mode = { Title: 0, Play: 1 } as const;",
          "Mode.Play",
          "Play: 1",
          "Menu: 1, Play: 2",
        ],
        ["a string becomes an enum member", "enum Mode { Walk }", '"walk"', '"walk"', "Mode.Walk"],
      ].map(([title, top, value, from, to]) => [
        `names a stored mode when ${title}`,
        {
          top,
          update: `if (tick === 1) s.mode = ${value}; s.seen = s.mode === ${value};`,
          edits: [[from, to]],
          seen: false,
          notice:
            /^The code now says \S+ where it said "\w+", but state\.mode has|Mode\.Play is \S+ now, and was 1\./,
        },
      ]),
    ),
    "names a stored member of a string enum, whose old text is still a label": {
      top: 'enum Mode { Title = "title", Play = "play" }',
      init: "{ mode: Mode.Title }",
      update:
        'if (tick === 1) s.mode = Mode.Play; s.seen = s.mode === Mode.Play ? "play" : "other";',
      edits: [['"play" }', '"playing" }']],
      seen: "other",
      notice: /says "playing" where it said "play"/,
    },
    "names a renamed string in a Set": {
      init: "{ bag: new Set() }",
      update: 'if (tick === 0) s.bag.add("key"); s.seen = s.bag.has("key");',
      edits: [['"key"', '"goldKey"']],
      seen: false,
      notice: /goldKey/,
    },
    "says that a Set has become an array": {
      top: "const seen = new Set();",
      update: "seen.add(tick); s.seen = [...seen];",
      edits: [
        ["new Set()", "[]"],
        ["seen.add", "seen.push"],
      ],
      seen: [3],
      notice: /^seen is another kind of value now, so it starts anew\. It was Set\(3\)\.$/,
    },
    "says that it cannot tell which item of a list has moved": {
      top: "const foes = [{ x: 10, hp: 9 }, { x: 20, hp: 9 }];",
      update: "if (tick < 3) foes[0].hp--; s.seen = foes.map((f) => f.hp);",
      edits: [
        ["x: 20", "x: 30"],
        ["x: 10", "x: 20"],
      ],
      seen: [9, 9],
      notice:
        /^The save has changed or removed the item that was foes\[0\], so foes\[0\]\.hp has lost its value, which was 6\.$/,
    },
    "withdraws its notice once the game has taken init's new value": {
      top: "const fresh = () => ({ speed: 1 });",
      init: "fresh()",
      update: "if (tick === 20) Object.assign(s, fresh()); s.seen = s.speed;",
      edits: [["speed: 1", "speed: 2"]],
      after: 100,
      seen: 2,
      notice: /speed/,
      then: (shop) => {
        if (shop.notices.length > 0) throw new Error(`stale: ${shop.notices}`);
      },
    },
    "withdraws its notice once the game has reset a variable to its new first value": {
      top: "const START = 3; let lives = START;",
      update: "lives = tick < 20 ? 1 : START; s.seen = lives;",
      edits: [["START = 3", "START = 5"]],
      after: 100,
      seen: 5,
      notice: /^lives now starts as 5, not 3/,
      then: (shop) => assert.deepEqual(shop.notices, []),
    },
    "lets two new closures in init share a new variable": {
      top: "function make() { const s = { gold: 0 }; return s; }",
      init: "make()",
      update: "s.earn?.(); s.seen = [s.gold, s.count?.()];",
      edits: [
        ["return s;", "let n = 0; s.earn = () => (s.gold += ++n); s.count = () => n; return s;"],
      ],
      after: 3,
      seen: [6, 3],
    },
    "lets a factory's new method share an object with its running ones, also after a rewind": {
      top: "function foe() { const at = { x: 0 }; let n = 0; return { step() { n++; return ++at.x; } }; }",
      init: "{ f: foe() }",
      update: "s.seen = [s.f.step(), s.f.pos?.()];",
      edits: [["{ step()", "{ pos() { return at.x + n; }, step()"]],
      seen: [4, 8],
      then: (shop) =>
        assert.deepEqual(
          [shop.run(80).rewind(70).run(1).state.seen, shop.replay().seen],
          [
            [71, 142],
            [71, 142],
          ],
        ),
    },
    "reaches a level whose rows are joined": {
      top: 'const ROWS = ["#o#", "#.#", "#.#"];',
      update: `s.map ??= TileMap.fromText(ROWS.join("\\n"), { "#": 1, o: 2 }); s.seen = [s.map.get(1, 1), s.map.get(1, 2)];`,
      edits: [['"#.#"]', '"#o#"]']],
      seen: [0, 2],
    },
    "gives the fields that a constructor copies to this": {
      top: "class Foe { constructor(x) { Object.assign(this, { x }); } }",
      update: "s.foe ??= new Foe(1); s.seen = { ...s.foe };",
      edits: [["{ x }", "{ x, hp: 3 }"]],
      seen: { x: 1, hp: 3 },
    },
    "names a variable that init now points at a foe which is gone": {
      top: "let boss;",
      init: "((foes) => ({ foes }))([{ x: 1 }])",
      update: "s.foes.length = 0; s.seen = boss;",
      edits: [["({ foes })", "((boss = foes[0]), { foes })"]],
      seen: undefined,
      notice: /^init now sets boss, but to a value that does not fit/,
    },
    "says nothing of a number that is only tuned": {
      top: "const PERIOD = 5, CONFIG = { speed: 1 };",
      update: "if (tick === PERIOD) s.late = true; s.seen = CONFIG.speed;",
      edits: [
        ["PERIOD = 5", "PERIOD = 6"],
        ["speed: 1", "speed: 2"],
      ],
      seen: 2,
    },
  }));

describe("A later save", () => {
  it("names the value that a deleted field of the same name has left behind", async () => {
    const shop = await open(
      "const foe = () => ({ hp: 0, t: 0 });",
      "update(s) { s.foe ??= foe(); s.foe.t += 100; }",
    );
    await shop.run(3).save({
      "game.ts": shop.files["game.ts"].replace(", t: 0", "").replace("s.foe.t += 100;", ""),
    });
    await shop.run(1).edit("hp: 0", "hp: 0, t: []");
    assert.deepEqual(shop.notices, ["t now starts as a list, but is still 300 in state.foe."]);
  });

  it("gives a NaN its new path", async () => {
    const shop = await open(
      "",
      "init: () => ({ foes: [{ x: 0 }] }), update(s, { tick }) { if (tick === 45) s.foes[0].x += s.v; }",
    );
    await shop.run(93).edit("foes", "mobs");
    assert.match(shop.notices.join(), /^state\.mobs\[0\]\.x became NaN in tick 45/);
  });
});

describe("Game State", () => {
  it("lists the classes and the closures that hold data", async () => {
    const shop = await open(
      "class Foe { static next = 1; } class Plain {} const counter = () => { let n = 0; return () => ++n; }; const count = counter();",
      "update() { Foe.next++; count(); new Plain(); }",
    );
    const list = (...path) =>
      stateQueries(shop.runtime)
        .state({ path })
        .rows.map(({ label, preview }) => `${label} ${preview}`);
    shop.run(2);
    assert.deepEqual(
      [list(-1).map((row) => row.split(" ")[0]), list(-1, "Foe"), list(-1, "count")],
      [["Foe", "count"], ["next 3"], ["n 2"]],
    );
  });
});
