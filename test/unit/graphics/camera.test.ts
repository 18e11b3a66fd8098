import assert from "node:assert/strict";
import fc from "fast-check";
import { Camera, Screen, vec } from "../../../extension/engine";
import { holds } from "../support/seeded";
import { assertDraws } from "./pictures";

const times = (count, call) => Array.from({ length: count }, call);
const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((n) => n / 10);
const pulls = fc.constantFrom(0.05, 0.1, 0.2, 0.5, 1);
const stepsOf = (values) => values.slice(1).map((value, index) => value - values[index]);
/** The world's column at the screen's left edge, as drawing has it. */
function leftEdge(camera) {
  const screen = new Screen(1, 1);
  screen.setCamera(camera);
  return screen.cameraX;
}

describe("Camera", () => {
  const bounds = { x: -50, y: 0, width: 400, height: 60 };

  it("comes to rest on its target, within its bounds, and centres bounds that are too small", () => {
    const camera = new Camera(100, 80);
    assert.equal(camera.follow({ x: 140, y: 0, width: 20, height: 0 }).x, 10);
    times(100, () => camera.follow({ x: 150, y: 0 }, { bounds }));
    assert.deepEqual([camera.x, camera.y], [100, -10]);
    assert.deepEqual(
      [-999, 999].map((x) => camera.follow({ x, y: 0 }, { bounds, pull: 1 }).x),
      [-50, 250],
    );
    assert.deepEqual(camera.toWorld({ x: 1, y: 1 }), { x: 251, y: -9 });
  });

  it("stands still while its target is in the dead zone", () => {
    const camera = new Camera(100, 100);
    const options = { pull: 1, deadZone: { width: 20, height: 20 } };
    assert.deepEqual(
      [59, 41, 65, 50, 30].map((x) => camera.follow({ x, y: 50 }, options).x),
      [0, 0, 5, 5, -10],
    );
  });

  it("shakes the picture and not itself, and calms down", () => {
    const camera = new Camera(9, 9);
    camera.shake(4, 8);
    camera.shake(1, 99);
    const thrown = times(10, () => vec.length(camera.update().offset));
    assert.ok(thrown[0] >= 3 && thrown[0] <= 5 && thrown[6] <= 1.5, `${thrown}`);
    assert.deepEqual([thrown.slice(8), camera.x], [[0, 0], 0]);
    Object.assign(camera, { x: 4.6, offset: { x: 1, y: 0 } });
    assertDraws(".1", (s) => (s.setCamera(camera), s.setPixel(7, 0, 1)));
  });

  it("shakes on while it is shaken in every tick, but never out of its bounds", () => {
    const camera = new Camera(9, 9);
    const bounds = { x: -20, y: 0, width: 50, height: 20 };
    const offsets = times(12, () => {
      camera.shake(4);
      return { ...camera.follow({ x: 4.5, y: 0 }, { bounds, pull: 1 }).offset };
    });
    assert.ok(new Set(offsets.map(({ x }) => x)).size > 4);
    assert.deepEqual(
      [Math.min(...offsets.map(({ y }) => y)), Math.max(...offsets.map(({ y }) => y))],
      [0, 4],
    );
  });

  it("shakes in a level that is no larger than the view", () => {
    for (const width of [9, 5]) {
      const camera = new Camera(9, 9);
      camera.shake(4);
      camera.follow({ x: 0, y: 0 }, { bounds: { x: 0, y: 0, width, height: 9 }, pull: 1 });
      assert.equal(camera.offset.x, 4);
    }
  });

  it("is inside any bounds from its first tick, on whole pixels, and also while it shakes", () => {
    const places = fc.record({ x: tenths(-900, 900), y: tenths(-900, 900) });
    const ticks = fc.array(fc.tuple(places, places, tenths(0, 300), tenths(0, 9)));
    const inside = fc.property(ticks, pulls, (each, pull) => {
      const camera = new Camera(100, 80);
      for (const [target, corner, width, pixels] of each) {
        camera.shake(pixels);
        camera.follow(target, { bounds: { ...corner, width, height: 500 }, pull });
        const left = leftEdge(camera);
        assert.ok(Number.isInteger(left));
        if (width >= 102) assert.ok(left >= corner.x && left + 100 <= corner.x + width + 1e-9);
        if (width <= 100) assert.ok(Math.abs(camera.x + 50 - corner.x - width / 2) < 0.501);
      }
    });
    holds(inside);
  });

  it("glides into new bounds if it is asked to, and then stays inside them", () => {
    const camera = new Camera(100, 80);
    const room = { x: 200, y: 0, width: 150, height: 80 };
    const views = times(80, () => camera.follow({ x: 205, y: 0 }, { bounds: room, glide: true }).x);
    assert.deepEqual([views[0], views[1], views.at(-1), Math.max(...views)], [20, 38, 200, 200]);
  });

  it("shakes by no more than it was asked to, and finds what is under a pixel meanwhile", () => {
    const shakes = fc.property(tenths(0, 9), (pixels) => {
      const camera = new Camera(9, 9);
      camera.shake(pixels);
      for (let tick = 0; tick < 16; tick++) {
        const { offset } = camera.follow({ x: 30.3, y: 7 });
        assert.ok(Math.max(Math.abs(offset.x), Math.abs(offset.y)) <= pixels);
        const { x, y } = camera.toWorld({ x: 1, y: 0 });
        assertDraws(".1", (s) => (s.setCamera(camera), s.setPixel(x, y, 1)));
      }
    });
    holds(shakes, 30);
  });

  it("can be moved by hand between two ticks, also by fractions", () => {
    const camera = new Camera(9, 9);
    for (let tick = 0; tick < 8; tick++) camera.follow({ x: 0, y: 0 }, { pull: 0 }).x += 0.25;
    assert.equal(camera.x, 2);
  });
});

describe("a camera that follows a walker", () => {
  /** For each tick, the camera's place and the walker's pixel of the screen. */
  function walk(hero, placeAt, ticks, options) {
    const camera = new Camera(64, 64).follow(hero, { ...options, pull: 1 });
    const seen = times(ticks, (_, tick) => {
      hero.x = placeAt(tick);
      return [camera.follow(hero, options).x, Math.floor(hero.x) - leftEdge(camera)];
    });
    return { views: seen.map(([view]) => view), pixels: seen.map(([, pixel]) => pixel) };
  }
  const heroes = fc.record({
    x: tenths(-300, 300),
    y: fc.constant(0),
    width: fc.nat(9),
    height: fc.constant(8),
  });

  it("keeps them on one pixel, and moves neither them nor the scenery to and fro on the way there", () => {
    const zones = fc.option(fc.record({ width: fc.nat(30), height: fc.nat(30) }), {
      nil: undefined,
    });
    const steady = fc.property(
      heroes,
      tenths(-6, 6),
      pulls,
      zones,
      (hero, speed, pull, deadZone) => {
        const { views, pixels } = walk(hero, () => hero.x + speed, 600, { pull, deadZone });
        assert.equal(new Set(pixels.slice(-150)).size, 1);
        for (const step of [...stepsOf(views), ...stepsOf(pixels)]) assert.ok(step * speed >= 0);
      },
    );
    holds(steady, 500);
  });

  it("does so for a walker whose place is whole pixels, at a speed that is not", () => {
    const steady = fc.property(heroes, tenths(-4, 4), pulls, (hero, speed, pull) => {
      hero.x = 0;
      const { pixels } = walk(hero, (tick) => Math.floor(tick * speed), 400, { pull });
      assert.equal(new Set(pixels.slice(-150)).size, 1);
    });
    holds(steady, 500);
  });

  it("comes to rest soon after them, with them in the middle", () => {
    const rests = fc.property(tenths(0, 100), tenths(-4, 4), (start, speed) => {
      const hero = { x: start, y: 0, width: 8, height: 8 };
      const { views, pixels } = walk(hero, (tick) => start + speed * Math.min(tick, 60), 130, {});
      assert.deepEqual([new Set(views.slice(-20)).size, pixels.at(-1)], [1, 28]);
    });
    holds(rests);
  });

  it("goes right up to its bounds, and stands still there and in its dead zone", () => {
    const bounds = { x: 0, y: 0, width: 200, height: 64 };
    const stops = fc.property(tenths(0.5, 4), pulls, (speed, pull) => {
      const hero = { x: 20.3, y: 0, width: 8, height: 8 };
      const { views } = walk(hero, () => hero.x + speed, 600, { bounds, pull });
      assert.deepEqual(new Set(views.slice(-100)), new Set([136]));
      assert.ok(stepsOf(views).every((step) => step >= 0));
      const [middle, deadZone] = [hero.x, { width: 20, height: 20 }];
      const camera = new Camera(64, 64).follow(hero, { pull: 1 });
      const paced = times(50, (_, tick) => {
        hero.x = middle + 9 * Math.sin(tick * speed);
        return camera.follow(hero, { deadZone, pull }).x;
      });
      assert.equal(new Set(paced).size, 1);
    });
    holds(stops, 50);
  });
});
