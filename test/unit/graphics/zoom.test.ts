import assert from "node:assert/strict";
import fc from "fast-check";
import { Camera, readTiled, Screen, Sprite, vec } from "../../../extension/engine";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { drawn } from "./pictures";

const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((n) => n / 10);
const places = fc.record({ x: tenths(-900, 900), y: tenths(-900, 900) });
const zooms = fc.oneof(fc.integer({ min: 1, max: 5 }), tenths(0.3, 5));
const assertNear = (a, b) => assert.ok(vec.length(vec.sub(a, b)) < 1e-3, JSON.stringify([a, b]));

describe("camera.zoom", () => {
  it("keeps the middle of the view, and comes back to where it was", () => {
    holds(
      fc.property(fc.array(zooms), (steps) => {
        const camera = Object.assign(new Camera(320, 180), { x: 40, y: -7 });
        for (const zoom of steps) {
          camera.zoom = zoom;
          assertNear(vec.center(camera), { x: 200, y: 83 });
          assert.deepEqual(
            [camera.zoom, camera.width, camera.height],
            [zoom, 320 / zoom, 180 / zoom],
          );
        }
        camera.zoom = 1;
        assert.deepEqual([camera.toWorld({ x: 0, y: 0 }), camera.width], [{ x: 40, y: -7 }, 320]);
      }),
    );
    assert.throws(() => (new Camera(9, 9).zoom = 0), /A zoom is a number above 0, not 0/);
  });

  it("draws at a pixel what toWorld says is there, also in a shake, and toScreen leads back", () => {
    holds(
      fc.property(places, zooms, fc.nat(39), fc.nat(29), (target, zoom, x, y) => {
        const camera = Object.assign(new Camera(40, 30), { zoom });
        camera.shake(3);
        const world = camera.follow(target).toWorld({ x, y });
        assertNear(camera.toScreen(world), { x, y });
        const screen = new Screen(40, 30);
        screen.setCamera(camera);
        screen.setPixel(world.x + 1e-9, world.y + 1e-9, 5);
        assert.equal(screen.pixels[40 * y + x], 5);
      }),
    );
  });

  it("shows nothing outside its bounds while it zooms and shakes", () => {
    holds(
      fc.property(fc.array(fc.tuple(places, zooms, fc.nat(9)), { maxLength: 8 }), (ticks) => {
        const camera = new Camera(40, 30);
        const bounds = { x: -77, y: 13, width: 200, height: 150 };
        for (const [target, zoom, pixels] of ticks) {
          camera.zoom = zoom;
          camera.shake(pixels);
          camera.follow(target, { bounds, pull: 0.7 });
          const { pixels: picture } = drawn(40, 30, (screen) => {
            screen.setCamera(camera);
            screen.fillRect(bounds.x, bounds.y, bounds.width, bounds.height, 1);
          });
          assert.ok(picture.every((color) => color === 1));
        }
      }),
    );
  });

  it("keeps a steady walker on one pixel, and never moves the scenery back", () => {
    holds(
      fc.property(zooms, tenths(-4, 4), fc.constantFrom(0.1, 0.5, 1), (zoom, speed, pull) => {
        const hero = { x: 3.3, y: 0 };
        const camera = Object.assign(new Camera(64, 64), { zoom }).follow(hero, { pull: 1 });
        const columns = new Set();
        for (let tick = 0; tick < 300; tick++) {
          const before = camera.x;
          hero.x += speed;
          assert.ok((camera.follow(hero, { pull }).x - before) * speed >= -1e-9);
          const { x } = camera.toScreen({ x: Math.floor(hero.x), y: 0 });
          if (tick > 200) columns.add(Math.ceil(x - 1e-6));
        }
        assert.equal(columns.size, 1);
      }),
    );
  });

  it("moves and scales labels, and reads pixels through it", () => {
    const screen = new Screen(40, 30);
    screen.setCamera(10, 10, 2);
    screen.label("Ann", 15, 12, 1, { size: 5, maxWidth: 8 });
    screen.setPixel(15, 12, 9);
    const [{ x, y, size, maxWidth }] = screen.labels;
    assert.deepEqual([x, y, size, maxWidth], [10, 4, 10, 16]);
    assert.deepEqual(
      [14, 15, 16].map((x) => screen.getPixel(x, 12)),
      [0, 9, 0],
    );
  });

  it("lines a map's parallax layers up around the middle of the zoomed view", () => {
    const sprite = Sprite.fromText("#", { "#": 5 });
    const level = readTiled({
      ...{
        width: 1,
        height: 1,
        tilewidth: 8,
        tileheight: 8,
        orientation: "orthogonal",
        tilesets: [],
      },
      layers: [{ id: 1, name: "far", type: "imagelayer", sprite, parallaxx: 0.5, parallaxy: 0.5 }],
    });
    for (const zoom of [1, 2, 4]) {
      const camera = Object.assign(new Camera(40, 40), { zoom }).follow(
        { x: 4, y: 0 },
        { pull: 1 },
      );
      const { pixels } = drawn(
        40,
        40,
        (screen) => (screen.setCamera(camera), screen.tiledMap(level)),
      );
      assert.equal(pixels.indexOf(5), 20 * 40 + 20 - 2 * zoom);
    }
  });

  it("rewinds, and is followed by Pick Pixel", async () => {
    const shop = await open(
      `import { Camera } from "framepull";`,
      `width: 8, height: 8, init: () => ({ camera: new Camera(8, 8) }),
      update({ camera }, { tick }) { if (tick === 40) camera.zoom = 4; },
      draw({ camera }, screen) {
        screen.setCamera(camera);
        screen.setDither(0.5);
        screen.setAlpha(0.5);
        screen.fillRect(4, 4, 2, 1, 0xfe);
      }`,
    );
    const lit = () => shop.pixels.filter(Boolean).length;
    shop.run(60);
    const { calls } = await shop.ask("pickPixel", { x: 7, y: 7 });
    assert.deepEqual(
      [lit(), calls[0].text, calls[0].mix],
      [16, "fillRect(4, 4, 2, 1, #0000fe)", "50%"],
    );
    shop.send({ type: "seek", tick: 20 });
    assert.deepEqual([lit(), shop.notices], [1, []]);
  });
});
