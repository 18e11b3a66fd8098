import assert from "node:assert/strict";
import { itFollows } from "./edit-cases";

describe("A field that a statement gives to a new object", () => {
  const foe =
    "class Foe { constructor(boss) { this.x = 1; this.reset(); } reset() { this.y = 2; } hit() { this.y--; } }";
  const update = "s.foe ??= new Foe(true); s.seen = { ...s.foe };";
  itFollows({
    "reaches live objects from a method that the constructor calls": {
      top: foe,
      update,
      edits: [["this.y = 2;", "this.y = 2; this.mp = 4;"]],
      seen: { x: 1, y: 2, mp: 4 },
    },
    "does not come from any other method": {
      top: foe,
      update,
      edits: [["this.y--;", "this.y--; this.stun = 4;"]],
      seen: { x: 1, y: 2 },
    },
    "does not come from a callback that the constructor makes": {
      top: foe,
      update,
      edits: [["this.x = 1;", "this.x = 1; const later = () => { this.stun = 4; }; void later;"]],
      seen: { x: 1, y: 2 },
    },
    "has the value that it is given last": {
      top: foe,
      update,
      edits: [
        ["this.x = 1;", "this.x = 1; this.mp = 1;"],
        ["this.y = 2;", "this.y = 2; this.mp = 4;"],
      ],
      seen: { x: 1, y: 2, mp: 4 },
    },
    "is named in a notice if a condition may give it another value": {
      top: foe,
      update,
      edits: [["this.x = 1;", "this.x = 1; this.hp = 3; if (boss) this.hp = 30;"]],
      seen: { x: 1, y: 2 },
      notice:
        /^The new field hp is missing from state\.foe, since its value depends on how each was made\.$/,
    },
    "is named in a notice if the constructor may return before it": {
      top: foe,
      update,
      edits: [["this.reset();", "this.reset(); if (boss) return; this.hp = 3;"]],
      seen: { x: 1, y: 2 },
      notice: /^The new field hp is missing from state\.foe,/,
    },
    "reaches live objects from right after their literal": {
      top: "function make(x) { const foe = { x }; foe.vx = 2; return foe; }",
      update: "s.foe ??= make(1); s.other ??= { x: 5 }; s.seen = [s.foe, s.other];",
      edits: [["foe.vx = 2;", "foe.vx = 2; foe.hp = 3;"]],
      seen: [{ x: 1, vx: 2, hp: 3 }, { x: 5 }],
    },
  });
});

describe("A literal that is wrapped in another", () => {
  itFollows({
    "is the same literal if TypeScript has wrapped it, to return it from an extracted function": {
      top: "function make(x) { let made = 0; made++;\nreturn { x, hp: 3 }; }",
      update: "s.seen ??= make(1);",
      edits: [
        ["return { x, hp: 3 }; }", "return { __return: { x, hp: 3 }, made }; }"],
        ["make(1)", "make(1).__return"],
      ],
      seen: { x: 1, hp: 3 },
    },
    "has lost its fields if its author has wrapped it": {
      top: "const make = (x) => ({ x, hp: 3 });",
      update: "s.seen ??= make(1);",
      edits: [["{ x, hp: 3 }", "{ body: { x, hp: 3 } }"]],
      seen: { x: 1, hp: 3 },
      notice: /The new field body is missing from state\.seen/,
    },
  });
});

describe("A field whose first value takes another type", () => {
  itFollows({
    "is named for the objects that a literal has made": {
      top: "const make = (x) => ({ x, speed: 1 });",
      update: "s.foes ??= [make(1), make(2)]; s.seen = s.foes[0].speed;",
      edits: [["speed: 1", "speed: { x, y: 0 }"]],
      seen: 1,
      notice: /^speed now starts as an object, but is still 1 in state\.foes\[0\] and 1 more\.$/,
    },
    "is named for a #private field, until play gives it a value of the new type": {
      top: "class Hero { #bag = 'key'; fill() { this.#bag = [0]; } }",
      update: "s.hero ??= new Hero(); if (tick === 4) s.hero.fill(); s.seen = 0;",
      edits: [["#bag = 'key'", "#bag = []"]],
      seen: 0,
      notice: /^#bag now starts as a list, but is still "key" in state\.hero\.$/,
      then: (shop) => assert.deepEqual(shop.run(200).notices, []),
    },
    "is not named where the objects have that type already": {
      top: "const make = (speed) => ({ speed: speed, target: null });",
      update: "s.foe ??= make(2); s.seen = s.foe.speed;",
      edits: [
        ["speed: speed", "speed: 3"],
        ["target: null", "target: false"],
      ],
      seen: 2,
    },
  });
});
