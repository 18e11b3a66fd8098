import { itFollows } from "./edit-cases";

describe("A rename", () => {
  itFollows({
    "keeps two variables that began alike": {
      top: "let a = 0, b = 0;",
      update: "a++; b += 2; s.seen = [a, b];",
      edits: [
        [/\ba\b/g, "coins"],
        [/\bb\b/g, "gems"],
      ],
      seen: [4, 8],
    },
    "keeps the values of names that are swapped": {
      top: `let one = 0, two = 0; const hud = { up: 0, down: 0 }; const KINDS = { bat: { v: 1 }, rat: { v: 2 } };
        class Pair { #in = 0; #out = 0; step() { return [++this.#in, (this.#out += 2)]; } }
        function counter() { let near = 0, far = 0; return () => [++near, (far += 2)]; }`,
      init: "{ left: 0, right: 0, pair: new Pair(), count: counter() }",
      update: `if (tick === 0) s.kind = KINDS.bat; else if (tick < 0) s.kind = KINDS.rat;
        s.seen = [++one, (two += 2), ++hud.up, (hud.down += 2), ++s.left, (s.right += 2), ...s.pair.step(), ...s.count(), s.kind.v];`,
      edits: ["one two", "up down", "left right", "#in #out", "near far", "bat rat"].map((pair) => {
        const [a, b] = pair.split(" ");
        return [RegExp(`(?<!\\w)(${a}|${b})\\b`, "g"), (name) => (name === a ? b : a)];
      }),
      seen: [4, 8, 4, 8, 4, 8, 4, 8, 4, 8, 1],
    },
    "is not two arguments that change places": {
      top: "let one = 0, two = 0; const list = (a, b) => [a, b];",
      update: "s.seen = list(++one, (two += 2));",
      edits: [["++one, (two += 2)", "++two, (one += 2)"]],
      seen: [7, 5],
    },
    "is not two fields that change places in their literal": {
      top: "const hud = { up: 0, down: 0 };",
      update: "hud['u' + 'p'.repeat(1)]++; s.seen = JSON.stringify(hud);",
      edits: [["up: 0, down: 0", "down: 0, up: 0"]],
      seen: '{"down":0,"up":4}',
    },
    "keeps a field of a module-level object that takes the name which another has given up": {
      top: "const hud = { best: 0, score: 0 };",
      update: "hud.best += 10; hud.score++; s.seen = [hud.best, 0, hud.score];",
      edits: [
        ["best", "record"],
        ["score", "best"],
      ],
      seen: [40, 0, 4],
    },
    "keeps a #private field that takes the name which another has given up": {
      top: "class Hud { #best = 0; #score = 0; step() { this.#best += 10; return [this.#best, 0, ++this.#score]; } }",
      init: "{ hud: new Hud() }",
      update: "s.seen = s.hud.step();",
      edits: [
        ["best", "record"],
        ["score", "best"],
      ],
      seen: [40, 0, 4],
    },
    "keeps a field that one literal declares, and that other objects are only assigned": {
      top: "const hero = () => ({ stun: 0, name: 'a' });",
      update:
        "s.hero ??= hero(); s.foe ??= { x: 1 }; if (tick === 0) s.foe.stun = 9; s.seen = [++s.hero.stun, --s.foe.stun];",
      edits: [["stun", "dazed"]],
      seen: [4, 5],
    },
    "keeps a variable that gets a new neighbour": {
      top: "let foes;",
      update: "if (tick === 0) foes = [1, 2, 3]; s.seen = foes?.length ?? -1;",
      edits: [
        ["let foes;", "let boss, foes;"],
        ["foes", "enemies"],
      ],
      seen: 3,
    },
    "is not an unrelated variable in the same place": {
      top: "let score = 0;",
      update: "score += 10; s.seen = score;",
      edits: [
        ["score += 10; ", ""],
        ["score", "level"],
      ],
      seen: 0,
      notice: /^The code no longer has score, which was 30\./,
    },
    "is not a variable whose uses have changed too": {
      top: "let score = 0;",
      update: "score += 10; s.seen = score;",
      edits: [
        ["score += 10", "score -= 1"],
        ["score", "lives"],
      ],
      seen: -1,
      notice: /score, which was 30/,
    },
    "keeps fields of the state, of a literal, of a class and of a module-level object": {
      top: `const hud = { combo: 0 }; class Door { open = 0; #knocks = 0; static made = 0; knock() { Door.made++; return ++this.#knocks; } }`,
      init: "{ time: 0, foes: [], door: new Door() }",
      update: `if (tick === 0) s.foes.push({ x: 0, hp: 100, y: 0 });
        s.foes[0].stun ??= 5;
        s.seen = [++s.time, --s.foes[0].hp, ++s.foes[0].stun, ++hud.combo, ++s.door.open, s.door.knock(), Door.made, Object.keys(s.foes[0])];`,
      edits: [
        ["time", "clock"],
        ["foes", "enemies"],
        ["hp", "health"],
        ["stun", "daze"],
        ["combo", "chain"],
        ["hud", "panel"],
        ["open", "ajar"],
        ["#knocks", "#taps"],
        ["made", "count"],
        ["Door", "Gate"],
      ],
      seen: [4, 96, 9, 4, 4, 4, 4, ["x", "health", "y", "daze"]],
    },
    "leaves another class's field of that name alone": {
      top: "class Hero { hp = 10; hurt() { return --this.hp; } }\nclass Foe { hp = 50; heal() { return ++this.hp; } }",
      update:
        "s.both ??= [new Hero(), new Foe()]; s.seen = [s.both[0].hurt(), s.both[1].heal(), ...s.both.map(Object.keys)];",
      edits: [
        ["hp = 50", "life = 50"],
        ["++this.hp", "++this.life"],
      ],
      seen: [6, 54, ["hp"], ["life"]],
    },
    "leaves the engine's own fields alone": {
      top: "",
      update:
        "s.me ??= { name: 'Ann', tick: 0 }; s.seen = [s.me.name, ++s.me.tick, Math.round(performance.now())];",
      edits: [
        ["name", "title"],
        ["tick: 0", "age: 0"],
        ["me.tick", "me.age"],
      ],
      seen: ["Ann", 4, 50],
    },
    "keeps what a closure and a generator have": {
      top: `const counter = (start) => { let n = start; return () => ++n; };
        function* walk(speed) { let x = 0; for (const step of [1, 2, 3, 4, 5]) { x += step * speed; yield x; } }
        const early = counter(100);`,
      init: "{ next: counter(0), path: walk(2) }",
      update: "s.seen = [s.next(), early(), s.path.next().value];",
      edits: [
        [/\bn\b/g, "count"],
        [/\bx\b/g, "far"],
        ["speed", "pace"],
        ["step", "leg"],
        ["walk", "run"],
        ["counter", "tally"],
      ],
      seen: [4, 104, 20],
    },
    "keeps a frozen object's field, and it stays frozen": {
      update:
        "s.spot ??= Object.freeze({ col: tick + 7, row: 1 }); s.seen = [s.spot.col, Object.isFrozen(s.spot)];",
      edits: [["col", "column"]],
      seen: [7, true],
    },
  });
});

describe("What a save drops is named with its value:", () => {
  itFollows({
    "a variable that has moved into the state": {
      top: "let score = 0;",
      update: "score++; s.seen = score;",
      edits: [
        ["let score = 0;", ""],
        ["score++; s.seen = score", "s.score++; s.seen = s.score"],
        ["({})", "({ score: 0 })"],
      ],
      seen: 1,
      notice: /^The code no longer has score, which was 3\./,
    },
    "a field that has been replaced by another": {
      update: "s.foe ??= { hp: 100 }; s.foe.hp -= 2; s.seen = s.foe.hp;",
      edits: [
        ["{ hp: 100 }", "{ life: 5 }"],
        ["s.foe.hp -= 2; s.seen = s.foe.hp", "s.seen = s.foe.life"],
      ],
      seen: 5,
      notice: /^The code no longer uses state\.foe\.hp, which was 94\./,
    },
    "a variable of a closure": {
      top: "function counter() { let n = 0; return () => ++n; }",
      init: "{ next: counter() }",
      update: "s.seen = s.next();",
      edits: [["let n = 0; return () => ++n;", "let total = 0; return () => (total += 5);"]],
      seen: 5,
      notice: /no longer has n, which was 3\./,
    },
    "the number of an enum's member": {
      top: "enum Mode { Walk, Run }",
      update: "s.mode ??= Mode.Run; s.seen = Mode[s.mode];",
      edits: [["{ Walk,", "{ Idle, Walk,"]],
      seen: "Walk",
      notice:
        /Mode\.Run is 2 now, and was 1\. Where the game has stored it, 1 stays, and means Walk\./,
    },
    "and one loss hides no other": {
      top: "let lives = 3, gone = 0;",
      init: "{ speed: 1 }",
      update: "lives--;\ngone++;\ns.seen = lives;",
      edits: [
        ["lives = 3, gone = 0", "lives = 5"],
        ["gone++;", ""],
        ["speed: 1", "speed: 2"],
      ],
      seen: -1,
      notice: /lives now starts as 5, not 3[^]*gone, which was 3[^]*state\.speed = 2, not 1/,
    },
    "another pattern in init": {
      init: "{ word: /cat/ }",
      update: "s.seen = s.word.source;",
      edits: [["/cat/", "/dog/"]],
      seen: "cat",
      notice: /^init now gives state\.word = \/dog\/, not \/cat\//,
    },
    "but nothing is said of a field whose key is a symbol": {
      top: "const KEY = Symbol('key'), counts = { [KEY]: 0 };",
      update: "s.seen = ++counts[KEY];",
      edits: [["width: 8", "width: 9"]],
      seen: 4,
    },
  });
});
