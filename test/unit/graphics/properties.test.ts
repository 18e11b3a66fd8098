import assert from "node:assert/strict";
import fc from "fast-check";
import { Sprite, TileMap } from "../../../extension/engine";
import { drawn } from "./pictures";

const SIZE = 24;
const INK = 0xc86432;
const check = (property) => fc.assert(property, { seed: 7, numRuns: 150 });
const whole = (min, max) => fc.integer({ min, max });
const numbers = (number) => fc.array(number, { minLength: 6, maxLength: 6 });
const near = numbers(whole(-40, 120).map((n) => n / 4));
const picture = (draw) => [...drawn(SIZE, SIZE, draw).pixels];

const pixel = fc.tuple(
  whole(1, 255),
  whole(0, 255),
  fc.constantFrom(0, 1, 127, 254, 255, 255, 255),
);
const sprites = fc.tuple(whole(1, 10), whole(1, 10)).chain(([width, height]) =>
  fc.array(pixel, { minLength: width * height, maxLength: width * height }).map((all) =>
    Sprite.fromRgba(
      width,
      height,
      all.flatMap(([r, g, a]) => [r, g, 9, a]),
    ),
  ),
);

const art = Sprite.fromText("abcab.\nc.abca\nbbacca", { a: 0xff0000, b: 0xff00, c: 0xff });
const map = new TileMap(6, 6, { tileWidth: 3, tileHeight: 2, tileset: [art, art.frame(1, 3, 2)] });
map.tiles.forEach((_, at) => map.set(at % 6, at / 6, at % 3, { flipDiagonal: at % 5 === 0 }));

const triangle = (x, y, [a, b, c, d], o) => [
  { x, y },
  { x: a + o, y: b + o },
  { x: c + o, y: d + o },
];

/** Each takes a place, four more numbers, and an offset for those that are places too. */
const SHAPES = {
  line: (s, x, y, [a, b], o) => s.line(x, y, a + o, b + o, INK),
  rect: (s, x, y, [a, b]) => s.rect(x, y, a, b, INK),
  fillRect: (s, x, y, [a, b]) => s.fillRect(x, y, a, b, INK),
  ellipse: (s, x, y, [a, b]) => s.ellipse(x, y, a, b, INK),
  fillEllipse: (s, x, y, [a, b]) => s.fillEllipse(x, y, a, b, INK),
  polygon: (s, ...rest) => s.polygon(triangle(...rest), INK),
  fillPolygon: (s, ...rest) => s.fillPolygon(triangle(...rest), INK),
  text: (s, x, y, [a]) => s.text("Ag\n♥j", x, y, INK, { scale: a / 8, align: "center" }),
};
const CALLS = {
  ...SHAPES,
  sprite: (s, x, y, [a, b]) => s.sprite(art, x, y, { flipX: a > 9, flipY: b > 9 }),
  turnedSprite: (s, x, y, [a, b, c]) => s.sprite(art, x, y, { scaleX: a, scaleY: b, angle: c }),
  tileMap: (s, x, y) => s.tileMap(map, x, y),
};

for (const [name, call] of Object.entries(CALLS)) {
  describe(`any ${name}`, () => {
    const draw = (s, [x, y, ...rest], offset = 0) => call(s, x + offset, y + offset, rest, offset);

    it("is cropped by a clip, and not otherwise changed", () => {
      check(
        fc.property(near, numbers(whole(-2, SIZE)), (args, [x, y, width, height]) => {
          const inside = (value, start, length) => value >= start && value < start + length;
          const cropped = picture((s) => draw(s, args)).map((color, at) =>
            inside(at % SIZE, x, width) && inside(Math.floor(at / SIZE), y, height) ? color : 0,
          );
          const clipped = picture((s) => {
            s.setClip(x, y, width, height);
            draw(s, args);
          });
          assert.deepEqual(clipped, cropped);
        }),
      );
    });

    it("is moved by the camera as by its own coordinates", () => {
      check(
        fc.property(near, whole(-15, 15), (args, offset) => {
          const seen = picture((s) => {
            s.setCamera(-offset, -offset);
            draw(s, args);
          });
          assert.deepEqual(
            seen,
            picture((s) => draw(s, args, offset)),
          );
        }),
      );
    });

    it("takes any numbers, and draws nothing at NaN", () => {
      const odd = fc.constantFrom(NaN, Infinity, -Infinity, 1e9, -1e9, 2 ** 53, -Number.MAX_VALUE);
      const wild = numbers(fc.oneof(odd, fc.double(), whole(-5, 30)));
      check(
        fc.property(wild, fc.option(wild, { freq: 2 }), (args, setup) => {
          const pixels = picture((s) => {
            if (setup) s.setCamera(setup[0], setup[1]);
            if (setup) s.setClip(...setup.slice(2));
            draw(s, args);
          });
          const most = args.slice(0, 2).some(Number.isNaN) ? 0 : 0xffffff;
          assert.ok(pixels.every((color) => color <= most));
        }),
      );
    });

    if (name in SHAPES) {
      it("blends no pixel twice", () => {
        check(
          fc.property(near, (args) => {
            const halved = picture((s) => draw(s, args)).map((color) => color / 2);
            const blended = picture((s) => {
              s.setAlpha(0.5);
              draw(s, args);
            });
            assert.deepEqual(blended, halved);
          }),
        );
      });
    }
  });
}

describe("any sprite", () => {
  it("loses no pixel to flips and quarter turns", () => {
    check(
      fc.property(
        sprites,
        whole(-8, 8),
        fc.boolean(),
        fc.boolean(),
        (sprite, turns, flipX, flipY) => {
          const colors = (options) => picture((s) => s.sprite(sprite, 7, 7, options)).sort();
          assert.deepEqual(colors({ angle: (turns * Math.PI) / 2, flipX, flipY }), colors());
        },
      ),
    );
  });

  it("looks the same flipped both ways as turned half round", () => {
    check(
      fc.property(sprites, whole(-5, 22), (sprite, at) => {
        const look = (options) => picture((s) => s.sprite(sprite, at, at, options));
        assert.deepEqual(look({ flipX: true, flipY: true }), look({ angle: Math.PI }));
      }),
    );
  });
});
