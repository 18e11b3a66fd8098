import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { encodeGif } from "../../../extension/assets/gif";
import { capture } from "../../../extension/node/sharing/capture";
import { ClipRecorder } from "../../../extension/runtime/clip-recorder";
import { DIST } from "../support/scratch";
import { Table } from "../support/table";
import { readGif } from "./read-gif.mjs";

/** A strip is enlarged 16 times, and keeps its GIF small. */
const [WIDTH, SCALE] = [40, 16];

function record(parts, ticks) {
  const table = new Table({ width: WIDTH, height: 1, ...parts });
  for (let i = 0; i < ticks; i++) table.pull();
  const recorder = new ClipRecorder();
  for (const frame of table.all("frame")) recorder.add(frame);
  return recorder;
}

/** The first pixel holds the tick, and a red dot walks along the others. */
function drawClock(_, screen, { tick }) {
  screen.clear(0x102030);
  screen.setPixel(0, 0, tick);
  screen.setPixel(1 + (tick % (WIDTH - 1)), 0, 0xff0000);
}

describe("a GIF", () => {
  for (const fps of [1, 7, 30, 45, 60, 240]) {
    it(`shows the last 10 s of a game at ${fps} fps, pixel for pixel and on time`, () => {
      const gif = readGif(encodeGif(record({ fps, draw: drawClock }, 12 * fps).clip));
      assert.deepEqual([gif.width, gif.height, gif.lengthMs, gif.loops], [640, 16, 10_000, true]);
      assert.ok(gif.frames.length >= 10 * Math.min(fps, 20));
      for (const { at, startMs, delayMs } of gif.frames) {
        const tick = at(0, 0);
        const dueMs = (1000 * (tick - 2 * fps - 1)) / fps;
        assert.ok(Math.abs(startMs - dueMs) <= 30, `Tick ${tick} shows at ${startMs} ms`);
        assert.ok(delayMs >= 20, "Viewers would slow this frame down");
        for (let x = SCALE; x < gif.width; x += 5) {
          const isDot = Math.floor(x / SCALE) === 1 + (tick % (WIDTH - 1));
          assert.equal(at(x, x % SCALE), isDot ? 0xff0000 : 0x102030);
        }
      }
      assert.equal(gif.frames.at(-1).at(0, 0), 12 * fps);
    });
  }

  it("holds a picture that does not change for as long as it was shown", () => {
    const draw = (_, screen, { tick }) => screen.clear(tick < 780 ? 1 : 2);
    const { frames } = readGif(encodeGif(record({ draw }, 899).clip));
    assert.deepEqual(
      frames.map(({ at, delayMs }) => `${at(0, 0)} for ${delayMs}`),
      ["1 for 8000", "2 for 2000"],
    );
  });

  for (const colors of [255, 256, 1280]) {
    it(`comes close to a picture of ${colors} colours`, () => {
      const colorAt = (i) =>
        ((i % colors) % 40) * 0x060000 + Math.floor((i % colors) / 40) * 0x0800;
      const draw = (_, screen) => screen.pixels.forEach((_, i) => (screen.pixels[i] = colorAt(i)));
      const [{ at }] = readGif(encodeGif(record({ height: 32, draw }, 1).clip)).frames;
      for (let i = 0; i < 1280; i++) {
        const shown = at(SCALE * (i % 40), SCALE * Math.floor(i / 40));
        const errors = [0, 8, 16].map(
          (bits) => ((shown >> bits) & 255) - ((colorAt(i) >> bits) & 255),
        );
        assert.ok(Math.max(...errors.map(Math.abs)) <= (colors === 255 ? 0 : 24));
      }
    });
  }

  it("comes close to a picture of tens of thousands of colours", () => {
    const colorAt = (i) => Math.imul(i, 0x9e3779b1) >>> 8;
    const draw = (_, screen) => screen.pixels.forEach((_, i) => (screen.pixels[i] = colorAt(i)));
    const [{ at }] = readGif(encodeGif(record({ width: 640, height: 80, draw }, 0).clip)).frames;
    for (let x = 0; x < 640; x++) assert.ok(Math.abs((at(x, 0) >> 16) - (colorAt(x) >> 16)) <= 48);
  });

  it("begins where the screen last changed its size", () => {
    const update = (_, { tick, window }) => tick === 59 && window.setSize(80, 1);
    const gif = readGif(encodeGif(record({ update, draw: drawClock }, 119).clip));
    assert.deepEqual([gif.height, gif.lengthMs], [8, 1000]);
  });

  it("is encoded in a process of its own, with progress, and can be cancelled", async () => {
    const { clip } = record({ draw: drawClock }, 59);
    const shares = [];
    const bytes = await capture(DIST, { clip }, undefined, (share) => shares.push(share));
    assert.deepEqual([readGif(bytes).lengthMs, shares.length, shares.at(-1)], [1000, 30, 1]);
    const canceller = new AbortController();
    const cancelled = capture(DIST, { clip }, canceller.signal, () => canceller.abort());
    await assert.rejects(cancelled, { name: "AbortError" });
  });
});

describe("a screenshot", () => {
  it("is enlarged by whole pixels, with no blur", async () => {
    const still = record({ draw: drawClock }, 3).current;
    const { width, height, data } = PNG.sync.read(Buffer.from(await capture(DIST, { still })));
    assert.deepEqual([width, height], [1000, 25]);
    for (let i = 0; i < width * height; i++) {
      const expected = { 0: 3, 4: 0xff0000 }[Math.floor((i % width) / 25)] ?? 0x102030;
      assert.equal(data.readUIntBE(4 * i, 3), expected);
    }
  });
});
