import assert from "node:assert/strict";
import { crc32, deflateSync } from "node:zlib";
import { imported, refusal } from "./project";

const [GRAY, RGB, INDEXED, GRAY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const [WIDTH, HEIGHT] = [11, 9];
/** Each pass of an interlaced picture: its first x and y, and its steps. */
const ADAM7 = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"];

function chunk(name, data: Uint8Array = Buffer.alloc(0)) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function packBits(values, depth) {
  const bits = values.map((value) => value.toString(2).padStart(depth, "0")).join("");
  return Buffer.from(bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2)));
}

/** Written from the specification, since the decoder's library saves few of these forms. */
function encode({ type = RGB, depth = 8, interlaced = false, chunks = [], ...options }: any = {}) {
  const { samplesAt = () => [1, 2, 3], size = [WIDTH, HEIGHT], change = (raw) => raw } = options;
  const rows: Buffer[] = [];
  for (const pass of interlaced ? ADAM7 : ["0011"]) {
    const [left, top, stepX, stepY] = [...pass].map(Number);
    for (let y = top; y < HEIGHT; y += stepY) {
      const samples: number[] = [];
      for (let x = left; x < WIDTH; x += stepX) samples.push(...samplesAt(x + y * WIDTH));
      rows.push(Buffer.of(0), packBits(samples, depth));
    }
  }
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.of(...packBits(size, 32), depth, type, 0, 0, Number(interlaced))),
    ...chunks,
    chunk("IDAT", deflateSync(change(Buffer.concat(rows)))),
    chunk("IEND"),
  ]);
}

async function assertPixels(png, rgbaAt, name = "./a.png") {
  const sprite = await imported(name, { [name]: png });
  assert.deepEqual([sprite.width, sprite.height], [WIDTH, HEIGHT]);
  sprite.data.forEach((argb, at) => {
    const [red, green, blue, alpha] = rgbaAt(at);
    assert.equal(argb >>> 24, alpha, `alpha of pixel ${at}`);
    if (alpha) assert.equal(argb & 0xffffff, (red << 16) | (green << 8) | blue, `pixel ${at}`);
  });
}

describe("Importing a PNG", () => {
  for (const [name, type, channels, depths] of [
    ["gray", GRAY, 1, [1, 2, 4, 8, 16]],
    ["RGB", RGB, 3, [8, 16]],
    ["gray and alpha", GRAY_ALPHA, 2, [8, 16]],
    ["RGBA", RGBA, 4, [8, 16]],
  ] as const) {
    for (const depth of depths) {
      it(`reads ${depth}-bit ${name}, plain and interlaced`, async () => {
        const samplesAt = (at) =>
          Array.from(
            { length: channels },
            (_, channel) => (at * 661 + channel * 9001) % 2 ** depth,
          );
        const hasAlpha = channels % 2 === 0;
        for (const interlaced of [false, true]) {
          // Without an alpha channel, tRNS names one colour as transparent.
          const key = interlaced || hasAlpha ? undefined : samplesAt(5);
          const chunks = key ? [chunk("tRNS", packBits(key, 16))] : [];
          await assertPixels(encode({ type, depth, interlaced, chunks, samplesAt }), (at) => {
            const bytes = samplesAt(at).map((value) =>
              Math.round((value * 255) / (2 ** depth - 1)),
            );
            const alpha = hasAlpha ? bytes.pop() : `${samplesAt(at)}` === `${key}` ? 0 : 255;
            return [bytes[0], bytes[1] ?? bytes[0], bytes[2] ?? bytes[0], alpha];
          });
        }
      });
    }
  }

  for (const depth of [1, 2, 4, 8]) {
    it(`reads a ${depth}-bit palette with alpha, plain and interlaced`, async () => {
      const colors = Array.from({ length: 2 ** depth }, (_, i) => [i, 255 - i, 7]);
      const alphas = [0, 128];
      const chunks = [
        chunk("PLTE", Buffer.from(colors.flat())),
        chunk("tRNS", Buffer.from(alphas)),
      ];
      const indexAt = (at) => (at * 7) % colors.length;
      for (const interlaced of [false, true]) {
        await assertPixels(
          encode({ type: INDEXED, depth, interlaced, chunks, samplesAt: (at) => [indexAt(at)] }),
          (at) => [...colors[indexAt(at)], alphas[indexAt(at)] ?? 255],
        );
      }
    });
  }

  it("ignores gamma, comments, appended data and the case of the name", async () => {
    const chunks = [chunk("gAMA", packBits([100_000], 32)), chunk("tEXt", Buffer.from("a\0b"))];
    const png = Buffer.concat([encode({ chunks }), Buffer.from("extra")]);
    await assertPixels(png, () => [1, 2, 3, 255], "./絵 1.PNG");
  });

  const flipped = encode();
  flipped[45] ^= 0xff;
  const short = (raw) => raw.subarray(0, -40);
  for (const [what, png, message] of [
    ["a picture past the limit", encode({ size: [4097, 1] }), /4097×1, and the limit is 4096×4096/],
    ["a picture of no size", encode({ size: [0, 0] }), /damaged/],
    ["a file that is cut off", encode().subarray(0, 50), /cut off/],
    ["a flipped byte", flipped, /damaged/],
    ["too few pixels", encode({ change: short }), /pixels are missing/],
    [
      "far too many pixels",
      encode({ interlaced: true, change: () => Buffer.alloc(1e6) }),
      /larger/,
    ],
    ["too few interlaced pixels", encode({ interlaced: true, change: short }), /damaged/],
    ["a missing palette", encode({ type: INDEXED, samplesAt: () => [0] }), /damaged/],
    ["a JPEG", Buffer.from("ffd8ffe0".padEnd(80, "0"), "hex"), /not a PNG/],
    ["an empty file", "", /not a PNG/],
  ] as const) {
    it(`refuses ${what}, at the import`, async () => {
      const error = await refusal("./a.png", { "a.png": png });
      assert.match(error.message, /^a\.png: /);
      assert.match(error.message, message);
      assert.deepEqual([error.places[0].line, error.places[0].column], [1, 19]);
    });
  }
});
