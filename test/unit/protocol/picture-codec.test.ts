import assert from "node:assert/strict";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { inflatedLength } from "../../../extension/assets/picture-codec";
import { PictureDecoder } from "../../../extension/assets/picture-codec/decoder";
import { PictureEncoder } from "../../../extension/assets/picture-codec/encoder";
import { StillDecoder } from "../../../extension/assets/picture-codec/still-decoder";
import { isStored, store } from "../../../extension/assets/picture-codec/stored";
import { platform } from "../../../extension/processes/game/platform";
import { MAX_CLIP_BYTES } from "../../../extension/protocol/limits";
import { ClipRecorder } from "../../../extension/runtime/clip-recorder";
import { PaintQueue } from "../../../webview/paint-queue";
import { holds } from "../support/seeded";

const WORKER = { deflate: store };

function noise(x, y) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8;
}
const paint = (width, height, colorAt) => ({
  width,
  height,
  pixels: Uint32Array.from({ length: width * height }, (_, i) =>
    colorAt(i % width, Math.floor(i / width), i),
  ),
});
const dim = (color, light) =>
  [0, 8, 16].reduce((sum, shift) => sum | ((((color >> shift) & 255) * light) << shift), 0);

/** What a game may do to its picture from one frame to the next. `n` is any number. */
const MOVES = {
  stay: (at) => at,
  scroll: (at, n) => (x, y) => at(x + (n % 9) - 4, y + (n % 5) - 2),
  shear: (at, n) => (x, y) => at(x + (y % 3) * (n % 4), y),
  fade: (at, n) => (x, y) => dim(at(x, y), 1 - ((n + x) % 40) / 256),
  overflow: (at, n) => (x, y) => (at(x, y) + ((n % 37) - 18) * 0x010101) & 0xffffff,
  sprite: (at, n) => (x, y) => ((x + n) % 23 < 14 && y % 4 ? noise((x + n) % 23, 0) : at(x, y)),
  band: (at, n) => (x, y) => (y < n % 20 ? n : at(x, y)),
  lastPixel: (at, n) => (x, y, i, size) => (i === size - 1 ? n : at(x, y)),
  // A game that writes to `pixels` itself may leave anything in the top byte.
  topByte: (at, n) => (x, y) => at(x, y) | (n << 24),
  noise: (_, n) => (x, y) => noise(x + n, y),
  grain: (_, n) => (x, y) => (noise(x + n, y) & 0x070707) + 0x030201 * x,
  palette: (_, n) => (x, y, i) => ((i % [1, 2, 256, 257][n % 4]) * 0x10307) & 0xffffff,
};
const size = fc.constantFrom([1, 1], [1, 300], [300, 1], [19, 21], [21, 19], [48, 30]);
const move = fc.tuple(fc.constantFrom(...Object.keys(MOVES)), fc.nat(0xffff));

/** Any sequence of screens, in stretches of one size. */
const screens = fc
  .array(fc.tuple(size, fc.array(move, { maxLength: 16, size: "max" })), { maxLength: 3 })
  .map((stretches) =>
    stretches.flatMap(([[width, height], moves]) => {
      let last = paint(width, height, noise);
      return moves.map(([name, n]) => {
        const { pixels } = last;
        const colorAt = MOVES[name]((x, y) => pixels[y * width + x] ?? noise(x, y), n);
        return (last = paint(width, height, (x, y, i) => colorAt(x, y, i, pixels.length)));
      });
    }),
  );

const colorsOf = ({ pixels }) => pixels.map((pixel) => pixel & 0xffffff);
function rgbaOf({ pixels }) {
  const bytes = Buffer.alloc(4 * pixels.length);
  pixels.forEach((pixel, i) => bytes.writeUInt32BE(((pixel << 8) | 255) >>> 0, 4 * i));
  return bytes;
}
const shownBy = ({ rgba }) => Buffer.from(rgba.buffer, rgba.byteOffset, rgba.byteLength);
function read(still, decoder = new StillDecoder()) {
  const pixels = new Uint32Array(still.picture.width * still.picture.height);
  decoder.read(still, pixels);
  return pixels;
}

describe("the picture codec", () => {
  for (const [where, compression] of Object.entries({ process: platform, Worker: WORKER })) {
    it(`gives back every picture that a ${where} draws, and sends one only when it differs from the last`, () => {
      holds(
        fc.property(screens, (screens) => {
          const [encoder, decoder] = [new PictureEncoder(compression), new PictureDecoder()];
          let picture, before;
          for (const screen of screens) {
            const sent = encoder.encode(screen);
            if (sent) {
              assert.notDeepEqual(before, screen);
              assert.equal(inflateRawSync(sent.data).length, inflatedLength(sent));
              assert.ok(decoder.decode((picture = sent)));
            }
            assert.deepEqual([picture.width, picture.height], [screen.width, screen.height]);
            assert.deepEqual(shownBy(decoder), rgbaOf(screen));
            assert.deepEqual(
              screen.pixels.map((_, i) => encoder.colorAt(i)),
              colorsOf(screen),
            );
            before = screen;
          }
        }),
        120,
      );
    });
  }

  it("stores a Worker's pictures in blocks that zlib reads and a sandbox's page accepts", () => {
    for (const length of [0, 1, 0xffff, 0x10000, 2 * 0xffff, 200_000]) {
      const bytes = Buffer.from(Uint8Array.from({ length }, (_, i) => noise(i, 0)));
      assert.deepEqual(inflateRawSync(store(bytes)), bytes);
    }
    const screen = paint(200, 100, noise);
    const picture = new PictureEncoder(WORKER).encode(screen);
    assert.ok(isStored(picture));
    assert.ok(!isStored({ ...picture, height: 99 }));
    assert.ok(!isStored({ ...picture, changes: { step: 0, length: 80_000 } }));
  });

  it("is exact in a page that paints only some of the pictures", () => {
    holds(
      fc.property(screens, fc.infiniteStream(fc.boolean()), (screens, paints) => {
        const [encoder, decoder] = [new PictureEncoder(platform), new PictureDecoder()];
        const queue = new PaintQueue((picture) => picture.changes && decoder.decode(picture));
        const drawn = new Map();
        for (const screen of screens) {
          const sent = encoder.encode(screen);
          if (sent) drawn.set(sent, screen);
          queue.push({ picture: sent });
          const { picture } = paints.next().value ? queue.take(true) : {};
          if (!picture) continue;
          assert.ok(decoder.decode(picture));
          assert.deepEqual(shownBy(decoder), rgbaOf(drawn.get(picture)));
        }
      }),
      60,
    );
  });

  const [WIDTH, HEIGHT] = [320, 180];
  const grain = (x, y) => (noise(x, y) & 0x070707) + 0x607080;
  /** Each scene at a tick, and the most that its changes may take, as a share of its first picture. */
  const SCENES = {
    "a backdrop that scrolls": [(x, y, tick) => grain(x + 3 * tick, y - tick), 0.04],
    "layers that scroll at their own speeds": [
      (x, y, tick) => grain(x + tick * (1 + 4 * (y >> 6)), y),
      0.04,
    ],
    "a sprite that jumps over a still backdrop": [
      (x, y, tick) => (x >> 4 === 5 * tick && y < 16 ? noise(x & 15, y) : grain(x, y)),
      0.03,
    ],
    "a lamp on a backdrop that scrolls": [
      (x, y, tick) => dim(grain(x + tick, y), Math.hypot(x - 160, y - 90) < 60 ? 1 : 0.6),
      0.06,
    ],
    "a fade": [(x, y, tick) => dim(grain(x, y), 1 - tick / 30), 0.4],
  };
  for (const [name, [colorAt, share]] of Object.entries(SCENES)) {
    it(`sends little for ${name}`, () => {
      const encoder = new PictureEncoder(platform);
      const [first, , third] = [0, 1, 2].map((tick) =>
        encoder.encode(paint(WIDTH, HEIGHT, (x, y) => colorAt(x, y, tick))),
      );
      assert.equal(third.changes.step, 2);
      assert.ok(
        third.data.length < share * first.data.length,
        `${third.data.length} of ${first.data.length}`,
      );
    });
  }

  it("refuses changes whose older picture it lacks, until a series begins", () => {
    const encoder = new PictureEncoder(platform);
    const [first, second, third] = [0, 1, 2].map((n) =>
      encoder.encode(paint(20, 20, (x, y) => noise(x + n, y))),
    );
    const decoder = new PictureDecoder();
    const tried = [second, first, third, second, first, second, second];
    assert.deepEqual(
      tried.map((picture) => decoder.decode(picture)),
      [false, true, false, false, true, true, false],
    );
    assert.throws(() => read({ picture: second }), /a picture that it builds on is missing/);
  });

  it("reads any bytes as changes without throwing, and accepts only those that fill the picture", () => {
    const decode = (bytes) => {
      const data = deflateRawSync(Uint8Array.from(bytes));
      const changes = { step: 0, length: bytes.length };
      return new PictureDecoder().decode({ width: 2, height: 2, colors: 0, changes, data });
    };
    const [RUN, DISTANCE] = [125, 126];
    assert.ok(decode([DISTANCE, 4, 0, 0, RUN, 4]));
    const wrong = [
      [],
      [RUN, 3],
      [RUN, 5],
      [RUN, 4, 0],
      [RUN, 3, 200],
      [DISTANCE, 0, 0, 0, RUN, 4],
      [DISTANCE, 5, 0, 0, RUN, 4],
    ];
    assert.deepEqual(wrong.filter(decode), []);
    const byte = fc.oneof(fc.nat(255), fc.nat(4), fc.constantFrom(RUN, DISTANCE, 127, 255));
    holds(fc.property(fc.array(byte), (bytes) => typeof decode(bytes) === "boolean"));
  });
});

describe("a recorder of pictures that build on each other", () => {
  const stage = { fps: 1 };

  it("gives each screenshot and clip exactly, through pauses, jumps and resets", () => {
    const event = fc.constantFrom(...Array(12).fill("play"), "pause", "seek", "leap", "reset");
    holds(
      fc.property(screens, fc.infiniteStream(event), (screens, events) => {
        const recorder = new ClipRecorder();
        const drawn = new Map();
        let [encoder, tick] = [new PictureEncoder(platform), 0];
        for (const screen of screens) {
          const { value } = events.next();
          if (value === "reset") encoder = new PictureEncoder(platform);
          tick = Math.max(0, tick + ({ pause: 0, seek: -4, leap: 9 }[value] ?? 2));
          const picture = encoder.encode(screen);
          const paused = value === "pause" || value === "seek";
          if (picture) drawn.set(picture, colorsOf(screen));
          recorder.add({ tick, stage, picture, time: { paused } });
          assert.deepEqual(read(structuredClone(recorder.current)), colorsOf(screen));
        }
        const { stills } = recorder.clip;
        const decoder = new StillDecoder();
        assert.deepEqual(
          structuredClone(stills).map((still) => read(still, decoder)),
          stills.map(({ picture }) => drawn.get(picture)),
        );
      }),
      80,
    );
  });

  it("keeps only the pictures of the last seconds, and a limited number while the game is paused", () => {
    const [encoder, recorder] = [new PictureEncoder(platform), new ClipRecorder()];
    const screen = paint(20, 20, noise);
    const add = (tick, paused) => {
      screen.pixels[0]++;
      recorder.add({ tick, stage, picture: encoder.encode(screen), time: { paused } });
    };
    for (let tick = 0; tick < 100; tick++) add(tick, false);
    assert.equal(recorder.current.series.pictures.length, 10);
    const most = MAX_CLIP_BYTES / 16384;
    for (let n = 0; n < most + 100; n++) add(50, true);
    assert.ok(recorder.current.series.pictures.length <= most);
    assert.deepEqual(read(recorder.current), screen.pixels);
  });
});
