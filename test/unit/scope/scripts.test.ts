import assert from "node:assert/strict";
import fc from "fast-check";
import { Camera, ease, together, tween, wait } from "../../../extension/engine";
import { entriesOf } from "../../../extension/simulation/state/kinds";
import { open } from "../support/workshop";
import { survives } from "./disturbances";

const IMPORTS = `import { ease, together, tween, wait } from "framepull";`;
const ticksOf = (script) => [...script].length;

describe("wait, tween and together", () => {
  it("take their ticks, and a tween ends exactly on its target", () => {
    const number = fc.double({ min: -1e9, max: 1e9, noNaN: true });
    const ticks = fc.oneof(fc.nat(20), fc.double({ min: 0, max: 20, noNaN: true }));
    const easing = fc.constantFrom<any>("linear", "outElastic", "inOutSine", (t) => t / 2);
    fc.assert(
      fc.property(number, number, ticks, ticks, easing, (x, to, one, other, curve) => {
        const object = { x, y: 0.1, z: 5 };
        const seen = Array.from(tween(object, { x: to, y: 0.1 }, one, curve), () => ({
          ...object,
        }));
        assert.deepEqual([seen.length, object], [Math.ceil(one), { x: to, y: 0.1, z: 5 }]);
        assert.deepEqual(seen.at(-1) ?? object, object);
        assert.ok(seen.every(({ y }) => y === 0.1));
        assert.equal(ticksOf(together(wait(one), wait(other))), Math.ceil(Math.max(one, other)));
      }),
      { seed: 1 },
    );
  });

  it("start a tween from where its object is at the first step, and leave it alone after the last", () => {
    const object = { x: 0 };
    const script = tween(object, { x: 20 }, 2, "inQuad");
    object.x = 10;
    script.next();
    assert.equal(object.x, 10 + 10 * ease("inQuad", 0.5));
    script.next();
    object.x = 99;
    assert.deepEqual([script.next().done, object.x], [true, 99]);
  });

  it("end a camera's tween exactly on its place and its zoom, in either order", () => {
    for (const to of [
      { x: 100, y: 50, zoom: 2 },
      { zoom: 2, x: 100, y: 50 },
    ]) {
      const camera = new Camera(320, 180);
      const script = tween(camera, to, 2);
      const seen = [0, 1].map(() => (script.next(), [camera.x, camera.y, camera.zoom]));
      assert.deepEqual(seen, [
        [50, 25, 1.5],
        [100, 50, 2],
      ]);
    }
  });

  it("close the other scripts when one throws, and let a finally that yields finish", () => {
    const log = [];
    function* tidy(name, ticks) {
      try {
        yield* wait(9);
      } finally {
        yield* wait(ticks);
        log.push(name);
      }
    }
    function* fail() {
      yield;
      throw new Error("oops");
    }
    assert.throws(() => ticksOf(together(tidy("a", 0), fail(), tidy("b", 0))), /oops/);
    const both = together(tidy("c", 2), tidy("d", 0));
    both.next();
    assert.deepEqual([both.return().done, ticksOf(both), log], [false, 1, ["a", "b", "d", "c"]]);
  });

  it("name what is wrong with their arguments", () => {
    const any: any = { wait, tween, together };
    for (const [call, message] of [
      [() => any.wait(), /time to wait is a number of ticks, not undefined/],
      [() => any.tween({ x: 0 }, 5, 5), /its new values/],
      [() => any.tween({ x: 0 }, { x: 1 }, NaN), /duration is a number of ticks, not NaN/],
      [() => any.tween({ x: 0 }, { x: 1 }, 5, "out"), /An easing is one of/],
      [() => any.tween({ x: 0 }, { z: 1 }, 5).next(), /z of the object .* not undefined/],
      [() => any.tween({ x: 0 }, { x: NaN }, 5).next(), /x to tween to must be a number/],
      [() => any.tween({ x: 0 }, { x: 1 }, 5, () => {}).next(), /result of a tween's easing/],
      [() => any.together(function* () {}), /have been called/],
    ] as const)
      assert.throws(call, message);
  });

  it("go on under edited code: a new easing, a renamed field and a later line", async () => {
    const shop = await open(
      `${IMPORTS}
      function* scene(s) {
        yield* together(wait(5), tween(s.hero, { across: 100 }, 10, (t) => t * 1));
        s.said = "old";
      }`,
      `init() { const s = { hero: { across: 0 }, said: "", script: null }; s.script = scene(s); return s; },
      update(s) { s.script.next(); },`,
    );
    assert.equal(shop.run(2).state.hero.across, 20);
    assert.ok(entriesOf(shop.state.script).some(([name]) => name === "together()"));
    await shop.edit("across", "left");
    assert.deepEqual(shop.run(1).state.hero, { left: 30 });
    await (await shop.edit("t * 1", "t * 2")).edit('"old"', '"new"');
    assert.equal(shop.run(1).state.hero.left, 80);
    const { hero, said } = shop.run(7).state;
    assert.deepEqual([hero, said, shop.notices], [{ left: 100 }, "new", []]);
  });
});

survives("Scripts that stand in wait, tween and together", {
  top: `${IMPORTS}
    const lamp = { glow: 0 }, dawn = tween(lamp, { glow: 1 }, 95);
    function* guarded(s, name) {
      try { yield* tween(s.at, { [name]: 1000 }, 200, "outSine"); } finally { s.closed.push(name); yield* wait(15); s.closed.push("late"); }
    }
    function* scene(s, power) {
      yield* wait(10);
      yield* together(
        tween(s.at, { a: 7 }, 80, (t) => t ** power),
        together(wait(85), tween(s.at, { b: 0.3 }, 70, ease.bind(null, "outBounce"))),
        tween(s.at, { c: -1 }, 75, Math.sqrt),
      );
      s.closed.push("end");
    }
    function* skipped(s) { try { yield* together(guarded(s, "d"), wait(500)); } finally { s.closed.push("outer"); } }`,
  init: "{ at: { a: 0, b: 0, c: 0, d: 0 }, closed: [], bare: wait(90) }",
  step: `(s.scene ??= scene(s, 3)).next();
    s.skipped ??= skipped(s);
    if (tick === 60) s.skipped.return(); else s.skipped.next();
    dawn.next();
    return [s.at, s.closed, s.bare.next().done, lamp.glow];`,
  check(log) {
    const [{ d, ...at }, ...rest] = log.at(-1);
    assert.deepEqual(at, { a: 7, b: 0.3, c: -1 });
    assert.deepEqual(rest, [["d", "late", "outer", "end"], true, 1]);
    assert.deepEqual([d, log[49][0].a, log[89][2]], [log[59][0].d, 7 / 8, false]);
  },
});
