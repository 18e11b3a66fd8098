import assert from "node:assert/strict";
import { itFollows } from "./edit-cases";

const COUNTER = `function counter(step) {
  let n = 0;
  return { up: () => (n += step), read: () => n };
}`;
const counting = {
  top: COUNTER,
  init: "{ c: counter(1) }",
  update: "s.c.up(); s.seen = s.c.read();",
};

describe("A closure that is running", () => {
  itFollows({
    "takes an edit of its body": {
      ...counting,
      edits: [["n += step", "n += 10 * step"]],
      seen: 13,
    },
    "is told from one that is added in front of it": {
      top: "const after = (ticks, act) => ({ ticks, act });",
      update:
        "s.timers ??= [];\nif (tick === 0) s.timers.push(after(10, () => 'old'));\ns.seen = s.timers[0].act();",
      edits: [
        [
          "if (tick === 0)",
          "if (tick === 9) s.timers.push(after(10, () => 'new'));\nif (tick === 0)",
        ],
      ],
      seen: "old",
    },
    "shares a new variable with its siblings": {
      ...counting,
      init: "{ c: counter(1), other: counter(1) }",
      update: "s.c.up(); s.seen = [s.c.read(), s.other.read()];",
      edits: [
        ["let n = 0;", "let n = 0, calls = 100;"],
        ["(n += step)", "(calls++, n += step)"],
        ["() => n }", "() => n + calls }"],
      ],
      seen: [105, 100],
    },
    "takes an edit of a constant that it has captured": {
      top: "function mover() { const speed = 1; let x = 0; return () => (x += speed); }",
      init: "{ move: mover() }",
      update: "s.seen = s.move();",
      edits: [["speed = 1", "speed = 10"]],
      seen: 13,
    },
    "calls a new helper beside it": {
      ...counting,
      edits: [
        ["(n += step)", "add()"],
        ["  let n = 0;", "  let n = 0;\n  function add() { return (n += step); }"],
      ],
      seen: 4,
    },
    "keeps its old code, with the game's variables, if the new needs what it never had": {
      top: "let score = 0;\nfunction scorer(points, bonus) { return () => (score += points); }",
      update: "s.add ??= scorer(1, 50); s.add(); s.seen = score;",
      edits: [["+= points", "+= points + bonus"]],
      seen: 4,
      notice:
        /^state\.add is a function in scorer, whose new code needs bonus.*It goes on with its old code\./,
    },
    "keeps its old code if that is deleted, and the notice goes when it does": {
      update:
        "s.timers ??= [];\nif (tick === 0) s.timers.push(function ring() { s.seen = 'rung'; });\nif (tick === 10) s.timers.pop()();",
      edits: [[/if \(tick === 0\).*/g, ""]],
      after: 60,
      seen: "rung",
      notice: /^state\.timers\[0\] is the function ring, which the code no longer has/,
      then: (shop) => assert.deepEqual(shop.notices, []),
    },
    "reaches instances as a new field": {
      top: "class Door { #opened = 0; }",
      update: "s.door ??= new Door(); s.seen = s.door.knock?.();",
      edits: [["#opened = 0;", "#opened = 0; knock = () => ++this.#opened;"]],
      after: 2,
      seen: 2,
    },
  });
});

const SCRIPT = `function* wait(ticks) { for (let left = ticks; left > 0; left--) yield; }
function* boss(log) {
  const name = "boss";
  log.push("enter");
  yield* wait(2);
  log.push("fire");
  yield* wait(4);
  log.push(name);
}`;
const scripted = {
  top: SCRIPT,
  init: "{ seen: [] }",
  update: "(s.script ??= boss(s.seen)).next();",
  after: 9,
};

describe("A generator that is running", () => {
  itFollows({
    "goes on from the same yield, with what has been added after it": {
      ...scripted,
      edits: [
        ["  yield* wait(2);", "  yield* wait(1);\n  yield* wait(2);"],
        ["log.push(name);", "log.push(name, 'end');"],
      ],
      seen: ["enter", "fire", "boss", "end"],
    },
    "is not taken for the same one in front of it": {
      ...scripted,
      edits: [
        ["  yield* wait(4);", "  yield* wait(3);\n  log.push('skipped');\n  yield* wait(4);"],
      ],
      seen: ["enter", "fire", "boss"],
    },
    "takes an edit of a constant, and a new variable": {
      ...scripted,
      edits: [
        ['name = "boss";', 'name = "king";\n  let times = 2;'],
        ["log.push(name);", "log.push(name.repeat(times++));"],
      ],
      seen: ["enter", "fire", "kingking"],
    },
    "goes on inside a loop and a try that have been put around its yield": {
      ...scripted,
      edits: [
        [
          "  yield* wait(4);",
          "  for (let round = 0; round < 2; round++) {\n  try {\n  yield* wait(4);\n  } finally {\n  log.push(round);\n  }\n  }",
        ],
      ],
      seen: ["enter", "fire", 0, 1, "boss"],
    },
    "finishes under its old code if its yield is gone, and the notice names that": {
      ...scripted,
      edits: [
        ["  yield* wait(4);\n", ""],
        ["push(name)", "push('new')"],
      ],
      seen: ["enter", "fire", "boss"],
      notice:
        /^state\.script is the generator boss, which stands at `yield\* wait\(4\)`, and the code no longer has that/,
    },
    "is named by its call if another one runs it": {
      ...scripted,
      edits: [["left--) yield;", "left--);"]],
      seen: ["enter", "fire", "boss"],
      notice: /^state\.script\.wait\(\) is the generator wait, which stands at `yield`/,
    },
    "makes up no value for a variable that it should have worked out": {
      ...scripted,
      edits: [
        ['  log.push("enter");', '  const count = log.push("enter");'],
        ["push(name)", "push(count)"],
      ],
      seen: ["enter", "fire", "boss"],
      notice: /whose new code needs count/,
    },
  });
});

describe("A new field", () => {
  itFollows({
    "reaches what a literal with a spread has made": {
      top: "const BASE = { speed: 1 };",
      init: "{ foes: [] }",
      update: "if (tick === 1) s.foes.push({ ...BASE, x: 1 }); s.seen = s.foes;",
      edits: [
        ["x: 1 }", "x: 1, hp: 3 }"],
        ["speed: 1 }", "speed: 1, size: 8 }"],
      ],
      seen: [{ speed: 1, x: 1, hp: 3, size: 8 }],
    },
    "reaches one of two literals that look alike, by the list that it fills": {
      init: "{ foes: [], sparks: [] }",
      update:
        "if (tick === 1) s.foes.push({ x: tick, y: tick });\nif (tick === 1) s.sparks.push({ x: tick, y: tick });\ns.seen = [s.foes, s.sparks];",
      edits: [["foes.push({ x: tick, y: tick", "foes.push({ x: tick, y: tick, hp: 3"]],
      seen: [[{ x: 1, y: 1, hp: 3 }], [{ x: 1, y: 1 }]],
    },
    "reaches one of two that differ in a constant": {
      top: "const bat = (x) => ({ kind: 'bat', x });\nconst rat = (x) => ({ kind: 'rat', x });",
      update: "s.seen ??= [bat(1), rat(2)];",
      edits: [["'bat', x", "'bat', x, wings: [2]"]],
      seen: [
        { kind: "bat", x: 1, wings: [2] },
        { kind: "rat", x: 2 },
      ],
    },
    "is named where two literals cannot be told apart, until those objects are gone": {
      top: "const foe = (a) => ({ a });\nconst spark = (a) => ({ a });",
      update: "s.seen ??= [foe(1), spark(2)]; if (tick === 5) s.seen = [];",
      edits: [["foe = (a) => ({ a", "foe = (a) => ({ a, hp: 3"]],
      after: 60,
      seen: [],
      notice:
        /^The new field hp is missing from state\.seen\[0\] and 1 more, since other code makes objects that look the same\.$/,
      then: (shop) => assert.deepEqual(shop.notices, []),
    },
    "reaches an object that only a closure has": {
      top: "function make() { const own = { n: 0 }; return () => ({ ...own }); }",
      update: "s.get ??= make(); s.seen = s.get();",
      edits: [["n: 0", "n: 0, m: 1"]],
      seen: { n: 0, m: 1 },
    },
  });
});

const LEVEL = "TileMap.fromText(`\n#..\n...\n`, { '#': 1, o: 2 })";

describe("A map from text", () => {
  for (const [where, parts] of Object.entries({
    init: { init: `{ map: ${LEVEL} }`, update: "" },
    update: { update: `s.map ??= ${LEVEL};` },
    "the top level": { top: `const map = ${LEVEL};`, update: "s.map = map;" },
  })) {
    const update = `${parts.update} if (tick === 1) s.map.set(2, 1, 7); s.seen = [...s.map.tiles];`;
    itFollows({
      [`from ${where} takes an edit, and keeps the cells that play has changed`]: {
        ...parts,
        update,
        edits: [["#..\n...", ".o.\n#.#"]],
        seen: [0, 2, 0, 1, 0, 7],
      },
      [`from ${where} takes a new kind of tile, and another number for an old one`]: {
        ...parts,
        update,
        edits: [
          ["#..\n...", "#.x\n..."],
          ["'#': 1, o: 2", "'#': 4, o: 2, x: 3"],
        ],
        seen: [4, 0, 3, 0, 0, 7],
      },
      [`from ${where} keeps its own cells if it gets another size`]: {
        ...parts,
        update,
        edits: [["#..\n...", "#...\n...."]],
        seen: [1, 0, 0, 0, 0, 7],
        notice: /A map has another size/,
      },
    });
  }

  const update = "s.map ??= TileMap.fromText('#.', LEGEND); s.seen = [...s.map.tiles];";
  itFollows({
    "takes an edit of a legend at the top level": {
      top: "const LEGEND = { '#': 1 };",
      update,
      edits: [["'#': 1", "'#': 5"]],
      seen: [5, 0],
    },
    "says which character its legend lacks": {
      top: "const LEGEND = { '#': 1 };",
      update,
      edits: [["'#.'", "'#x'"]],
      seen: [1, 0],
      notice: /has "x" in row 1, column 2, but its legend does not\. The running game keeps/,
    },
  });
});

describe("A layer that draw caches behind a dirty flag", () => {
  for (const [what, top, update, flag] of [
    ["is set in a tick", "let dirty = false;", "if (tick === 5) dirty = true;", "dirty"],
    ["is set at the start too", "let dirty = true;", "if (tick === 45) dirty = true;", "dirty"],
    [
      "is first set long after draw began to cache",
      "let dirty = false, frames = 0;",
      "if (tick === 45) dirty = true;",
      "dirty",
    ],
  ]) {
    itFollows({
      [`stays through a save and a rewind when the flag ${what}`]: {
        top: `import { drawInto } from "framepull"; const layer = new Sprite(8, 8); ${top}`,
        update,
        draw: `${top.includes("frames") ? "frames++;" : ""} screen.clear(0); if (${flag}) drawInto(layer, (to) => to.clear(0xff0000)); ${flag} = false; screen.sprite(layer, 0, 0);`,
        ticks: 100,
        edits: [["screen.clear(0)", "screen.clear(1)"]],
        then: (shop) =>
          assert.deepEqual(
            [shop.pixels[0], shop.rewind(95).pixels[0], shop.notices],
            [0xff0000, 0xff0000, []],
          ),
      },
    });
  }
});
