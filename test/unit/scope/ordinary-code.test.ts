import { endsWith, survives } from "./disturbances";

survives("Module-level data", {
  top: `let lives = 3, score = 0, late;
    const seen = [], names = new Map([["a", 0]]), tags = new Set(), grid = new Uint16Array(5);
    const hud = { combo: 0, old: true, inner: { depth: 0 } };
    class Foe { static next = 1; id = Foe.next++; }`,
  init: "{ foes: [new Foe(), new Foe()] }",
  step: `score += 2;
    if (tick % 40 === 39) { lives--; late = { tick }; s.foes.push(new Foe()); }
    seen.push(tick); names.set("a", tick).set(tick % 3, 1); tags.add(tick % 5); grid[tick % 5] += 300;
    delete hud.combo; hud.combo = tick; hud.inner.depth++;
    if (tick === 50) delete hud.old;
    return [lives, score, late, seen.length, [...names.keys()], tags.size, grid[4], hud, s.foes.map(({ id }) => id)];`,
  check: endsWith([
    1,
    200,
    { tick: 79 },
    100,
    ["a", 0, 1, 2],
    5,
    6000,
    { inner: { depth: 100 }, combo: 99 },
    [1, 2, 3, 4],
  ]),
});

survives("Identity with module-level objects, functions and symbols", {
  top: `const KINDS = { bat: { speed: 1 }, rat: { speed: 2 } }, RUN = [1, 2], DEAD = Symbol("dead");
    enum Mode { Calm, Wild }
    function title(s) { if (s.log.length === 20) s.scene = play; return "title"; }
    const play = () => "play";`,
  init: "{ kind: KINDS.bat, scene: title, mode: Mode.Wild, byKind: new Map([[KINDS.rat, 7]]), pick: Math.max }",
  step: `if (tick === 10) Object.assign(s, { look: RUN, fate: DEAD, [DEAD]: 1, child: Object.create(KINDS.rat) });
    return [s.kind === KINDS.bat, s.look === RUN, s.fate === DEAD, s[DEAD], s.byKind.get(KINDS.rat), s.scene(s), s.child?.speed, s.pick(1, 2)];`,
  check: endsWith([true, true, true, 1, 7, "play", 2, 2]),
});

survives("Classes that no one lists", {
  top: `abstract class Thing { #age = 0; static #made = 0; serial = ++Thing.#made; get age() { return this.#age; } grow() { this.#age++; }
      static has(other) { return #age in other; } }
    class Hero extends Thing { #age = 100; constructor(private readonly name: string) { super(); Object.defineProperty(this, "secret", { value: 0, writable: true }); }
      #twice() { return 2 * this.#age--; } report(other?) { return [this.#twice(), other?.#age, this.name]; } }
    class Bag extends Map { count = 0; set(key, value) { this.count++; return super.set(key, value); } }
    const Flying = (Base) => class extends Base { fly() { return "flies"; } };
    class Bird extends Flying(Thing) {}
    function Old() { this.n = 0; }
    Old.prototype.up = function () { return ++this.n; };`,
  init: `{ hero: new Hero("Zoë"), bag: new Bag(), old: new Old() }`,
  step: `s.hero.grow(); s.hero.secret++; s.bag.set(tick % 2, tick); s.bird = new Bird();
    return [s.hero.age, s.hero.report(s.hero), s.hero.secret, Object.keys(s.hero), s.hero instanceof Thing, Thing.has(s.hero), s.bag.count, s.bird.fly(), s.bird.serial, s.old.up()];`,
  check: endsWith([
    100,
    [2, 0, "Zoë"],
    100,
    ["serial", "name"],
    true,
    true,
    100,
    "flies",
    101,
    100,
  ]),
});

survives("A game that lives in module-level objects", {
  top: `const counter = (n) => () => n++;
    const nextId = counter(1), owners = new WeakMap(), met = new WeakSet();
    const game = { hero: { x: 0 }, shots: [] };
    let target;`,
  init: "(target = { hp: 500 }, { game })",
  step: `game.hero.x++; target.hp--;
    if (tick % 10 === 0) { const shot = { id: nextId() }; game.shots = [...game.shots.slice(-1), shot]; owners.set(shot, game.hero); met.add(shot); }
    return [s.game === game, game.hero.x, target.hp, game.shots.map((shot) => [shot.id, owners.get(shot) === game.hero, met.has(shot)])];`,
  check: endsWith([
    true,
    100,
    400,
    [
      [9, true, true],
      [10, true, true],
    ],
  ]),
});

survives("Closures in the state", {
  top: `let score = 0;
    const KINDS = { bat: {} };
    function makeCounter() { let n = 0; const past = []; return { up() { past.push(n); return ++n; }, get total() { return past.length; } }; }
    class Door { opened = 0; onKnock = () => this.opened++; open(by) { this.opened += by; } static later() { return () => new Door(); } }
    const clock = { ticks: 0, watch() { return () => ++this.ticks; } };`,
  init: `((door = new Door(), target = { n: 0 }) => ({
      counter: makeCounter(), door, open: door.open.bind(door, 10), timers: [], tick: clock.watch(), make: Door.later(),
      proxy: new Proxy(target, { get: (of) => ++of.n }), ring: () => context.window.setCaption("ring " + score), caption: () => context.window.width,
    }))()`,
  step: `const kind = KINDS.bat, due = tick + 30;
    if (tick % 10 === 0) s.timers.push(() => tick + 30 === due && kind === KINDS.bat && !input.down("Space") && ({ score } = { score: score + 1 }));
    if (s.timers.length > 3) s.timers.shift()();
    score += 100; s.door.onKnock(); s.open(); s.ring();
    return [s.counter.up(), s.counter.total, s.door.opened, score, s.tick(), clock.ticks, s.make() instanceof Door, s.proxy.any];`,
  check: endsWith([100, 100, 1100, 10007, 100, 100, true, 100]),
});

survives("One object among thousands", {
  top: "const cells = Array.from({ length: 1500 }, (_, n) => ({ n, near: [n] }));",
  step: `const cell = cells[1499 - tick % 3];
    if (tick === 20) cell.lit = true; else if (tick === 40) delete cell.n; else cell.near[0]++;
    return cells.slice(-3);`,
  check: endsWith([
    { n: 1497, near: [1529], lit: true },
    { near: [1530] },
    { n: 1499, near: [1533] },
  ]),
});

survives("Fields on module-level arrays, and a method on a built-in prototype", {
  top: `class Stack extends Array { pushes = 0; }
    const stack = new Stack(), list = [1, 2];
    let calls = 0;
    Object.defineProperty(Number.prototype, "framepullTest", { value() { return ++calls; }, configurable: true, writable: true });`,
  step: "stack.pushes++; list.cursor = (list.cursor ?? 0) + 2; return [stack.pushes, list.cursor, tick.framepullTest(), calls];",
  check: endsWith([100, 200, 100, 100]),
});

survives("A CommonJS file's variables", {
  files: {
    "ids.js": `"use strict"; let next = 0; const used = []; class Tag {}
      module.exports = { take() { used.push(next); return ++next; }, count: () => used.length, Tag };`,
  },
  top: `import ids from "./ids.js";`,
  init: "{ tag: new ids.Tag() }",
  step: "return [ids.take(), ids.count(), s.tag instanceof ids.Tag];",
  check: endsWith([100, 100, true]),
});

survives("The clock and module-level randomness", {
  top: "const loadedAt = Date.now(), luck = Math.random();",
  init: "{ luck, born: new Date() }",
  step: "return [Date.now() - loadedAt, new Date().getTime() - s.born, Math.round(performance.now()), s.luck === luck, s.born instanceof Date];",
  check: endsWith([1650, 1650, 1650, true, true]),
});

survives("A cache that only draw fills", {
  top: "const cache = new Map(); let frames = 0, lives = 50; const hud = { width: 0, shown: 0 };",
  step: "hud.shown++; return [lives -= tick % 50 === 0, hud.shown];",
  draw: "cache.set(frames++ % 7, new Sprite(2, 2)); hud.width = frames; screen.clear(frames);",
  check: endsWith([48, 100]),
});
