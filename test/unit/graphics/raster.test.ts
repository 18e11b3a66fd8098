import assert from "node:assert/strict";
import fc from "fast-check";
import { drawInto, readTiled, Screen, Sprite } from "../../../extension/engine";
import { BLEND_MODES } from "../../../extension/engine/graphics/blend-modes";
import { holds } from "../support/seeded";
import { open } from "../support/workshop";
import { assertDraws, drawn } from "./pictures";
import { PlainRaster, tinting } from "./plain-raster";

/** Wide enough for the ways that long spans take. */
const [WIDTH, HEIGHT] = [150, 14];
const RUNS = 120;
const whole = (min, max) => fc.integer({ min, max });
const COLORS = [0xff0000, 0x20c080, 0xffffff, 0x000000, 0x8081fe];
const color = fc.oneof(fc.constantFrom(...COLORS), fc.nat(0xffffff));
const [x, y] = [whole(-30, WIDTH + 10), whole(-10, HEIGHT + 4)];

/** Runs of pixels that share an alpha, in one colour or speckled, which repeat until the sprite is full. */
const runs = fc.array(
  fc.record({
    length: fc.oneof(whole(1, 6), whole(1, 6), whole(60, 400)),
    alpha: fc.oneof(fc.constantFrom(0, 255, 255), fc.constant(255), fc.nat(255)),
    first: color,
    speckles: fc.constantFrom(0, 0x01f3a7),
  }),
  { minLength: 1, maxLength: 8 },
);

function spriteOf(width, height, runs) {
  const sprite = new Sprite(width, height);
  for (let at = 0, run = 0; at < width * height; run++) {
    const { length, alpha, first, speckles } = runs[run % runs.length];
    for (let n = 0; n < length; n++, at++)
      sprite.setPixel(at % width, at / width, first + n * speckles, alpha / 255);
  }
  return sprite;
}

const sprites = fc
  .tuple(
    fc.oneof(whole(1, 20), whole(64, 200)),
    fc.oneof(whole(1, 12), whole(90, 100)),
    runs,
    whole(0, 2),
  )
  .map(([width, height, runs, margin]) =>
    spriteOf(width + 2 * margin, height + margin, runs).slice(margin, margin, width, height),
  );

// With sixteenths, pixels' centres often fall exactly between two of the sprite's.
const scale = fc.oneof(
  whole(1, 4),
  whole(1, 64).map((n) => n / 16),
  fc.constantFrom(2 ** -12, 2 ** 30),
);
const angle = fc.oneof(
  whole(-8, 8).map((n) => (n * Math.PI) / 4),
  whole(-700, 700).map((n) => n / 100),
  fc.constantFrom(1e-7, Math.atan2(3, 4)),
);
const pivot = fc.record({ x: whole(-8, 40).map((n) => n / 2), y: whole(-8, 20).map((n) => n / 2) });
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const looks = {
  flipX: fc.boolean(),
  flipY: fc.boolean(),
  recolor: fc.dictionary(fc.constantFrom(...COLORS).map(String), color),
};
const options = fc.oneof(
  some({ flipX: looks.flipX, flipY: looks.flipY }),
  some({ ...looks, silhouette: color }),
  some({ flipX: looks.flipX, scale }),
  some({ ...looks, scale, scaleX: scale, angle, pivot }),
  some({ flipY: looks.flipY, scaleY: scale, angle }),
);

const corner = fc.oneof(fc.record({ x, y }), fc.record({ x: whole(-300, 400), y: whole(-60, 60) }));
const corners = fc.oneof(
  fc.array(corner, { maxLength: 7 }),
  fc.array(corner, { minLength: 50, maxLength: 55 }),
);
const thickness = fc.oneof(fc.constant(1), whole(0, 12));
/** A sprite, a box, and a centre that lies in the sprite. */
const nineSlices = fc
  .tuple(
    sprites,
    x,
    y,
    whole(0, 200),
    whole(0, 30),
    fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat()),
    fc.boolean(),
  )
  .map(([sprite, left, top, width, height, [a, b, c, d], repeat]) => {
    const [x, y] = [a % sprite.width, b % sprite.height];
    const centre = {
      x,
      y,
      width: 1 + (c % (sprite.width - x)),
      height: 1 + (d % (sprite.height - y)),
    };
    return [sprite, left, top, width, height, centre, { repeat }];
  });
const CALLS = {
  radialGradient: [
    fc.oneof(x, whole(-300, 400)),
    y,
    fc.oneof(whole(0, 20), whole(0, 400)),
    color,
    fc.option(color, { nil: undefined }),
  ],
  nineSlice: nineSlices,
  fillRect: [x, y, whole(-1, 200), whole(-1, 30), color],
  rect: [x, y, whole(-1, 200), whole(-1, 30), color, thickness],
  line: [x, y, fc.oneof(x, whole(-900, 900)), fc.oneof(y, whole(-900, 900)), color, thickness],
  ellipse: [x, y, whole(0, 80), whole(0, 20), color, thickness],
  fillEllipse: [x, y, whole(0, 80), whole(0, 20), color],
  polygon: [corners, color, thickness],
  fillPolygon: [corners, color],
  sprite: [sprites, whole(-70, WIDTH), y, options],
};

/** What is there already, whether that is a sprite, and its camera, dither, clip, alpha and blend mode. */
const stages = fc.record({
  ground: runs,
  isSprite: fc.boolean(),
  camera: fc.oneof(
    fc.constant([0, 0, 1]),
    fc.tuple(
      whole(-200, 200).map((n) => n / 10),
      whole(-30, 30).map((n) => n / 10),
      fc.oneof(
        whole(1, 4),
        whole(3, 40).map((n) => n / 10),
      ),
    ),
  ),
  dither: fc.oneof(
    fc.constant(1),
    fc.constant(1),
    whole(0, 16).map((n) => n / 16),
  ),
  clip: fc.oneof(
    fc.constant([0, 0, WIDTH, HEIGHT]),
    fc.tuple(x, y, whole(0, WIDTH), whole(0, HEIGHT)),
  ),
  look: fc.oneof(
    fc.constant([1, "normal"]),
    fc.tuple(
      fc.oneof(
        fc.constant(1),
        whole(0, 256).map((n) => n / 256),
      ),
      fc.oneof(fc.constantFrom("normal", "add"), fc.constantFrom(...BLEND_MODES)),
    ),
  ),
});

/** The engine draws often enough for its notes to come into use, and each time must give the plain picture. */
function assertAgree({ ground, isSprite, camera, dither, clip, look }, draw, drawPlainly = draw) {
  const before = spriteOf(WIDTH, HEIGHT, ground).data.map((value) =>
    isSprite ? value : value & 0xffffff,
  );
  const setUp = (screen) => (
    screen.setCamera(...camera),
    screen.setDither(dither),
    screen.setClip(...clip),
    screen.setAlpha(look[0]),
    screen.setBlend(look[1]),
    screen
  );
  const expected = Uint32Array.from(before);
  drawPlainly(setUp(new PlainRaster(WIDTH, expected, isSprite)));
  for (let time = 0; time < 14; time++) {
    const screen = new Screen(WIDTH, HEIGHT, isSprite ? new Sprite(WIDTH, HEIGHT) : undefined);
    screen.pixels.set(before);
    draw(setUp(screen));
    const at = screen.pixels.findIndex((value, at) => value !== expected[at]);
    assert.equal(screen.pixels[at], expected[at], `at (${at % WIDTH}, ${Math.floor(at / WIDTH)})`);
  }
}

describe("the raster, beside a plain one", () => {
  for (const [name, args] of Object.entries(CALLS)) {
    it(`draws the same pixels for any ${name}`, () => {
      holds(
        fc.property(stages, Array.isArray(args) ? fc.tuple(...args) : args, (stage, args) =>
          assertAgree(stage, (screen) => screen[name](...args)),
        ),
        name === "sprite" ? 5 * RUNS : RUNS,
      );
    });
  }

  it("draws the same pixels for any text", () => {
    holds(
      fc.property(stages, x, y, color, fc.constantFrom(1, 2), (stage, x, y, color, scale) => {
        const write = (color) => (screen) => screen.text("Wig ♥", x, y, color, { scale });
        const shape = drawn(300, 100, (screen) => (screen.setCamera(-40, -20), write(1)(screen)));
        assertAgree(stage, write(color), (plain) =>
          plain.fill(color, (x, y) => shape.getPixel(x, y)),
        );
      }),
      RUNS,
    );
  });

  it("draws the same pixels for a tinted map's tiles, picture and objects, wherever those lie", () => {
    const places = fc.array(
      fc.record({ x: whole(-60, WIDTH + 60), y: whole(-60, 80), size: whole(1, 4) }),
    );
    holds(
      fc.property(stages, runs, sprites, color, places, (stage, runs, picture, by, places) => {
        const tile = spriteOf(8, 8, runs);
        const tintcolor = `#${by.toString(16).padStart(6, "0")}`;
        const objects = places.map(({ x, y, size }) => ({
          gid: 1,
          x,
          y,
          width: 8 * size,
          height: 8,
        }));
        const grid = { width: 2, height: 1, tilewidth: 8, tileheight: 8 };
        const level = readTiled({
          ...grid,
          orientation: "orthogonal",
          tilesets: [{ ...grid, firstgid: 1, sprite: tile }],
          layers: [
            { ...grid, id: 1, name: "tiles", type: "tilelayer", tintcolor, data: [0, 1] },
            { id: 2, name: "picture", type: "imagelayer", tintcolor, sprite: picture },
            { id: 3, name: "objects", type: "objectgroup", tintcolor, objects },
          ],
        });
        const ink = by === 0xffffff ? undefined : tinting(by);
        assertAgree(
          stage,
          (screen) => screen.tiledMap(level, 0, 0),
          (plain) => {
            plain.sprite(tile, 8, 0, {}, ink);
            plain.sprite(picture, 0, 0, {}, ink);
            for (const { x, y, size } of places.toSorted((a, b) => a.y - b.y))
              plain.sprite(tile, x, y - 8, { scaleX: size }, ink);
          },
        );
      }),
      RUNS / 2,
    );
  });

  it("shows as many as 16,000 pixels across, and refuses more", () => {
    const screen = new Screen(160, 2);
    screen.setCamera(0, 0, 0.01);
    screen.fillPolygon(
      [
        { x: 15_000, y: 0 },
        { x: 17_000, y: 0 },
        { x: 17_000, y: 50 },
      ],
      7,
    );
    screen.sprite(Sprite.fromText("#", { "#": 8 }), 0, 100, { scale: 15_850, angle: 0 });
    assert.deepEqual(
      [149, 150, 159, 160, 318, 319].map((at) => screen.pixels[at]),
      [0, 7, 7, 8, 8, 0],
    );
    assert.throws(() => screen.setCamera(0, 0, 0.009), /The least for this screen is 0.01\./);
    for (const zoom of [0, -1, NaN, Infinity, "2"])
      assert.throws(() => screen.setCamera(0, 0, zoom), /A zoom is a number above 0/);
  });

  it("comes to an end with any numbers, and paints nothing outside its clip", () => {
    const wild = fc.oneof(
      whole(-9, 30),
      fc.constantFrom(NaN, Infinity, -Infinity, 3e9, -3e9, 1e300, -1e17),
    );
    const box = new Sprite(3, 3);
    box.data.fill(-1);
    holds(
      fc.property(
        fc.array(wild, { minLength: 7, maxLength: 7 }),
        fc.constantFrom(1, 0.5, 3, 1e9),
        ([a, b, c, d, e, x, y], zoom) => {
          const screen = new Screen(20, 20);
          screen.setClip(2, 2, 16, 16);
          screen.setCamera(x, y, zoom);
          screen.setDither(e);
          screen.line(a, b, c, d, 1, e);
          screen.rect(a, b, c, d, 1, e);
          screen.ellipse(a, b, c, d, 1, e);
          screen.polygon(
            [
              { x: a, y: b },
              { x: c, y: d },
              { x: b, y: c },
            ],
            1,
            e,
          );
          screen.radialGradient(a, b, c, 1, 2);
          screen.nineSlice(box, a, b, c, d, 1);
          screen.clear(0);
          assert.ok(screen.pixels.every((color) => color === 0));
        },
      ),
      2000,
    );
  });

  it("takes a nine-slice's border as a number, and refuses one that leaves no centre", () => {
    const box = Sprite.fromText(
      "123\n456\n789",
      Object.fromEntries([..."123456789"].map((n) => [n, +n])),
    );
    assertDraws("12223\n45556\n45556\n78889", (screen) => screen.nineSlice(box, 0, 0, 5, 4, 1));
    for (const border of [2, -1, 0.5, undefined, { x: 1, y: 1, width: 3, height: 1 }])
      assert.throws(
        () => drawn(9, 9, (screen) => screen.nineSlice(box, 0, 0, 9, 9, border)),
        /inside the 3×3 sprite/,
      );
  });

  it("draws a sprite on itself as it was before the call", () => {
    holds(
      fc.property(runs, whole(-9, 9), whole(-3, 3), options, (runs, x, y, options) => {
        const [sprite, expected] = [0, 1].map(() => spriteOf(WIDTH, HEIGHT, runs));
        drawInto(sprite, (screen) => screen.sprite(sprite, x, y, options));
        new PlainRaster(WIDTH, expected.data, true).sprite(expected, x, y, options);
        assert.deepEqual(sprite.data, expected.data);
      }),
      RUNS / 4,
    );
  });
});

describe("a sprite that has been drawn often", () => {
  const shown = (sprite, options?) =>
    drawn(100, 1, (screen) => {
      for (let time = 0; time < 20; time++) screen.sprite(sprite, 0, 0, options);
    }).pixels[50];

  /** Each readies a way to make a sprite's pixels 2, and returns it. */
  const CHANGES = {
    setPixel: (sprite) => () => sprite.setPixel(50, 0, 2),
    "a slice": (sprite) => () => sprite.slice(50, 0, 1, 1).setPixel(0, 0, 2),
    drawInto: (sprite) => () => drawInto(sprite, (screen) => screen.clear(2)),
    "a screen that was kept": (sprite) => {
      let kept;
      drawInto(sprite, (screen) => (kept = screen));
      return () => kept.line(0, 0, 99, 0, 2);
    },
    "pixels that were kept": (sprite) => {
      let kept;
      drawInto(sprite, (screen) => (kept = screen.pixels));
      return () => kept.fill(0xff000002);
    },
  };
  for (const [name, ready] of Object.entries(CHANGES)) {
    it(`shows a change through ${name}`, () => {
      const sprite = drawInto(new Sprite(100, 1), (screen) => screen.clear(1));
      const change = ready(sprite);
      const both = () => [shown(sprite), shown(sprite, { recolor: { 1: 11, 2: 12 } })];
      assert.deepEqual(both(), [1, 11]);
      change();
      assert.deepEqual(both(), [2, 12]);
    });
  }

  it("shows what it had at each moment that a rewind goes to, in a variable and in the state", async () => {
    const shop = await open(
      `import { drawInto } from "framepull";
      const paint = (sprite, color) => drawInto(sprite, (on) => on.clear(color));
      const wall = paint(new Sprite(100, 1), 1);`,
      `width: 100, height: 2, init() { const s = { own: new Sprite(100, 1) }; drawInto(s.own, (on) => (s.pixels = on.pixels.fill(0xff000001))); return s; },
      update(s, { tick }) { if (tick % 50 === 40) { paint(wall, tick); s.pixels.fill(0xff000000 + tick); } },
      draw(s, screen) { for (let n = 0; n < 10; n++) { screen.sprite(wall, 0, 0); screen.sprite(s.own, 0, 1); } }`,
    );
    const both = ({ pixels }) => [pixels[50], pixels[150]];
    assert.deepEqual(both(shop.run(100)), [90, 90]);
    for (const [tick, color] of [
      [35, 1],
      [45, 40],
      [85, 40],
      [95, 90],
      [5, 1],
    ])
      assert.deepEqual(both(shop.send({ type: "seek", tick })), [color, color]);
  });

  it("goes back with a rewind when it lies in the state, and keeps its memory", async () => {
    const shop = await open(
      `import { drawInto } from "framepull";`,
      `width: 100, height: 2,
      init: () => ({ ground: drawInto(new Sprite(100, 1), (on) => on.clear(1)) }),
      update(s, { tick }) { if (tick % 25 === 24) s.ground.setPixel(tick / 25, 0, 2); },
      draw(s, screen) {
        for (let n = 0; n < 20; n++) { screen.sprite(s.ground, 0, 0); screen.sprite(s.ground, 0, 1, { recolor: { 1: 9 } }); }
      }`,
    );
    shop.run(200);
    for (const tick of [190, 30, 160, 10, 110, 70]) {
      const dug = shop.send({ type: "seek", tick }).pixels.filter((color) => color === 2);
      assert.deepEqual([dug.length, shop.notices], [2 * Math.floor(tick / 25), []]);
    }
  });

  it("shows a change of its swaps", () => {
    const sprite = drawInto(new Sprite(100, 1), (screen) => screen.clear(1));
    const recolor = {};
    for (let color = 2; color < 40; color++)
      assert.equal(shown(sprite, { recolor: Object.assign(recolor, { 1: color }) }), color);
    assert.equal(shown(sprite, { recolor: new Proxy({}, { get: () => 77 }) }), 77);
  });
});
