import { endsWith, survives } from "./disturbances";

survives("Closures, whatever they are called and however they are written", {
  top: `let score = 0;
    enum Mode { Walk }
    function brain() { let timer = 0; return { [Mode.Walk]() { return ++timer; }, get seen() { return timer; }, set seen(to) { timer = to; } }; }
    const foe = brain();
    class Scenes { top = () => {}; replace(scene) { this.top = scene; } }
    const base = { hello() { return 1; } };
    function pack(first, ...rest) { return { __proto__: base, hello() { return super.hello() + first; }, count: () => arguments.length + rest.length }; }`,
  init: "{ scenes: new Scenes(), own: brain(), packed: pack(5, 6, 7), all: [] }",
  step: `if (tick === 0) s.scenes.replace(({ by = 1 } = {}, [, second] = []) => { score += by; });
    if (tick === 3) for (let i = 0; i < 2; i++) for (const step of [1, 10]) { let sum = i; s.all.push([() => (sum += step), function self(n) { return n ? self(n - 1) : sum; }]); }
    s.scenes.top();
    if (tick === 50) s.own.seen = 1000;
    return [foe[Mode.Walk](), score, s.own[Mode.Walk](), s.own.seen, s.packed.hello(), s.packed.count(), s.all.map(([add, read]) => (add(), read(2)))];`,
  check: endsWith([100, 100, 1050, 1050, 6, 5, [97, 970, 98, 971]]),
});

survives("Closures that play makes in a scope of the top level", {
  top: `const bank = (() => { let total = 0; return { total: () => total, account(step) { return () => (total += step); } }; })();`,
  step: `if (tick % 40 === 10) (s.accounts ??= []).push(bank.account(tick));
    s.accounts?.forEach((pay) => pay());
    return bank.total();`,
  check: endsWith(90 * 10 + 50 * 50 + 10 * 90),
});

survives("Classes that play makes", {
  top: `class Base { #age = 0; grow() { return ++this.#age; } static kind() { return "base"; } }
    function define(name, step) {
      let made = 0;
      return class extends Base {
        static label = name + made; static #count = 0;
        #size = ++made;
        later = () => [super.grow(), (this.#size += step)];
        [name]() { return made; }
        static count() { return ++this.#count; }
      };
    }
    function old(start) { function Old() { this.n = start; } Old.prototype.up = function () { return ++this.n + start; }; return Old; }`,
  step: `if (tick === 2) { s.Big = define("big", 10); s.big = new s.Big(); s.Old = old(5); s.old = new s.Old(); }
    return tick < 2 ? 0 : [s.big.later(), s.big.big(), s.Big.label, s.Big.count(), s.Big.kind(), s.big instanceof s.Big, new s.Big().grow(), s.old.up(), s.old instanceof s.Old];`,
  check: endsWith([[98, 981], 98, "big0", 98, "base", true, 1, 108, true]),
});

survives("Bound functions, symbols, errors and frozen objects", {
  top: `function add(a, b, c) { return this.by + a + b + c; }
    class Hurt extends Error { count = 0; }
    class Ids { #n = 0; next() { return ++this.#n; } }
    const ids = Object.freeze(new Ids()), rules = { level: 1 };`,
  init: `((key = Symbol("key")) => ({ bound: Function.prototype.bind.call(add, { by: 1 }, 2), hurt: new Hurt("ouch"), key, keyed: { [key]: 0 }, own: Object.freeze(new Ids()),
    list: Object.freeze([{ n: 0 }]), sealed: Object.seal({ n: 0 }), fixed: Object.defineProperty({}, "n", { value: 1 }), word: /a/g, push: Array.prototype.push }))()`,
  step: `if (tick === 5) Object.freeze(rules);
    return [s.bound(3, 4), s.bound.name, s.bound.length, ++s.hurt.count, s.hurt.message, ++s.keyed[s.key], ids.next(), s.own.next(), ++s.list[0].n, ++s.sealed.n,
      [s.own, s.list, s.sealed].map(Object.isFrozen), Object.isSealed(s.sealed), Reflect.set(s.fixed, "n", 2), s.word.exec("aaa")?.index, tick < 50 || Object.isFrozen(rules)];`,
  check: endsWith([
    10,
    "bound add",
    2,
    100,
    "ouch",
    100,
    100,
    100,
    100,
    100,
    [true, true, false],
    true,
    false,
    null,
    true,
  ]),
});

survives("A boss and a cutscene that are generators", {
  top: `let shots = 0;
    function* wait(ticks) { while (ticks-- > 0) yield; }
    class Boss {
      #hp = 9; log = [];
      *attack(targets) {
        for (const [name, hits] of targets) { shots += hits; targets.delete(name); yield* wait(7); }
        try { for (;;) { this.#hp -= (yield "open") ?? 0; if (this.#hp <= 0) throw new Error("down"); } }
        catch ({ message }) { this.log.push(message); yield* wait(20); return "beaten"; }
        finally { yield* wait(15); this.log.push("gone"); }
      }
    }
    function* cutscene(boss) {
      let cheers = 0;
      const cheer = () => cheers++;
      yield cheer;
      boss.log.push(yield* boss.attack(new Map([["a", 1], ["b", 2], ["c", 4]])), cheers);
    }
    const ids = (function* (n) { for (;;) yield n++; })(1);
    const primed = (function* () { for (const letter of "abc".repeat(40)) yield letter; })();
    primed.next();`,
  init: "((boss = new Boss()) => ({ boss, script: cutscene(boss) }))()",
  step: `const { value, done } = s.script.next(tick % 3 === 0 ? 1 : 0);
    s.cheer ??= value;
    s.cheer();
    return [shots, s.boss.log, done, ids.next().value, primed.next().value];`,
  check: endsWith([7, ["down", "gone", "beaten", 83], true, 100, "b"]),
});

survives("Decorated classes", {
  top: `const twice = (method) => function (...all) { return 2 * method.apply(this, all); };
    const counted = (value, context) => (first) => first + 1;
    class Foe { #hits = 0; @counted hp = 3; @twice hit() { return ++this.#hits; } @((target) => target) accessor mood = 0; }`,
  init: "{ foe: new Foe() }",
  step: "return [s.foe.hit(), s.foe.hp, s.foe.mood++];",
  check: endsWith([200, 4, 99]),
});

survives("A subclass that is named like its base", {
  top: `const make = () => { class Foe { #hp = 300; hit() { return --this.#hp; } } return Foe; };
    class Foe extends make() { #hp = 100; own() { return ++this.#hp; } }
    let speed = 0;
    const load = () => (options) => { ({ speed = 2 } = options); };`,
  init: "{ foe: new Foe(), load: load() }",
  step: "s.load({}); return [s.foe.hit(), s.foe.own(), speed];",
  check: endsWith([200, 200, 2]),
});

survives("Lists with symbols, #private fields and read-only elements", {
  top: `const OWNER = Symbol("owner");
    class Bag extends Array { #uses = 0; use() { return ++this.#uses; } }
    const fix = (list, value) => Object.defineProperty(list, 0, { value, writable: false, configurable: true });`,
  init: "{ list: Object.defineProperty([1], OWNER, { value: { n: 0 } }), bag: new Bag(), fixed: fix([], 0), late: [] }",
  step: `if (tick === 60) s.late.isSorted = true;
    const before = s.fixed[0];
    fix(s.fixed, tick);
    return [++s.list[OWNER].n, s.bag.use(), before, tick < 60 && s.late.isSorted];`,
  check: endsWith([100, 100, 98, false]),
});
