// The ways in which a growing game is rearranged by hand, a few lines at a time.
import assert from "node:assert/strict";
import { open } from "../support/workshop";
import { itFollows } from "./edit-cases";

describe("A game that is rearranged by hand keeps", () => {
  const counter = (name) => `class Door {\n${name} = 9;\nhit() { return --this.${name}; }\n}`;
  const hit = "s.door ??= new Door();\ns.seen = s.door.hit();";
  itFollows({
    "a field that becomes #private": {
      top: counter("hp"),
      update: hit,
      edits: [["hp", "#hp"]],
      seen: 5,
    },
    "a field that becomes public": {
      top: counter("#hp"),
      update: hit,
      edits: [["#hp", "hp"]],
      seen: 5,
    },
    "a #private field that moves to a new base class": {
      top: counter("#hp"),
      update: hit,
      edits: [
        ["class Door {", "class Thing {"],
        ["}\n}", "}\n}\nclass Door extends Thing {}"],
      ],
      seen: 5,
    },
    "a variable whose new name another has had": {
      top: "let score = 0;\nlet best = 0;",
      update:
        "score += 1;\nif (tick > 0) best = best * 2 + 10;\ns.seen = [score];\ns.seen.push(best);",
      edits: [
        ["best", "record"],
        ["score", "best"],
      ],
      seen: [4, 70],
    },
    "a field whose new name another has had": {
      update:
        "s.box ??= { w: 0, h: 0 };\ns.box.w += 1;\ns.box.h += 10;\ns.seen = [s.box.w, s.box.h];",
      edits: [
        [/\bh\b/g, "tall"],
        [/\bw\b/g, "h"],
      ],
      seen: [4, 40],
    },
    "a renamed field that has another place and value in its literal": {
      update: "s.foe ??= { hp: 9, x: 0 };\ns.seen = --s.foe.hp;",
      edits: [
        ["hp: 9, x: 0", "x: 0, hp: 20"],
        ["hp", "life"],
      ],
      seen: 5,
    },
    "a closure that becomes a module-level function": {
      top: "let rings = 0;\nconst make = () => [() => ++rings];",
      init: "{ bells: make() }",
      update: "s.seen = s.bells[0]();",
      edits: [
        [
          "const make = () => [() => ++rings]",
          "const ring = () => ++rings;\nconst make = () => [ring]",
        ],
      ],
      seen: 4,
    },
    "a field that moves from the constructor to a method": {
      top: "class Foe {\nconstructor() {\nthis.hp = 9;\n}\n}",
      update: "s.foe ??= new Foe(); s.seen = --s.foe.hp;",
      edits: [["this.hp = 9;", "this.reset();\n}\nreset() {\nthis.hp = 9;"]],
      seen: 5,
    },
    "the place of a generator whose value is extracted into a constant": {
      top: "function* count() {\nfor (let n = 0; ; n++) {\nyield n * 10;\n}\n}",
      init: "{ run: count() }",
      update: "s.seen = s.run.next().value;",
      edits: [["yield n * 10;", "const pause = n * 10;\nyield pause;"]],
      seen: 30,
    },
    "the place of a generator whose yield is extracted into another": {
      top: "function* count() {\nlet n = 0;\nwhile (true) {\nfor (const step of [1, 2]) {\nyield n + step;\n}\nn += 10;\n}\n}",
      init: "{ run: count() }",
      update: "(s.seen ??= []).push(s.run.next().value);",
      edits: [
        ["for (const step of [1, 2]) {\nyield n + step;\n}\n", "yield* both(n);\n"],
        [
          "function* count",
          "function* both(n) {\nfor (const step of [1, 2]) {\nyield n + step;\n}\n}\nfunction* count",
        ],
      ],
      after: 2,
      seen: [1, 2, 11, 12, 21],
    },
  });
});

describe("A function that a save declares in a running generator", () => {
  it("is there after another save, with no tick between", async () => {
    const shop = await open(
      "function* count() {\nfor (let n = 0; ; n++) yield n;\n/* helper */\n}",
      "init: () => ({ run: count() }), update(s) { s.seen = s.run.next().value; }",
    );
    await shop
      .run(3)
      .edit("yield n;\n/* helper */", "yield twice(n);\nfunction twice(x) { return 2 * x; }");
    await shop.edit("width: 8", "width: 9");
    assert.deepEqual([shop.run(1).notices, shop.state.seen], [[], 6]);
  });
});

describe("An object that play has made gets", () => {
  itFollows({
    "a new field in the save that renames another": {
      update: "s.foe ??= { x: 1, y: 2 };\ns.seen = [s.foe.y, s.foe.hp];",
      edits: [
        ["x: 1, y: 2", "hp: 3, x: 1, top: 2"],
        [".y", ".top"],
      ],
      seen: [2, 3],
    },
    "the fields of a new base class": {
      top: "class Foe { x = 1; }",
      update: "s.foe ??= new Foe(); s.seen = [s.foe.x++, s.foe.hp];",
      edits: [["class Foe", "class Actor { hp = 3; x = 0; }\nclass Foe extends Actor"]],
      seen: [4, 3],
    },
    "the fields of a new spread": {
      top: "const BASE = { hp: 3, x: 0 };",
      update: "s.foe ??= { x: 1 }; s.seen = [s.foe.x, s.foe.hp, BASE.hp];",
      edits: [["{ x: 1 }", "{ ...BASE, x: 1 }"]],
      seen: [1, 3, 3],
    },
    "the method that an arrow function has become": {
      top: "class Foe {\nx = 0;\ngo = () => (this.x += 1);\n}",
      update: "s.foe ??= new Foe(); s.seen = s.foe.go();",
      edits: [["go = () => (this.x += 1);", "go() { return (this.x += 100); }"]],
      seen: 103,
    },
    "the getter that a field has become, at module level too": {
      top: "class Foe {\nx = 0;\nright = 0;\n}\nconst boss = new Foe();",
      update:
        "s.foe ??= new Foe();\nfor (const foe of [s.foe, boss]) { foe.x++; foe.right++; }\ns.seen = [s.foe.right, boss.right];",
      edits: [
        ["right = 0;", "get right() { return this.x + 10; }"],
        ["foe.right++;", ""],
      ],
      seen: [14, 14],
      notice:
        /no longer has boss\.right, which was 3[^]*no longer has state\.foe\.right, which was 3/,
    },
  });

  it("a new field after earlier saves have added and deleted others", async () => {
    const shop = (await open("", "update(s) { s.foe ??= { x: 1, speed: 2, y: 3 }; }")).run(3);
    await shop.edit("x: 1,", "size: 4, x: 1,");
    await shop.edit("speed: 2, ", "");
    await shop.edit("y: 3", "y: 3, hp: 5");
    assert.deepEqual([shop.state.foe.size, shop.state.foe.hp, shop.notices], [4, 5, []]);
  });
});

describe("A save tells of", () => {
  itFollows({
    "a field that has moved into another object": {
      init: "{ level: 1 }",
      update: "s.seen = s.level++;",
      edits: [
        ["level: 1", "progress: { level: 1 }"],
        ["s.level", "s.progress.level"],
      ],
      seen: 1,
      notice: /^The code no longer has state\.level, which was 4\. [^\n]*$/,
    },
    "a string that the game has stored, and the code has renamed": {
      top: "let mode = 'title';",
      update: "if (tick === 1) mode = 'playing';\ns.seen = mode === 'playing';",
      edits: [["playing", "play"]],
      seen: false,
      notice: /^The code now says "play" where it said "playing", but mode has the old text\.$/,
    },
    "the objects of a literal that has become a class": {
      top: "const shots = [];",
      update: "shots.push({ x: tick });\ns.seen = shots.length;",
      edits: [
        ["const shots", "class Shot { constructor(x) { this.x = x; } }\nconst shots"],
        ["{ x: tick }", "new Shot(tick)"],
      ],
      seen: 4,
      notice: /^The code now has new Shot\(\) where it had a literal\..*: shots\[0\] and 2 more\.$/,
    },
    "a renamed variable whose old name is used for another": {
      top: "let score = 0;",
      update: "score += 1;\ns.seen = [score];",
      edits: [
        ["score", "coins"],
        ["let coins = 0;", "let coins = 0;\nlet score = 0;"],
      ],
      seen: [1],
      notice: /^The new coins stands where score stood, but starts anew\..* keeps the value 3\.$/,
    },
    "a list that has gone once, though play has replaced it": {
      top: "let shots = [];",
      update: "shots.push(tick); shots = shots.filter(Boolean);\ns.seen = 1;",
      edits: [[/.*shots.*/g, ""]],
      seen: 1,
      notice: /^The code no longer has shots, which was Array\(2\) \[1, 2\]\. [^\n]*$/,
    },
    "no object that the game has let go of": {
      top: "let shots = [];",
      update: "if (tick === 0) shots.push({ x: tick });\nshots = shots.slice(1);\ns.seen = 1;",
      edits: [["x: tick", "x: tick, from: tick + 1"]],
      seen: 1,
    },
    "no missing field when an empty init gets its first": {
      update: "s.seen = s.level;",
      edits: [["({}),\n", "({ level: 1 }),\n"]],
      seen: 1,
    },
    "no other first value for a new field that the running object gets": {
      top: "const make = () => ({ x: 1 });",
      init: "{ foes: [make()] }",
      update: "s.seen = s.foes[0].hp;",
      edits: [["x: 1", "hp: 3, x: 2"]],
      seen: 3,
      notice: /^init now gives state\.foes\[0\]\.x = 2, not 1\. /,
    },
  });

  it("a deleted field of a module-level object once", async () => {
    const shop = (await open("const hero = { x: 0, hp: 9 };", "update() { hero.hp--; }")).run(3);
    await shop.save({ "game.ts": shop.files["game.ts"].replace(/, hp: 9|hero\.hp--;/g, "") });
    assert.match(shop.notices.join(), /^The code no longer has hero\.hp, which was 6\./);
    assert.deepEqual((await shop.edit("width: 8", "width: 9")).notices, []);
  });

  it("an unused variable in whose place another is written", async () => {
    const shop = (await open("let score = 0;", "update(s) {\nscore++;\n}")).run(3);
    await shop.edit("score++;", "/* later */");
    const text = shop.files["game.ts"].replace("score", "level");
    await shop.save({ "game.ts": text.replace("/* later */", "s.seen = level++;") });
    assert.equal(shop.run(1).state.seen, 0);
    assert.match(shop.notices.join(), /^The code no longer has score, which was 3\./);
  });
});
