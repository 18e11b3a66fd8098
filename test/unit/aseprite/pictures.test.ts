import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { BLEND_MODES } from "../../../extension/assets/aseprite/blend";
import { asepriteModule } from "../../../extension/bundler/aseprite-module";
import { GameAssets } from "../../../extension/simulation/game-assets";
import * as write from "./write.mjs";

const { aseprite, cel, group, layer, link, palette, tags, u8, u16 } = write;
const [RED, GREEN, BLUE, WHITE] = [0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff];
const SEEDED = { seed: 26, numRuns: 300 };

function open(bytes, fps = 60) {
  const { contents, assets } = asepriteModule(bytes, "a.aseprite", "all");
  const [id, hash] = JSON.parse(`[${/loadAseprite\((.*)\)/.exec(contents)![1]}]`);
  return new GameAssets(assets, undefined, fps).loaders.loadAseprite(id, hash);
}

const pixels = (sprite) => [...new Uint32Array(sprite.copy().data.buffer)];
const drawn = (frames, options = {}) => open(aseprite(frames, options)).frames.map(pixels);
const one = (chunks, options = {}) => drawn([chunks], options)[0];

describe("An Aseprite file's frames", () => {
  it("have raw, compressed and linked cels, cut off at the canvas, and skip unknown chunks and layers", () => {
    const square = [RED, GREEN, BLUE, WHITE];
    const frames = [
      [layer("a"), write.chunk(0x7777, u8(1, 2, 3)), cel(0, square, { height: 2, x: -1, y: -1 })],
      [cel(0, square, { height: 2, x: 1, isRaw: true })],
      [link(0, 0, { y: 1 })],
      [cel(0, square, { x: 900 })],
      [layer("newer", { type: 9 }), write.celOfType(1, 9, {})],
    ];
    assert.deepEqual(drawn(frames, { width: 2, height: 2 }), [
      [WHITE, 0, 0, 0],
      [0, RED, 0, BLUE],
      [0, 0, RED, GREEN],
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ]);
  });

  it("can be gray", () => {
    const chunks = [layer("a"), cel(0, u8(0x40, 0xff, 0x10, 0x80), { width: 2 })];
    assert.deepEqual(one(chunks, { width: 2, depth: 16 }), [0xff404040, 0x80101010]);
  });

  it("can be indexed, with a transparent index that a background shows, and a palette that changes", () => {
    const options = { width: 4, depth: 8, transparent: 1 };
    const frames = (flags) => [
      [palette([RED, GREEN, 0x800000ff]), layer("a", { flags }), cel(0, u8(0, 1, 2, 3))],
      [palette([WHITE], 0, 3), link(0, 0)],
      [write.oldPalette(4, [BLUE]), link(0, 0)],
    ];
    const rest = [0, 0x800000ff, 0];
    assert.deepEqual(
      drawn(frames(1), options),
      [RED, WHITE, WHITE].map((first) => [first, ...rest]),
    );
    assert.deepEqual(drawn(frames(write.BACKGROUND), options)[0].slice(0, 2), [RED, GREEN]);
    const old = (type) =>
      one([write.oldPalette(type, [0x3f2000]), layer("a"), cel(0, u8(0))], options)[0];
    assert.deepEqual([4, 11, 0x11].map(old), [0xff3f2000, 0xffff8200, 0xffff8200]);
  });

  it("multiply the opacity of a cel by that of its layer, if the header says that layers have one", () => {
    const chunks = [layer("a", { opacity: 128 }), cel(0, [RED], { opacity: 128 })];
    assert.deepEqual([one(chunks), one(chunks, { flags: 0 })], [[0x40ff0000], [0x80ff0000]]);
  });

  it("leave out hidden layers, the layers of hidden groups, and reference layers", () => {
    const layers = [
      layer("shown"),
      layer("hidden", { flags: write.HIDDEN }),
      group("closed", { flags: write.HIDDEN }),
      group("inner", { level: 1 }),
      layer("deep", { level: 2 }),
      layer("photo", { flags: write.REFERENCE }),
    ];
    const chunks = [...layers, cel(0, [RED]), cel(1, [BLUE]), cel(4, [GREEN]), cel(5, [WHITE])];
    for (const flags of [1, 3]) assert.deepEqual(one(chunks, { flags }), [RED]);
    const art = open(aseprite([chunks]));
    assert.deepEqual(
      Object.entries(art.layers).map(([name, { visible, group, frames }]) => [
        name,
        visible,
        group,
        ...pixels(frames[0]),
      ]),
      [
        ["shown", true, undefined, RED],
        ["hidden", false, undefined, BLUE],
        ["closed", false, undefined, GREEN],
        ["inner", false, "closed", GREEN],
        ["deep", false, "inner", GREEN],
      ],
    );
  });

  it("draw a group by itself, with its opacity and its mode, only if the header says so", () => {
    const chunks = (options) => [
      ...[layer("below"), group("group", options), layer("a", { level: 1 })],
      ...[layer("b", { level: 1 }), cel(0, [BLUE]), cel(2, [GREEN]), cel(3, [RED])],
    ];
    assert.deepEqual(one(chunks({ opacity: 128, mode: 2 })), [RED]);
    assert.deepEqual(one(chunks({ opacity: 128 }), { flags: 3 }), [0xff80007f]);
    assert.deepEqual(one(chunks({ mode: 2 }), { flags: 3 }), [0xffff00ff]);
  });

  it("order cels by their z-index, which counts groups and hidden layers, and stays above a background", () => {
    const top = (low, high, flags = 1) =>
      one([
        ...[layer("low", { flags }), layer("hidden", { flags: write.HIDDEN }), group("group")],
        ...[layer("high", { level: 1 }), cel(0, [RED], { z: low }), cel(3, [BLUE], { z: high })],
      ])[0];
    assert.deepEqual(
      [top(2, 0), top(3, 0), top(0, -2), top(0, -3), top(0, -9, write.BACKGROUND)],
      [BLUE, RED, BLUE, RED, BLUE],
    );
  });

  it("draw tilemaps, with each flip", () => {
    const { FLIP_X, FLIP_Y, FLIP_D } = write;
    const [a, b, c, d] = [RED, GREEN, BLUE, WHITE];
    const tiles = [Array(4).fill(a), [a, b, c, d]];
    const tile = (cells, options = {}, flags = 6) =>
      one(
        [
          write.tileset(3, tiles, flags),
          layer("a", { tileset: 3 }),
          write.tilemap(0, cells, options),
        ],
        { width: 2, height: 2 },
      );
    const flips = [0, FLIP_X, FLIP_Y, FLIP_D, FLIP_D | FLIP_X].map((flip) => tile([1 | flip]));
    assert.deepEqual(flips, [
      [a, b, c, d],
      [b, a, d, c],
      [c, d, a, b],
      [a, c, b, d],
      [c, a, d, b],
    ]);
    assert.deepEqual(tile([1, 0, 7, 1], { height: 2, x: -1, y: -1 }), [d, 0, 0, a]);
    assert.deepEqual([tile([0], {}, 2)[0], tile([-1], {}, 2)[0]], [a, 0]);
  });

  const blended = (mode, below, above) =>
    one([layer("a"), layer("b", { mode }), cel(0, [below]), cel(1, [above])])[0];
  const channels = (pixel) => [16, 8, 0].map((shift) => ((pixel >> shift) & 255) / 255);

  it("blend within rounding of the W3C's formulas, in every mode", () => {
    const hard = (b, s) => (s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s));
    const lift = (b) => (b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b));
    const each = (mix) => (below, above) => below.map((b, at) => mix(b, above[at]));
    const lum = ([r, g, b]) => 0.3 * r + 0.59 * g + 0.11 * b;
    const sat = (c) => Math.max(...c) - Math.min(...c);
    const withSat = (c, other) => c.map((v) => ((v - Math.min(...c)) * sat(other)) / sat(c));
    const withLum = (color, other) => {
      const l = lum(other);
      const c = color.map((v) => v + l - lum(color));
      const [low, high] = [Math.min(...c), Math.max(...c)];
      const scale = low < 0 ? l / (l - low) : high > 1 ? (1 - l) / (high - l) : 1;
      return c.map((v) => l + (v - l) * scale);
    };
    const formulas = [
      each((b, s) => s),
      each((b, s) => b * s),
      each((b, s) => b + s - b * s),
      each((b, s) => hard(s, b)),
      each(Math.min),
      each(Math.max),
      each((b, s) => b && Math.min(1, b / (1 - s))),
      each((b, s) => (b === 1 ? 1 : 1 - Math.min(1, (1 - b) / s))),
      each(hard),
      each((b, s) => b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lift(b) - b)),
      each((b, s) => Math.abs(b - s)),
      each((b, s) => b + s - 2 * b * s),
      (b, s) => withLum(withSat(s, b), b),
      (b, s) => withLum(withSat(b, s), b),
      (b, s) => withLum(s, b),
      (b, s) => withLum(b, s),
      each((b, s) => Math.min(b + s, 1)),
      each((b, s) => Math.max(b - s, 0)),
      each((b, s) => b && Math.min(b / s, 1)),
    ];
    assert.equal(formulas.length, BLEND_MODES.length);
    const color = fc
      .uniqueArray(fc.nat(255), { minLength: 3, maxLength: 3 })
      .map(([r, g, b]) => 0xff000000 | (r << 16) | (g << 8) | b);
    const property = fc.property(color, color, (below, above) =>
      formulas.forEach((formula, mode) => {
        const wanted = formula(channels(below), channels(above));
        const errors = channels(blended(mode, below, above)).map((v, at) => v - wanted[at]);
        assert.ok(Math.max(...errors.map(Math.abs)) < 1.01 / 255, BLEND_MODES[mode]);
      }),
    );
    fc.assert(property, { ...SEEDED, numRuns: 30 });
  });

  it("let a mode count for less over a pixel that is half transparent, and for nothing over none", () => {
    // Normal gives 200 and multiply 100. The result goes half way there, and then half of the rest.
    assert.equal(blended(1, 0x80808080, 0xffc8c8c8), 0xff7d7d7d);
    assert.equal(blended(1, 0, 0x80c8c8c8), 0x80c8c8c8);
  });
});

describe("An Aseprite file's tags and slices", () => {
  const file = (chunks, ms: any = 100) => aseprite([chunks, [], [], []], { ms });

  it("give clips in all four directions, with their repeats", () => {
    const list = [0, 1, 2, 3].flatMap((way) => [0, 1, 3].map((n) => [`${way}x${n}`, 1, 3, way, n]));
    const art = open(
      file([tags(...list, ["one", 2, 2, 2, 2], ["one", 2, 9], ["__proto__", 0, 0])]),
    );
    const played = Object.entries(art.tags).map(
      ([name, { frames, loop }]) => `${name}: ${frames.join("")}${loop ? "…" : ""}`,
    );
    assert.deepEqual(played, [
      ...["0x0: 123…", "0x1: 123", "0x3: 123123123", "1x0: 321…", "1x1: 321", "1x3: 321321321"],
      ...["2x0: 1232…", "2x1: 123", "2x3: 1232123", "3x0: 3212…", "3x1: 321", "3x3: 3212321"],
      ...["one: 22", "one 2: 23…", "__proto__: 0…"],
    ]);
  });

  it("give each frame's duration in ticks, and the header's for a frame that has none", () => {
    const { clip, tags: clips } = open(file([tags(["back", 0, 1, 1])], [100, 125, 0, 1000]), 30);
    assert.deepEqual(clip, { frames: [0, 1, 2, 3], ticks: [3, 3.75, 1.5, 30], loop: true });
    assert.deepEqual(clips.back.ticks, [3.75, 3]);
  });

  it("give a slice in each frame from its key on, with its centre and its pivot", () => {
    const keys = [
      [1, -2, 3, 8, 9, 1, 2, 3, 4, -5, 6],
      [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    const { slices } = open(
      file([write.slice("box", 3, ...keys), write.slice("plain", 0, [0, 1, 1, 2, 2])]),
    );
    const center = { x: 1, y: 2, width: 3, height: 4 };
    const box = { name: "box", x: -2, y: 3, width: 8, height: 9, center, pivot: { x: -5, y: 6 } };
    assert.deepEqual(slices.box, [undefined, box, box, undefined]);
    assert.deepEqual(slices.plain[3], { name: "plain", x: 1, y: 1, width: 2, height: 2 });
  });
});

describe("A bad Aseprite file", () => {
  const good = aseprite(
    [
      [
        ...[palette([RED, BLUE]), write.tileset(0, [[0], [RED]]), group("g")],
        ...[layer("a", { level: 1 }), layer("b", { tileset: 0 }), tags(["t", 0, 1])],
        ...[write.slice("s", 2, [0, 0, 0, 1, 1, 0, 0]), cel(1, [RED]), write.tilemap(2, [1])],
      ],
      [link(1, 0), cel(2, [RED], { isRaw: true })],
    ],
    { flags: 3 },
  );

  it("is called cut off, wherever it ends", () => {
    for (let length = 0; length < good.length; length++)
      assert.throws(() => open(good.subarray(0, length)), /is cut off/);
  });

  it("opens or gets a message of its own, whichever byte is wrong", () => {
    const place = fc.integer({ min: 0, max: good.length - 1 });
    const property = fc.property(place, fc.constantFrom(0, 1, 3, 128, 255), (at, value) => {
      try {
        open(Buffer.from(good).fill(value, at, at + 1));
      } catch (error: any) {
        assert.deepEqual([error.name, error.code], ["Error", undefined]);
        assert.match(error.message, /^(the|this|its|a cel) /);
      }
    });
    fc.assert(property, SEEDED);
  });

  const [empty, huge] = [(count) => Array(count).fill([]), { width: 4096, height: 4096 }];
  const sized = (side, data = u8()) => write.celOfType(0, 2, {}, u16(side, side), data);
  const withCel = (chunk) => aseprite([[layer("a"), chunk]]);
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const cases: [RegExp, () => Buffer][] = [
    [/not an Aseprite file/, () => Buffer.from("some other file")],
    [/Adobe swatch/, () => Buffer.from("ASEF\0\x01\0\0")],
    [/more pixels than its size/, () => withCel(sized(1, deflateSync(Buffer.alloc(1e7))))],
    [/pixels are missing/, () => withCel(sized(2, deflateSync(u8(1))))],
    [/cannot be unpacked/, () => withCel(sized(1, u8(1, 2, 3)))],
    [/blend mode 19/, () => aseprite([[layer("a", { mode: 19 })]])],
    [/not in the file/, () => aseprite([[layer("a", { tileset: 0 }), write.tilemap(0, [1])]])],
    [/canvas is 4097×1, and the limit/, () => aseprite([[]], { width: 4097 })],
    [/cel is 65535×65535, and the limit/, () => withCel(sized(65535))],
    [/frames have 67 million pixels, and the limit is 64/, () => aseprite(empty(4), huge)],
    [
      /cels of its frames have 520 million pixels/,
      () => aseprite([[layer("a"), sized(4096)], ...many(30, () => [link(0, 0)])]),
    ],
    [/timeline is larger/, () => aseprite([many(1001, () => layer("a")), ...empty(999)])],
    [/tags.* 131,070 frames/, () => aseprite([[tags(["t", 0, 1, 0, 65535])], []])],
    [/groups lie deeper/, () => aseprite([many(66, (level) => group("g", { level }))])],
  ];
  for (const [message, make] of cases)
    it(`is refused: ${message.source}`, () => assert.throws(() => open(make()), message));
});
