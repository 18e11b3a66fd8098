import assert from "node:assert/strict";
import fc from "fast-check";
import { Animator, ease, Particles, Timer, vec } from "../../../extension/engine";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { drawn } from "./pictures";

const times = (count, call) => Array.from({ length: count }, call);
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);

describe("Timer", () => {
  it("ends once, or again and again", () => {
    const [once, always] = [new Timer(2), new Timer(2.5, true)];
    assert.deepEqual(
      times(3, () => [once.update(), once.progress, once.done]),
      [
        [false, 0.5, false],
        [true, 1, true],
        [false, 1, true],
      ],
    );
    assert.equal(times(100, () => always.update()).filter(Boolean).length, 40);
    once.restart(1);
    assert.deepEqual([once.done, once.update(), new Timer().done], [false, true, true]);
    assert.throws(() => new Timer(NaN), /number of ticks, not NaN/);
  });
});

describe("ease", () => {
  it("leads from 0 to 1 without a jump, by every curve", () => {
    for (const shape of ["Quad", "Cubic", "Sine", "Back", "Elastic", "Bounce"]) {
      for (const easing of ["in", "out", "inOut"].map((end) => (end + shape) as any)) {
        const values = times(1003, (_, at) => ease(easing, (at - 1) / 1000)) as number[];
        assert.deepEqual([...values.slice(0, 2), ...values.slice(-2)], [0, 0, 1, 1]);
        assert.ok(
          values.every((value, at) => Math.abs(value - (values[at - 1] ?? 0)) < 0.02),
          easing,
        );
      }
    }
    assert.deepEqual(
      (["linear", "inQuad", "outQuad", "inOutCubic"] as const).map((name) => ease(name, 0.25)),
      [0.25, 0.0625, 0.4375, 0.0625],
    );
    assert.ok(ease("outBack", 0.6) > 1);
    assert.throws(() => ease("fast" as any, 0), /"linear", "inQuad".*not "fast"/);
  });
});

describe("vec", () => {
  const point = fc.record({
    x: fc.integer({ min: -99, max: 99 }),
    y: fc.integer({ min: -99, max: 99 }),
  });

  it("obeys the rules of vectors, and changes none", () => {
    holds(
      fc.property(
        point.map(Object.freeze),
        point.map(Object.freeze),
        fc.nat(9),
        (a: any, b: any, step) => {
          assert.deepEqual(vec.add(b, vec.sub(a, b)), { ...a });
          near(vec.dot(a, vec.rotate(a, Math.PI / 2)), 0);
          near(vec.length(vec.normalize(a, 3)), vec.length(a) && 3);
          near(
            vec.length(vec.sub(vec.approach(a, b, step), b)),
            Math.max(vec.length(vec.sub(a, b)) - step, 0),
          );
          near(vec.lerp(a, b, 0.5).x, vec.scale(vec.add(a, b), 0.5).x);
        },
      ),
    );
    near(vec.fromAngle(Math.PI / 2, 2).y, 2);
  });
});

describe("Animator", () => {
  it("loops a clip, starts another from its beginning, and stays on the last frame of one that does not loop", () => {
    const animator = new Animator();
    const play = (count, clip) =>
      times(
        count,
        () => (
          animator.play({ ticks: 2, ...clip }),
          `${animator.frame}${animator.done ? "!" : ""}`
        ),
      ).join(" ");
    assert.equal(play(5, { frames: [4, 5] }), "4 4 5 5 4");
    assert.equal(play(6, { frames: [7, 8], loop: false }), "7 7 8 8! 8! 8!");
    animator.restart();
    assert.equal(animator.frame, 7);
    assert.throws(() => animator.play({ frames: [] }), /needs frames/);
    for (const ticks of [[1], [1, 0], [1, NaN]])
      assert.throws(() => animator.play({ frames: [1, 2], ticks }), /for all frames or for each/);
    assert.equal(play(5, { frames: [1, 2], ticks: [1, 3], loop: false }), "1 2 2 2! 2!");
    // At another speed it goes on from the same frame.
    assert.equal(play(2, { frames: [5, 6], ticks: [1, 9] }), "5 6");
    assert.equal(play(4, { frames: [5, 6], ticks: [2, 4] }), "6 6 6 5");
  });

  it("shows at each tick the frame that durations in milliseconds give for that time", () => {
    const durations = fc.array(fc.constantFrom(1, 10, 100, 110, 125, 333), { minLength: 1 });
    holds(
      fc.property(durations, fc.constantFrom(24, 60, 144), (list, fps) => {
        const clip = { frames: [...list.keys()], ticks: list.map((ms) => (ms * fps) / 1000) };
        const byMs = list.flatMap((ms, frame) => Array(ms).fill(frame));
        const animator = new Animator();
        for (let tick = 0; tick < 300; tick++) {
          animator.play(clip);
          assert.equal(animator.frame, byMs[Math.floor((tick * 1000) / fps) % byMs.length]);
        }
      }),
    );
  });
});

describe("Particles", () => {
  const inked = (burst, age) =>
    [
      ...drawn(64, 64, (s) => s.particles({ x: 32, y: 32, seed: 1, size: 1, age, ...burst }))
        .pixels,
    ].flatMap((color, at) => (color ? { x: (at % 64) - 32, y: (at >> 6) - 32, color } : []));

  it("move as they would if each were stepped", () => {
    const forces = fc.record({
      drag: fc.constantFrom(0, 0.1, 1),
      gravity: fc.constantFrom(0, 0.11),
      vx: fc.constantFrom(0, -0.53),
    });
    holds(
      fc.property(forces, fc.nat(15), (options, age) => {
        const body = { x: 0.3, y: 0.3, vx: 1.1 + options.vx, vy: 0 };
        for (let tick = 0; tick < age; tick++) {
          [body.x, body.y] = [body.x + body.vx, body.y + body.vy];
          [body.vx, body.vy] = [
            body.vx * (1 - options.drag),
            body.vy * (1 - options.drag) + options.gravity,
          ];
        }
        const [{ x, y }] = inked(
          { ...options, x: 32.3, y: 32.3, count: 1, angle: 0, speed: 1.1 },
          age,
        );
        assert.ok(Math.abs(x + 0.5 - body.x) <= 0.501 && Math.abs(y + 0.5 - body.y) <= 0.501);
      }),
    );
  });

  it("keep within their angles, speeds and rectangle, and have their colours", () => {
    const fan = inked(
      { count: 500, angle: [Math.PI, 1.5 * Math.PI], speed: [1, 2], colors: [1, 2] },
      10,
    );
    assert.ok(
      fan.length > 150 &&
        fan.every((at) => at.x <= 0 && at.y <= 0 && vec.length(at) >= 9 && vec.length(at) <= 22),
    );
    assert.deepEqual(new Set(fan.map(({ color }) => color)), new Set([1, 2]));
    assert.equal(inked({ count: 500, speed: 0, width: 4, height: 3 }, 0).length, 12);
    const fading = { count: 1, speed: 0, life: 9, delay: 2, colors: [1, 2, 3], fade: true };
    assert.deepEqual(
      [1, 2, 5, 10, 11].map((age) => inked(fading, age)[0]?.color),
      [undefined, 1, 2, 3, undefined],
    );
  });

  it("are forgotten once all are gone, and say what is wrong", () => {
    const particles = new Particles();
    particles.emit({ x: 0, y: 0 }, { life: [1, 3], delay: 1 });
    assert.deepEqual(
      times(4, () => (particles.update(), particles.bursts.length)),
      [1, 1, 1, 0],
    );
    assert.throws(() => particles.emit({ x: 0, y: 0 }, { count: 1e9 }), /100,000 particles/);
    assert.throws(() => particles.emit({ x: 0, y: 0 }, { colors: ["red"] as any }), /not "red"/);
  });

  it("go through a reload, a rewind and a replay, with the camera, timers and animators", async () => {
    const shop = await open(
      'import { Animator, Camera, Particles, Timer } from "framepull";',
      `init: () => ({ sparks: new Particles(), camera: new Camera(8, 8), timer: new Timer(7, true), walk: new Animator() }),
      update(s) {
        if (s.timer.update()) { s.sparks.emit({ x: 4, y: 4 }, { count: 30, speed: [0, 0.3], colors: [1, 2, 3] }); s.camera.shake(2); }
        s.sparks.update(); s.camera.follow({ x: 5, y: 4 }); s.walk.play({ frames: [5, 6, 7] });
      },
      draw(s, screen) { screen.clear(s.walk.frame); screen.setCamera(s.camera); screen.particles(s.sparks); }`,
    );
    const [early, late] = [shop.run(45).pixels, shop.run(35).pixels];
    assert.notDeepEqual(early, late);
    assert.equal(shop.replay().timer.elapsed, 3);
    assert.deepEqual((await shop.edit("width: 8", "width:  8")).pixels, late);
    assert.deepEqual(
      [shop.rewind(45).pixels, shop.run(35).pixels, shop.notices],
      [early, late, []],
    );
  });
});
