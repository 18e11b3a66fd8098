import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { Simulation } from "../../../extension/simulation/simulation";
import { portable } from "../../../extension/simulation/state/snapshot";
import { build, bundleOnce } from "../bundler/project";
import { holds } from "../support/seeded";
import { source, Workshop } from "../support/workshop";

describe("Instrumented code", () => {
  /** Each is the body of a function. What it returns must be what the engine gives for it unbuilt. */
  const TRICKY = [
    "let a = 1; const o = { a, get b() { return a; }, set b(v) { a = v; }, async *c() {}, 'd e'() { return a; }, 5() { return a; } }; o.b = 4; return [o.a, o['d e'](), o[5](), o.c.name, o['d e'].name];",
    "return hoisted(); function hoisted() { return typeof later; } function later() {}",
    "'use strict'; const n = 2; function twice() { return 2 * n; } return twice();",
    "const fib = function self(n) { return n < 2 ? n : [() => self(n - 1), () => self(n - 2)].reduce((sum, f) => sum + f(), 0); }; return fib(10);",
    "class A { constructor(f) { this.f = f; } } class B extends A { x = 3; constructor() { super(() => this.x); this.g = () => () => this.x; } } return [new B().f(), new B().g()()];",
    "class A { #x = 1; static #n = 0; get #y() { return this.#x + 1; } static up() { return ++A.#n; } all(o) { [this.#x] = [5]; return [this.#y, o?.#x, #x in {}, JSON.stringify(this)]; } } return [A.up(), new A().all()];",
    "class A { #id = (0, 1); #none; #f = () => this.#id; constructor(id) { this.#id = id; this.v = 1; Object.freeze(this); } up() { return [++this.#id, this.#none, this.#f()]; } } class B { #id; constructor(id) { this.#id = id; } id() { return this.#id; } } const a = new A(5); return [a.up(), Reflect.set(a, 'v', 2), Object.assign(new B(2), new B(1)).id()];",
    "const base = { hi() { return 'hi'; } }; const n = 1; return { __proto__: base, hi() { return super.hi() + n; } }.hi();",
    "function P(a, b) { this.sum = a + b; } const Q = P.bind(null, 1), keys = { bind: (key) => key }; return [new Q(2).sum, new Q(2) instanceof P, keys.bind('k'), (function () { return this.v; }).bind({ v: 7 }).bind({ v: 8 })(), keys.none?.bind(1)];",
    "const all = []; for (const x of [1, 2]) for (let y = 0; y < 2; y++) all.push(() => x * 10 + y); return all.map((f) => f());",
    "switch (1) { case 1: const k = 3; function f() { return k; } return f(); }",
    "const a = 1, f = (b) => (c) => ({ a, b, c }); return [f(2)(3), f.name, f.length, (() => arguments.length)()];",
    "try { throw 'text'; } catch (error) { const f = () => error; return f(); }",
    "let x = 2; x **= 3; return [x, String(2n ** 64n), (-8) ** 2, 2 ** -1, NaN ** 0];",
    "return `a\\n\\n// looks/like-a-file.ts\\n`.length + `b\n\n// looks/like-a-file.ts\n`;",
    "const w = new WeakMap([[Math, 1]]), k = {}; w.set(k, 2).delete(Math); return [w.get(k), w.has(Math), w instanceof WeakMap, new WeakSet([k]).has(k), Object.keys(w)];",
    "class Day extends Date {} return [new Day(5).getTime(), new Day(5) instanceof Date, Date.UTC(1970, 0, 2), typeof Date(), new Date(0).constructor.name, new Date(0).constructor === Date, Date.name];",
  ];

  it("means what it did", async () => {
    const functions = TRICKY.map((body) => `function () { ${body} }`);
    const shop = await Workshop.open(
      source(
        `const all = [${functions}];`,
        "init: () => ({ results: JSON.stringify(all.map((f) => f())) })",
      ),
    );
    assert.deepEqual(
      JSON.parse(shop.state.results),
      JSON.parse(JSON.stringify(TRICKY.map((body) => new Function(body)()))),
    );
  });

  it("refuses await at the top level, and says what to do instead", async () => {
    const { errors } = await build({ "game.ts": source("await 1;", "") });
    assert.match(errors[0].message, /^A game cannot use await outside a function.* generator/);
    assert.equal(errors[0].places[0].line, 2);
  });

  it("gives the same names in an export, so a snapshot of the editor's build goes on there", async () => {
    const shop = await Workshop.open(fs.readFileSync("test/fixtures/format-2/game.ts", "utf8"));
    const snapshot = portable(shop.run(70).session.simulation.snapshot());
    const { bundle } = await bundleOnce(path.join(shop.folder, "game.ts"), true);
    const exported = Simulation.restore(loadScript({ id: 1, ...bundle }, fixedOrigin(1)), snapshot);
    for (let tick = 0; tick < 50; tick++) exported.step({});
    assert.equal(exported.stateHash, shop.run(50).session.simulation.stateHash);
  });

  it("tells no path in an export, also of files that are loaded late", async () => {
    const shop = await Workshop.open({
      "secret/old.js": "module.exports = { n: 1 };",
      "secret/late.ts": "export let n = Math.random();",
      "game.ts": source(
        'import old from "./secret/old.js";',
        'init: () => ({ n: old.n + require("./secret/late").n })',
      ),
    });
    const { bundle } = await bundleOnce(path.join(shop.folder, "game.ts"), true);
    assert.deepEqual([shop.state.n > 1, bundle.code.includes("secret")], [true, false]);
  });

  it("fails at the right column, also after what was added to the line", async () => {
    const line = "const go = (a) => [() => this.#n + a + count, () => a.missing.deeper][1]();";
    const shop = await Workshop.open(
      source(
        `let count = 0; class A { #n = 1; run() { count++;\n${line}\ngo({}); } }`,
        "update() { new A().run(); }",
      ),
    );
    const { line: row, column } = shop.run(1).fault.places[0];
    assert.deepEqual([row, column], [3, line.indexOf("deeper") + 1]);
  });

  it("goes back to any tick exactly, whatever has been done to its module-level data", async () => {
    const top = `let n = 0; const plain = { a: 1, b: { c: [1, 2] }, 7: 0 }, list = [{ v: 1 }, 2], map = new Map([["k", plain.b]]), set = new Set([1]), bytes = new Int16Array(9), when = new Date(0);
      const acts = [() => n++, () => delete plain.a, () => (plain.a = n), () => (plain[n % 9] = list[0]), () => plain.b.c.reverse(), () => (plain.b = { c: [n] }),
        () => list.push({ v: n }), () => list.shift(), () => map.set(n % 3, plain.b), () => map.delete("k"), () => set.add(list[0]), () => set.clear(),
        () => (bytes[n % 9] -= 255), () => when.setTime(n), () => list[0]?.v && list[0].v++, () => delete plain[7], () => (n = -0)];`;
    const shop = await Workshop.open(
      source(
        top,
        `init: () => ({ order: [], seen: [] }), update(s, { tick }) {
      acts[(s.order[tick] ?? 0) % acts.length]();
      s.seen = [JSON.stringify([n, plain, list, [...map], [...set], bytes, when, map.get("k") === plain.b, set.has(list[0])])];
    }`,
      ),
    );
    const property = fc.property(
      fc.array(fc.nat(), { minLength: 70, maxLength: 70 }),
      fc.nat(68),
      (order, tick) => {
        shop.send({ type: "restart" });
        Object.assign(shop.state, { order });
        shop.session.timeline.checkpoints[0].snapshot = shop.session.simulation.snapshot();
        const played = Array.from({ length: 70 }, () => shop.run(1).state.seen[0]);
        shop.rewind(tick);
        assert.deepEqual(
          [played.slice(tick).map(() => shop.run(1).state.seen[0]), shop.notices],
          [played.slice(tick), []],
        );
      },
    );
    holds(property, 40);
  });
});
